//! Whether a solution that passes nothing is one to the other puzzle.

use std::time::Duration;

use crate::base::i18n::say;
use crate::judge::tester::Tester;
use crate::judge::{Note, NoteKind, Runner, StressError, Test, Verdict};
use crate::puzzle::input::Problem;

/// How many tests of the other puzzle it must pass, which is too many to pass by chance.
const TESTS: usize = 5;
const TIME: Duration = Duration::from_secs(1);

pub async fn note(tester: &Tester<'_, impl Runner>) -> Result<Option<Note>, StressError> {
    let chosen = tester.plan.problem;
    let other = if chosen == Problem::Rain { Problem::CaveWithoutHooks } else { Problem::Rain };
    for test in Test::built_in(other).into_iter().take(TESTS) {
        let trial = tester.run_once(&test.case, tester.limits.hurried(TIME)).await?;
        if trial.verdict != Verdict::Accepted {
            return Ok(None);
        }
    }
    let message = if other == Problem::Rain {
        say!(
            "It solves the other puzzle: it is right on the first tests of the rain field. Judge it \
             as 21610."
        )
    } else {
        say!(
            "It solves the other puzzle: it is right on the first tests of the cave. Judge it as \
             18500 or 2933."
        )
    };
    Ok(Some(Note::new(NoteKind::OtherPuzzle, message)))
}
