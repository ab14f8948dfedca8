//! `run`, `solve`, `check` and `repl`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::arguments::{Check, Format, Repl, Run, Running, Solve};
use super::many_files::Wanted;
use super::{Outcome, Shell, read};
use crate::app::files::Disk;
use crate::app::{console, repl};
use crate::script::interpreter::{Failure, Parameters};
use crate::session::{Session, Status, Text, WarningsOnly};

impl Shell {
    pub fn run(&mut self, arguments: &Run) -> Outcome {
        let parameters = arguments.setting.parameters()?;
        self.once_or_watching(arguments.watch, std::slice::from_ref(&arguments.file), |shell| {
            let text = match &arguments.code {
                Some(code) => Text::new("<code>", code.as_str()),
                None => read(&arguments.file)?,
            };
            let trace = arguments.tracing.trace();
            shell.in_session(&arguments.running, parameters.clone(), trace, |session, printer| {
                session.run(text, printer).map(|()| Status::Success)
            })
        })
    }

    pub fn solve(&mut self, arguments: &Solve) -> Outcome {
        let text = read(&arguments.file)?;
        let trace = arguments.tracing.trace();
        self.in_session(&arguments.running, Parameters::default(), trace, |session, printer| {
            if arguments.all {
                session.solve_all(text, printer)
            } else {
                session.solve(text, printer).map(|()| Status::Success)
            }
        })
    }

    pub fn check(&mut self, arguments: &Check) -> Outcome {
        let paths = match &arguments.paths[..] {
            [] if arguments.watch || io::stdin().is_terminal() => &[".".into()],
            [] => &["-".into()],
            paths => paths,
        };
        self.once_or_watching(arguments.watch, paths, |shell| {
            shell.for_each_file(paths, Wanted::InputsAndScripts, |shell, file| {
                shell.check_file(file, arguments.format)
            })
        })
    }

    fn check_file(&mut self, file: &Path, format: Format) -> Outcome {
        let mut session = Session::new(Disk::default(), &self.cancel, 0);
        let mut reports = Vec::new();
        let keep = &mut WarningsOnly(|warning, _| reports.push(warning.clone()));
        let result = session.check(read(file)?, keep);
        self.cancel.check()?;
        reports.extend_from_slice(result.as_ref().err().map_or(&[], Failure::reports));
        for report in &reports {
            match format {
                Format::Text => console::report(report, &session.sources),
                Format::Json => writeln!(self.out, "{}", report.to_json(&session.sources))?,
            }
        }
        Ok(result.map_or_else(|failure| Status::of(&failure), |()| Status::Success))
    }

    pub fn repl(&mut self, arguments: &Repl) -> Outcome {
        let parameters = arguments.setting.parameters()?;
        let path = arguments.file.as_deref().filter(|&file| file != Path::new("-"));
        let file = path.map(read).transpose()?;
        let Running { seed, timeout } = arguments.running;
        let settings = repl::Settings { seed, timeout, parameters };
        Ok(repl::start(file, settings, &mut self.out, &self.cancel)?)
    }
}
