//! Lines read without editing. On a pipe, rustyline would drop an unfinished block, and take
//! quadratic time.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};

use super::gather::{Gatherer, starts_with_else};
use super::{LineReader, Typed};
use crate::app::console;
use crate::app::files::read_up_to;
use crate::base::budget::limits;
use crate::base::source::decode;
use crate::session::Interactive;

pub struct Piped {
    input: Box<dyn BufRead>,
    /// Lines that were read in looking for an `else`, and are still to be given.
    ahead: VecDeque<String>,
}

impl Piped {
    pub fn new() -> io::Result<Self> {
        let mut input = io::stdin().lock();
        // UTF-16 cannot be cut into lines before it is decoded.
        if matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            let text = text_of(read_up_to(input, 0, limits::SOURCE_BYTES)?);
            return Ok(Self { input: Box::new(Cursor::new(text)), ahead: VecDeque::new() });
        }
        Ok(Self { input: Box::new(input), ahead: VecDeque::new() })
    }
}

impl LineReader for Piped {
    fn read(&mut self, _: &str, _: &Gatherer, _: &Interactive) -> io::Result<Typed> {
        self.ahead.pop_front().map_or_else(|| read_line(&mut self.input), |it| Ok(Typed::Text(it)))
    }

    fn take_else(&mut self) -> io::Result<Option<String>> {
        // Only the last of the lines that are ahead can hold a statement.
        loop {
            match self.ahead.back().and_then(|line| starts_with_else(line)) {
                Some(true) => return Ok(Some(self.ahead.drain(..).collect())),
                Some(false) => return Ok(None),
                None => {}
            }
            let Typed::Text(line) = read_line(&mut self.input)? else { return Ok(None) };
            self.ahead.push_back(line);
        }
    }
}

/// What cannot be decoded is left for the parser to point at.
fn text_of(bytes: Vec<u8>) -> String {
    decode(bytes).unwrap_or_else(|undecodable| undecodable.text)
}

/// Lines from a person whom the editor cannot reach. The prompts go to standard error.
pub struct Prompted;

impl LineReader for Prompted {
    fn read(&mut self, prompt: &str, _: &Gatherer, _: &Interactive) -> io::Result<Typed> {
        console::tell(prompt);
        read_line(&mut io::stdin().lock())
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Typed> {
    let mut line = Vec::new();
    input.take(limits::SOURCE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    Ok(if line.is_empty() { Typed::End } else { Typed::Text(text_of(line)) })
}
