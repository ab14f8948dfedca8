//! Lines from a pipe or a file. rustyline would drop an unfinished block, and take quadratic time.

use std::io::{self, BufRead, Cursor, Read};

use super::gather::Gatherer;
use super::{Line, Lines};
use crate::budget::limits;
use crate::files::read_up_to;
use crate::session::Interactive;
use crate::source::decode;

pub struct Piped(Box<dyn BufRead>);

impl Piped {
    pub fn new() -> io::Result<Self> {
        let mut input = io::stdin().lock();
        // UTF-16 cannot be cut into lines before it is decoded.
        if matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Ok(Self(Box::new(Cursor::new(text_of(read_up_to(
                input,
                0,
                limits::SOURCE_BYTES,
            )?)))));
        }
        Ok(Self(Box::new(input)))
    }
}

impl Lines for Piped {
    fn read(&mut self, _: &str, _: &Gatherer, _: &Interactive) -> io::Result<Line> {
        let mut line = Vec::new();
        self.0.by_ref().take(limits::SOURCE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        Ok(if line.is_empty() { Line::End } else { Line::Text(text_of(line)) })
    }
}

/// What cannot be decoded is left for the parser to point at.
fn text_of(bytes: Vec<u8>) -> String {
    decode(bytes).unwrap_or_else(|undecodable| undecodable.text)
}
