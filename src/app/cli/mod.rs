//! The command line.

mod arguments;
mod exit;
mod formatting;
mod generating;
mod groups;
mod help;
mod judging;
mod locale;
mod many_files;
mod parameters;
mod parse;
mod running;
mod supervise;
mod test_log;
mod test_sets;
mod testing;
mod values;
mod watching;
mod writing;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use self::arguments::{Check, Command, Run, Running, TestOptions};
use self::exit::Exit;
use crate::app::console::{self, Out};
use crate::app::files::{Disk, read_up_to};
use crate::base::budget::{Cancel, Stop, limits};
use crate::base::diagnostic::io_reason;
use crate::base::i18n::{Locale, say};
use crate::script::interpreter::{Failure, Parameters};
use crate::session::{Printer, Session, Status, Text, Trace};

/// Every line of `--help` that needs a translation.
#[cfg(test)]
pub fn lines_of_help() -> Vec<String> {
    let lines = std::cell::RefCell::new(Vec::new());
    help::translated(<arguments::Arguments as clap::CommandFactory>::command(), &|line| {
        lines.borrow_mut().push(line.to_owned());
        line.to_owned()
    });
    lines.into_inner()
}

/// Runs the command that the process was started with. It is public only for `main.rs`.
pub fn main() -> ExitCode {
    if let Some(status) = crate::judge::serve_sandbox() {
        return status;
    }
    let status = match parse::command() {
        Ok(command) => supervise::supervise(may_be_abandoned(&command), move |cancel| {
            let mut shell = Shell { out: Out::new(), cancel, is_watching: false };
            if gives_a_verdict(&command) {
                shell.out.outlive_reader();
            }
            let result = shell.dispatch(command);
            let flushed = shell.out.flush();
            result.and_then(|status| Ok(flushed.map(|()| status)?)).unwrap_or_else(Exit::announce)
        }),
        Err(status) => status,
    };
    ExitCode::from(status as u8)
}

/// Whether the exit status is the point of this command, so that it must run to its end.
fn gives_a_verdict(command: &Command) -> bool {
    match command {
        Command::Test(_)
        | Command::Check(_)
        | Command::Validate(_)
        | Command::Stress(_)
        | Command::Judge(_) => true,
        Command::Solve(arguments) => arguments.all,
        Command::Fmt(arguments) => arguments.check,
        _ => false,
    }
}

/// Whether the process should end if this command is slow to stop.
fn may_be_abandoned(command: &Command) -> fn(Stop) -> bool {
    match command {
        // The REPL goes on after an interrupt, and the judge must first end its processes.
        Command::Repl(_)
        | Command::Run(Run { debug: true, .. })
        | Command::Test(TestOptions { debug: true, .. })
            if io::stdin().is_terminal() =>
        {
            |_| false
        }
        Command::Judge(_) | Command::Stress(_) => |_| false,
        // A timeout or a changed file ends one test, entry or run, and not the command.
        Command::Test(_)
        | Command::Repl(_)
        | Command::Run(Run { watch: true, .. } | Run { debug: true, .. })
        | Command::Check(Check { watch: true, .. }) => |stop| stop == Stop::Interrupted,
        _ => |_| true,
    }
}

/// What every command has to hand.
struct Shell {
    out: Out,
    cancel: Cancel,
    is_watching: bool,
}

type Outcome = Result<Status, Exit>;

impl Shell {
    fn dispatch(&mut self, command: Command) -> Outcome {
        match command {
            Command::Run(arguments) => self.run(&arguments),
            Command::Solve(arguments) => self.solve(&arguments),
            Command::Check(arguments) => self.check(&arguments),
            Command::Fmt(arguments) => self.format(&arguments),
            Command::Repl(arguments) => self.repl(&arguments),
            Command::Test(arguments) => self.test(&arguments),
            Command::Convert(arguments) => self.convert(&arguments),
            Command::Validate(arguments) => self.validate(&arguments),
            Command::Gen(arguments) => self.generate(&arguments),
            Command::Judge(arguments) => self.judge(&arguments),
            Command::Stress(arguments) => self.stress(&arguments),
            Command::Render(arguments) => self.render(&arguments),
            Command::Lsp(_) => Ok(crate::app::lsp::serve(&mut self.out)?),
            Command::Completions(arguments) => self.completions(&arguments),
        }
    }

    /// Does `work` in a new session, within the time allowed, and reports its failure.
    fn in_session<T>(
        &mut self,
        options: &Running,
        parameters: Parameters,
        trace: Option<Trace>,
        work: impl FnOnce(&mut Session, &mut Printer) -> Result<T, Failure>,
    ) -> Result<T, Exit> {
        let mut session = Session::new(Disk::default(), &self.cancel, options.seed);
        session.parameters = parameters;
        let has_colour = self.out.has_colour();
        let mut warn = console::report;
        let mut printer = Printer::new(&mut self.out, &mut warn, trace);
        printer.has_colour = has_colour;
        if !io::stdout().is_terminal() {
            printer.locale = Locale::of_files();
        }
        let result = self.cancel.within(options.timeout, || work(&mut session, &mut printer));
        let result = result.map_err(|failure| match failure {
            Failure::Output(error) => Exit::Output(error),
            Failure::Usage(message) => Exit::Unusable(message),
            _ if self.cancel.check() == Err(Stop::Outdated) => Stop::Outdated.into(),
            _ => {
                let _ = self.out.flush();
                console::report_all(&failure, &session.sources);
                Exit::Reported(Status::of(&failure))
            }
        });
        if !self.is_watching {
            // Freeing a large program or many values takes time, and the process is about to end.
            std::mem::forget(session);
        }
        result
    }
}

/// Reads a file, or standard input for `-`.
fn read(path: &Path) -> Result<Text, Exit> {
    if path == Path::new("-") {
        let bytes = read_up_to(io::stdin().lock(), 1 << 16, limits::SOURCE_BYTES);
        let bytes = bytes.map_err(|error| {
            Exit::Unusable(say!("cannot read standard input: {reason}", reason = io_reason(&error)))
        })?;
        return Ok(Text::new("<stdin>", bytes));
    }
    Disk::default().read(path).map_err(|error| Exit::cannot_read(path, &error))
}
