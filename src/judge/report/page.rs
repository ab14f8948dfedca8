//! A finding as the playground shows it. `web/playground/src/judge/protocol.ts` declares the same
//! types for its side.

use std::path::Path;

use serde::Serialize;

use super::answers;
use super::wording::{self, excerpt};
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::trial::Trial;
use crate::judge::{Counterexample, Finding, Language, NoteKind, Verdict};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    verdict: &'a str,
    title: &'a str,
    score: String,
    /// Why the command or the judge may say otherwise.
    caveat: Option<&'a str>,
    /// What the compiler said, or why it cannot be judged here.
    setback: Option<String>,
    test_count: usize,
    tests: Vec<TestRow<'a>>,
    notes: Vec<Note<'a>>,
    counterexample: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct TestRow<'a> {
    name: &'a str,
    verdict: &'a str,
    title: &'a str,
    seconds: f64,
}

#[derive(Serialize)]
struct Note<'a> {
    kind: &'a str,
    /// Only a known mistake has one.
    title: Option<String>,
    message: String,
    line: Option<SourceLine>,
}

#[derive(Serialize)]
struct SourceLine {
    number: usize,
    code: String,
}

#[derive(Serialize)]
struct Failure<'a> {
    headline: String,
    remarks: Vec<String>,
    input: String,
    expected: &'a str,
    actual: String,
    /// Its standard error, after a crash.
    errors: String,
    /// Empty unless both answers are caves of one size.
    differing: Vec<Cell>,
    landmarks: Vec<Landmark>,
}

#[derive(Serialize)]
struct Cell {
    row: usize,
    col: usize,
}

#[derive(Serialize)]
struct Landmark {
    step: usize,
    title: String,
}

/// `is_early` says that it holds only the first failure, and that the tests go on.
pub fn page(finding: &Finding, is_early: bool) -> impl Serialize {
    let (verdict, title, caveat) = standing(finding);
    let score = match finding.marks.last() {
        Some(mark) if is_early => {
            say!("It fails test {name}, and not every test has run.", name = mark.name)
        }
        _ => wording::score(finding),
    };
    let tests = finding.marks.iter().map(|mark| TestRow {
        name: &mark.name,
        verdict: mark.verdict.name(),
        title: wording::title(mark.verdict),
        seconds: mark.usage.time.as_secs_f64(),
    });
    Report {
        verdict: verdict.name(),
        title,
        score,
        caveat,
        setback: finding.setback.as_ref().map(|setback| sanitised(setback.message())),
        test_count: finding.test_count,
        tests: tests.collect(),
        notes: notes(finding),
        counterexample: finding.counterexample.as_ref().map(|found| failure(finding, found)),
    }
}

/// The verdict as far as a browser can vouch for it, its title, and what a browser cannot tell.
fn standing(finding: &Finding) -> (Verdict, &'static str, Option<&'static str>) {
    let verdict = finding.verdict();
    let has_memory_error = finding.notes.iter().any(|note| note.kind == NoteKind::MemoryError);
    let is_checked = matches!(
        Language::of_source(Path::new(&finding.solution)),
        Some(Language::C | Language::Cpp)
    );
    let by_luck = say!(
        "What follows a memory error differs from machine to machine, so the judge's verdict \
         cannot be told here."
    );
    let caveat = match verdict {
        Verdict::Accepted | Verdict::Undecided if has_memory_error => {
            return (Verdict::Undecided, say!("Right answers, but a memory error"), Some(by_luck));
        }
        Verdict::Undecided => {
            let caveat = say!(
                "On the others this browser ran short of time, stack or memory, which may not be \
                 the solution's fault. `dripstone judge` can tell."
            );
            return (verdict, say!("Right on every test that ran"), Some(caveat));
        }
        _ if has_memory_error => Some(by_luck),
        Verdict::Accepted if is_checked => Some(say!(
            "A browser cannot judge time or memory. Nor can it check a pointer that leaves a \
             global or local array, or a call such as `memset`."
        )),
        Verdict::Accepted => Some(say!("A browser cannot judge time or memory.")),
        _ => None,
    };
    (verdict, wording::title(verdict), caveat)
}

fn notes(finding: &Finding) -> Vec<Note<'_>> {
    let suspects = finding.counterexample.iter().flat_map(|found| &found.suspects);
    let suspects = suspects.map(|&mistake| {
        let (title, message) = wording::suspicion(mistake);
        Note { kind: "mistake", title: Some(title), message, line: None }
    });
    let line = |number: usize| {
        let code = finding.source_text.as_ref()?.lines().nth(number.checked_sub(1)?)?;
        Some(SourceLine { number, code: sanitised(&clipped(code.trim(), 160)) })
    };
    let notes = finding.notes.iter().map(|note| Note {
        kind: note.kind.name(),
        title: None,
        message: sanitised(&note.message),
        line: note.line.and_then(line),
    });
    suspects.chain(notes).collect()
}

fn failure<'a>(finding: &Finding, found: &'a Counterexample) -> Failure<'a> {
    let trial = &found.trial;
    let is_compared = trial.verdict == Verdict::WrongAnswer && answers::comparison(trial).is_some();
    let remark = (!is_compared).then(|| sanitised(&wording::remark(trial)));
    let landmarks = wording::landmarks(finding, found).into_iter();
    Failure {
        headline: wording::headline(found, wording::title(trial.verdict)),
        remarks: remark.into_iter().chain(wording::caveats(found).map(str::to_owned)).collect(),
        input: trial.case.to_string(),
        expected: &trial.expected,
        actual: sanitised(&trial.answer),
        errors: match trial.verdict {
            Verdict::Crash => excerpt(trial.run.errors.trim_end()),
            _ => String::new(),
        },
        differing: differing(trial).unwrap_or_default(),
        landmarks: landmarks.map(|it| Landmark { step: it.step, title: it.title }).collect(),
    }
}

fn differing(trial: &Trial) -> Option<Vec<Cell>> {
    let [expected, actual] = answers::caves(trial)?;
    let differing = expected.positions().filter(|&cell| expected[cell] != actual[cell]);
    Some(differing.map(|(row, col)| Cell { row, col }).collect())
}
