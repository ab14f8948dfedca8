//! `convert`, `render` and `completions`.

use std::io::{self, Write};

use clap::CommandFactory;

use super::arguments::{Arguments, Completions, Convert, Form, Render};
use super::{Exit, Outcome, Shell, read};
use crate::console;
use crate::diagnostic::characters::sanitised;
use crate::files::write_atomically;
use crate::notation::counted;
use crate::session::Status;
use crate::view::Format;

impl Shell {
    pub fn convert(&mut self, arguments: &Convert) -> Outcome {
        let text = read(&arguments.file)?;
        let converted =
            self.in_session(&arguments.running, None, |session, printer| match arguments.to {
                Form::Script => session.convert_to_script(text, printer),
                Form::Judge => Ok(session.convert_to_case(text, printer)?.to_string()),
            })?;
        self.out.write_all(converted.as_bytes())?;
        Ok(Status::Success)
    }

    pub fn render(&mut self, arguments: &Render) -> Outcome {
        let path = &arguments.output;
        let format = Format::of(path).ok_or_else(|| {
            Exit::Unusable(format!(
                "{} must end in .html, .svg or .md, which chooses the format",
                path.display()
            ))
        })?;
        if path.exists() && !arguments.force {
            return Err(Exit::cannot("write", path, &io::ErrorKind::AlreadyExists.into()));
        }
        let text = read(&arguments.file)?;
        let (replay, frames) = self.in_session(&arguments.running, None, |session, printer| {
            let reel = session.record(
                text,
                format,
                arguments.steps.clone().unwrap_or(1..=u64::MAX),
                printer,
            )?;
            Ok((reel.draw(format, &session.sources), reel.shots.len()))
        })?;
        write_atomically(path, &replay, arguments.force)
            .map_err(|error| Exit::cannot("write", path, &error))?;
        console::tell(&sanitised(&format!(
            "Wrote {} to {}\n",
            counted(frames, "frame"),
            path.display()
        )));
        Ok(Status::Success)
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
