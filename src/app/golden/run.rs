//! Judging one test.

use std::time::Instant;

use super::bless::Blessing;
use super::comparison::{Agreement, Comparison};
use super::execute::execute;
use super::find::GoldenTest;
use super::golden_file::Golden;
use super::options::Options;
use super::outcome::{Detail, Outcome, Verdict};
use crate::base::budget::{Cancel, Stop};
use crate::base::diagnostic::Code;
use crate::base::i18n::{Locale, say};

impl GoldenTest {
    pub fn run(&self, options: &Options, cancel: &Cancel) -> Result<Outcome, Stop> {
        let started = Instant::now();
        let mut details = Vec::new();
        let verdict = self.judge(options, cancel, &mut details).unwrap_or_else(|trouble| {
            details.push(Detail::Sentence(trouble));
            Verdict::Failed
        });
        cancel.check()?;
        Ok(Outcome { verdict, details, elapsed: started.elapsed() })
    }

    fn judge(
        &self,
        options: &Options,
        cancel: &Cancel,
        details: &mut Vec<Detail>,
    ) -> Result<Verdict, String> {
        let out = Golden::read(&self.output)?;
        let err = Golden::read(&self.reports)?;
        // Reports are stored in English, so that a `.err` matches in every locale.
        let actual = Locale::English.speak(|| execute(self, options, cancel))?;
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
            (None, Agreement::Same) => Ok(Verdict::Passed),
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
