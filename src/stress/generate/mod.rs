//! Legal inputs, aimed at the places where solutions go wrong.

mod caves;
mod dice;
mod fields;
mod motifs;
mod throws;

use self::dice::Dice;
use crate::engine::Puzzle;
use crate::judge::{Case, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Medium,
    /// The largest grid and the most steps.
    Max,
}

/// A kind, and whether the rows, the columns and the steps are at their most or their least.
type Corner = (usize, bool, bool, bool);

/// What to make. Some kinds of cave need more room than a small request gives, and take it.
#[derive(Clone, Copy)]
struct Request {
    problem: Problem,
    /// Which kind of world; any number will do.
    kind: usize,
    rows: usize,
    /// A field is square, and goes by its rows.
    cols: usize,
    steps: usize,
}

impl Request {
    fn make(self, dice: &mut Dice) -> Case {
        match self.problem.puzzle() {
            Puzzle::Cave => caves::make(self, dice),
            Puzzle::Rain => fields::make(self, dice),
        }
    }

    /// Sides from `least` to `most`, as far as the problem allows.
    fn sized(
        problem: Problem,
        kind: usize,
        (least, most): (usize, usize),
        steps: usize,
        dice: &mut Dice,
    ) -> Self {
        let mut side =
            || dice.between(least, most).clamp(*problem.sides().start(), *problem.sides().end());
        Self { problem, kind, rows: side(), cols: side(), steps }
    }

    fn of_size(problem: Problem, kind: usize, size: Size, dice: &mut Dice) -> Self {
        let largest = *problem.sides().end();
        let (sides, steps) = match size {
            Size::Small => ((2, largest.min(80) / 8), dice.between(1, 6)),
            Size::Medium => ((largest / 8, largest * 2 / 5), dice.between(5, 40)),
            Size::Max => ((largest, largest), Problem::MAX_STEPS),
        };
        Self::sized(problem, kind, sides, steps, dice)
    }
}

/// The input that `gen` prints.
pub fn generate(problem: Problem, size: Size, seed: i64) -> Case {
    let mut dice = Dice::new(seed, 0);
    Request::of_size(problem, dice.between(0, 9_999), size, &mut dice).make(&mut dice)
}

/// Input number `index` of a run of `total`: from tiny to full size, with every kind of world in
/// turn. The corners of the limits come last, however short the run.
pub fn scheduled(problem: Problem, index: usize, total: usize, seed: i64) -> Case {
    let mut dice = Dice::new(seed, index + 1);
    let (smallest, largest) = problem.sides().into_inner();
    let corners = if problem.puzzle() == Puzzle::Cave { caves::CORNERS } else { fields::CORNERS };
    let corner_count = corners.len().min(total.div_ceil(2));
    if let Some(&(kind, is_tall, is_wide, is_long)) = corners[..corner_count].get(total - 1 - index)
    {
        let side = |is_large| if is_large { largest } else { smallest };
        return Request {
            problem,
            kind,
            rows: side(is_tall),
            cols: side(is_wide),
            steps: if is_long { Problem::MAX_STEPS } else { 1 },
        }
        .make(&mut dice);
    }
    let request = match 100 * index / (total - corner_count) {
        0..15 => Request::sized(problem, index, (1, 4), dice.between(1, 3), &mut dice),
        15..62 => Request::of_size(problem, index, Size::Small, &mut dice),
        62..68 => Request {
            steps: dice.between(10, Problem::MAX_STEPS),
            ..Request::of_size(problem, index, Size::Small, &mut dice)
        },
        68..90 => Request::of_size(problem, index, Size::Medium, &mut dice),
        90..96 => Request::sized(
            problem,
            index,
            (smallest, largest),
            dice.between(1, Problem::MAX_STEPS),
            &mut dice,
        ),
        _ => Request::of_size(problem, index, Size::Max, &mut dice),
    };
    request.make(&mut dice)
}

/// Each kind of world in as little room as it can have. Some get twice `steps`, as a fault may
/// need that many in so small a world.
pub fn tiny(problem: Problem, index: usize, seed: i64, steps: usize) -> Case {
    let mut dice = Dice::new(seed, usize::MAX - index);
    let most = if problem.puzzle() == Puzzle::Cave { 5 } else { 3 };
    let steps =
        if dice.chance(30) { Problem::MAX_STEPS.min(2 * steps) } else { dice.between(1, 4) };
    Request::sized(problem, index, (2, most), steps, &mut dice).make(&mut dice)
}
