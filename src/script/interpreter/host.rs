//! All that the interpreter needs from outside: files to include, and somewhere to report to.

use std::io;
use std::path::{Path, PathBuf};

use super::value::Value;
use crate::base::budget::{Stop, memory};
use crate::base::diagnostic::Diagnostic;
use crate::base::i18n::say;
use crate::base::source::{Sources, Span};
use crate::puzzle::engine::{Step, World};

pub trait Loader {
    /// Reads a file. Of one longer than `most` bytes, it need return only a little more.
    fn load(&self, path: &Path, most: usize) -> io::Result<Loaded>;
}

pub struct Loaded {
    pub bytes: Vec<u8>,
    /// The same for every path to one file.
    pub identity: PathBuf,
}

/// Something that a run did. `at` is the statement that did it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Event<'a> {
    /// A long `print` comes in several parts; the last has `is_last`. None has the final line end.
    Print {
        text: &'a str,
        /// Whether this part is rows of a world. No part holds both those and other text.
        is_world: bool,
        is_last: bool,
        at: Span,
    },
    /// A judge input ended in this world.
    Answer(&'a World),
    /// An expression of a REPL entry has this value.
    Show {
        value: Shown<'a>,
        at: Span,
    },
    /// A world became current. It was `written` so, before anything in it settled.
    Start {
        world: &'a World,
        written: &'a World,
        at: Span,
    },
    /// The current world took a step, and is now `world`.
    Step {
        step: Step,
        world: &'a World,
        at: Span,
    },
    /// A `with` is about to start another world. There may be no current one to set aside.
    SetAside,
    /// A `with` has ended, and what it set aside is current again.
    PutBack(Option<&'a World>),
    /// An `explain` wants a picture of the world, or of the step that it is about to take.
    Explain {
        world: &'a World,
        step: Option<Step>,
        at: Span,
    },
    Warning(&'a Diagnostic),
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Shown<'a>(pub(super) &'a Value);

#[cfg(feature = "cli")]
impl Shown<'_> {
    pub fn world(&self) -> Option<&World> {
        if let Value::World(placed) = self.0 { Some(&placed.0.world) } else { None }
    }

    /// Its literal, and whether that is whole. Only a list or a map is cut to `room` characters.
    pub fn literal(&self, room: usize) -> (String, bool) {
        let may_be_cut = matches!(self.0, Value::List(_) | Value::Map(_));
        let text = self.0.literal(if may_be_cut { room } else { usize::MAX });
        let is_whole = !text.ends_with('…');
        (text, is_whole)
    }
}

impl Event<'_> {
    /// Whether it only tells what became of the current world.
    pub fn changes_the_world(&self) -> bool {
        matches!(self, Self::Start { .. } | Self::Step { .. } | Self::SetAside | Self::PutBack(_))
    }
}

pub trait Host {
    /// An error ends the run.
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure>;

    /// Whether it has any use for a `forall`'s worlds and steps, which cost time to hold back.
    fn follows_worlds(&self) -> bool {
        true
    }

    /// Lets go of something that counts toward the memory limit. Returns whether there was any.
    fn free_memory(&mut self) -> bool {
        false
    }
}

/// Fails unless `bytes` more fit within the memory limit, once the host has freed what it can.
#[inline]
pub fn reserve(bytes: usize, host: &mut dyn Host) -> Result<(), Failure> {
    while !memory::has_room(bytes) {
        if !host.free_memory() {
            return Err(Diagnostic::out_of_memory().into());
        }
    }
    Ok(())
}

#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Failure {
    /// Found before anything ran.
    Malformed(Vec<Diagnostic>),
    /// Found while running.
    Runtime(Box<Diagnostic>),
    Output(io::Error),
    /// The command line does not fit the script. Nothing ran.
    Usage(String),
}

impl Failure {
    pub fn reports(&self) -> &[Diagnostic] {
        match self {
            Self::Malformed(reports) => reports,
            Self::Runtime(report) => std::slice::from_ref(report),
            Self::Output(_) | Self::Usage(_) => &[],
        }
    }

    pub fn malformed(report: Diagnostic) -> Self {
        Self::Malformed(vec![report])
    }
}

impl From<Diagnostic> for Failure {
    fn from(report: Diagnostic) -> Self {
        Self::Runtime(Box::new(report))
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Diagnostic::stopped(stop).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// For source that may not include files.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path, _: usize) -> io::Result<Loaded> {
        Err(io::Error::other(say!("files cannot be included here")))
    }
}
