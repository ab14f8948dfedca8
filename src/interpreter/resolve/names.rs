//! The top-level names, which all the files of a script and all the entries of a session share.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::interpreter::builtins;
use crate::source::Span;
use crate::text::{counted, say};

/// A file, however often it is included. The first is the main script, or all of a REPL session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unit(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The name in its definition.
    pub name: Span,
    pub arity: u32,
}

/// In the order of their declaration.
#[derive(Debug, Default)]
pub struct Names {
    /// Where each was last declared.
    pub variables: IndexMap<Box<str>, Span, RandomState>,
    /// Each with the file that first defined it.
    pub functions: IndexMap<Box<str>, (Signature, Unit), RandomState>,
    included: IndexSet<PathBuf>,
}

impl Names {
    /// What `name` is filed under. One that shadows an original built-in does so only in its own file.
    pub(super) fn key(name: &str, unit: Unit) -> Cow<'_, str> {
        if unit != Unit::default() && builtins::is_original(name) {
            format!("{name}#{}", unit.0).into()
        } else {
            name.into()
        }
    }

    pub fn unit_of(&mut self, identity: &Path) -> Unit {
        Unit(1 + self.included.insert_full(identity.to_owned()).0)
    }

    /// The variables that the main script can use, with their indexes.
    pub fn visible_variables(&self) -> impl Iterator<Item = (usize, &str)> {
        self.variables.keys().map(|key| &**key).enumerate().filter(|(_, key)| !key.contains('#'))
    }

    pub(super) fn visible_functions(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(|key| &**key).filter(|key| !key.contains('#'))
    }
}

impl Signature {
    pub fn wrong_argument_count(self, name: &str, given: u32, call: Span) -> Diagnostic {
        let title = say!(
            "{name} takes {arguments}",
            name = quoted(name),
            arguments = counted(self.arity, "argument")
        );
        Diagnostic::error(Code::ArgumentCount, title)
            .label(call, say!("called with {given}", given))
            .label(self.name, say!("defined here"))
    }
}
