//! The `test` blocks of a script.

use std::time::Duration;

use super::execute::Actual;
use super::find::GoldenTest;
use super::outcome::{Detail, Outcome, Section, Verdict};
use super::report::Report;
use crate::app::files::Disk;
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::clipped;
use crate::base::i18n::{counted, say};
use crate::base::source::Sources;
use crate::script::interpreter::admit;
use crate::script::syntax::Parser;
use crate::script::syntax::tree::StatementKind;

const SHOWN_LINES: usize = 60;
const LINE_CHARACTERS: usize = 200;

/// What running one block gave.
pub struct BlockRun {
    pub index: usize,
    pub name: String,
    pub elapsed: Duration,
    /// `None` if it passed.
    pub failure: Option<Result<Actual, String>>,
}

impl GoldenTest {
    /// They are found even in a script with mistakes.
    pub(super) fn block_names(&self) -> Vec<String> {
        let text = (!self.is_judge_input()).then(|| Disk::default().read(&self.path).ok());
        let admitted = text.flatten().map(|it| admit(&mut Sources::default(), it.name, it.bytes));
        let Some(Ok(source)) = admitted else { return Vec::new() };
        let mut parser = Parser::new(&source);
        let statements = std::iter::from_fn(|| parser.next(&mut Vec::new()));
        let names = statements.filter_map(|statement| match statement.kind {
            StatementKind::Test { name, .. } => Some(name.into()),
            _ => None,
        });
        names.collect()
    }

    pub(super) fn block_outcome(
        &self,
        BlockRun { index, name, elapsed, failure }: BlockRun,
    ) -> Outcome {
        let verdict = if failure.is_some() { Verdict::Failed } else { Verdict::Passed };
        let stopped_in = matches!(failure, Some(Ok(_))).then_some(Section::Block(index));
        let details = match failure {
            None => Vec::new(),
            Some(Err(trouble)) => vec![Detail::Sentence(trouble)],
            Some(Ok(Actual { output, reports, .. })) => {
                reports.into_iter().map(Detail::Report).chain(printed(&output)).collect()
            }
        };
        Outcome { name: self.name(Some(name)), verdict, details, elapsed, stopped_in }
    }

    /// For a block that the script's `errors` kept from running.
    pub(super) fn unreached_outcome(&self, name: String, errors: &[Report]) -> Outcome {
        let why = Detail::Sentence(say!("it did not run, as the script failed before it").into());
        let details = [why].into_iter().chain(errors.iter().cloned().map(Detail::Report)).collect();
        let name = self.name(Some(name));
        Outcome {
            name,
            verdict: Verdict::Failed,
            details,
            elapsed: Duration::ZERO,
            stopped_in: None,
        }
    }
}

/// The end of a block's output, which is nearest to its failure.
fn printed(output: &str) -> Vec<Detail> {
    let count = output.lines().count();
    let heading = match count {
        0 => return Vec::new(),
        1..=SHOWN_LINES => say!("it printed:").to_owned(),
        _ => say!("it printed {lines}, ending with:", lines = counted(count, "line")),
    };
    let shown = output.lines().skip(count.saturating_sub(SHOWN_LINES));
    let lines = shown.map(|line| format!("  {}\n", sanitised(&clipped(line, LINE_CHARACTERS))));
    vec![Detail::Sentence(heading), Detail::Lines(lines.collect())]
}
