//! Watching a run, for what an editor shows beside the script.

use std::ops::Range;

use anstream::adapter::strip_str;

use super::Analysis;
use crate::base::diagnostic::Diagnostic;
use crate::base::i18n::say;
use crate::base::source::Sources;
use crate::puzzle::engine::{Step, World};
use crate::replay::overview;
use crate::replay::terminal::{self, Room};
use crate::script::interpreter::{Event, Failure, Host};
use crate::script::syntax::parse;
use crate::script::syntax::tree::StatementKind;

const ROOM: Room = Room { lines: 20, width: 80 };
/// A larger world takes too long to draw at every keystroke.
const MOST_CELLS: usize = 250_000;

/// What a top-level `throw` or `move` did.
#[derive(Clone)]
pub struct Hint {
    pub statement: Range<usize>,
    pub summary: String,
    /// The world after it, in plain text. A huge one has none.
    pub picture: Option<String>,
}

pub enum Sign {
    Hint(Hint),
    Warning(Diagnostic),
}

/// A host that passes on a hint for each top-level step, and drops what is printed.
pub struct Previewer<F> {
    /// The statements that have had no hint yet, the next one last.
    ahead: Vec<Range<usize>>,
    world: Option<World>,
    see: F,
}

impl Analysis {
    /// Where the top-level throws and moves are.
    pub fn steps(&self) -> Vec<Range<usize>> {
        let statements = parse(&self.source, &mut Vec::new()).statements.into_iter();
        statements
            .filter(|it| {
                matches!(
                    it.kind,
                    StatementKind::Throw { .. }
                        | StatementKind::Move { .. }
                        | StatementKind::Explain { step: Some(_), .. }
                )
            })
            .map(|statement| statement.span.range())
            .collect()
    }
}

impl<F: FnMut(Sign)> Previewer<F> {
    pub fn new(mut steps: Vec<Range<usize>>, see: F) -> Self {
        steps.reverse();
        Self { ahead: steps, world: None, see }
    }
}

impl<F: FnMut(Sign)> Host for Previewer<F> {
    fn notify(&mut self, event: Event, _: &Sources) -> Result<(), Failure> {
        let world = match event {
            Event::Warning(warning) => {
                (self.see)(Sign::Warning(warning.clone()));
                return Ok(());
            }
            Event::Start { world, .. } | Event::PutBack(Some(world)) => world,
            Event::Step { step, world, at } => {
                let is_next =
                    |next: &mut Range<usize>| at.source.is_first() && next.contains(&at.start());
                if let Some(statement) = self.ahead.pop_if(is_next) {
                    (self.see)(Sign::Hint(hint(statement, self.world.as_ref(), step, world)));
                }
                world
            }
            _ => return Ok(()),
        };
        // Holding a world makes the next step copy it.
        let (rows, cols) = world.size();
        self.world = (rows * cols <= MOST_CELLS && !self.ahead.is_empty()).then(|| world.clone());
        Ok(())
    }
}

fn hint(statement: Range<usize>, before: Option<&World>, step: Step, after: &World) -> Hint {
    let Some(before) = before else {
        let summary = match after {
            World::Cave(cave) => say!("minerals {minerals}", minerals = cave.minerals()),
            World::Rain(field) => say!("water {water}", water = field.water()),
        };
        return Hint { statement, summary, picture: None };
    };
    let frame = overview(before, step);
    let picture = strip_str(&terminal::draw(&frame, ROOM)).to_string();
    Hint { statement, summary: frame.summary, picture: Some(picture) }
}
