//! The top-level names of all the files of a script, or all the entries of a session.
//!
//! A name means, in this order: the file's own; one from a file that it includes; a built-in; one
//! from any other file. But another file's variable never hides a question about the world.

use std::iter::successors;
use std::path::{Path, PathBuf};

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::i18n::{counted, say};
use crate::base::source::{SourceId, Span};
use crate::script::interpreter::builtins;

/// A file, however often it is included. The first is the main script, or all of a REPL session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The name in its definition.
    pub name: Span,
    pub arity: u32,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
struct Variable {
    unit: Unit,
    /// Where it was last declared, and how many declarations had come before that.
    declared: Span,
    turn: u32,
    /// An earlier variable of the same name, which is another file's.
    namesake: Option<u32>,
    /// Its index in [`Names::newest`].
    name: u32,
}

/// How close to a file another one's name is. The nearest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Own,
    Included,
    Other,
}

#[derive(Debug, Default)]
pub struct Names {
    /// In the order of their first declaration.
    variables: Vec<Variable>,
    /// The last variable to be added under each name.
    newest: IndexMap<Box<str>, u32, RandomState>,
    declarations: u32,
    /// One name is one function, whichever file has it.
    pub functions: IndexMap<Box<str>, Signature, RandomState>,
    /// The identity of each included file, and which of them each included source is.
    files: IndexSet<PathBuf>,
    units: HashMap<SourceId, Unit>,
    /// Each file, with each that it includes, directly or not.
    includes: HashSet<(Unit, Unit)>,
}

impl Names {
    /// Notes that `source`, which is the file with this identity, is included by the last of
    /// `includers`. Each of those is included by the one before it.
    pub fn include(&mut self, source: SourceId, identity: &Path, includers: &[Unit]) -> Unit {
        let unit = Unit(1 + self.files.insert_full(identity.to_owned()).0 as u32);
        self.units.insert(source, unit);
        self.includes.extend(includers.iter().map(|&includer| (includer, unit)));
        unit
    }

    pub fn unit_of(&self, span: Span) -> Unit {
        self.units.get(&span.source).copied().unwrap_or_default()
    }

    fn distance(&self, from: Unit, to: Unit) -> Distance {
        match from == to {
            true => Distance::Own,
            false if self.includes.contains(&(from, to)) => Distance::Included,
            false => Distance::Other,
        }
    }

    fn namesakes(&self, name: &str) -> impl Iterator<Item = (u32, &Variable)> {
        let get = |index: u32| (index, &self.variables[index as usize]);
        successors(self.newest.get(name).copied().map(get), move |(_, it)| it.namesake.map(get))
    }

    /// Gives the index of this file's variable, and where it was declared before.
    pub(super) fn declare(
        &mut self,
        name: &str,
        unit: Unit,
        declared: Span,
    ) -> (u32, Option<Span>) {
        self.declarations += 1;
        let turn = self.declarations;
        let own = self.namesakes(name).find(|(_, it)| it.unit == unit).map(|(index, _)| index);
        if let Some(index) = own {
            let variable = &mut self.variables[index as usize];
            variable.turn = turn;
            return (index, Some(std::mem::replace(&mut variable.declared, declared)));
        }
        let index = self.variables.len() as u32;
        let (name, namesake) = self.newest.insert_full(name.into(), index);
        self.variables.push(Variable { unit, declared, turn, namesake, name: name as u32 });
        (index, None)
    }

    /// The variable that `name` means in this file, unless it means a built-in or nothing. Of two
    /// that are equally near, it is the one that was declared last.
    pub fn variable(&self, name: &str, from: Unit) -> Option<u32> {
        let ranked = self.namesakes(name).map(|(index, variable)| {
            (self.distance(from, variable.unit), std::cmp::Reverse(variable.turn), index)
        });
        let (distance, _, index) = ranked.min()?;
        let builtin = || builtins::find(name).filter(|(_, it)| it.parameters.is_none());
        let is_hidden = match distance {
            Distance::Own => false,
            Distance::Included => builtin().is_some_and(|(_, it)| it.is_about_the_world()),
            Distance::Other => builtin().is_some(),
        };
        (!is_hidden).then_some(index)
    }

    /// The function that `name` means in this file, unless it means a built-in or nothing.
    pub fn function(&self, name: &str, from: Unit) -> Option<(u32, Signature)> {
        let (index, _, &signature) = self.functions.get_full(name)?;
        let is_hidden = self.distance(from, self.unit_of(signature.name)) == Distance::Other
            && builtins::find(name).is_some_and(|(_, builtin)| builtin.call_parameters().is_some());
        (!is_hidden).then_some((index as u32, signature))
    }

    /// The variables that this file can use, with their indexes.
    pub fn variables_in(&self, unit: Unit) -> impl Iterator<Item = (u32, &str)> {
        self.newest.keys().filter_map(move |name| Some((self.variable(name, unit)?, &**name)))
    }

    pub fn declaration(&self, variable: usize) -> Span {
        self.variables[variable].declared
    }

    /// Forgets all but the first `count` variables.
    #[cfg(feature = "cli")]
    pub fn truncate_variables(&mut self, count: usize) {
        for variable in self.variables.drain(count.min(self.variables.len())..).rev() {
            match variable.namesake {
                Some(earlier) => self.newest[variable.name as usize] = earlier,
                None => _ = self.newest.pop(),
            }
        }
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
