//! Copying a session's statements into a script, under the names that they get there.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use super::entries::{Journal, Part, definition};
use super::naming::Naming;
use crate::base::source::{Source, Span};
use crate::base::text::{is_blank, line_length, lines};
use crate::script::interpreter::Function;
use crate::script::interpreter::outline::{Item, Role, TopStatement};
use crate::script::interpreter::resolve::{Mention, Symbol, Usage};

pub struct Writer<'a> {
    text: String,
    journal: &'a Journal<'a>,
    stages: &'a [Vec<Function>],
    naming: Naming,
    keeps_includes: bool,
    /// The expressions whose values a later `_` reads.
    kept_values: HashSet<Span>,
    /// How many of the open script's statements and bytes have been copied.
    opened_statements: usize,
    opened_bytes: usize,
    /// The variables that have had their `let`.
    declared: HashSet<Symbol>,
    /// Definitions, by name, that stand in for calls made wrong by a replaced function.
    stubs: BTreeMap<String, String>,
}

impl<'a> Writer<'a> {
    pub fn new(
        journal: &'a Journal<'a>,
        stages: &'a [Vec<Function>],
        naming: Naming,
        keeps_includes: bool,
        kept_values: HashSet<Span>,
    ) -> Self {
        let mut text = String::new();
        if journal.script.is_none() {
            text += "# A dripstone session.\n";
        }
        if journal.seed != 0 {
            let _ = writeln!(text, "seed({})", journal.seed);
        }
        Self {
            text,
            journal,
            stages,
            naming,
            keeps_includes,
            kept_values,
            opened_statements: 0,
            opened_bytes: 0,
            declared: HashSet::new(),
            stubs: BTreeMap::new(),
        }
    }

    pub fn finish(mut self) -> String {
        self.leave_file();
        self.text.extend(self.stubs.into_values());
        match self.journal.script {
            Some(script) if script.text.contains("\r\n") => {
                lines(&self.text).flat_map(|line| [line, "\r\n"]).collect()
            }
            _ => self.text,
        }
    }

    pub fn add(&mut self, whole_lines: &str) {
        self.text += whole_lines;
    }

    /// The parts of a typed entry, or statements of the open file.
    pub fn parts(&mut self, parts: &[Part], stage: usize) {
        let is_typed = !matches!(parts, [] | [Part::Opened(_), ..]);
        if is_typed {
            self.leave_file();
        }
        let start = self.text.len();
        for part in parts {
            match part {
                Part::Between(span) => self.text += self.journal.sources.slice(*span),
                Part::Items(items) => self.items(items, stage),
                Part::Opened(index) => self.opened(&self.journal.file[*index], stage),
                Part::Unwritten | Part::Unwritable => {}
            }
        }
        if is_typed && self.text[start..].trim().is_empty() {
            self.text.truncate(start);
        } else if is_typed {
            self.text.push('\n');
        }
    }

    /// Writes the items without the final line end, which the text after them supplies.
    fn items(&mut self, items: &[Item], stage: usize) {
        let before = self.text.len();
        items.iter().for_each(|item| self.item(item, stage));
        self.text.truncate(before.max(self.text.len().saturating_sub(1)));
    }

    /// A statement of the open file, after the comments that lead up to it.
    fn opened(&mut self, statement: &TopStatement, stage: usize) {
        let Some(script) = self.journal.script else {
            return statement.items.iter().for_each(|item| self.item(item, stage));
        };
        self.copy_opened(script, statement.span.start());
        let written = script.slice(statement.span);
        match &statement.items[..] {
            [item] if !item.is_included && item.role == Role::Parameter => {
                // The script must run as the session did, but the file's own value is not lost.
                self.text.extend(lines(written).flat_map(|line| ["# Before --set: ", line, "\n"]));
                self.items(&statement.items, stage);
            }
            [item] if !item.is_included => self.items(&statement.items, stage),
            included if self.keeps_includes => {
                let definitions = included.iter().flat_map(|item| &item.mentions);
                self.declared.extend(definitions.map(|mention| mention.symbol));
                self.text += written;
            }
            included => {
                let _ = writeln!(self.text, "# {written}, written out:");
                self.items(included, stage);
            }
        }
        self.opened_statements += 1;
        self.opened_bytes = statement.span.end();
    }

    /// Makes way for other text, after the line of the open script that was copied last. After its
    /// last statement, that takes all that is left.
    pub fn leave_file(&mut self) {
        let Some(script) = self.journal.script else { return };
        if !self.text.is_empty() && !self.text.ends_with('\n') || self.is_at_last_statement() {
            let line_end = self.opened_bytes + line_length(&script.text[self.opened_bytes..]);
            let end = match self.journal.file.get(self.opened_statements) {
                None => script.text.len(),
                Some(next) if next.span.start() < line_end => self.opened_bytes,
                Some(_) => {
                    line_end + if script.text[line_end..].starts_with("\r\n") { 2 } else { 1 }
                }
            };
            self.copy_opened(script, end);
        }
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn is_at_last_statement(&self) -> bool {
        self.opened_statements == self.journal.file.len()
    }

    /// Copies what is between the open script's statements, up to `end`.
    fn copy_opened(&mut self, script: &Source, end: usize) {
        let between = &script.text[self.opened_bytes..end];
        // Other text may have come between two statements of one line.
        let is_split = self.text.ends_with('\n') && between.contains(';');
        let is_split = is_split && between.chars().all(|c| c == ';' || is_blank(c));
        self.text += if is_split { "" } else { between };
        self.opened_bytes = end;
    }

    pub fn item(&mut self, item: &Item, stage: usize) {
        let is_kept = self.kept_values.contains(&item.span);
        if item.role == Role::Value && !is_kept {
            return;
        }
        // While a file is paused, an entry can name a variable whose `let` is still to come.
        for mention in item.mentions.iter().filter(|mention| mention.usage == Usage::Use) {
            if let Some(name) = self.naming.name(mention.symbol, stage)
                && self.declared.insert(mention.symbol)
            {
                let _ = writeln!(self.text, "let {name} = 0  # not set yet");
            }
        }
        match (&item.role, definition(item)) {
            _ if is_kept => {
                let name = self.naming.name(Symbol::LastShown, stage).unwrap_or_default();
                let word = if self.declared.insert(Symbol::LastShown) { "let " } else { "" };
                let _ = write!(self.text, "{word}{name} = ");
                self.copy(item, item.span, stage);
            }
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
            self.text += &self.journal.sources.get(item.span.source).text[at..mention.span.start()];
            self.text += &name;
            at = mention.span.end();
        }
        self.copy(item, Span::new(item.span.source, at..item.span.end()), stage);
        self.text += &assignments;
    }

    /// Copies the text at `span`, with each name as it is called in `stage`.
    fn copy(&mut self, item: &Item, span: Span, stage: usize) {
        let source = self.journal.sources.get(span.source);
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
            // A name that stays keeps its spelling, which may not be the normal form.
            if name != self.journal.spelling(mention).1 {
                self.text += &source.text[at..mention.span.start()];
                self.text += &name;
                at = mention.span.end();
            }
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
