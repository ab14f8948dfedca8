//! `run`, `solve`, `check` and `repl`.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Check, Format, Repl, Run, Solve};
use super::{Exit, Outcome, Shell, read};
use crate::files::Disk;
use crate::session::{Printer, Session, Status, Text};
use crate::{console, repl};

impl Shell {
    pub fn run(&mut self, arguments: Run) -> Outcome {
        let text = match arguments.code {
            Some(code) => Text::new("<code>", code),
            None => read(&arguments.file)?,
        };
        self.in_session(&arguments.running, arguments.tracing.trace(), |session, printer| {
            session.run(text, printer)
        })?;
        Ok(Status::Success)
    }

    pub fn solve(&mut self, arguments: &Solve) -> Outcome {
        let text = read(&arguments.file)?;
        self.in_session(&arguments.running, arguments.tracing.trace(), |session, printer| {
            session.solve(text, printer)
        })?;
        Ok(Status::Success)
    }

    /// Every file is checked, and the worst status wins.
    pub fn check(&mut self, arguments: &Check) -> Outcome {
        let mut worst = Status::Success;
        for file in &arguments.files {
            worst = worst.max(match self.check_file(file, arguments.format) {
                Err(unreadable @ Exit::Unusable(_)) => unreadable.announce(),
                checked => checked?,
            });
            self.cancel.check()?;
        }
        Ok(worst)
    }

    fn check_file(&mut self, file: &Path, format: Format) -> Outcome {
        let mut session = Session::new(Disk::default(), &self.cancel, 0);
        let mut reports = Vec::new();
        let result = session.check(
            read(file)?,
            &mut Printer::new(
                &mut io::sink(),
                &mut |warning, _| reports.push(warning.clone()),
                None,
            ),
        );
        for report in reports
            .iter()
            .chain(result.as_ref().err().into_iter().flat_map(|failure| failure.reports()))
        {
            match format {
                Format::Text => console::report(report, &session.sources),
                Format::Json => writeln!(self.out, "{}", report.to_json(&session.sources))?,
            }
        }
        Ok(result.map_or_else(|failure| Status::of(&failure), |()| Status::Success))
    }

    pub fn repl(&mut self, arguments: &Repl) -> Outcome {
        let file = arguments
            .file
            .as_deref()
            .filter(|&file| file != Path::new("-"))
            .map(read)
            .transpose()?;
        let settings =
            repl::Settings { seed: arguments.running.seed, timeout: arguments.running.timeout };
        Ok(repl::start(file, settings, &mut self.out, &self.cancel)?)
    }
}
