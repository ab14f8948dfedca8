//! The functions of a session. The REPL can replace them, and undo that.

use super::program::Address;
use super::resolve::Signature;
use crate::base::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function {
    /// The name in its definition.
    pub name: Span,
    pub arity: u32,
    pub(super) entry: Address,
    pub(super) registers: u32,
}

impl Function {
    pub(super) fn signature(&self) -> Signature {
        Signature { name: self.name, arity: self.arity }
    }
}

#[derive(Debug, Default)]
pub struct Functions {
    all: Vec<Function>,
    /// Each one that was replaced, with its index, oldest first.
    replaced: Vec<(usize, Function)>,
}

/// The functions at one moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Version {
    count: usize,
    pub replacements: usize,
}

impl Functions {
    /// Those in force, by the index that calls use.
    pub fn all(&self) -> &[Function] {
        &self.all
    }

    /// `index` is that of a function to replace, or the next one.
    pub(super) fn define(&mut self, index: usize, function: Function) {
        match self.all.get_mut(index) {
            Some(old) => self.replaced.push((index, std::mem::replace(old, function))),
            None => self.all.push(function),
        }
    }

    pub fn version(&self) -> Version {
        Version { count: self.all.len(), replacements: self.replaced.len() }
    }

    /// Those that were in force then.
    #[cfg(feature = "cli")]
    pub fn at(&self, version: Version) -> Vec<Function> {
        let mut all = self.all.clone();
        self.replaced[version.replacements..]
            .iter()
            .rev()
            .for_each(|&(index, old)| all[index] = old);
        all.truncate(version.count);
        all
    }

    #[cfg(feature = "cli")]
    pub(super) fn restore(&mut self, version: Version) {
        self.all = self.at(version);
        self.replaced.truncate(version.replacements);
    }
}
