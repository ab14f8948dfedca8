//! Breakpoints, and the conditions that they and `:until` test.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::{Halt, Interactive};
use crate::base::diagnostic::{Code, closest, quoted};
use crate::base::i18n::say;
use crate::base::source::{SourceId, Sources};
use crate::script::interpreter::{Address, Event, Failure, Host, Mark, Mode, Routine, View};
use crate::script::syntax::tree::Name;
use crate::session::{Document, WarningsOnly};

/// Where a breakpoint pauses, as the user names it.
#[derive(Clone, Copy)]
pub enum Where<'a> {
    /// Without a file, it is a line of the open one.
    Line {
        file: Option<&'a str>,
        line: usize,
    },
    Function(&'a str),
    AfterEachStep,
}

pub struct Breakpoint {
    pub number: usize,
    /// The command's argument, by which it is set again when the file is reloaded.
    pub written: String,
    /// Its statements. One that pauses after each throw or move has none.
    pub marks: Vec<Mark>,
    pub condition: Option<Document>,
}

/// Each condition as it is compiled at each place, or `None` where its names mean nothing. Going
/// back drops that code, so this lasts for one move.
#[derive(Default)]
pub struct Conditions(HashMap<(SourceId, Option<Address>), Option<Routine>>);

impl Interactive {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.timeline.breakpoints
    }

    /// The statements that a breakpoint there would pause before. The error says why there are none.
    pub fn marks_at(&self, place: Where) -> Result<Vec<Mark>, String> {
        match place {
            Where::Line { file, line } => self.marks_on_line(file, line),
            Where::Function(name) => self.start_of_function(name).map(|mark| vec![mark]),
            Where::AfterEachStep => Ok(Vec::new()),
        }
    }

    /// Fails if the condition has a mistake at every one of the `marks`.
    pub fn add_breakpoint(
        &mut self,
        written: &str,
        mut marks: Vec<Mark>,
        condition: Option<Document>,
    ) -> Result<(), Failure> {
        match &condition {
            Some(condition) if marks.is_empty() => self.check_condition(condition)?,
            Some(condition) => {
                let mut mistake = Ok(());
                marks.retain(|mark| {
                    let checked = self.check_condition_at(condition, mark);
                    checked.map_err(|failure| mistake = Err(failure)).is_ok()
                });
                if marks.is_empty() {
                    mistake?;
                }
            }
            None => {}
        }
        self.timeline.last_number += 1;
        let number = self.timeline.last_number;
        self.timeline.breakpoints.push(Breakpoint {
            number,
            written: written.to_owned(),
            marks,
            condition,
        });
        Ok(())
    }

    /// Removes the one with that number, or all. Returns how many that was.
    pub fn clear_breakpoints(&mut self, number: Option<usize>) -> usize {
        let is_meant = |it: &mut Breakpoint| number.is_none_or(|number| it.number == number);
        self.timeline.breakpoints.extract_if(.., is_meant).count()
    }

    /// On the first line from `line` on that starts a statement: the first at each depth.
    fn marks_on_line(&self, file: Option<&str>, line: usize) -> Result<Vec<Mark>, String> {
        let (sources, statements) = (&self.session.sources, &self.timeline.file);
        let ends = statements.first().zip(statements.last());
        let code =
            ends.map_or(0..0, |(first, last)| first.routine.code().start..last.routine.code().end);
        let open = self.open_document().map(|document| document.source.id);
        let is_meant = |id: SourceId| match file {
            Some(file) => Path::new(&sources.get(id).name).ends_with(file.trim_start_matches("./")),
            None => Some(id) == open,
        };
        let marks = self.session.program.marks(code).filter(|mark| is_meant(mark.span.source));
        let line_of = |mark: &Mark| sources.get(mark.span.source).locate(mark.span.start()).line;
        let marks: Vec<_> = marks.map(|mark| (line_of(&mark), mark)).collect();
        let Some(found) = marks.iter().map(|it| it.0).filter(|&it| it >= line).min() else {
            return Err(match file.filter(|_| marks.is_empty()) {
                Some(file) => {
                    say!("the open script runs no statement of a file {file}", file = quoted(file))
                }
                None => say!("no statement starts on line {line} or after it", line),
            });
        };
        let mut seen = HashSet::new();
        let on_line = marks.into_iter().filter(|it| it.0 == found).map(|it| it.1);
        Ok(on_line.filter(|mark| seen.insert((mark.span.source, mark.depth))).collect())
    }

    fn start_of_function(&self, name: &str) -> Result<Mark, String> {
        let (sources, functions) = (&self.session.sources, self.state().functions.all());
        let names: Vec<_> =
            functions.iter().map(|it| Name(it.name).text(sources.get(it.name.source))).collect();
        let wanted: String = name.nfc().collect();
        let name = quoted(name);
        let Some(index) = names.iter().position(|known| *known == wanted) else {
            return Err(match closest(&wanted, names.iter().map(|it| &**it)) {
                Some(meant) => {
                    say!("there is no function {name}; did you mean `{meant}`?", name, meant)
                }
                None => say!("there is no function {name}", name),
            });
        };
        let mark = self.session.program.first_mark_in(&functions[index]);
        mark.ok_or_else(|| {
            say!("{name} is empty or was typed, so it has no place to pause at", name)
        })
    }

    fn check_condition_at(&mut self, condition: &Document, mark: &Mark) -> Result<(), Failure> {
        let session = &mut self.session;
        let there = View::at(mark.address, &session.program, &session.sources, &session.state);
        let here = std::mem::replace(&mut session.state.view, there);
        let checked = self.check_condition(condition);
        self.session.state.view = here;
        checked
    }

    /// Looks for its mistakes, with the variables that are in view.
    pub(super) fn check_condition(&mut self, condition: &Document) -> Result<(), Failure> {
        self.compile_condition(condition).map(drop)
    }

    fn compile_condition(&mut self, condition: &Document) -> Result<Routine, Failure> {
        let compiled =
            self.session.compile(condition, Mode::Condition, &mut WarningsOnly(|_, _| ()));
        Ok(compiled?.routine)
    }

    /// Whether the file is at a place where a breakpoint pauses it.
    pub(super) fn breakpoint_here(&mut self, conditions: &mut Conditions) -> Option<Halt> {
        let address = self.address_in_frame(0);
        for index in 0..self.timeline.breakpoints.len() {
            let Breakpoint { number, marks, condition, .. } = &self.timeline.breakpoints[index];
            let is_here = match marks.is_empty() {
                true => self.timeline.cursor.has_stepped,
                false => marks.iter().any(|mark| Some(mark.address) == address),
            };
            if !is_here {
                continue;
            }
            let (number, condition) = (*number, condition.clone());
            let condition = condition.filter(|_| self.timeline.cursor.paused_by != Some(number));
            match condition.map_or(Ok(true), |condition| self.holds(&condition, conditions)) {
                Ok(true) => {
                    self.timeline.cursor.paused_by = Some(number);
                    return Some(Halt::Paused(Some(number)));
                }
                Ok(false) => {}
                Err(failure) => return Some(Halt::BadCondition(failure)),
            }
        }
        None
    }

    /// A condition may call functions that throw, assign or draw random numbers. All that is undone.
    pub(super) fn holds(
        &mut self,
        condition: &Document,
        compiled: &mut Conditions,
    ) -> Result<bool, Failure> {
        self.look_at(0);
        let has_locals = self.is_inside_a_statement();
        let place = (condition.source.id, self.address_in_frame(0).filter(|_| has_locals));
        let routine =
            compiled.0.entry(place).or_insert_with(|| self.compile_condition(condition).ok());
        let Some(routine) = routine else { return Ok(false) };
        let mut listener = Listener { condition: condition.source.id, has_heard: false };
        let before = self.state().save();
        let result = self.session.execute(routine, &mut listener);
        self.session.state.rewind(&before);
        match result {
            // What it asks about may be still to come: a variable's `let`, or the right world.
            Err(Failure::Runtime(report))
                if matches!(report.code, Code::NoValue | Code::NoWorld | Code::WrongWorld)
                    && self.statements_left() > 0 =>
            {
                Ok(false)
            }
            result => result.map(|()| listener.has_heard),
        }
    }
}

/// Hears the `print` by which a condition says that it holds, and passes nothing on.
struct Listener {
    condition: SourceId,
    has_heard: bool,
}

impl Host for Listener {
    fn notify(&mut self, event: Event, _: &Sources) -> Result<(), Failure> {
        self.has_heard |= matches!(event, Event::Print { at, .. } if at.source == self.condition);
        Ok(())
    }
}
