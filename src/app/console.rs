//! Standard output and standard error, with or without colour, for the REPL and the commands.

use std::io::{self, BufWriter, IsTerminal, LineWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use terminal_size::{Height, Width, terminal_size_of};

use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{self, Diagnostic, Severity};
use crate::base::source::Sources;
use crate::script::interpreter::Failure;

/// Standard output: by lines on a terminal, and otherwise in blocks.
pub struct Out {
    stream: Box<dyn Write>,
    has_colour: bool,
    outlives_reader: bool,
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
            outlives_reader: false,
        }
    }

    /// From now on, what is written to a closed pipe is dropped, and is no error.
    pub fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    fn unless_closed<T>(&mut self, result: io::Result<T>, otherwise: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                self.stream = Box::new(io::sink());
                Ok(otherwise)
            }
            result => result,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// Writes text that may hold colour. What is written in any other way goes out untouched.
    pub fn styled(&mut self, text: &str) -> io::Result<()> {
        if self.has_colour {
            self.write_all(text.as_bytes())
        } else {
            write!(self, "{}", anstream::adapter::strip_str(text))
        }
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.stream.write(bytes);
        self.unless_closed(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.stream.flush();
        self.unless_closed(flushed, ())
    }
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
pub fn tell(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// One line of news, on standard error.
pub fn mention(message: &str) {
    tell(&(sanitised(message) + "\n"));
}

pub fn report(report: &Diagnostic, sources: &Sources) {
    tell(&report.draw(sources, width_of(terminal_size_of(io::stderr()))));
}

/// The columns that a report on standard output may take.
pub fn output_width() -> usize {
    width_of(terminal_size_of(io::stdout()))
}

fn width_of(terminal: Option<(Width, Height)>) -> usize {
    terminal.map_or(diagnostic::NO_TERMINAL, |(Width(columns), _)| columns.into())
}

pub fn report_all(failure: &Failure, sources: &Sources) {
    failure.reports().iter().for_each(|each| report(each, sources));
}

/// An error that has no place in a source.
pub fn error(message: &str) {
    labelled(Severity::Error.word(), AnsiColor::Red, message);
}

pub fn warning(message: &str) {
    labelled(Severity::Warning.word(), AnsiColor::Yellow, message);
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    tell(&format!("{style}{label}{style:#}: {}\n", sanitised(message).trim_end()));
}
