//! Going back in the open file's run: to a checkpoint before the goal, and then silently on again.

use super::breakpoints::Conditions;
use super::forward::{Journey, Manner};
use super::{Halt, Interactive};
use crate::script::interpreter::{Failure, Host};
use crate::session::WarningsOnly;

fn silence() -> impl Host {
    WarningsOnly(|_, _| ())
}

impl Interactive {
    /// The count of the earliest moment that it can still go back to.
    fn earliest(&self) -> u64 {
        self.timeline.undoable.front().map_or(&self.timeline.cursor, |first| &first.cursor).count
    }

    pub fn can_go_back(&self) -> bool {
        self.earliest() < self.timeline.cursor.count
    }

    /// What was typed since then is dropped.
    pub fn back(&mut self, statements: u64) -> Result<(), Failure> {
        let result = self.go_back_to(self.timeline.cursor.count.saturating_sub(statements));
        self.look_at(0);
        result
    }

    /// Goes back to the last place where a breakpoint would pause, or else to the start.
    pub fn rewind(&mut self) -> Result<Halt, Failure> {
        let result = self.search_backward();
        self.look_at(0);
        result
    }

    /// Searches one stretch at a time, each from a checkpoint or a snapshot.
    fn search_backward(&mut self) -> Result<Halt, Failure> {
        if self.timeline.breakpoints.is_empty() {
            self.go_back_to(0)?;
        }
        while self.can_go_back() {
            let last = self.timeline.cursor.count - 1;
            let mut counts = self.timeline.undoable.iter().map(|it| it.cursor.count);
            let checkpoint = counts.rfind(|&count| count <= last).unwrap_or(0);
            let snapshot = self.timeline.snapshots.last_in(checkpoint..=last);
            let first = snapshot.map_or(checkpoint, |it| it.cursor.count);
            self.go_back_to(first)?;
            let mut search = Journey::to(last, Manner::Search);
            self.replay(&mut search)?;
            self.go_back_to(search.last_pause.unwrap_or(first))?;
            if let Some(halt) = self.breakpoint_here(&mut Conditions::default()) {
                return Ok(halt);
            }
        }
        Ok(Halt::Arrived)
    }

    fn go_back_to(&mut self, count: u64) -> Result<(), Failure> {
        while self.timeline.cursor.count > count
            && let Some(checkpoint) = self.timeline.undoable.pop_back()
        {
            self.take_back(checkpoint);
        }
        self.replay(&mut Journey::to(count, Manner::Replay))
    }

    /// Only an interrupt or a limit can make it fail. It then stays where it had got to before.
    fn replay(&mut self, journey: &mut Journey) -> Result<(), Failure> {
        let Halt::Failed(report) = self.travel(journey, &mut silence())? else { return Ok(()) };
        self.timeline.undoable.pop_back().into_iter().for_each(|last| _ = self.take_back(last));
        Err(report.into())
    }

    /// A failure can leave a variable half replaced, and shrinking a `forall` leaves nothing as it
    /// was. So the run goes to the failure once more, with the simplest choices and keeping all.
    pub(super) fn retrace_failure(&mut self) -> Result<(), Failure> {
        let Some(start) = self.timeline.undoable.back().map(|it| it.cursor.count) else {
            return Ok(());
        };
        let cursor = &mut self.timeline.cursor;
        let shrunk = cursor.run.as_mut().and_then(|run| run.shrunk.take());
        let count = shrunk.as_ref().map_or(cursor.count, |it| it.statements).saturating_sub(1);
        if shrunk.is_some() {
            self.timeline.snapshots.forget_after(count);
            self.timeline.snapshots.shrunk = shrunk;
        }
        self.go_back_to(count)?;
        self.travel(&mut Journey::to(u64::MAX, Manner::Retrace), &mut silence())?;
        self.join_entries_after(start.min(count));
        Ok(())
    }
}
