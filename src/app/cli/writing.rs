//! `convert`, `render` and `completions`.

use std::io::Write;

use clap::CommandFactory;

use super::arguments::{Arguments, Completions, Convert, Form, Render};
use super::{Exit, Outcome, Shell, read};
use crate::app::console;
use crate::app::files::{self, Existing, check_writable};
use crate::base::i18n::{counted, say};
use crate::replay::Format;
use crate::session::{Recorded, Recorder, Status, StepControl};

impl Shell {
    pub fn convert(&mut self, arguments: &Convert) -> Outcome {
        let parameters = arguments.setting.parameters()?;
        let text = read(&arguments.file)?;
        let converted = self.in_session(
            &arguments.running,
            parameters,
            None,
            |session, printer| match arguments.to {
                Form::Script => session.convert_to_script(text, printer),
                Form::Judge => Ok(session.convert_to_case(text, printer)?.to_string()),
            },
        )?;
        self.out.write_all(converted.as_bytes())?;
        Ok(Status::Success)
    }

    pub fn render(&mut self, arguments: &Render) -> Outcome {
        let parameters = arguments.setting.parameters()?;
        let path = &arguments.output;
        let format = Format::of(path).ok_or_else(|| {
            Exit::Unusable(say!(
                "{path} must end in .html, .svg or .md, which chooses the format",
                path = path.display()
            ))
        })?;
        let existing = Existing::replace_if(arguments.force);
        check_writable(path, existing).map_err(|error| Exit::cannot_write(path, &error))?;
        let text = read(&arguments.file)?;
        let steps = arguments.steps.clone().unwrap_or(1..=u64::MAX);
        let recorder = Recorder::new(format, steps, StepControl::CommandLine);
        let (page, frames, status) =
            self.in_session(&arguments.running, parameters, None, |session, printer| {
                let Recorded { mut replay, failed_expect } =
                    session.record(text, recorder, printer)?;
                if let Some(failure) = &failed_expect {
                    console::report_all(failure, &session.sources);
                }
                let status = failed_expect.as_ref().map_or(Status::Success, Status::of);
                replay.markup = arguments.captions;
                if let Some(title) = &arguments.title {
                    replay.title.clone_from(title);
                }
                Ok((replay.draw(format, &session.sources), replay.frames().count(), status))
            })?;
        files::write(path, &page, existing).map_err(|error| Exit::cannot_write(path, &error))?;
        console::mention(&say!(
            "Wrote {frames} to {path}",
            frames = counted(frames, "frame"),
            path = path.display()
        ));
        Ok(status)
    }

    pub fn completions(&mut self, arguments: &Completions) -> Outcome {
        // clap_complete panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(
            arguments.shell,
            &mut Arguments::command(),
            "dripstone",
            &mut script,
        );
        self.out.write_all(&script)?;
        Ok(Status::Success)
    }
}
