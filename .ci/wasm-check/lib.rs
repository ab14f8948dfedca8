//! The public API for a WebAssembly host, which passes text one byte at a time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use dripstone::{Error, Options, Output};

thread_local! {
    /// The input, and then the output.
    static BYTES: RefCell<VecDeque<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn put(byte: u8) {
    BYTES.with_borrow_mut(|bytes| bytes.push_back(byte));
}

/// The next byte of the output, or -1 at its end.
#[unsafe(no_mangle)]
extern "C" fn get() -> i32 {
    BYTES.with_borrow_mut(VecDeque::pop_front).map_or(-1, i32::from)
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    let options = Options::default().seed(7).timeout(Duration::from_secs(60));
    answer(dripstone::run(Vec::from(BYTES.take()), &options));
}

#[unsafe(no_mangle)]
extern "C" fn solve() {
    answer(dripstone::solve(Vec::from(BYTES.take())));
}

fn answer(result: Result<Output, Error>) {
    let text = match result {
        Ok(output) => output.warnings + &output.text,
        Err(error) => format!("{}{error}", error.output().text),
    };
    BYTES.set(text.into_bytes().into());
}
