//! The built-in tests of `judge`: fixed, smallest first, and named for what they hold.

use std::ops::RangeInclusive;

use super::rng::Rng;
use super::{Feature, Kind, Request, caves, fields, motifs};
use crate::judge::right_run::RightRun;
use crate::puzzle::engine::Puzzle;
use crate::puzzle::input::{Case, Problem};

/// Tests of one sort.
struct Group {
    name: &'static str,
    count: usize,
    kind: Kind,
    shape: Shape,
    /// What each of them must hold.
    feature: Option<Feature>,
}

#[derive(Clone)]
struct Shape {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
    steps: RangeInclusive<usize>,
}

impl Shape {
    const fn square(sides: RangeInclusive<usize>, steps: RangeInclusive<usize>) -> Self {
        Self { rows: *sides.start()..=*sides.end(), cols: sides, steps }
    }
}

impl Group {
    fn named(name: &'static str, count: usize, kind: Kind, shape: Shape) -> Self {
        Self { name, count, kind, shape, feature: None }
    }

    fn with(feature: Feature, count: usize, kind: Kind, shape: Shape) -> Self {
        Self::named(feature.name(), count, kind, shape).holding(feature)
    }

    fn holding(self, feature: Feature) -> Self {
        Self { feature: Some(feature), ..self }
    }

    fn make(&self, problem: Problem, rng: &mut Rng) -> Case {
        let mut within = |range: &RangeInclusive<usize>| rng.between(*range.start(), *range.end());
        let rows = within(&self.shape.rows);
        let cols = within(&self.shape.cols);
        let steps = within(&self.shape.steps);
        Request { problem, kind: self.kind, rows, cols, steps }.make(rng)
    }

    fn accepts(&self, case: &Case) -> bool {
        self.feature.is_none_or(|feature| feature.is_in(&RightRun::of(case)))
    }
}

/// Only a few have both the largest grid and the most steps: those take a slow solution seconds.
fn cave_groups() -> Vec<Group> {
    const SMALL: Shape = Shape::square(4..=9, 1..=4);
    const BUSY: Shape = Shape::square(6..=12, 6..=16);
    const MEDIUM: Shape = Shape::square(14..=30, 10..=40);
    const LARGEST_ONCE: Shape = Shape::square(100..=100, 1..=1);
    const LARGEST: Shape = Shape::square(100..=100, 100..=100);
    let cave = Kind::Cave;
    let shape = |rows, cols, steps| Shape { rows, cols, steps };
    vec![
        Group::named("one-mineral", 1, cave(caves::full), Shape::square(1..=1, 1..=1)),
        Group::named("empty", 1, cave(caves::empty), Shape::square(1..=3, 20..=20)),
        Group::named("one-row", 2, cave(caves::noise), shape(1..=1, 4..=9, 2..=4)),
        Group::named("one-column", 2, cave(caves::full), shape(4..=9, 1..=1, 2..=4)),
        Group::named("tiny", 6, cave(caves::noise), Shape::square(2..=4, 1..=4)),
        Group::named("emptied", 1, cave(caves::full), Shape::square(3..=3, 40..=40)),
        Group::with(Feature::Miss, 3, cave(caves::branches), SMALL),
        Group::with(Feature::Tall, 2, cave(caves::branches), shape(8..=14, 3..=5, 4..=8)),
        Group::with(Feature::Wide, 2, cave(caves::branches), shape(3..=5, 8..=14, 4..=8)),
        Group::with(Feature::Stack, 5, cave(motifs::perch), SMALL),
        Group::with(Feature::Overhang, 5, cave(motifs::overhang), SMALL),
        Group::with(Feature::Brush, 4, cave(motifs::shaft), SMALL),
        Group::with(Feature::Hook, 6, cave(motifs::hook), SMALL),
        Group::with(Feature::Hollow, 4, cave(caves::branches), shape(7..=12, 3..=7, 1..=2)),
        Group::with(Feature::LongFall, 3, cave(caves::long_fall), shape(7..=12, 2..=9, 1..=3)),
        Group::with(Feature::ManyFalls, 8, cave(caves::branches), BUSY),
        Group::named("dense", 4, cave(caves::noise), BUSY).holding(Feature::ManyFalls),
        Group::named("rings", 3, cave(caves::rings), BUSY).holding(Feature::Stack),
        Group::named("stalks", 3, cave(caves::stalks), BUSY).holding(Feature::Stack),
        Group::named("table", 2, cave(caves::table), BUSY),
        Group::named("most-throws", 2, cave(caves::noise), Shape::square(12..=18, 100..=100)),
        Group::named("medium-branches", 4, cave(caves::branches), MEDIUM).holding(Feature::Stack),
        Group::named("medium-rings", 1, cave(caves::rings), MEDIUM),
        Group::named("medium-hook", 2, cave(motifs::hook), MEDIUM).holding(Feature::Hook),
        Group::named("tallest", 2, cave(caves::full), shape(100..=100, 1..=2, 1..=60)),
        Group::named("widest", 2, cave(caves::noise), shape(1..=3, 100..=100, 100..=100)),
        Group::named("largest-empty", 1, cave(caves::empty), LARGEST_ONCE),
        Group::named("largest-fall", 2, cave(caves::long_fall), LARGEST_ONCE),
        Group::named("largest-hook", 1, cave(motifs::hook), LARGEST_ONCE).holding(Feature::Hook),
        Group::named("largest-cluster", 1, cave(caves::full), LARGEST_ONCE),
        Group::named("largest-landing", 1, cave(caves::table), Shape::square(100..=100, 3..=3))
            .holding(Feature::ManyFalls),
        Group::named("largest-stalks", 1, cave(caves::stalks), LARGEST),
        Group::named("largest-branches", 1, cave(caves::branches), LARGEST),
        Group::named("largest-winding", 1, cave(caves::serpentine), LARGEST),
        Group::named("largest-table", 1, cave(caves::table), LARGEST),
        Group::named("largest-full", 1, cave(caves::full), LARGEST),
    ]
}

fn rain_groups() -> Vec<Group> {
    use fields::Kind::{Any, Chequered, Dry, DryOrOne, Extremes, Full, HalfDry, Shallow, Sparse};
    const SMALL: Shape = Shape::square(3..=6, 2..=6);
    const BUSY: Shape = Shape::square(3..=8, 16..=24);
    const MEDIUM: Shape = Shape::square(9..=20, 10..=40);
    const LARGEST: Shape = Shape::square(50..=50, 100..=100);
    let rain = Kind::Rain;
    vec![
        Group::named("smallest-dry", 1, rain(Dry), Shape::square(2..=2, 1..=1)),
        Group::named("smallest", 4, rain(Shallow), Shape::square(2..=2, 1..=4)),
        Group::named("one-move", 6, rain(Shallow), Shape::square(3..=5, 1..=1)),
        Group::named("dry", 3, rain(Dry), SMALL),
        Group::named("nearly-dry", 5, rain(DryOrOne), SMALL),
        Group::named("sparse", 4, rain(Sparse), SMALL),
        Group::named("chequered", 4, rain(Chequered), SMALL),
        Group::named("shallow", 6, rain(Shallow), SMALL),
        Group::named("extremes", 3, rain(Extremes), SMALL),
        Group::with(Feature::NoClouds, 6, rain(DryOrOne), Shape::square(3..=5, 5..=10)),
        Group::with(Feature::FullTurn, 3, rain(Shallow), SMALL),
        Group::with(Feature::LongMove, 4, rain(Shallow), SMALL),
        Group::with(Feature::AllDirections, 6, rain(Shallow), BUSY),
        Group::named("most-moves-dry", 2, rain(Dry), Shape::square(2..=7, 100..=100)),
        Group::named("most-moves-full", 2, rain(Full), Shape::square(2..=7, 100..=100)),
        Group::named("medium-sparse", 3, rain(Sparse), MEDIUM),
        Group::named("medium-shallow", 3, rain(Shallow), MEDIUM),
        Group::named("medium-deep", 3, rain(Any), MEDIUM),
        Group::named("largest-one-move", 1, rain(Any), Shape::square(50..=50, 1..=1)),
        Group::named("nearly-largest", 1, rain(Shallow), Shape::square(49..=49, 20..=20)),
        Group::named("largest-dry", 1, rain(Dry), LARGEST),
        Group::named("largest-extremes", 1, rain(Extremes), LARGEST),
        Group::named("largest-half-dry", 1, rain(HalfDry), LARGEST),
        Group::named("largest-full", 1, rain(Full), LARGEST),
    ]
}

/// Each test's name, such as `34-hook`, and its input.
pub fn built_in_tests(problem: Problem) -> Vec<(String, Case)> {
    let groups = match problem.puzzle() {
        Puzzle::Cave => cave_groups(),
        Puzzle::Rain => rain_groups(),
    };
    let mut tests: Vec<(String, Case)> = Vec::new();
    for (stream, group) in (0..).zip(groups) {
        if group.feature.is_some_and(|feature| !feature.suits(problem)) {
            continue;
        }
        let mut rng = Rng::new(0, stream);
        let end = tests.len() + group.count;
        while tests.len() < end {
            let case = group.make(problem, &mut rng);
            if group.accepts(&case) && tests.iter().all(|(_, earlier)| *earlier != case) {
                tests.push((format!("{:02}-{}", tests.len() + 1, group.name), case));
            }
        }
    }
    tests
}
