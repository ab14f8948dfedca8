//! Stepping through the open file until a condition holds.

use super::Interactive;
use crate::base::diagnostic::{Code, clipped};
use crate::base::source::{SourceId, Sources};
use crate::script::interpreter::{Event, Failure, Host, Mode, Routine};
use crate::session::{Change, Document};

/// Why stepping stopped.
pub enum Halt {
    Holds,
    EndOfFile,
    /// A statement of the file failed. Those before it stand.
    Failed(Failure),
}

impl Interactive {
    /// Tests `condition` after each statement, so that asking again finds the next time it holds.
    /// All that runs is one entry, and an error in the condition or an interrupt changes nothing.
    pub fn until(
        &mut self,
        condition: &Document,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        self.attempt(|this| {
            let first = this.timeline.journal.len();
            let routine = this.session.compile(condition, Mode::Condition, host)?.routine;
            let outcome = this.step_until(&routine, condition.source.id, host)?;
            if let Some(entry) = this.timeline.journal.get_mut(first) {
                entry.glimpse = format!(":until {}", clipped(&condition.source.text, 40));
            }
            Ok(outcome)
        })
    }

    fn step_until(
        &mut self,
        condition: &Routine,
        source: SourceId,
        host: &mut dyn Host,
    ) -> Result<(Change, Halt), Failure> {
        let mut change = Change::default();
        while self.statements_left() > 0 {
            self.session.cancel.check()?;
            let before = self.checkpoint();
            match self.run_next(host) {
                Ok(latest) => change = change.then(latest),
                Err(failure @ Failure::Runtime(_)) if self.session.cancel.check().is_ok() => {
                    self.restore(before);
                    return Ok((change, Halt::Failed(failure)));
                }
                Err(failure) => return Err(failure),
            }
            match self.holds(condition, source) {
                Ok(true) => return Ok((change, Halt::Holds)),
                Ok(false) => {}
                // It may name a variable whose `let` is still to come.
                Err(Failure::Runtime(report))
                    if report.code == Code::NoValue && self.statements_left() > 0 => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok((change, Halt::EndOfFile))
    }

    /// A condition may call functions that throw, assign or draw random numbers. All that is undone.
    fn holds(&mut self, condition: &Routine, source: SourceId) -> Result<bool, Failure> {
        let mut listener = Listener { condition: source, has_heard: false };
        let before = self.checkpoint();
        let result = self.session.execute(condition, &mut listener);
        self.restore(before);
        result.map(|()| listener.has_heard)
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
