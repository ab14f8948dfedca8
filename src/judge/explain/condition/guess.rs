//! Choosing the condition that best parts failures from passes.

use super::measure::{Measure, Profile, Scope};
use crate::judge::right_run::RightRun;

/// That a measure, given by its place in the list, has at least some value at some step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition {
    measure: usize,
    least: usize,
}

impl Condition {
    pub fn holds(self, profile: &Profile) -> bool {
        profile.peaks[self.measure] >= self.least
    }
}

pub struct Guess {
    pub condition: Condition,
    measure: Measure,
    /// The others that every failure meets.
    shared: Vec<Condition>,
    /// Those that nearly any failure meets, and that these do.
    given: Vec<Condition>,
}

impl Guess {
    /// The condition that all `failures` meet, and the fewest `others`.
    pub fn best<'a>(
        measures: &[Measure],
        failures: &[Profile],
        others: impl Iterator<Item = &'a Profile> + Clone,
    ) -> Option<Self> {
        let mut shared: Vec<Condition> = (0..measures.len())
            .filter_map(|measure| {
                let least = failures.iter().map(|profile| profile.peaks[measure]).min()?;
                (least > 0).then(|| Condition { measure, least: rounded_down(least) })
            })
            .collect();
        let given: Vec<_> = shared.extract_if(.., |it| measures[it.measure].is_given()).collect();
        let others = others.filter(|profile| given.iter().all(|it| it.holds(profile)));
        // Of equals, the first and so the simplest is taken.
        let condition = shared
            .iter()
            .copied()
            .filter(|condition| condition.least >= measures[condition.measure].least())
            .min_by_key(|it| others.clone().filter(|profile| it.holds(profile)).count())?;
        shared.retain(|&other| other != condition);
        Some(Self { condition, measure: measures[condition.measure], shared, given })
    }

    /// Whether an input can tell anything about the condition.
    pub fn is_tested_by(&self, profile: &Profile) -> bool {
        self.given.iter().all(|it| it.holds(profile))
    }

    /// How like the failures an input is: in how many other ways, and then in this one.
    pub fn nearness(&self, profile: &Profile) -> (usize, usize) {
        let met = self.shared.iter().filter(|other| other.holds(profile));
        (met.count(), profile.peaks[self.condition.measure].min(self.condition.least))
    }

    pub fn sentence(&self) -> String {
        self.measure.sentence(self.condition.least)
    }

    /// The first step, from 1, at which the condition arises in a run that meets it.
    pub fn cause(&self, run: &RightRun) -> Option<usize> {
        let index = self.measure.values(run).position(|value| value >= self.condition.least)?;
        (self.measure.scope != Scope::Input).then_some(index + 1)
    }
}

/// Shrinking does not find the exact threshold of a large count, so the note claims only a round
/// number well below it. A count just past a power of two suggests an overflow or a full buffer,
/// so it gives that power.
fn rounded_down(count: usize) -> usize {
    if count <= 100 {
        return count;
    }
    let power = 1 << count.ilog2();
    if count - power <= power / 256 {
        return power;
    }
    let lower = count * 4 / 5;
    let scale = 10usize.pow(lower.ilog10());
    lower / scale * scale
}
