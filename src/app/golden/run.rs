//! Judging the tests of one file.

use std::time::{Duration, Instant};

use super::bless::Blessing;
use super::comparison::{Agreement, Comparison};
use super::execute::{Actual, Execution, Extent, Wanted, execute};
use super::find::GoldenTest;
use super::golden_file::Golden;
use super::name::TestName;
use super::options::Options;
use super::outcome::{Detail, Outcome, Section, Verdict};
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::Code;
use crate::base::i18n::{Locale, counted, say};

impl GoldenTest {
    /// The outcomes of its wanted blocks, and then its own if it has one.
    pub fn run(
        &self,
        is_wanted: &dyn Fn(&TestName) -> bool,
        options: &Options,
        cancel: &Cancel,
    ) -> Result<Vec<Outcome>, Stop> {
        let wanted = Wanted {
            file: is_wanted(&self.name(None)),
            block: &|name| is_wanted(&self.name(Some(name.to_owned()))),
        };
        let wanted_blocks = || self.block_names().into_iter().filter(|name| (wanted.block)(name));
        if !wanted.file && wanted_blocks().next().is_none() {
            return Ok(Vec::new());
        }
        let started = Instant::now();
        // Reports are stored in English, so that a `.err` matches in every locale.
        let execution = Locale::English.speak(|| execute(self, &wanted, options, cancel));
        cancel.check()?;
        let Execution { actual, blocks, extent } = match execution {
            Ok(execution) => execution,
            Err(trouble) => return Ok(vec![self.outcome(started.elapsed(), |_| Err(trouble))]),
        };
        let elapsed = started.elapsed().saturating_sub(blocks.iter().map(|it| it.elapsed).sum());
        let stopped_in = actual.was_stopped.then_some(Section::TopLevel);
        let errors: Vec<_> = actual.errors().cloned().collect();
        let unreached: Vec<_> = if errors.is_empty() {
            Vec::new()
        } else {
            wanted_blocks().skip(blocks.len()).collect()
        };

        let mut outcomes: Vec<_> = blocks.into_iter().map(|it| self.block_outcome(it)).collect();
        let own = (wanted.file && extent != Extent::Partial)
            .then(|| self.outcome(elapsed, |details| self.judge(actual, extent, options, details)));
        match own {
            // One failure is enough for one mistake.
            Some(mut own) if own.verdict == Verdict::Failed => {
                own.details.extend((!unreached.is_empty()).then(|| {
                    let tests = counted(unreached.len(), "named test");
                    Detail::Sentence(say!("this kept {tests} from running", tests))
                }));
                outcomes.push(own);
            }
            own => {
                // A file with tests is no library, even if it is no test itself.
                let is_set_up =
                    |own: &Outcome| own.verdict == Verdict::Library && extent == Extent::SetUp;
                outcomes.extend(own.filter(|own| !is_set_up(own)));
                outcomes
                    .extend(unreached.into_iter().map(|it| self.unreached_outcome(it, &errors)));
            }
        }
        let failed = outcomes.iter_mut().filter(|it| it.verdict == Verdict::Failed);
        failed.for_each(|outcome| outcome.stopped_in = outcome.stopped_in.or(stopped_in));
        Ok(outcomes)
    }

    /// The file's own outcome. `judge` may add details, and fails with one more.
    fn outcome(
        &self,
        elapsed: Duration,
        judge: impl FnOnce(&mut Vec<Detail>) -> Result<Verdict, String>,
    ) -> Outcome {
        let mut details = Vec::new();
        let verdict = judge(&mut details).unwrap_or_else(|trouble| {
            details.push(Detail::Sentence(trouble));
            Verdict::Failed
        });
        Outcome { name: self.name(None), verdict, details, elapsed, stopped_in: None }
    }

    fn judge(
        &self,
        actual: Actual,
        extent: Extent,
        options: &Options,
        details: &mut Vec<Detail>,
    ) -> Result<Verdict, String> {
        let out = Golden::read(&self.output)?;
        let err = Golden::read(&self.reports)?;
        let is_test = extent == Extent::Checked || out.text.is_some() || err.text.is_some();
        let comparison = Comparison::new(out, err, actual);
        if comparison.err.text.is_none() {
            // These say that a part of an input file is wrong, or goes untested.
            let reports = comparison.actual.reports.iter();
            let doubts = reports
                .filter(|report| matches!(report.code, Code::TrailingText | Code::WrongAnswer));
            details.extend(doubts.cloned().map(Detail::Report));
        }
        let blessing = Blessing { test: self, comparison: &comparison, options };
        match (&comparison.output_diff, comparison.reports) {
            (None, Agreement::Same) => Ok(if is_test { Verdict::Passed } else { Verdict::Library }),
            _ if options.bless => {
                if let Some(refusal) = blessing.refusal() {
                    comparison.explain(details);
                    return Err(refusal.sentence());
                }
                blessing.write(details).map(|()| Verdict::Blessed)
            }
            (None, Agreement::Reworded) if !options.exact => {
                let path = self.reports.display();
                details.push(Detail::Sentence(match blessing.refusal() {
                    None => say!("the wording of {path} differs; `--bless` refreshes it", path),
                    Some(_) => say!("{path} differs", path),
                }));
                Ok(Verdict::Reworded)
            }
            _ => {
                comparison.explain(details);
                details.extend(blessing.only_moved().map(Detail::Sentence));
                Ok(Verdict::Failed)
            }
        }
    }
}
