//! An answer that is mixed with other output.

use std::collections::HashSet;
use std::sync::Arc;

use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::base::text::tidy_lines;
use crate::judge::reading::Reading;
use crate::judge::right_run::RightRun;
use crate::judge::tester::Tester;
use crate::judge::trial::{Ending, Trial};
use crate::judge::{Note, NoteKind, Runner, Source, StressError, generate};

const PROBES: usize = 24;
/// Different right answers that must be found in one place. One or two may be there by chance.
const LEAST_SUPPORT: usize = 3;

/// Where the answer is, if the solution prints more than that. It is the place that most often
/// holds the right one; if that is seldom, nothing is claimed.
pub async fn reading(tester: &mut Tester<'_, impl Runner>) -> Result<Option<Reading>, StressError> {
    if !tester.evidence.iter().any(|trial| trial.is_mixed) {
        return Ok(None);
    }
    let plan = tester.plan;
    let probes = (0..PROBES).map(|index| generate::tiny(plan.problem, index, plan.seed, 1));
    tester.run_until(probes.enumerate(), &|_| false).await?;
    let mixed: Vec<_> = tester.evidence.iter().filter(|trial| trial.is_mixed).collect();
    let answers_found = |reading: &Reading| {
        let is_right = |trial: &&&Arc<Trial>| {
            reading.answer(&tidy_lines(&trial.run.output), &trial.case).as_ref()
                == Some(&trial.expected)
        };
        mixed.iter().filter(is_right).map(|trial| &trial.expected).collect::<HashSet<_>>().len()
    };
    let answers = mixed.iter().map(|trial| &trial.expected).collect::<HashSet<_>>().len();
    // Of equals, the last is taken.
    let best = Reading::ALL.into_iter().rev().max_by_key(answers_found);
    Ok(best.filter(|reading| answers_found(reading) >= answers.min(LEAST_SUPPORT)))
}

/// How a solution mixes its answer with other output.
pub struct Mixing {
    pub reading: Reading,
    pub example: Arc<Trial>,
    /// Whether the answer itself can be wrong too.
    pub hides_fault: bool,
}

impl Mixing {
    pub fn note(
        &self,
        counterexample: &Trial,
        evidence: &[Arc<Trial>],
        source: Option<&Source>,
    ) -> Note {
        if let Some(message) = self.repetition(evidence) {
            return Note::new(NoteKind::DebugOutput, message);
        }
        let extra = |trial: &Trial| {
            let output = tidy_lines(&trial.run.output);
            Some(clipped(self.reading.first_extra(&output, &trial.case)?, 40))
        };
        let sample = extra(counterexample).or_else(|| extra(&self.example)).unwrap_or_default();
        let message = if self.hides_fault {
            say!(
                "The answer is mixed with extra output, such as `{sample}`. Remove that, or send \
                 it to standard error. Without it, the solution still fails.",
                sample
            )
        } else {
            say!(
                "The answer is mixed with extra output, such as `{sample}`. Remove that, or send \
                 it to standard error. Without it, every answer that was checked is right.",
                sample
            )
        };
        let words = sample.split(|c: char| !c.is_alphabetic());
        let word = words
            .filter(|word| word.chars().any(|c| c != 'x') && word.len() > 2)
            .max_by_key(|word| word.len());
        let line = source.zip(word).and_then(|(source, word)| source.line_of_string(word));
        Note::new(NoteKind::DebugOutput, message).at(line)
    }

    /// If all of its output has the shape of answers, none of that can be called the extra part.
    fn repetition(&self, evidence: &[Arc<Trial>]) -> Option<&'static str> {
        let runs = evidence.iter().chain([&self.example]);
        let runs = runs.filter(|trial| trial.is_small() && trial.run.ending == Ending::Finished);
        let counted = |trial: &Arc<Trial>| {
            let count = Reading::answers_in(&trial.run.output, &trial.case)?;
            let throws = RightRun::of(&trial.case).throws;
            let falls = throws.iter().filter(|it| it.fall.is_some()).count();
            Some((count, falls, trial.case.step_count()))
        };
        let counts: Vec<_> = runs.map(counted).collect::<Option<_>>()?;
        Some(if counts.iter().all(|&(count, falls, _)| count == falls) {
            say!("It prints the cave after each fall, and not once at the end.")
        } else if counts.iter().all(|&(count, _, steps)| count == steps) {
            say!("It prints an answer after every step, and not once at the end.")
        } else {
            say!(
                "It prints more than one answer for some inputs. The judge takes only one, at the end."
            )
        })
    }
}
