//! Running a script beside the server, within a small budget.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lsp_types::{Diagnostic, DiagnosticSeverity};

use super::events::Event;
use super::overlay::Overlay;
use super::reports;
use crate::base::budget::memory::Charge;
use crate::base::budget::{Cancel, limits};
use crate::base::diagnostic::Code;
use crate::base::i18n::say;
use crate::script::interpreter::Survey;
use crate::session::Session;
use crate::session::ide::{Analysis, Hint, Previewer, Sign};

const SECONDS: u64 = 1;
const MEBIBYTES: usize = 128;
/// How long after its start a run is waited for. Most end sooner, and their marks do not flicker.
const WAIT_FOR_REPORTS: Duration = Duration::from_millis(40);
const WAIT_FOR_HINTS: Duration = Duration::from_millis(150);

#[derive(Default)]
struct Progress {
    hints: Vec<Hint>,
    /// `None` until it ends.
    reports: Option<Vec<Diagnostic>>,
}

#[derive(Default)]
struct Shared {
    progress: Mutex<Progress>,
    ended: Condvar,
}

impl Shared {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it stops it.
pub struct Run {
    shared: Arc<Shared>,
    started: Instant,
    cancel: Cancel,
}

impl Run {
    /// `steps` are the statements that get hints.
    pub fn start(
        path: PathBuf,
        files: Overlay,
        steps: Vec<Range<usize>>,
        events: Sender<Event>,
    ) -> Option<Self> {
        let run =
            Self { shared: Arc::default(), started: Instant::now(), cancel: Cancel::default() };
        let shared = Arc::clone(&run.shared);
        let cancel = run.cancel.clone();
        let work = move || {
            let reports = execute(&path, &files, steps, &cancel, &shared);
            shared.progress().reports = Some(reports.unwrap_or_default());
            shared.ended.notify_all();
            let _ = events.send(Event::Ran);
        };
        std::thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(work).ok().map(|_| run)
    }

    pub fn has_ended(&self) -> bool {
        self.shared.progress().reports.is_some()
    }

    /// `None` if it is still going.
    pub fn reports(&self) -> Option<Vec<Diagnostic>> {
        self.after(WAIT_FOR_REPORTS).reports.clone()
    }

    /// Those so far, of the statements that touch `range`.
    pub fn hints(&self, range: Range<usize>) -> Vec<Hint> {
        let touches =
            |hint: &&Hint| hint.statement.start <= range.end && range.start <= hint.statement.end;
        self.after(WAIT_FOR_HINTS).hints.iter().filter(touches).cloned().collect()
    }

    fn after(&self, wait: Duration) -> MutexGuard<'_, Progress> {
        let left = wait.saturating_sub(self.started.elapsed());
        let is_going = |progress: &mut Progress| progress.reports.is_none();
        let waited = self.shared.ended.wait_timeout_while(self.shared.progress(), left, is_going);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel.interrupt();
    }
}

fn execute(
    path: &Path,
    files: &Overlay,
    steps: Vec<Range<usize>>,
    cancel: &Cancel,
    shared: &Shared,
) -> Option<Vec<Diagnostic>> {
    // Each thread has its own tally, so this leaves the script just its budget.
    let _taken = Charge::new(limits::MEMORY - (MEBIBYTES << 20));
    let text = files.text(path).ok()?;
    let mut session = Session::new(files.clone(), cancel, 0);
    session.survey = Some(Survey::default());
    let mut found = Vec::new();
    let mut previewer = Previewer::new(steps, |sign| match sign {
        Sign::Hint(hint) => shared.progress().hints.push(hint),
        Sign::Warning(warning) if found.len() < limits::REPORTS => found.push(warning),
        Sign::Warning(_) => {}
    });
    let result =
        cancel.within(Some(Duration::from_secs(SECONDS)), || session.run(text, &mut previewer));
    let analysis = Analysis::after(session, found, &result);
    let converted = reports::convert_all(&analysis.reports, &analysis, files);
    let reports = analysis.reports.iter().zip(converted);
    Some(reports.map(|(report, converted)| with_budget_explained(report.code, converted)).collect())
}

/// Passing the editor's budget is no fault of the script's.
fn with_budget_explained(code: Code, report: Diagnostic) -> Diagnostic {
    let message = match code {
        Code::Timeout => say!(
            "The editor stopped the script here, after {seconds} s. `dripstone run` has no time \
             limit.",
            seconds = SECONDS
        ),
        Code::MemoryLimit => say!(
            "The editor stopped the script here, at {mebibytes} MiB. `dripstone run` allows more.",
            mebibytes = MEBIBYTES
        ),
        _ => return report,
    };
    Diagnostic { message, severity: Some(DiagnosticSeverity::INFORMATION), ..report }
}
