//! Recording a run as a replay.

use super::recorder::Recorder;
use super::{Session, Status, Text};
use crate::base::source::Sources;
use crate::replay::{self, Replay};
use crate::script::interpreter::{Event, Failure, Host};

pub struct Recorded {
    pub replay: Replay,
    /// The `expect` that ended the run, and so the replay.
    pub failed_expect: Option<Failure>,
}

impl Session {
    /// The host hears only the warnings.
    pub fn record(
        &mut self,
        text: Text,
        recorder: Recorder,
        host: &mut dyn Host,
    ) -> Result<Recorded, Failure> {
        let title = replay::file_name(&text.name).to_owned();
        let mut recording = Recording { recorder, host };
        let failed_expect = match self.run(text, &mut recording) {
            Err(failure) if Status::of(&failure) != Status::Wrong => return Err(failure),
            outcome => outcome.err(),
        };
        match recording.recorder.finish() {
            Ok(replay) => {
                let replay = Replay { title, judge_inputs: self.inputs.clone(), ..replay };
                Ok(Recorded { replay, failed_expect })
            }
            // The run may have had something to draw, had it gone on.
            Err(not_drawable) => Err(failed_expect.unwrap_or(not_drawable)),
        }
    }
}

struct Recording<'a> {
    recorder: Recorder,
    host: &'a mut dyn Host,
}

impl Host for Recording<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        match event {
            Event::Warning(_) => self.host.notify(event, sources),
            _ => self.recorder.hear(event),
        }
    }
}
