//! Letting the playground stop a run, which it does by ending the run's worker.

use std::sync::atomic::{AtomicU8, Ordering};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(number: u8);
}

/// WebKit cannot end a worker that runs only WebAssembly. It does so in a built-in function that
/// may throw, so one call in 256 goes to such a function.
#[inline]
pub fn let_it_end() {
    static CALLS: AtomicU8 = AtomicU8::new(0);
    if cfg!(target_family = "wasm") && CALLS.fetch_add(1, Ordering::Relaxed) == 0 {
        parse_json(0);
    }
}
