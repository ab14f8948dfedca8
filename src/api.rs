//! The public Rust API. All of it is promised for good, so it is small.

use std::fmt;
use std::time::Duration;

use crate::base::budget::Cancel;
use crate::script::interpreter::{Failure, Host, NoFiles};
use crate::session::{Printer, Session, Status, Text};

/// How to run a script.
///
/// ```
/// use std::time::Duration;
/// use dripstone::{ErrorKind, Options};
///
/// let options = Options::default().seed(7).timeout(Duration::from_millis(50));
/// let error = dripstone::run("while true { }", &options).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Runtime);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    seed: i64,
    timeout: Option<Duration>,
}

impl Options {
    /// Sets the seed of the script's random numbers, which is otherwise 0.
    #[must_use]
    pub fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Stops the script after this long. There is otherwise no limit.
    ///
    /// This has no effect in WebAssembly, which has no clock. There, run the script in a worker,
    /// and terminate that.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }
}

/// What a run wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// What the command would print on standard output.
    pub text: String,
    /// Its warnings, as plain text for people.
    pub warnings: String,
}

/// The ways in which a run can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source has mistakes, and nothing ran.
    Malformed,
    /// An `expect` was false.
    Expectation,
    /// Something else went wrong while running, or a limit was passed.
    Runtime,
}

/// A failed run. It displays as the reports that the command would show.
///
/// ```
/// let error = dripstone::run("print 1\nexpect 1 == 2", &Default::default()).unwrap_err();
/// assert_eq!(error.kind(), dripstone::ErrorKind::Expectation);
/// assert_eq!(error.output().text, "1\n");
/// assert!(error.to_string().starts_with("error[expect-failed]"));
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    reports: String,
    output: Output,
}

impl Error {
    /// How the run failed.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What the run wrote before it failed.
    pub fn output(&self) -> &Output {
        &self.output
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reports.trim_end())
    }
}

impl std::error::Error for Error {}

/// Runs a script or a judge input, in any encoding that the command reads. It touches no files,
/// so an `include` is an error.
///
/// ```
/// let script = "cave { xx; .x }; throw right 1; print";
/// let output = dripstone::run(script, &Default::default())?;
/// assert_eq!(output.text, "..\nxx\n");
/// # Ok::<(), dripstone::Error>(())
/// ```
pub fn run(source: impl AsRef<[u8]>, options: &Options) -> Result<Output, Error> {
    perform(Text::new("<script>", source.as_ref()), options, Session::run)
}

/// Gives the judge's answer to an input of either puzzle.
///
/// ```
/// let answer = dripstone::solve("2 1\n0 0\n0 0\n1 1\n")?;
/// assert_eq!(answer.text, "8\n");
/// # Ok::<(), dripstone::Error>(())
/// ```
pub fn solve(input: impl AsRef<[u8]>) -> Result<Output, Error> {
    perform(Text::new("<input>", input.as_ref()), &Options::default(), Session::solve)
}

type Job = fn(&mut Session, Text, &mut dyn Host) -> Result<(), Failure>;

/// The work gets a thread of its own, whose stack is large enough for the deepest expression.
#[cfg(not(target_family = "wasm"))]
fn perform(text: Text, options: &Options, job: Job) -> Result<Output, Error> {
    std::thread::scope(|scope| {
        match std::thread::Builder::new()
            .stack_size(crate::base::budget::limits::STACK_BYTES)
            .spawn_scoped(scope, || capture(text, options, job))
        {
            Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(error) => Err(Error {
                kind: ErrorKind::Runtime,
                reports: format!("cannot start a thread: {error}"),
                output: Output::default(),
            }),
        }
    })
}

#[cfg(target_family = "wasm")]
fn perform(text: Text, options: &Options, job: Job) -> Result<Output, Error> {
    capture(text, options, job)
}

fn capture(text: Text, options: &Options, job: Job) -> Result<Output, Error> {
    let cancel = Cancel::default();
    let mut session = Session::new(NoFiles, &cancel, options.seed);
    let mut printed = Vec::new();
    let mut warnings = String::new();
    let result = cancel.within(options.timeout, || {
        job(
            &mut session,
            text,
            &mut Printer::new(
                &mut printed,
                &mut |warning, sources| warnings += &warning.draw_plain(sources),
                None,
            ),
        )
    });
    let output = Output { text: String::from_utf8_lossy(&printed).into_owned(), warnings };
    let Err(failure) = result else { return Ok(output) };
    let kind = match Status::of(&failure) {
        Status::Malformed => ErrorKind::Malformed,
        Status::Wrong => ErrorKind::Expectation,
        _ => ErrorKind::Runtime,
    };
    Err(Error {
        kind,
        reports: failure
            .reports()
            .iter()
            .map(|report| report.draw_plain(&session.sources))
            .collect(),
        output,
    })
}
