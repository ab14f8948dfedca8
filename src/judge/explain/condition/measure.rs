//! The things that can be counted at each step of a right run.

use crate::base::i18n::{Phrase, grouped};
use crate::judge::right_run::RightRun;
use crate::puzzle::input::Case;

/// One step of a right run.
pub struct At<'a> {
    pub run: &'a RightRun,
    pub index: usize,
}

#[derive(Clone, Copy)]
enum Value {
    Truth(fn(&At) -> bool),
    /// A count below `least` is not reported, as nearly every failing input would reach it.
    Count {
        least: usize,
        count: fn(&At) -> usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Step,
    /// Any step but the last.
    EarlierStep,
    /// It is the same at every step.
    Input,
}

#[derive(Clone, Copy)]
pub struct Measure {
    /// A count's has `{count}` in it.
    sentence: Option<Phrase>,
    value: Value,
    pub scope: Scope,
}

pub const fn when(sentence: Phrase, holds: fn(&At) -> bool) -> Measure {
    Measure { sentence: Some(sentence), value: Value::Truth(holds), scope: Scope::Step }
}

pub const fn from(least: usize, sentence: Phrase, count: fn(&At) -> usize) -> Measure {
    Measure { sentence: Some(sentence), value: Value::Count { least, count }, scope: Scope::Step }
}

/// It is true of nearly any failure, and so is never reported. Any other condition must then hold
/// up among inputs that meet this one.
pub const fn given(holds: fn(&At) -> bool) -> Measure {
    Measure { sentence: None, value: Value::Truth(holds), scope: Scope::Step }
}

impl Measure {
    pub fn is_given(&self) -> bool {
        self.sentence.is_none()
    }

    pub const fn earlier(self) -> Self {
        Self { scope: Scope::EarlierStep, ..self }
    }

    pub const fn of_input(self) -> Self {
        Self { scope: Scope::Input, ..self }
    }

    pub fn least(&self) -> usize {
        match self.value {
            Value::Truth(_) => 1,
            Value::Count { least, .. } => least,
        }
    }

    pub fn sentence(&self, count: usize) -> String {
        self.sentence.map(|it| it.with(&[("count", &grouped(count))])).unwrap_or_default()
    }

    /// At each step that counts.
    pub fn values(&self, run: &RightRun) -> impl Iterator<Item = usize> {
        let steps = run.throws.len() + run.moves.len();
        let counted = match self.scope {
            Scope::Step => steps,
            Scope::EarlierStep => steps - 1,
            Scope::Input => 1,
        };
        (0..counted).map(move |index| match self.value {
            Value::Truth(holds) => holds(&At { run, index }).into(),
            Value::Count { count, .. } => count(&At { run, index }),
        })
    }
}

#[derive(Clone)]
pub struct Profile {
    /// Each measure's greatest value at any step of one input.
    pub peaks: Vec<usize>,
}

impl Profile {
    pub fn of(case: &Case, measures: &[Measure]) -> Self {
        let run = RightRun::of(case);
        let peak = |measure: &Measure| match measure.value {
            Value::Truth(_) => measure.values(&run).any(|value| value > 0).into(),
            Value::Count { .. } => measure.values(&run).max().unwrap_or(0),
        };
        Self { peaks: measures.iter().map(peak).collect() }
    }
}
