//! Results as JUnit XML, which CI services read.

use std::fmt::{self, Display, Write};
use std::path::Path;
use std::time::Duration;

use anstream::adapter::strip_str;

use super::{Detail, Outcome, TestName, Verdict};
use crate::replay::escaped;

const SUITES: &str = r#"<testsuites name="dripstone""#;

#[derive(Default)]
pub struct Junit {
    cases: String,
    tests: usize,
    failures: usize,
    errors: usize,
    elapsed: Duration,
}

/// Whether `text` is a report that an earlier run wrote.
pub fn is_junit(text: &str) -> bool {
    text.lines().nth(1).is_some_and(|line| line.starts_with(SUITES))
}

impl Junit {
    pub fn add(&mut self, outcome: &Outcome) {
        let details: String = outcome.details.iter().map(plain).collect();
        let body = match outcome.verdict {
            Verdict::Library => return,
            Verdict::Passed => String::new(),
            Verdict::Reworded | Verdict::Blessed => {
                format!("<system-out>{}</system-out>", escaped(&details))
            }
            Verdict::Failed => {
                self.failures += 1;
                let message = escaped(details.lines().next().unwrap_or_default());
                format!(r#"<failure message="{message}">{}</failure>"#, escaped(&details))
            }
        };
        self.add_case(&outcome.name, outcome.elapsed, &body);
    }

    /// A folder whose tests could not even be listed.
    pub fn add_unreadable(&mut self, folder: &Path, reason: &str) {
        self.errors += 1;
        self.add_case(
            &TestName { file: folder.to_owned(), block: None },
            Duration::ZERO,
            &format!(r#"<error message="{}"/>"#, escaped(reason)),
        );
    }

    fn add_case(&mut self, test: &TestName, elapsed: Duration, body: &str) {
        self.tests += 1;
        self.elapsed += elapsed;
        let file = escaped(&test.file.display().to_string());
        let (name, class) = match &test.block {
            Some(block) => (escaped(block), file),
            None => (file, "dripstone".to_owned()),
        };
        let time = elapsed.as_secs_f64();
        let attributes = format!(r#"name="{name}" classname="{class}" time="{time:.3}""#);
        let _ = writeln!(self.cases, "    <testcase {attributes}>{body}</testcase>");
    }
}

fn plain(detail: &Detail) -> String {
    match detail {
        Detail::Sentence(sentence) => format!("{sentence}\n"),
        Detail::Lines(diff) => strip_str(diff).to_string(),
        Detail::Report(report) => report.plain.clone(),
    }
}

impl Display for Junit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cases, tests, failures, errors, elapsed } = self;
        let time = elapsed.as_secs_f64();
        let totals =
            format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#);
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(f, "{SUITES} {totals}>")?;
        writeln!(f, r#"  <testsuite name="dripstone" {totals}>"#)?;
        writeln!(f, "{cases}  </testsuite>\n</testsuites>")
    }
}
