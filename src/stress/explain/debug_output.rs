//! An answer that is mixed with other output.

use std::sync::Arc;

use crate::diagnostic::clipped;
use crate::stress::reading::Reading;
use crate::stress::tester::Tester;
use crate::stress::trial::Trial;
use crate::stress::{Note, NoteKind, Source, StressError, generate};
use crate::text::tidy_lines;

const PROBES: usize = 24;

/// Where the answer is, if the solution prints more than that. It is the place that most often
/// holds the right one; if none ever does, nothing is claimed.
pub fn reading(tester: &mut Tester) -> Result<Option<Reading>, StressError> {
    if !tester.evidence.iter().any(|trial| trial.is_mixed) {
        return Ok(None);
    }
    let plan = tester.plan;
    let probes = (0..PROBES).map(|index| generate::tiny(plan.problem, index, plan.seed, 1));
    tester.run_until(probes.enumerate(), &|_| false)?;
    let mixed: Vec<_> = tester.evidence.iter().filter(|trial| trial.is_mixed).collect();
    let right_answers = |reading: &Reading| {
        let is_right = |trial: &&&Arc<Trial>| {
            reading.answer(&tidy_lines(&trial.run.output), &trial.case).as_ref()
                == Some(&trial.expected)
        };
        mixed.iter().filter(is_right).count()
    };
    // Of equals, the last is taken.
    let best = Reading::ALL.into_iter().rev().max_by_key(right_answers);
    Ok(best.filter(|reading| right_answers(reading) > 0))
}

/// `mixed` is a run with other output.
pub fn note(mixed: &Trial, reading: Reading, hides_fault: bool, source: Option<&Source>) -> Note {
    let output = tidy_lines(&mixed.run.output);
    let answer = reading.answer(&output, &mixed.case).unwrap_or_default();
    let mut lines = output.lines().filter(|line| !line.is_empty());
    let extra =
        lines.clone().find(|line| !answer.lines().any(|part| part == *line)).or(lines.next());
    let sample = clipped(extra.unwrap_or_default(), 40);
    let message = if hides_fault {
        format!(
            "The answer is mixed with extra output, such as `{sample}`. Remove that, or send it to \
             standard error. Without it, the solution still fails on the input below."
        )
    } else {
        format!(
            "The answer is mixed with extra output, such as `{sample}`. Remove that, or send it to \
             standard error. Without it, every answer that was checked is right."
        )
    };
    let words = sample.split(|c: char| !c.is_alphabetic());
    let word = words
        .filter(|word| word.chars().any(|c| c != 'x') && word.len() > 2)
        .max_by_key(|word| word.len());
    let line = source.zip(word).and_then(|(source, word)| source.line_of_string(word));
    Note::new(NoteKind::DebugOutput, message).at(line)
}
