//! `run`, `solve`, `check` and `repl`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::arguments::{Check, Format, Repl, Run, Running, Solve};
use super::many_files::Wanted;
use super::{Exit, Outcome, Shell, read};
use crate::app::files::Disk;
use crate::app::repl::Opening;
use crate::app::{console, repl};
use crate::base::i18n::say;
use crate::script::interpreter::{Failure, Parameters};
use crate::session::{Session, Status, Text, WarningsOnly};

impl Run {
    fn is_from_input(&self) -> bool {
        self.code.is_none() && self.file == Path::new("-")
    }
}

impl Shell {
    pub fn run(&mut self, arguments: &Run) -> Outcome {
        let parameters = arguments.setting.parameters()?;
        if arguments.debug && arguments.is_from_input() {
            let message =
                say!("`--debug` needs a file or `-e`, as its commands come from standard input");
            return Err(Exit::Unusable(message.to_owned()));
        }
        self.once_or_watching(arguments.watch, std::slice::from_ref(&arguments.file), |shell| {
            shell.run_once(arguments, &parameters)
        })
    }

    fn run_once(&mut self, arguments: &Run, parameters: &Parameters) -> Outcome {
        let text = match &arguments.code {
            Some(code) => Text::new("<code>", code.as_str()),
            None => read(&arguments.file)?,
        };
        let trace = arguments.tracing.trace();
        let copy = arguments.debug.then(|| text.clone());
        // It stays `None` for a judge input, and for a script with mistakes.
        let mut script = None;
        let outcome =
            self.in_session(&arguments.running, parameters.clone(), trace, |session, printer| {
                script = session.begin(text, printer)?;
                script.iter().try_for_each(|script| session.execute(&script.routine, printer))?;
                Ok(Status::Success)
            });
        let Some(script) = script else { return outcome };
        match (&outcome, copy) {
            (Ok(_), _) if !script.tests.is_empty() && io::stderr().is_terminal() => {
                self.out.flush()?;
                console::mention(say!("To run its `test` blocks, use `dripstone test`."));
            }
            (&Err(Exit::Reported(status @ (Status::Wrong | Status::Runtime))), Some(script)) => {
                let opening = Opening::Failure { script, test: None, status };
                return self.start_repl(opening, &arguments.running, parameters.clone());
            }
            (Err(Exit::Reported(Status::Wrong | Status::Runtime)), None)
                if !arguments.is_from_input() =>
            {
                self.offer_debugging()
            }
            _ => {}
        }
        outcome
    }

    pub fn offer_debugging(&self) {
        if io::stderr().is_terminal() && !self.is_watching {
            console::mention(say!("Add `--debug` to look around there."));
        }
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
        let opening = path.map(read).transpose()?.map_or(Opening::Nothing, Opening::File);
        self.start_repl(opening, &arguments.running, parameters)
    }

    pub fn start_repl(
        &mut self,
        opening: Opening,
        running: &Running,
        parameters: Parameters,
    ) -> Outcome {
        let settings = repl::Settings { seed: running.seed, timeout: running.timeout, parameters };
        Ok(repl::start(opening, settings, &mut self.out, &self.cancel)?)
    }
}
