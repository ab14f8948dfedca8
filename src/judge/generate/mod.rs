//! Legal inputs, aimed at the places where solutions go wrong.

mod caves;
mod features;
mod fields;
#[cfg(feature = "cli")]
mod fresh;
mod motifs;
mod neighbours;
mod rng;
mod suite;
mod throws;

use std::ops::RangeInclusive;

#[cfg(feature = "cli")]
pub use self::fresh::Fresh;
use self::rng::Rng;
pub use self::{
    features::Feature,
    neighbours::{alike, varied},
    suite::built_in_tests,
};
use crate::puzzle::engine::{Grid, Puzzle};
use crate::puzzle::input::{Case, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Medium,
    /// The largest grid and the most steps.
    Max,
}

#[derive(Clone, Copy)]
enum Kind {
    Cave(caves::Kind),
    Rain(fields::Kind),
}

/// An input that is at one end of each of the problem's limits.
struct Corner {
    kind: Kind,
    rows: Bound,
    cols: Bound,
    steps: Bound,
}

#[derive(Clone, Copy)]
enum Bound {
    Least,
    Most,
}

impl Bound {
    fn of(self, range: RangeInclusive<usize>) -> usize {
        match self {
            Self::Least => *range.start(),
            Self::Most => *range.end(),
        }
    }
}

/// A cave, and the first throws that it was built for.
struct Layout {
    minerals: Grid<bool>,
    opening: Vec<usize>,
}

/// What to make. Some kinds of cave need more room than a small request gives, and take it.
#[derive(Clone, Copy)]
struct Request {
    problem: Problem,
    kind: Kind,
    rows: usize,
    /// A field is square, and goes by its rows.
    cols: usize,
    steps: usize,
}

impl Request {
    fn make(self, rng: &mut Rng) -> Case {
        match self.kind {
            Kind::Cave(kind) => caves::make(kind, self, rng),
            Kind::Rain(kind) => fields::make(kind, self, rng),
        }
    }

    /// Sides from `least` to `most`, as far as the problem allows. `turn`, which may be any
    /// number, picks the kind of world.
    fn sized(
        problem: Problem,
        turn: usize,
        (least, most): (usize, usize),
        steps: usize,
        rng: &mut Rng,
    ) -> Self {
        let kind = match problem.puzzle() {
            Puzzle::Cave => Kind::Cave(caves::KINDS[turn % caves::KINDS.len()]),
            Puzzle::Rain => Kind::Rain(fields::KINDS[turn % fields::KINDS.len()]),
        };
        let mut side =
            || rng.between(least, most).clamp(*problem.sides().start(), *problem.sides().end());
        Self { problem, kind, rows: side(), cols: side(), steps }
    }

    fn of_size(problem: Problem, turn: usize, size: Size, rng: &mut Rng) -> Self {
        let largest = *problem.sides().end();
        let (sides, steps) = match size {
            Size::Small => ((2, largest.min(80) / 8), rng.between(1, 6)),
            Size::Medium => ((largest / 8, largest * 2 / 5), rng.between(5, 40)),
            Size::Max => ((largest, largest), Problem::MAX_STEPS),
        };
        Self::sized(problem, turn, sides, steps, rng)
    }

    /// An input of this size, and of any kind.
    #[cfg(feature = "cli")]
    fn any(problem: Problem, size: Size, rng: &mut Rng) -> Case {
        Self::of_size(problem, rng.between(0, 9_999), size, rng).make(rng)
    }
}

/// The input that `gen` prints.
#[cfg(feature = "cli")]
pub fn generate(problem: Problem, size: Size, seed: i64) -> Case {
    Request::any(problem, size, &mut Rng::new(seed, 0))
}

/// Input number `index` of a run of `total`: from tiny to full size, with every kind of world in
/// turn. The corners of the limits come last, however short the run.
pub fn scheduled(problem: Problem, index: usize, total: usize, seed: i64) -> Case {
    let mut rng = Rng::new(seed, index as i64 + 1);
    let (smallest, largest) = problem.sides().into_inner();
    let corners = match problem.puzzle() {
        Puzzle::Cave => caves::CORNERS,
        Puzzle::Rain => fields::CORNERS,
    };
    let corner_count = corners.len().min(total.div_ceil(2));
    if let Some(corner) = corners[..corner_count].get(total - 1 - index) {
        let request = Request {
            problem,
            kind: corner.kind,
            rows: corner.rows.of(problem.sides()),
            cols: corner.cols.of(problem.sides()),
            steps: corner.steps.of(1..=Problem::MAX_STEPS),
        };
        return request.make(&mut rng);
    }
    let request = match 100 * index / (total - corner_count) {
        0..15 => Request::sized(problem, index, (1, 4), rng.between(1, 3), &mut rng),
        15..62 => Request::of_size(problem, index, Size::Small, &mut rng),
        62..68 => Request {
            steps: rng.between(10, Problem::MAX_STEPS),
            ..Request::of_size(problem, index, Size::Small, &mut rng)
        },
        68..90 => Request::of_size(problem, index, Size::Medium, &mut rng),
        90..96 => Request::sized(
            problem,
            index,
            (smallest, largest),
            rng.between(1, Problem::MAX_STEPS),
            &mut rng,
        ),
        _ => Request::of_size(problem, index, Size::Max, &mut rng),
    };
    request.make(&mut rng)
}

/// Each kind of world in as little room as it can have. Some get twice `steps`, as a fault may
/// need that many in so small a world.
pub fn tiny(problem: Problem, index: usize, seed: i64, steps: usize) -> Case {
    let mut rng = Rng::new(seed, -1 - index as i64);
    let most = match problem.puzzle() {
        Puzzle::Cave => 5,
        Puzzle::Rain => 3,
    };
    let steps = if rng.chance(30) { Problem::MAX_STEPS.min(2 * steps) } else { rng.between(1, 4) };
    Request::sized(problem, index, (2, most), steps, &mut rng).make(&mut rng)
}
