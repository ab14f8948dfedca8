//! Writing a session's entries out as one script.
//!
//! Entries may do what a script may not: declare a variable again, replace a function, or use a
//! built-in before shadowing it. So the script is the entries' own text, edited only where it
//! would otherwise mean something else. Included files are written out in place, so it stands alone.

mod naming;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::rc::Rc;

use self::naming::Naming;
use crate::budget::limits;
use crate::engine::{Snapshot, World};
use crate::interpreter::outline::{Item, Role, Symbol};
use crate::interpreter::{Function, State};
use crate::notation::literal;
use crate::source::{Sources, Span};

pub struct Entry {
    /// Its first line, to tell the user what is being undone.
    pub glimpse: String,
    pub items: Vec<Item>,
    /// The functions in force while it ran.
    pub functions: Rc<Vec<Function>>,
}

/// `unreached` is the rest of the open file, whose functions are already defined.
pub fn script<'a>(
    entries: &'a [Entry],
    unreached: impl Iterator<Item = &'a Item>,
    state: &'a State,
    seed: i64,
    sources: &Sources,
) -> String {
    let (eras, mut items) = into_eras(entries, state);
    items.extend(
        unreached.filter(|item| item.role == Role::Definition).map(|item| (item, eras.len() - 1)),
    );
    let seeding = if seed == 0 { String::new() } else { format!("seed({seed})\n") };
    let ending = state.world().map(expectation).unwrap_or_default();
    let naming = Naming::new(&items, &format!("{seeding}{ending}"), &eras, sources);
    let mut writer = Writer {
        text: format!("# A dripstone session.\n{seeding}"),
        sources,
        eras: &eras,
        naming,
        declared: HashSet::new(),
        stubs: BTreeMap::new(),
    };
    for (item, era) in items {
        writer.item(item, era);
    }
    let Writer { mut text, stubs, .. } = writer;
    text.extend(stubs.into_values());
    text + &ending
}

/// An era is a run of entries in which no function is replaced. Returns the functions of each
/// era, and every item with its era.
fn into_eras<'a>(
    entries: &'a [Entry],
    state: &'a State,
) -> (Vec<&'a [Function]>, Vec<(&'a Item, usize)>) {
    let mut eras: Vec<&[Function]> = Vec::new();
    let mut items = Vec::new();
    for entry in entries {
        eras.pop_if(|era| entry.functions.starts_with(era));
        eras.push(&entry.functions);
        items.extend(entry.items.iter().map(|item| (item, eras.len() - 1)));
    }
    if eras.is_empty() {
        eras.push(state.functions());
    }
    (eras, items)
}

fn expectation(world: &World) -> String {
    match (world, world.snapshot()) {
        // No literal can hold so much.
        (World::Rain(field), Snapshot::Rain(baskets))
            if baskets.cells().iter().any(|basket| basket.water > limits::BASKET) =>
        {
            format!("expect water == {} and clouds == {}\n", field.water(), field.clouds())
        }
        (_, cells) => format!("expect {}\n", literal(&cells)),
    }
}

struct Writer<'a> {
    text: String,
    sources: &'a Sources,
    eras: &'a [&'a [Function]],
    naming: Naming,
    /// The variables that have had their `let`.
    declared: HashSet<u32>,
    /// Definitions, by name, that stand in for calls made wrong by a replaced function.
    stubs: BTreeMap<String, String>,
}

impl Writer<'_> {
    fn item(&mut self, item: &Item, era: usize) {
        let subject = item.mentions.first().copied();
        self.declare_early(item, if item.role == Role::Let { 1 } else { 0 });
        match (&item.role, subject.map(|mention| (mention.symbol, mention.span))) {
            (Role::Judge(statement), _) => _ = writeln!(self.text, "{statement}"),
            (Role::Let, Some((Symbol::Variable(slot), name))) if !self.declared.insert(slot) => {
                self.copy(item, name.to(item.span), era)
            }
            (Role::Definition, Some((Symbol::Function(index), name))) => {
                let in_force = (0..self.eras.len()).filter(|&era| {
                    self.eras[era].get(index as usize).is_some_and(|function| function.name == name)
                });
                let copies = if self.naming.varies(index) { usize::MAX } else { 1 };
                for era in in_force.take(copies).collect::<Vec<_>>() {
                    self.copy(item, item.span, era);
                }
            }
            (Role::Shown, _) => {
                self.text += "print ";
                self.copy(item, item.span, era);
            }
            _ => self.copy(item, item.span, era),
        }
    }

    /// While a file is paused, an entry can name a variable whose `let` is still to come.
    fn declare_early(&mut self, item: &Item, skipped: usize) {
        for mention in item.mentions.iter().skip(skipped) {
            if let Symbol::Variable(slot) = mention.symbol
                && self.declared.insert(slot)
            {
                let _ = writeln!(
                    self.text,
                    "let {} = 0  # not set yet",
                    self.naming.name(mention.symbol, 0).unwrap_or_default()
                );
            }
        }
    }

    /// Copies the text at `span`, with each name as it is called in `era`.
    fn copy(&mut self, item: &Item, span: Span, era: usize) {
        let source = self.sources.get(span.source);
        let mut at = span.start();
        for mention in &item.mentions {
            let Some(mut name) = self.naming.name(mention.symbol, era) else { continue };
            if let (Symbol::Function(index), Some(given)) = (mention.symbol, mention.arguments)
                && self.eras[era]
                    .get(index as usize)
                    .is_some_and(|function| function.arity != given)
            {
                name = self.stub(&name, given);
            }
            self.text += &source.text[at..mention.span.start()];
            self.text += &name;
            at = mention.span.end();
        }
        let _ = writeln!(self.text, "{}", &source.text[at..span.end()]);
    }

    fn stub(&mut self, function: &str, arguments: u32) -> String {
        let name = self.naming.unused(format!("{function}_with_{arguments}"));
        let parameters =
            (1..=arguments).map(|number| format!("a{number}")).collect::<Vec<_>>().join(", ");
        self.stubs.insert(name.clone(), format!("fn {name}({parameters}) {{ expect false, \"{function} no longer takes these arguments\" }}\n"));
        name
    }
}
