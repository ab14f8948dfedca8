//! Writing a session's entries out as one script.
//!
//! Entries may do what a script may not: declare a variable again, replace a function, or use a
//! built-in before shadowing it. So the script is the text of the open file and of the entries,
//! edited only where it would otherwise mean something else. An include that was typed is written
//! out in place, and so is one of the open file's that cannot stay.

mod as_written;
mod naming;
mod writer;

use std::rc::Rc;

use self::naming::Naming;
use self::writer::Writer;
use crate::base::budget::limits;
use crate::base::source::{Source, Sources, Span};
use crate::puzzle::engine::{Snapshot, World};
use crate::puzzle::notation::literal;
use crate::script::interpreter::outline::{Item, TopStatement};
use crate::script::interpreter::resolve::{Mention, Symbol, Usage};
use crate::script::interpreter::{Function, State};
use crate::script::syntax::tree::Name;

pub struct Entry {
    /// Its first line, to tell the user what is being undone.
    pub glimpse: String,
    pub parts: Vec<Part>,
    /// The functions in force while it ran.
    pub functions: Rc<Vec<Function>>,
}

pub enum Part {
    /// What was typed around the statements: comments, separators and spaces.
    Between(Span),
    /// One typed statement, or all that its `include` brought in.
    Items(Vec<Item>),
    /// A statement of the open file, by its index.
    Opened(usize),
}

impl Entry {
    pub fn is_comment(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Between(_)))
    }
}

/// The statements of a typed entry, and all that is between them.
pub fn parts(source: &Source, statements: Vec<TopStatement>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut at = 0;
    for statement in statements {
        parts.push(Part::Between(source.span(at..statement.span.start())));
        parts.push(Part::Items(statement.items));
        at = statement.span.end();
    }
    parts.push(Part::Between(source.span(at..source.text.len())));
    parts
}

/// What a script is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Destination {
    /// Whether it replaces the open file, and so must hold the part of that which has not run.
    pub is_open_file: bool,
    /// Whether the paths in the open file's includes lead to the same files from there.
    pub reaches_includes: bool,
}

impl Destination {
    pub const ANYWHERE: Self = Self { is_open_file: false, reaches_includes: false };
}

/// A session, as far as saving it goes.
pub struct Journal<'a> {
    pub entries: &'a [Entry],
    /// The open file's statements, and how many of them have run.
    pub file: &'a [TopStatement],
    pub position: usize,
    /// Its text, unless it is a judge input.
    pub script: Option<&'a Source>,
    pub state: &'a State,
    pub seed: i64,
    pub sources: &'a Sources,
}

/// A statement, in the order of the script that is being written.
#[derive(Clone, Copy)]
struct Placed<'a> {
    item: &'a Item,
    /// Whether it stands where the open file has it.
    is_opened: bool,
}

impl<'a> Journal<'a> {
    pub fn write(&self, destination: Destination) -> String {
        let (stages, entries) = into_stages(self.entries, self.state);
        let last_stage = stages.len() - 1;
        let rest = self.position..self.file.len();
        let rest: Vec<_> = rest.filter(|_| destination.is_open_file).map(Part::Opened).collect();
        // The functions in the rest of the file are defined already, so the script needs them.
        let unreached = self.file[self.position + rest.len()..].iter().flat_map(|it| &it.items);
        let functions: Vec<_> = unreached.filter(|item| defined_function(item).is_some()).collect();
        let parts = self.entries.iter().flat_map(|entry| &entry.parts).chain(&rest);
        let mut placed: Vec<_> = parts.flat_map(|part| self.items(part)).collect();
        placed.extend(functions.iter().map(|item| Placed { item, is_opened: false }));

        let mut added = Vec::from_iter((self.seed != 0).then_some((true, "seed")));
        let ending = self.state.world().map(|world| expectation(world, &mut added));
        let varying = naming::varying(&placed, &stages);
        let kept = as_written::names(self, &placed, &varying, &added, destination);
        let keeps_includes = kept.is_some() && destination.reaches_includes;
        let naming =
            Naming::new(self, &placed, &added, kept.unwrap_or_default(), varying, last_stage);
        let mut writer = Writer::new(self, &stages, naming, keeps_includes);
        for (entry, stage) in entries {
            writer.parts(&entry.parts, stage);
        }
        writer.leave_file();
        functions.into_iter().for_each(|item| writer.item(item, last_stage));
        writer.add(&ending.unwrap_or_default());
        writer.parts(&rest, last_stage);
        writer.finish()
    }

    fn items(&self, part: &'a Part) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let (items, is_opened) = match part {
            Part::Between(_) => (&[][..], false),
            Part::Items(items) => (&items[..], false),
            Part::Opened(index) => (&self.file[*index].items[..], true),
        };
        items.iter().map(move |item| Placed { item, is_opened })
    }

    /// How `mention` is spelt, and whether it is a call. Calls and other uses never meet.
    fn spelling(&self, mention: &Mention) -> (bool, String) {
        let is_called = match mention.symbol {
            Symbol::Function(_) => true,
            Symbol::Variable(_) => false,
            _ => matches!(mention.usage, Usage::Call { .. }),
        };
        (is_called, Name(mention.span).text(self.sources.get(mention.span.source)).into())
    }
}

/// A stage is a run of entries in which no function is replaced. Returns the functions of each
/// stage, and every entry with its stage.
fn into_stages<'a>(
    entries: &'a [Entry],
    state: &'a State,
) -> (Vec<&'a [Function]>, Vec<(&'a Entry, usize)>) {
    let mut stages: Vec<&[Function]> = Vec::new();
    let mut placed = Vec::new();
    for entry in entries {
        if !entry.is_comment() {
            stages.pop_if(|stage| entry.functions.starts_with(stage));
            stages.push(&entry.functions);
        }
        placed.push((entry, stages.len().saturating_sub(1)));
    }
    if stages.is_empty() {
        stages.push(state.functions());
    }
    (stages, placed)
}

/// The top-level variable or function that `item` defines.
fn definition(item: &Item) -> Option<Mention> {
    let first = item.mentions.first().copied()?;
    (first.usage == Usage::Definition && !matches!(first.symbol, Symbol::Local(_))).then_some(first)
}

fn defined_function(item: &Item) -> Option<Symbol> {
    definition(item).map(|it| it.symbol).filter(|symbol| matches!(symbol, Symbol::Function(_)))
}

/// Adds the built-ins that it uses to `added`.
fn expectation(world: &World, added: &mut Vec<(bool, &str)>) -> String {
    match (world, world.snapshot()) {
        // No literal can hold so much.
        (World::Rain(field), Snapshot::Rain(baskets))
            if baskets.cells().iter().any(|basket| basket.water > limits::BASKET) =>
        {
            added.extend([(false, "water"), (false, "clouds")]);
            format!("expect water == {} and clouds == {}\n", field.water(), field.clouds())
        }
        (_, cells) => format!("expect {}\n", literal(&cells)),
    }
}
