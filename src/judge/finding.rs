//! What `judge` or `stress` found out about one solution. Every report is drawn from this.

use super::trial::{Trial, Usage, Verdict};
use super::{Limits, Note, NoteKind, Plan, Runtime, Solution, Test, Until};
use crate::puzzle::input::Problem;
use crate::puzzle::reference::Mistake;

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Finding {
    pub solution: String,
    pub source_text: Option<String>,
    pub problem: Problem,
    pub until: Until,
    pub seed: i64,
    pub limits: Limits,
    pub test_count: usize,
    /// Whether all of the tests are the user's own.
    pub has_only_given_tests: bool,
    /// In order. Tests are missing after a fault in `stress`, and after many slow runs.
    pub marks: Vec<Mark>,
    pub setback: Option<Setback>,
    pub counterexample: Option<Counterexample>,
    /// The most telling first.
    pub notes: Vec<Note>,
    /// What could not be checked or explained, through no fault of the solution's.
    pub warnings: Vec<String>,
}

/// Why the tests give no verdict.
pub enum Setback {
    /// What the compiler said.
    BuildError(String),
    /// The trouble is not the solution's.
    NotJudged(String),
}

impl Setback {
    pub fn message(&self) -> &str {
        let (Self::BuildError(message) | Self::NotJudged(message)) = self;
        message
    }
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
    /// The test before it was shrunk. Behind debug output, it is the first that fails without that.
    pub original: Test,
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
            source_text: solution.source().map(|source| source.text.clone()),
            limits: plan.limits(solution.runtime()),
            ..Self::named(solution.name(), plan)
        }
    }

    /// For a solution of which only the name is known.
    pub fn named(solution: String, plan: &Plan) -> Self {
        Self {
            solution,
            source_text: None,
            problem: plan.problem,
            until: plan.until,
            seed: plan.seed,
            limits: plan.limits(Runtime::Native),
            test_count: plan.test_count(),
            has_only_given_tests: plan.generated == 0 && plan.tests.iter().all(|it| it.is_given),
            marks: Vec::new(),
            setback: None,
            counterexample: None,
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Any tests that ran then count for nothing.
    pub fn set_back(&mut self, setback: Setback) {
        self.setback = Some(setback);
        self.marks.clear();
        self.counterexample = None;
    }

    /// The failure that matters most: the first fault, or else the first slow run, or else the
    /// first undecided one.
    pub fn decisive(&self) -> Option<&Mark> {
        self.failures()
            .min_by_key(|mark| (!mark.verdict.is_fault(), mark.verdict == Verdict::Undecided))
    }

    pub fn verdict(&self) -> Verdict {
        match self.setback {
            Some(Setback::BuildError(_)) => Verdict::BuildError,
            Some(Setback::NotJudged(_)) => Verdict::NotJudged,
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
    #[cfg(feature = "cli")]
    pub fn usage(&self) -> Usage {
        self.marks.iter().fold(Usage::default(), |most, mark| Usage {
            time: most.time.max(mark.usage.time),
            bytes: most.bytes.max(mark.usage.bytes),
        })
    }

    /// Whether it has a fault or hangs, and is not only slow.
    #[cfg(feature = "cli")]
    pub fn has_failed(&self) -> bool {
        self.counterexample.as_ref().is_some_and(|found| found.trial.has_failed())
    }

    pub fn has(&self, kind: NoteKind) -> bool {
        self.notes.iter().any(|note| note.kind == kind)
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = Note>) {
        self.notes.extend(notes);
        self.notes.sort_by_key(|note| note.kind);
    }
}
