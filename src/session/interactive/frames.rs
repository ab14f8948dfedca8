//! The calls that the paused file is in, and whose variables are in view.

use super::Interactive;
use crate::base::source::Span;
use crate::script::interpreter::{Address, Frame, Level, Mark, View};

/// A call in progress, or the top level.
pub struct Call<'a> {
    /// The name of its function.
    pub function: Option<&'a str>,
    pub arguments: String,
    /// Where in the source it has got to.
    pub place: Span,
}

impl Interactive {
    /// Nothing, between top-level statements.
    fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let (program, sources) = (&self.session.program, &self.session.sources);
        self.timeline.cursor.run.iter().flat_map(move |run| run.frames(program, sources))
    }

    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.timeline.cursor.run.as_ref().map_or(0, |run| run.depth())
    }

    /// The call that is so many from the innermost. There is none at the end of the file.
    pub fn call(&self, frame: usize) -> Option<Call<'_>> {
        let Some(frame) = self.frames().nth(frame) else {
            let place = self.top_statement().filter(|_| frame == 0)?.span;
            return Some(Call { function: None, arguments: String::new(), place });
        };
        let function = frame.called_at().map(|name| self.session.sources.slice(name));
        Some(Call { function, arguments: frame.arguments(), place: frame.place() })
    }

    /// Brings that call's variables into view. Returns whether there is such a call.
    pub fn look_at(&mut self, frame: usize) -> bool {
        if frame > self.depth() {
            return false;
        }
        let session = &mut self.session;
        session.state.view = self.timeline.cursor.run.as_ref().map_or_else(View::default, |run| {
            run.view(frame, &session.program, &session.sources, &session.state)
        });
        true
    }

    /// The instruction that the frame has got to.
    pub(super) fn address_in_frame(&self, frame: usize) -> Option<Address> {
        let at_top = || self.top_statement().map(|statement| statement.routine.code().start);
        self.frames().nth(frame).map(|frame| frame.address()).or_else(at_top)
    }

    pub(super) fn mark_in_frame(&self, frame: usize) -> Option<Mark> {
        self.session.program.mark_around(self.address_in_frame(frame)?)
    }

    pub(super) fn level_in_frame(&self, frame: usize) -> Level {
        let blocks = self.mark_in_frame(frame).map_or(0, |mark| mark.depth);
        Level { calls: self.depth() - frame, blocks }
    }
}
