//! What a runtime error's report says of the run: its variables, its world and its calls.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::Machine;
use super::stack::Frame;
use crate::base::diagnostic::{Diagnostic, quoted};
use crate::base::i18n::{counted, grouped, say};
use crate::base::source::Span;
use crate::puzzle::notation::{literal_keyword, numbered_rows};
use crate::script::interpreter::builtins;
use crate::script::interpreter::program::Op;
use crate::script::interpreter::value::Value;
use crate::script::syntax::{NameUse, names_around};

const MOST_VARIABLES: usize = 12;
/// A counterexample is there to be pasted back, so it is cropped only if it is huge.
const COUNTEREXAMPLE_VARIABLES: usize = 60;
const COUNTEREXAMPLE_CHARACTERS: usize = 12_000;
/// Lines of calls, and of includes, before the rest are summed up.
const SHOWN_LINES: usize = 8;

type Variables<'a> = Vec<(Cow<'a, str>, &'a Value)>;

impl Machine<'_> {
    /// Gives a runtime error its place, if it has none.
    pub fn located(&self, report: Diagnostic) -> Diagnostic {
        match report.labels.is_empty() {
            true => report.label(self.context.site.whole, say!("while running this")),
            false => report,
        }
    }

    pub fn with_circumstances(&self, report: Diagnostic) -> Diagnostic {
        self.with_notes(report, self.innermost_variables())
    }

    /// The same for a round of a `forall`, whose own variables are shown whole.
    pub fn with_block_variables(&self, report: Diagnostic) -> Diagnostic {
        let in_call = if self.run.calls.is_empty() { None } else { self.innermost_variables() };
        let own = self.stack().frames().last().map(|top| top.variables()).unwrap_or_default();
        let whole = |value: &Value| value.literal(COUNTEREXAMPLE_CHARACTERS);
        let heading = say!("The variables in the `forall`:");
        let own = listed(heading, own, COUNTEREXAMPLE_VARIABLES, whole);
        self.with_notes(report, in_call.into_iter().chain(own))
    }

    fn with_notes(
        &self,
        report: Diagnostic,
        variables: impl IntoIterator<Item = String>,
    ) -> Diagnostic {
        let here = self.context.site.whole;
        let names = names_around(here, self.context.sources.get(here.source));
        let notes = variables.into_iter().chain(self.top_level_variables(&names));
        let report =
            notes.chain(self.involved_world(&names)).fold(self.located(report), Diagnostic::note);
        Diagnostic { trace: [self.call_lines(), self.include_lines()].concat().into(), ..report }
    }

    fn innermost_variables(&self) -> Option<String> {
        let frame = self.stack().frames().next()?;
        let heading = match frame.called_at() {
            Some(name) => {
                say!("The variables in {text}:", text = quoted(self.context.sources.slice(name)))
            }
            None => say!("The variables in this block:").to_owned(),
        };
        listed(&heading, frame.variables(), MOST_VARIABLES, Value::preview)
    }

    fn is_local(&self, name: &str) -> bool {
        let locals = self.stack().frames().next().map(|frame| frame.variables());
        locals.unwrap_or_default().iter().any(|(local, _)| local == name)
            || self.state.view.locals.iter().any(|local| local.name == name)
    }

    /// A script may have many, so these are only those that the statement names.
    fn top_level_variables(&self, names: &[NameUse]) -> Option<String> {
        let variables =
            names.iter().filter(|it| it.arguments.is_none() && !self.is_local(&it.name));
        let value = |name: &str| self.state.value_of(name, self.context.site.whole);
        let named: IndexMap<_, _> =
            variables.filter_map(|it| Some((Cow::from(&*it.name), value(&it.name)?))).collect();
        let named = named.into_iter().filter(|(_, value)| !matches!(value, Value::Nothing));
        let heading = say!("The top-level variables that it uses:");
        listed(heading, named.collect(), MOST_VARIABLES, Value::preview)
    }

    /// The current world, if the statement acts on it or asks about it.
    fn involved_world(&self, names: &[NameUse]) -> Option<String> {
        let (world, here) = (self.state.world()?, self.context.site.whole);
        let asks = |NameUse { name, arguments }: &NameUse| {
            let is_own = match arguments {
                Some(_) => {
                    self.state.names.function(name, self.state.names.unit_of(here)).is_some()
                }
                None => self.is_local(name) || self.state.value_of(name, here).is_some(),
            };
            let is_about_it = |(_, builtin): (u8, &builtins::Builtin)| {
                builtin.is_question && !builtin.is_given_a_world(arguments.unwrap_or(0))
            };
            matches!(&**name, "throw" | "move")
                || !is_own && builtins::find(name).is_some_and(is_about_it)
        };
        let is_drawn_already = matches!(self.program.code[self.next - 1], Op::CheckWorld { .. });
        (names.iter().any(asks) && !is_drawn_already).then(|| {
            let (kind, (rows, cols)) = (literal_keyword(world.puzzle()), world.size());
            let steps = counted(world.steps(), "step");
            let heading = say!(
                "The current world, {kind} {rows}×{cols} after {steps}:",
                kind,
                rows,
                cols,
                steps
            );
            format!("{heading}\n{}", numbered_rows(&world.snapshot()))
        })
    }

    /// A line for each call, innermost first. In a long chain, the calls from one place share a
    /// line. Counting them, and not just folding neighbours, keeps mutual recursion short too.
    fn call_lines(&self) -> Vec<String> {
        let is_folded = self.run.calls.len() > SHOWN_LINES;
        let mut lines: IndexMap<(Span, usize), (Frame, usize)> = IndexMap::new();
        for (index, frame) in self.stack().frames().enumerate() {
            let key = frame.called_at().map(|name| (name, if is_folded { 0 } else { index }));
            key.into_iter().for_each(|key| lines.entry(key).or_insert((frame, 0)).1 += 1);
        }
        let line = |((call, _), (frame, count)): ((Span, _), (Frame, usize))| {
            let name = quoted(self.context.sources.slice(call));
            let place = self.context.sources.place(call);
            let call = match count {
                1 => say!("in {name}, called at {place}", name, place),
                _ => say!(
                    "in {name}, called at {place} ({count} times)",
                    name,
                    place,
                    count = grouped(count)
                ),
            };
            match (frame.arguments(), count) {
                (arguments, _) if arguments.is_empty() => call,
                (arguments, 1) => say!("{call}, with {arguments}", call, arguments),
                (arguments, _) => say!("{call}, last with {arguments}", call, arguments),
            }
        };
        shortened(lines.into_iter().collect(), line, |hidden| counted(hidden, "more call"))
    }

    fn include_lines(&self) -> Vec<String> {
        let outermost = self.stack().frames().last().map(|top| top.place());
        let includes = std::iter::successors(outermost, |span| {
            self.program.included_at.get(&span.source).copied()
        });
        let line = |span| say!("included at {place}", place = self.context.sources.place(span));
        shortened(includes.skip(1).collect(), line, |hidden| counted(hidden, "more include"))
    }
}

/// The heading, and a line for each of the `most` newest variables.
fn listed(
    heading: &str,
    variables: Variables,
    most: usize,
    show: fn(&Value) -> String,
) -> Option<String> {
    let hidden = variables.len().saturating_sub(most);
    let more = (hidden > 0).then(|| say!("… and {hidden} more", hidden));
    let lines = variables[hidden..].iter().map(|(name, value)| format!("{name} = {}", show(value)));
    let lines: String = more.into_iter().chain(lines).map(|line| format!("\n  {line}")).collect();
    (!variables.is_empty()).then(|| format!("{heading}{lines}"))
}

/// The lines for both ends of a long chain. `count` names so many links that are left out.
fn shortened<T>(
    mut links: Vec<T>,
    line: impl Fn(T) -> String,
    count: fn(usize) -> String,
) -> Vec<String> {
    if links.len() <= SHOWN_LINES + 1 {
        return links.into_iter().map(line).collect();
    }
    let hidden = links.drain(SHOWN_LINES - 2..links.len() - 2).count();
    let mut lines: Vec<_> = links.into_iter().map(line).collect();
    lines.insert(SHOWN_LINES - 2, say!("… and {rest} …", rest = count(hidden)));
    lines
}
