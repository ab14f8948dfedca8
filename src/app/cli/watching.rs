//! `--watch`: doing a command again whenever a file that it read changes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::{Exit, Outcome, Shell};
use crate::app::console;
use crate::app::files::watch;
use crate::base::budget::{Cancel, Stop};
use crate::base::i18n::say;
use crate::session::Status;

/// How often the wait looks for Ctrl-C. It is also the time that a save gets to finish its steps.
const PAUSE: Duration = Duration::from_millis(60);

impl Shell {
    /// Does `work` once, or with `--watch` until Ctrl-C. It reads the `paths`.
    pub fn once_or_watching(
        &mut self,
        is_watching: bool,
        paths: &[PathBuf],
        mut work: impl FnMut(&mut Self) -> Outcome,
    ) -> Outcome {
        if !is_watching {
            return work(self);
        }
        if paths.iter().any(|path| path == Path::new("-")) {
            return Err(Exit::Unusable(say!("`--watch` needs a file, not standard input").into()));
        }
        self.is_watching = true;
        while let Some(path) = self.run_until_change(&mut work)? {
            let here = std::env::current_dir().unwrap_or_default();
            let path = path.strip_prefix(here).unwrap_or(&path).display();
            console::mention(&format!("\n── {}", say!("{path} has changed.", path)));
            self.cancel.renew();
        }
        Ok(Status::Interrupted)
    }

    /// Gives the file that changed, or nothing after Ctrl-C.
    fn run_until_change(
        &mut self,
        work: &mut impl FnMut(&mut Self) -> Outcome,
    ) -> Result<Option<PathBuf>, Exit> {
        let (sender, events) = mpsc::channel();
        watch::start(sender)
            .map_err(|reason| Exit::Unusable(say!("cannot watch for changes: {reason}", reason)))?;
        let cancel = self.cancel.clone();
        let waiting = thread::spawn(move || wait_for_change(&events, &cancel));
        let outcome = work(self);
        self.out.flush()?;
        match outcome {
            Err(closed @ Exit::Output(_)) => return Err(closed),
            Err(exit) => _ = exit.announce(),
            Ok(_) => {}
        }
        if self.cancel.check().is_ok() {
            console::mention(say!("Watching for changes. Ctrl-C ends it."));
        }
        Ok(waiting.join().unwrap_or_default())
    }
}

/// Stops the run, if that is still going when the change comes.
fn wait_for_change(events: &Receiver<()>, cancel: &Cancel) -> Option<PathBuf> {
    while cancel.check() != Err(Stop::Interrupted) {
        if events.recv_timeout(PAUSE).is_ok() {
            thread::sleep(PAUSE);
            events.try_iter().for_each(drop);
            if let Some(path) = watch::changed_file() {
                cancel.outdate();
                return Some(path);
            }
        }
    }
    None
}
