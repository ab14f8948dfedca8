//! Lines read without editing. On a pipe, rustyline would drop an unfinished block, and take
//! quadratic time.

use std::io::{self, BufRead, Cursor, Read};

use super::gather::Gatherer;
use super::{Line, Lines};
use crate::budget::limits;
use crate::console;
use crate::files::read_up_to;
use crate::session::Interactive;
use crate::source::decode;

pub struct Piped(Box<dyn BufRead>);

impl Piped {
    pub fn new() -> io::Result<Self> {
        let mut input = io::stdin().lock();
        // UTF-16 cannot be cut into lines before it is decoded.
        if matches!(input.fill_buf()?, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            let text = text_of(read_up_to(input, 0, limits::SOURCE_BYTES)?);
            return Ok(Self(Box::new(Cursor::new(text))));
        }
        Ok(Self(Box::new(input)))
    }
}

impl Lines for Piped {
    fn read(&mut self, _: &str, _: &Gatherer, _: &Interactive) -> io::Result<Line> {
        read_line(&mut self.0)
    }
}

/// What cannot be decoded is left for the parser to point at.
fn text_of(bytes: Vec<u8>) -> String {
    decode(bytes).unwrap_or_else(|undecodable| undecodable.text)
}

/// Lines from a person whom the editor cannot reach. The prompts go to standard error.
pub struct Prompted;

impl Lines for Prompted {
    fn read(&mut self, prompt: &str, _: &Gatherer, _: &Interactive) -> io::Result<Line> {
        console::tell(prompt);
        read_line(&mut io::stdin().lock())
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut line = Vec::new();
    input.take(limits::SOURCE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    Ok(if line.is_empty() { Line::End } else { Line::Text(text_of(line)) })
}
