//! What a session has been given, as far as saving it goes.

use crate::base::source::{Source, Sources, Span};
use crate::script::interpreter::outline::{Item, TopStatement};
use crate::script::interpreter::resolve::{Mention, Symbol, Usage};
use crate::script::interpreter::{State, Version};
use crate::script::syntax::tree::Name;

pub struct Entry {
    /// Its first line, to tell the user what is being undone.
    pub glimpse: String,
    pub parts: Vec<Part>,
    /// Its expressions whose values were shown.
    pub shown: Vec<Span>,
    /// The functions in force while it ran.
    pub functions: Version,
}

pub enum Part {
    /// What was typed around the statements: comments, separators and spaces.
    Between(Span),
    /// One typed statement, or all that its `include` brought in.
    Items(Vec<Item>),
    /// A statement of the open file, by its index.
    Opened(usize),
    /// A look at the paused file, or a part of one of its statements. A script needs neither.
    Unwritten,
    /// A change that was typed inside a statement of the paused file.
    Unwritable,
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
pub struct Placed<'a> {
    pub item: &'a Item,
    /// Whether it stands where the open file has it.
    pub is_opened: bool,
}

impl<'a> Journal<'a> {
    pub(super) fn items(&self, part: &'a Part) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let (items, is_opened) = match part {
            Part::Between(_) | Part::Unwritten | Part::Unwritable => (&[][..], false),
            Part::Items(items) => (&items[..], false),
            Part::Opened(index) => (&self.file[*index].items[..], true),
        };
        items.iter().map(move |item| Placed { item, is_opened })
    }

    /// How `mention` is spelt, and whether it is a call. Calls and other uses never meet.
    pub(super) fn spelling(&self, mention: &Mention) -> (bool, String) {
        let is_called = match mention.symbol {
            Symbol::Function(_) => true,
            Symbol::Variable(_) => false,
            _ => matches!(mention.usage, Usage::Call { .. }),
        };
        (is_called, Name(mention.span).text(self.sources.get(mention.span.source)).into())
    }
}

/// The top-level variable or function that `item` defines.
pub fn definition(item: &Item) -> Option<Mention> {
    let first = item.mentions.first().copied()?;
    (first.usage == Usage::Definition && !matches!(first.symbol, Symbol::Local(_))).then_some(first)
}

pub fn defined_function(item: &Item) -> Option<Symbol> {
    definition(item).map(|it| it.symbol).filter(|symbol| matches!(symbol, Symbol::Function(_)))
}
