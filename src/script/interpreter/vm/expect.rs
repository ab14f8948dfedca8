//! `expect`, and the reports of its failures.

use unicode_width::UnicodeWidthStr;

use super::{Machine, compare};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{Phrase, counted, pad_start, say};
use crate::puzzle::engine::{Grid, Snapshot, World};
use crate::puzzle::notation::Difference;
use crate::script::interpreter::builtins::no_world;
use crate::script::interpreter::host::Failure;
use crate::script::interpreter::program::{Address, NOWHERE, Slot};
use crate::script::interpreter::value::{Value, first_difference};
use crate::script::syntax::tree::Comparison;

const TITLE: Phrase = Phrase("expectation failed");
/// Enough for a message that draws the judge's largest grid.
const MESSAGE_CHARACTERS: usize = 12_000;

impl Machine<'_> {
    pub fn check_true(&mut self, value: Slot, target: Address) -> Result<(), Failure> {
        self.state.has_expected = true;
        let value = self.fetch(value)?;
        if self.context.boolean(&value)? {
            return Ok(());
        }
        self.failed(self.context.error(Code::ExpectFailed, TITLE, say!("this is false")), target)
    }

    pub fn check(
        &mut self,
        comparison: Comparison,
        left: Slot,
        right: Slot,
        target: Address,
    ) -> Result<(), Failure> {
        self.state.has_expected = true;
        let left = self.fetch(left)?;
        let right = self.fetch(right)?;
        if compare::holds(comparison, &left, &right, &self.context)? {
            return Ok(());
        }
        let report = self.context.error(Code::ExpectFailed, TITLE, say!("this is false"));
        let mut report = report.note(both(&left, &right));
        if comparison == Comparison::Equal
            && let Some(detail) = self.first_difference_note(&left, &right)?
        {
            report = report.note(detail);
        }
        self.failed(report, target)
    }

    /// For long lists, maps and strings, whose previews may look the same.
    fn first_difference_note(
        &self,
        left: &Value,
        right: &Value,
    ) -> Result<Option<String>, Failure> {
        let at = |index: usize, left: String, right: String| {
            say!("They start to differ at index {index}: {left} and {right}.", index, left, right)
        };
        let lengths = |first: String, second: usize| {
            say!("The first has {first}, and the second has {second}.", first, second)
        };
        Ok(match (left, right) {
            (Value::List(left), Value::List(right)) => {
                Some(match first_difference(left.items(), right.items(), self.context.cancel)? {
                    Some(index) => {
                        at(index, left.items()[index].preview(), right.items()[index].preview())
                    }
                    None => lengths(counted(left.items().len(), "item"), right.items().len()),
                })
            }
            (Value::Map(left), Value::Map(right)) => {
                let cancel = self.context.cancel;
                let key =
                    left.first_key_unlike(right, cancel)?.or(right.first_key_unlike(left, cancel)?);
                key.map(|key| say!("They differ at the key {key}.", key = key.preview()))
            }
            (Value::Text(left), Value::Text(right)) => {
                let preview = |c: char| Value::text(c.into()).preview();
                let parting = left
                    .as_str()
                    .chars()
                    .zip(right.as_str().chars())
                    .enumerate()
                    .find(|(_, (left, right))| left != right);
                Some(parting.map_or_else(
                    || lengths(counted(left.length(), "character"), right.length()),
                    |(index, (left, right))| at(index, preview(left), preview(right)),
                ))
            }
            _ => None,
        })
    }

    pub fn check_world(
        &mut self,
        expected: Slot,
        with_clouds: bool,
        target: Address,
    ) -> Result<(), Failure> {
        self.state.has_expected = true;
        let Value::World(expected) = self.fetch(expected)? else { return Ok(()) };
        let expected = &expected.0.world;
        let Some(current) = &self.state.world else {
            return Err(no_world("expect", Some(expected.puzzle()), &self.context));
        };
        if *expected == current.world {
            return Ok(());
        }
        let compared = |world: &World| match world.snapshot() {
            Snapshot::Rain(baskets) if !with_clouds => {
                Snapshot::Rain(Grid::cloudless(&baskets.water()))
            }
            cells => cells,
        };
        let expected = compared(expected);
        let actual = compared(&current.world);
        if expected == actual {
            return Ok(());
        }
        let report =
            self.context.error(Code::ExpectFailed, TITLE, say!("the current world is not this"));
        let titles = [say!("expected"), say!("actual")];
        let difference = Difference { worlds: [&expected, &actual], titles };
        self.failed(report.note(difference.draw()), target)
    }

    fn failed(&mut self, report: Diagnostic, message_code: Address) -> Result<(), Failure> {
        if message_code == NOWHERE {
            return Err(report.into());
        }
        self.run.failed_check = Some(report);
        self.next = message_code as usize;
        Ok(())
    }

    pub fn fail(&mut self, why: Slot) -> Result<(), Failure> {
        let why = match self.fetch(why)? {
            Value::Text(text) => message(text.as_str()),
            other => other.preview(),
        };
        let mut report = self
            .run
            .failed_check
            .take()
            .unwrap_or_else(|| Diagnostic::error(Code::ExpectFailed, TITLE));
        report.title = format!("{TITLE}: {why}");
        Err(report.into())
    }
}

/// Shows the two sides of a comparison that failed.
fn both(first: &Value, second: &Value) -> String {
    let titles = [say!("first"), say!("second")];
    if let (Value::World(first), Value::World(second)) = (first, second) {
        let worlds = [&first.0.world.snapshot(), &second.0.world.snapshot()];
        return Difference { worlds, titles }.draw();
    }
    let width = titles[0].width().max(titles[1].width());
    let line = |title, value: &Value| format!("{}: {}", pad_start(title, width), value.preview());
    format!("{}\n{}", line(titles[0], first), line(titles[1], second))
}

fn message(text: &str) -> String {
    match text.char_indices().nth(MESSAGE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.trim_end().to_owned(),
    }
}
