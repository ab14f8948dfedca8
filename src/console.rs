//! Standard output and standard error, with or without colour, for the REPL and the commands.

use std::io::{self, BufWriter, IsTerminal, LineWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::characters::sanitised;
use crate::interpreter::Failure;
use crate::source::Sources;

/// Standard output: by lines on a terminal, and otherwise in blocks.
pub struct Out {
    stream: Box<dyn Write>,
    has_colour: bool,
}

impl Out {
    pub fn new() -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let stream = if has_colour {
            AutoStream::always(io::stdout())
        } else {
            AutoStream::always_ansi(io::stdout())
        };
        Self {
            stream: if io::stdout().is_terminal() {
                Box::new(LineWriter::new(stream))
            } else {
                Box::new(BufWriter::with_capacity(1 << 16, stream))
            },
            has_colour,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// Writes text that may hold colour. What is written in any other way goes out untouched.
    pub fn styled(&mut self, text: &str) -> io::Result<()> {
        if self.has_colour {
            self.stream.write_all(text.as_bytes())
        } else {
            write!(self.stream, "{}", anstream::adapter::strip_str(text))
        }
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn report(report: &Diagnostic, sources: &Sources) {
    tell(&report.draw(sources));
}

pub fn report_all(failure: &Failure, sources: &Sources) {
    failure.reports().iter().for_each(|each| report(each, sources));
}

/// An error that has no place in a source.
pub fn error(message: &str) {
    labelled("error", AnsiColor::Red, message);
}

pub fn warning(message: &str) {
    labelled("warning", AnsiColor::Yellow, message);
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    tell(&format!("{style}{label}{style:#}: {}\n", sanitised(message).trim_end()));
}
