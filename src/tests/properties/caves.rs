use proptest::prelude::{
    Just, Strategy, any, prop, prop_assert, prop_assert_eq, prop_oneof, proptest,
};

use super::seeded;
use crate::base::budget::Cancel;
use crate::judge::scheduled;
use crate::puzzle::engine::{Cave, Grid, Side, Snapshot, Throw};
use crate::puzzle::input::{Case, Problem};
use crate::puzzle::notation::literal;
use crate::puzzle::random::Random;
use crate::puzzle::reference::cave as plain;

/// Caves that may float, with widths on both sides of each word boundary, and throws at them.
fn games() -> impl Strategy<Value = (Grid<bool>, Vec<Throw>)> {
    let cols = prop_oneof![3 => 1..12usize, 1 => 62..67usize, 1 => 126..131usize];
    (1..24usize, cols, prop_oneof![30..75i64, Just(100)], any::<i64>()).prop_flat_map(
        |(rows, cols, density, seed)| {
            let mut random = Random::new(seed);
            let minerals = Grid::from_fn(rows, cols, |_| random.between(1, 100) <= density);
            let throw = (prop_oneof![Just(Side::Left), Just(Side::Right)], 1..=rows)
                .prop_map(|(side, height)| Throw { side, height });
            (Just(minerals), prop::collection::vec(throw, 0..80))
        },
    )
}

fn settled(minerals: &Grid<bool>) -> Cave {
    let mut cave = Cave::new(minerals);
    cave.settle(&Cancel::default()).unwrap();
    cave
}

fn assert_matches_the_plain_simulator(
    mut minerals: Grid<bool>,
    throws: impl IntoIterator<Item = Throw>,
) {
    let mut cave = settled(&minerals);
    plain::fall(&mut minerals, None);
    assert_eq!(cave.grid(), minerals);
    for throw in throws {
        assert_eq!(cave.throw(throw), plain::throw(&mut minerals, throw, None));
        assert_eq!(cave.grid(), minerals);
    }
    assert_eq!(cave.clusters(), plain::clusters(&minerals).len());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_engine_equals_the_plain_simulator((minerals, throws) in games()) {
        assert_matches_the_plain_simulator(minerals, throws);
    }

    #[test]
    fn a_throw_removes_one_mineral_at_most_and_leaves_nothing_floating(
        (minerals, throws) in games(),
    ) {
        let count = |cave: &Cave| cave.grid().cells().iter().filter(|&&mineral| mineral).count();
        let mut cave = settled(&minerals);
        for throw in throws {
            let before = count(&cave);
            let outcome = cave.throw(throw);
            prop_assert_eq!(count(&cave), before - usize::from(outcome.hit.is_some()));
            prop_assert_eq!(cave.minerals(), count(&cave));
            prop_assert!(Cave::new(&cave.grid()).first_floating().is_none());
        }
    }

    #[test]
    fn mirroring_commutes_with_throwing((minerals, throws) in games()) {
        let mut cave = settled(&minerals);
        let mut mirror = settled(&minerals.mirrored());
        for throw in throws {
            let outcome = cave.throw(throw);
            let reflected = mirror.throw(Throw { side: throw.side.opposite(), ..throw });
            prop_assert_eq!(cave.grid().mirrored(), mirror.grid());
            prop_assert_eq!((outcome.fallen, outcome.hooked), (reflected.fallen, reflected.hooked));
        }
    }

    #[test]
    fn a_printed_cave_parses_back_equal((minerals, _) in games()) {
        let written = literal(&Snapshot::Cave(minerals));
        let printed = crate::run(format!("print {written}"), &Default::default()).unwrap().text;
        let script = format!("print cave {{\n{printed}}} == {written}");
        let compared = crate::run(script, &Default::default()).unwrap();
        prop_assert_eq!(compared.text, "true\n");
    }
}

/// Random caves hold no hooks, rings or spirals. Moving these sideways puts each of their cells
/// on a word boundary in turn.
#[test]
fn the_engine_equals_the_plain_simulator_on_built_shapes() {
    for index in 0..680 {
        let Case::Cave { minerals, heights } = scheduled(Problem::Cave, index, 800, 5) else {
            panic!("not a cave")
        };
        let shift = 64 - index / 17 % minerals.cols().min(64);
        let shifted = Grid::from_fn(minerals.rows(), minerals.cols() + shift, |(row, col)| {
            col >= shift && minerals[(row, col - shift)]
        });
        let sides = [Side::Left, Side::Right].into_iter().cycle();
        assert_matches_the_plain_simulator(
            shifted,
            sides.zip(heights).map(|(side, height)| Throw { side, height }),
        );
    }
}

#[test]
fn the_engine_equals_the_plain_simulator_until_a_wide_cave_is_gone() {
    let mut random = Random::new(3);
    let minerals = random.cave(40, 130);
    let throws = (0..4_000).map(|turn| Throw {
        side: [Side::Left, Side::Right][turn % 2],
        height: random.between(1, 40 - turn as i64 / 101) as usize,
    });
    assert_matches_the_plain_simulator(minerals, throws);
}
