use crate::base::budget::Cancel;
use crate::base::source::Sources;
use crate::judge::scheduled;
use crate::puzzle::engine::{Cave, Grid, Side, Step, Throw, World};
use crate::puzzle::input::Problem;
use crate::puzzle::landing::Support;
use crate::puzzle::random::Random;
use crate::replay::{Section, Subject};

/// Returns how many of the falls were hooks.
fn assert_rests_agree(mut world: World, steps: impl Iterator<Item = Step>) -> usize {
    let at = Sources::default().add("", String::new()).span(0..0);
    let mut hooks = 0;
    for step in steps {
        let landing = Section::new(Subject::Step(step), &world, 1, at).landing;
        world.apply(step);
        let World::Cave(cave) = &world else { unreachable!() };
        let outcome = cave.last_outcome();
        assert_eq!(landing.rests.iter().any(|rest| rest.on == Support::Hook), outcome.hooked);
        assert_eq!(landing.description().is_some(), outcome.fallen > 0);
        assert!(landing.rests.len() >= outcome.fallen_clusters);
        for rest in &landing.rests {
            let (row, col) = rest.position;
            assert!(cave.mineral((row, col)));
            assert_eq!(rest.on == Support::Floor, row + 1 == cave.rows());
            assert!(rest.on == Support::Floor || cave.mineral((row + 1, col)));
        }
        hooks += usize::from(outcome.hooked);
    }
    hooks
}

#[test]
fn rests_agree_with_the_engine_on_legal_inputs() {
    let cases = (0..100).map(|index| scheduled(Problem::Cave, index, 100, 0));
    let hooks: usize = cases.map(|case| assert_rests_agree(case.start(), case.steps())).sum();
    assert!(hooks >= 10, "{hooks}");
}

#[test]
fn rests_agree_with_the_engine_when_several_clusters_fall() {
    let mut random = Random::new(18_500);
    for _ in 0..500 {
        let mut cave = Cave::new(&Grid::from_fn(14, 8, |_| random.between(1, 100) <= 60));
        cave.settle(&Cancel::default()).unwrap();
        let throws = [Side::Left, Side::Right]
            .into_iter()
            .cycle()
            .take(40)
            .map(|side| Step::Throw(Throw { side, height: random.between(1, 14) as usize }));
        assert_rests_agree(World::Cave(cave), throws);
    }
}
