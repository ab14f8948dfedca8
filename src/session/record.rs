//! Recording a run as a replay.

use std::ops::RangeInclusive;

use super::recorder::Recorder;
use super::{Session, Text};
use crate::interpreter::{Event, Failure, Host};
use crate::source::Sources;
use crate::view::{self, Format, Replay};

impl Session {
    /// Keeps the `steps` asked for, counting through the whole run from 1. The host hears only
    /// the warnings.
    pub fn record(
        &mut self,
        text: Text,
        format: Format,
        steps: RangeInclusive<u64>,
        host: &mut dyn Host,
    ) -> Result<Replay, Failure> {
        let title = view::file_name(&text.name).to_owned();
        let mut recording = Recording { recorder: Recorder::new(format, steps), host };
        self.run(text, &mut recording)?;
        Ok(Replay { title, judge_inputs: self.inputs.clone(), ..recording.recorder.finish()? })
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
