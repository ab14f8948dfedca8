//! Turning a script's run into a judge input.

use super::{Session, Text};
use crate::base::budget::limits;
use crate::base::budget::memory::Charge;
use crate::base::diagnostic::{Code, Diagnostic, Severity};
use crate::base::i18n::{counted, say};
use crate::base::source::{Sources, Span};
use crate::puzzle::engine::{Snapshot, Step, World};
use crate::puzzle::input::{Case, Problem, Violation};
use crate::script::interpreter::{Event, Failure, Host};

impl Session {
    /// Runs a script. The host hears only its warnings.
    pub fn convert_to_case(&mut self, text: Text, host: &mut dyn Host) -> Result<Case, Failure> {
        let mut log =
            Log { host, last: History::default(), aside: Vec::new(), charge: Charge::new(0) };
        self.run(text, &mut log)?;
        let Some((world, at)) = log.last.start else {
            return Err(refusal(say!("the script makes no world"))
                .help(say!("A judge input is a world, and the steps on it."))
                .into());
        };
        let steps = log.last.steps;
        let case = case_of(&world, at, &steps)?;
        let illegal = illegal_warning(&case, at, &steps);
        self.warn(lost_steps_warning(&world, at).iter().chain(&illegal), host)?;
        Ok(case)
    }
}

/// A world as it was made current, and the steps on it.
#[derive(Default)]
struct History {
    start: Option<(World, Span)>,
    steps: Vec<(Step, Span)>,
}

struct Log<'a> {
    host: &'a mut dyn Host,
    /// Of the current world, or else of the last that was.
    last: History,
    /// Of the worlds that a `with` has set aside.
    aside: Vec<History>,
    charge: Charge,
}

impl Host for Log<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::Start { written, at, .. } => {
                self.last.start = Some((written.clone(), at));
                self.last.steps.clear();
            }
            Event::Step { step, at, .. } => {
                self.last.steps.push((step, at));
                self.charge.set(size_of_val(self.last.steps.as_slice()));
            }
            Event::SetAside => self.aside.push(std::mem::take(&mut self.last)),
            Event::PutBack(world) => {
                if let Some(earlier) = self.aside.pop().filter(|_| world.is_some()) {
                    self.last = earlier;
                }
            }
            Event::Warning(_) => self.host.notify(event, sources)?,
            _ => {}
        }
        Ok(())
    }
}

fn lost_steps_warning(start: &World, at: Span) -> Option<Diagnostic> {
    (start.steps() > 0).then(|| {
        Diagnostic::warning(Code::LostSteps, say!("the judge input leaves out the earlier steps"))
            .label(
                at,
                say!("this world has already had {steps}", steps = counted(start.steps(), "step")),
            )
            .help(say!(
                "The input starts from the world as it is here, and holds only the steps after."
            ))
    })
}

/// `start` is the statement that made the world current.
fn illegal_warning(case: &Case, start: Span, steps: &[(Step, Span)]) -> Option<Diagnostic> {
    let problem = Problem::widest(case.puzzle());
    let violation = problem.check(case).err()?;
    let at = match violation {
        Violation::Step(index, _) => steps[index].1,
        _ => start,
    };
    Some(Diagnostic { severity: Severity::Warning, ..problem.report(violation, case, at) })
}

fn refusal(title: &str) -> Diagnostic {
    Diagnostic::error(Code::NotConvertible, title)
}

fn case_of(world: &World, at: Span, steps: &[(Step, Span)]) -> Result<Case, Diagnostic> {
    let cannot_say = |at: Span, found: String, rule: &str| {
        refusal(say!("a judge input cannot say this")).label(at, found).help(rule)
    };
    let mut heights = Vec::new();
    let mut moves = Vec::new();
    for (step, _) in steps {
        match *step {
            Step::Throw(throw) => heights.push(throw.height),
            Step::Move(movement) => moves.push(movement),
        }
    }
    let case = match world.snapshot() {
        Snapshot::Cave(minerals) => Case::Cave { minerals, heights },
        Snapshot::Rain(baskets) if baskets.rows() != baskets.cols() => {
            return Err(cannot_say(
                at,
                say!("this field is {rows}×{cols}", rows = baskets.rows(), cols = baskets.cols()),
                say!("The judge's fields are square."),
            ));
        }
        Snapshot::Rain(baskets) if !baskets.has_usual_clouds() => {
            return Err(cannot_say(
                at,
                say!("this field has other clouds").to_owned(),
                say!("The judge always starts with four clouds, at the bottom left."),
            ));
        }
        Snapshot::Rain(baskets)
            if baskets.cells().iter().any(|basket| basket.water > limits::BASKET) =>
        {
            return Err(cannot_say(
                at,
                say!("a basket here holds too much").to_owned(),
                say!("No field can start with more than 1,000,000,000 in a basket."),
            ));
        }
        Snapshot::Rain(baskets) => Case::Rain { water: baskets.water(), moves },
    };
    let out_of_turn =
        steps.iter().zip(case.steps()).position(|((taken, _), implied)| *taken != implied);
    match out_of_turn {
        Some(index) => Err(cannot_say(
            steps[index].1,
            say!("throw {number} is `{command}`", number = index + 1, command = steps[index].0),
            say!(
                "The judge throws from the left first, then from each side in turn. On a cave that \
                 has had no throw yet, `throw HEIGHT` does the same."
            ),
        )),
        None => Ok(case),
    }
}
