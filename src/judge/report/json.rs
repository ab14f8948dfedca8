//! A finding as one line of JSON.

use serde::Serialize;

use crate::base::diagnostic::json_line;
use crate::judge::note::LineChange;
use crate::judge::{Finding, Setback};

#[derive(Serialize)]
struct Judged<'a> {
    solution: &'a str,
    verdict: &'a str,
    tests: usize,
    passed: usize,
    failed: Vec<&'a str>,
    seconds: f64,
    megabytes: f64,
    notes: Vec<Note<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    input: String,
    expected: &'a str,
    actual: &'a str,
    first_wrong_step: Option<usize>,
    suspects: Vec<&'a str>,
}

#[derive(Serialize)]
struct Note<'a> {
    kind: &'a str,
    message: &'a str,
    line: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [LineChange],
}

pub fn json(finding: &Finding) -> String {
    let found = finding.counterexample.as_ref();
    let failure = found.map(|found| Failure {
        input: found.trial.case.to_string(),
        expected: &found.trial.expected,
        actual: &found.trial.run.output,
        first_wrong_step: found.first_wrong_step,
        suspects: found.suspects.iter().map(|mistake| mistake.name()).collect(),
    });
    let notes = finding.notes.iter();
    let notes = notes
        .map(|note| Note {
            kind: note.kind.name(),
            message: &note.message,
            line: note.line,
            changes: &note.changes,
        })
        .collect();
    let usage = finding.usage();
    json_line(&Judged {
        solution: &finding.solution,
        verdict: finding.verdict().name(),
        tests: finding.test_count,
        passed: finding.passed(),
        failed: finding.failures().map(|mark| mark.name.as_str()).collect(),
        seconds: (usage.time.as_secs_f64() * 1e3).round() / 1e3,
        megabytes: (usage.megabytes() * 10.0).round() / 10.0,
        notes,
        error: finding.setback.as_ref().map(Setback::message),
        failure,
    })
}
