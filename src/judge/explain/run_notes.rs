//! Notes on how a solution ran, whether or not it was right.

use std::sync::Arc;

use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::batch::Labelled;
use crate::judge::trial::{Ending, Opened, Trial};
use crate::judge::{Finding, Note, NoteKind, Solution};

/// One note for the first file that it read, and one for the first that it wrote.
pub fn files(trials: &[Arc<Trial>], solution: &Solution) -> Vec<Note> {
    let opened = || trials.iter().flat_map(|trial| &trial.run.opened);
    let note = |Opened { name, is_read }: &Opened| {
        let shown = clipped(name, 60);
        let message = if *is_read {
            say!(
                "It reads the file `{shown}`, and was given the test's input there. The judge \
                 gives only standard input, so remove this before you submit.",
                shown
            )
        } else {
            say!(
                "It writes the file `{shown}`, which was kept in a temporary folder. The judge \
                 reads only standard output, so remove this before you submit.",
                shown
            )
        };
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let line = solution.source().and_then(|source| source.line_of_string(last_part));
        Note::new(NoteKind::ReadsFile, message).at(line)
    };
    let read = opened().find(|file| file.is_read);
    read.into_iter().chain(opened().find(|file| !file.is_read)).map(note).collect()
}

/// A note on the slowest test, if it passed the limit.
pub fn slowness(finding: &Finding, trials: &[Labelled]) -> Option<Note> {
    let limit = finding.limits.time;
    // A run that never ends, or that fills the memory, has another trouble than speed.
    let slow = trials.iter().zip(&finding.marks).filter(|((_, trial), _)| {
        trial.cost() > limit && !trial.is_hang() && !trial.verdict.is_fault()
    });
    let ((_, trial), mark) = slow.min_by_key(|((_, trial), _)| std::cmp::Reverse(trial.cost()))?;
    let name = &mark.name;
    let limit = limit.as_secs_f64();
    let seconds = trial.cost().as_secs_f64();
    let message = match trial.run.ending {
        Ending::Waiting => say!(
            "On test {name} it was ended after waiting for {seconds} s, using next to no processor \
             time. The limit is {limit} s.",
            name,
            seconds = format!("{seconds:.1}"),
            limit
        ),
        Ending::TimedOut => {
            say!(
                "On test {name} it was ended after {seconds} s. The limit is {limit} s.",
                name,
                seconds = format!("{seconds:.1}"),
                limit
            )
        }
        _ => {
            say!(
                "On test {name} it was right, but took {seconds} s. The limit is {limit} s.",
                name,
                seconds = format!("{seconds:.2}"),
                limit
            )
        }
    };
    Some(Note::new(NoteKind::Slow, message))
}
