use proptest::prelude::{Just, Strategy, any, prop, prop_assert_eq, prop_oneof, proptest};

use super::seeded;
use crate::base::budget::limits;
use crate::puzzle::engine::{Basket, Direction, Field, Grid, Move, Snapshot};
use crate::puzzle::notation::literal;
use crate::puzzle::random::Random;
use crate::puzzle::reference::rain as plain;

/// Any clouds, over amounts that are nearly dry, around a lane's cap and its top, or the largest.
fn fields() -> impl Strategy<Value = Grid<Basket>> {
    let cols = prop_oneof![3 => 2..10usize, 1 => 30..34usize, 1 => 62..66usize];
    let most = limits::BASKET as i64;
    let amounts = prop::sample::select(vec![
        (0, 1),
        (0, 4),
        (0, 100),
        (68, 76),
        (250, 260),
        (most - 3, most),
    ]);
    (2..9usize, cols, amounts, 0..=100i64, any::<i64>()).prop_map(
        |(rows, cols, (low, high), cloudiness, seed)| {
            let mut random = Random::new(seed);
            Grid::from_fn(rows, cols, |_| Basket {
                water: random.between(low, high) as u64,
                cloud: random.between(1, 100) <= cloudiness,
            })
        },
    )
}

fn movement() -> impl Strategy<Value = Move> {
    let distance = prop_oneof![8 => 0..70u64, 1 => Just(i64::MAX as u64)];
    (prop::sample::select(&Direction::ALL[..]), distance)
        .prop_map(|(direction, distance)| Move { direction, distance })
}

fn assert_matches_the_plain_simulator(
    baskets: &Grid<Basket>,
    moves: impl IntoIterator<Item = Move>,
) {
    let mut field = Field::new(baskets);
    let mut oracle = plain::Field::new(baskets, None);
    for movement in moves {
        field.advance(movement);
        oracle.advance(movement).unwrap();
        let mut expected = Grid::cloudless(&oracle.water);
        oracle.clouds.iter().for_each(|&position| expected[position].cloud = true);
        assert_eq!(field.grid(), expected);
        assert_eq!(
            (field.water(), field.clouds()),
            (oracle.water.cells().iter().sum(), oracle.clouds.len() as u64)
        );
    }
    assert_eq!(
        field,
        Field::new(&field.grid()),
        "equality must not depend on how the water is stored"
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_engine_equals_the_plain_simulator(
        baskets in fields(),
        moves in prop::collection::vec(movement(), 0..120),
    ) {
        assert_matches_the_plain_simulator(&baskets, moves);
    }

    /// Repeating one move drains some baskets, and fills others, as fast as can be.
    #[test]
    fn the_engine_equals_the_plain_simulator_when_one_move_repeats(
        baskets in fields(),
        movement in movement(),
    ) {
        assert_matches_the_plain_simulator(&baskets, std::iter::repeat_n(movement, 160));
    }

    #[test]
    fn a_printed_field_parses_back_equal(baskets in fields()) {
        let written = literal(&Snapshot::Rain(baskets.clone()));
        let printed = crate::run(format!("{written}\nprint"), &Default::default()).unwrap().text;
        let script = format!("rain {{\n{printed}}}\nprint world == {written}, clouds");
        let compared = crate::run(script, &Default::default()).unwrap();
        prop_assert_eq!(compared.text, format!("true {}\n", Field::new(&baskets).clouds()));
    }
}

#[test]
fn the_engine_equals_the_plain_simulator_over_a_long_run() {
    let mut random = Random::new(1);
    let baskets = random.rain(9, 7);
    let moves = (0..30_000).map(|_| Move {
        direction: Direction::ALL[random.between(0, 7) as usize],
        distance: random.between(0, 50) as u64,
    });
    assert_matches_the_plain_simulator(&baskets, moves);
}
