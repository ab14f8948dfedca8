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
use crate::interpreter::outline::{Item, Role, TopStatement};
use crate::interpreter::resolve::{Mention, Symbol, Usage};
use crate::interpreter::{Function, State};
use crate::notation::literal;
use crate::source::{Source, Sources, Span};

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
    /// One statement, or all that an `include` brought in.
    Items(Vec<Item>),
}

impl Entry {
    pub fn is_comment(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Between(_)))
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        self.parts.iter().flat_map(|part| match part {
            Part::Between(_) => &[][..],
            Part::Items(items) => items,
        })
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

/// `unreached` is the rest of the open file, whose functions are already defined.
pub fn script<'a>(
    entries: &'a [Entry],
    unreached: impl Iterator<Item = &'a Item>,
    state: &'a State,
    seed: i64,
    sources: &Sources,
) -> String {
    let (stages, entries) = into_stages(entries, state);
    let last_stage = stages.len() - 1;
    let is_function = |item: &&Item| {
        matches!(definition(item), Some(Mention { symbol: Symbol::Function(_), .. }))
    };
    let unreached: Vec<_> = unreached.filter(is_function).collect();
    let items: Vec<_> = entries
        .iter()
        .flat_map(|(entry, _)| entry.items())
        .chain(unreached.iter().copied())
        .collect();
    let mut added = Vec::new();
    let mut text = "# A dripstone session.\n".to_owned();
    if seed != 0 {
        added.push((true, "seed"));
        let _ = writeln!(text, "seed({seed})");
    }
    let ending = state.world().map(|world| expectation(world, &mut added)).unwrap_or_default();
    let naming = Naming::new(&items, &added, &stages, sources);
    let mut writer = Writer {
        text,
        sources,
        stages: &stages,
        naming,
        declared: HashSet::new(),
        stubs: BTreeMap::new(),
    };
    for (entry, stage) in entries {
        writer.entry(entry, stage);
    }
    for item in unreached {
        writer.item(item, last_stage);
    }
    let Writer { mut text, stubs, .. } = writer;
    text.extend(stubs.into_values());
    text + &ending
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

struct Writer<'a> {
    text: String,
    sources: &'a Sources,
    stages: &'a [&'a [Function]],
    naming: Naming,
    /// The variables that have had their `let`.
    declared: HashSet<Symbol>,
    /// Definitions, by name, that stand in for calls made wrong by a replaced function.
    stubs: BTreeMap<String, String>,
}

impl Writer<'_> {
    fn entry(&mut self, entry: &Entry, stage: usize) {
        let start = self.text.len();
        for part in &entry.parts {
            match part {
                Part::Between(span) => self.text += self.sources.slice(*span),
                Part::Items(items) => {
                    let before = self.text.len();
                    items.iter().for_each(|item| self.item(item, stage));
                    // What was typed next ends the last line.
                    self.text.truncate(before.max(self.text.len() - 1));
                }
            }
        }
        if self.text[start..].trim().is_empty() {
            self.text.truncate(start);
        } else {
            self.text.push('\n');
        }
    }

    fn item(&mut self, item: &Item, stage: usize) {
        // While a file is paused, an entry can name a variable whose `let` is still to come.
        for mention in item.mentions.iter().filter(|mention| mention.usage == Usage::Use) {
            if let Some(name) = self.naming.name(mention.symbol, stage)
                && self.declared.insert(mention.symbol)
            {
                let _ = writeln!(self.text, "let {name} = 0  # not set yet");
            }
        }
        match (&item.role, definition(item)) {
            (Role::Judge(statement), _) => _ = writeln!(self.text, "{statement}"),
            (Role::Shown, _) => {
                self.text += "print ";
                self.copy(item, item.span, stage);
            }
            (_, Some(Mention { symbol: symbol @ Symbol::Function(index), span, .. })) => {
                let stages = self.stages;
                let in_force = (0..stages.len()).filter(|&stage| {
                    stages[stage].get(index as usize).is_some_and(|function| function.name == span)
                });
                let copies = if self.naming.varying.contains(&symbol) { usize::MAX } else { 1 };
                in_force.take(copies).for_each(|stage| self.copy(item, item.span, stage));
            }
            (Role::Unpack, _) => self.unpack(item, stage),
            // A second `let` becomes an assignment.
            (_, Some(name)) if !self.declared.insert(name.symbol) => {
                self.copy(item, name.span.to(item.span), stage);
            }
            _ => self.copy(item, item.span, stage),
        }
    }

    /// A pattern cannot assign, so it gets new names for the variables that are already declared.
    fn unpack(&mut self, item: &Item, stage: usize) {
        let mut at = item.span.start();
        let mut assignments = String::new();
        for mention in item.mentions.iter().take_while(|mention| mention.usage == Usage::Definition)
        {
            let mut name = self.naming.name(mention.symbol, stage).unwrap_or_default();
            if !self.declared.insert(mention.symbol) {
                let variable = std::mem::take(&mut name);
                name = self.naming.take(format!("new_{variable}"));
                let _ = writeln!(assignments, "{variable} = {name}");
            }
            self.text += &self.sources.get(item.span.source).text[at..mention.span.start()];
            self.text += &name;
            at = mention.span.end();
        }
        self.copy(item, Span::new(item.span.source, at..item.span.end()), stage);
        self.text += &assignments;
    }

    /// Copies the text at `span`, with each name as it is called in `stage`.
    fn copy(&mut self, item: &Item, span: Span, stage: usize) {
        let source = self.sources.get(span.source);
        let mut at = span.start();
        for mention in item.mentions.iter().filter(|mention| mention.span.start() >= span.start()) {
            let Some(mut name) = self.naming.name(mention.symbol, stage) else { continue };
            if let (Symbol::Function(index), Usage::Call { arguments: given }) =
                (mention.symbol, mention.usage)
                && self.stages[stage]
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
        let body = format!("expect false, \"{function} no longer takes these arguments\"");
        self.stubs.insert(name.clone(), format!("fn {name}({parameters}) {{ {body} }}\n"));
        name
    }
}
