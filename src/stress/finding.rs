//! What `judge` or `stress` found out about one solution. Every report is drawn from this.

use super::mistakes::Mistake;
use super::trial::{Trial, Usage, Verdict};
use super::{Limits, Note, Plan, Purpose, Solution, Test};
use crate::judge::Problem;

pub struct Finding {
    pub solution: String,
    pub source_text: Option<String>,
    pub problem: Problem,
    pub purpose: Purpose,
    pub seed: i64,
    pub limits: Limits,
    pub test_count: usize,
    /// In order. Tests are missing after a fault in `stress`, and after many slow runs.
    pub marks: Vec<Mark>,
    /// Why it could not be built or started.
    pub build_error: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// The most telling first.
    pub notes: Vec<Note>,
    /// Whether a C or C++ source could not be checked for memory errors.
    pub lacks_sanitizers: bool,
}

/// How one test went.
pub struct Mark {
    /// Its place in the plan, from 0.
    pub index: usize,
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
}

pub struct Counterexample {
    /// The test before it was shrunk, and its place in the plan. Behind debug output, it is the
    /// first that fails without that.
    pub original: Test,
    pub index: usize,
    pub trial: Trial,
    pub is_cut_short: bool,
    pub is_flaky: bool,
    pub first_wrong_step: Option<usize>,
    pub suspects: Vec<Mistake>,
}

impl Counterexample {
    /// As it was found.
    pub fn new(plan: &Plan, index: usize, trial: &Trial) -> Self {
        Self {
            original: plan.test(index),
            index,
            trial: trial.clone(),
            is_cut_short: false,
            is_flaky: false,
            first_wrong_step: None,
            suspects: Vec::new(),
        }
    }
}

impl Finding {
    /// Before any test has run.
    pub fn new(solution: &Solution, plan: &Plan) -> Self {
        Self {
            solution: solution.name(),
            source_text: solution.source().map(|source| source.text.clone()),
            problem: plan.problem,
            purpose: plan.purpose,
            seed: plan.seed,
            limits: plan.limits(solution.language()),
            test_count: plan.test_count(),
            marks: Vec::new(),
            build_error: None,
            counterexample: None,
            notes: Vec::new(),
            lacks_sanitizers: false,
        }
    }

    /// The failure that matters most: the first fault, or else the first slow run, or else the
    /// first undecided one.
    pub fn decisive(&self) -> Option<&Mark> {
        self.failures()
            .min_by_key(|mark| (!mark.verdict.is_fault(), mark.verdict == Verdict::Undecided))
    }

    pub fn verdict(&self) -> Verdict {
        match self.build_error {
            Some(_) => Verdict::BuildError,
            None => self.decisive().map_or(Verdict::Accepted, |mark| mark.verdict),
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.verdict != Verdict::Accepted)
    }

    pub fn passed(&self) -> usize {
        self.marks.len() - self.failures().count()
    }

    /// The longest time and the peak memory of any test.
    pub fn usage(&self) -> Usage {
        self.marks.iter().fold(Usage::default(), |most, mark| Usage {
            time: most.time.max(mark.usage.time),
            bytes: most.bytes.max(mark.usage.bytes),
        })
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = Note>) {
        self.notes.extend(notes);
        self.notes.sort_by_key(|note| note.kind);
    }
}
