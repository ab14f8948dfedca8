use crate::base::source::Sources;
use crate::judge::{Size, generate, scheduled};
use crate::puzzle::engine::World;
use crate::puzzle::input::{self, Case, Problem};
use crate::puzzle::reference::Mistake;

const PROBLEMS: [Problem; 3] = [Problem::Cave, Problem::CaveWithoutHooks, Problem::Rain];

fn run(problem: Problem, total: usize, seed: i64) -> Vec<Case> {
    (0..total).map(|index| scheduled(problem, index, total, seed)).collect()
}

#[test]
fn every_input_is_legal_and_reads_back_equal() {
    for problem in PROBLEMS {
        let sized = [Size::Small, Size::Medium, Size::Max]
            .into_iter()
            .flat_map(|size| (0..25).map(move |seed| generate(problem, size, seed)));
        for case in run(problem, 400, 1).into_iter().chain(sized) {
            assert_eq!(problem.check(&case), Ok(()), "{problem}:\n{case}");
            assert_eq!(
                input::read(&Sources::default().add("", case.to_string()))
                    .unwrap()
                    .into_first(&Default::default())
                    .unwrap()
                    .0
                    .case,
                case
            );
        }
    }
}

#[test]
fn even_a_short_run_reaches_both_ends_of_every_limit() {
    for problem in PROBLEMS {
        let (least, most) = problem.sides().into_inner();
        let shapes: Vec<_> =
            run(problem, 4, 0).iter().map(|case| (case.size(), case.step_count())).collect();
        assert!(
            shapes.contains(&((least, least), 1)) && shapes.contains(&((most, most), 100)),
            "{shapes:?}"
        );
        for seed in 0..20 {
            let case = generate(problem, Size::Max, seed);
            assert_eq!((case.size(), case.step_count()), ((most, most), 100));
        }
    }
}

#[test]
fn every_mistake_shows_many_times_in_a_default_run() {
    for problem in [Problem::Cave, Problem::Rain] {
        for seed in 0..5 {
            let cases = run(problem, 400, seed);
            for mistake in Mistake::of(problem.puzzle()) {
                assert_eq!(
                    cases.iter().filter(|case| mistake.shows_on(case)).take(10).count(),
                    10,
                    "{mistake:?}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn hooks_come_from_both_sides_and_in_many_shapes() {
    let mut hooks = Vec::new();
    for case in run(Problem::Cave, 400, 0) {
        let mut world = case.start();
        for (index, step) in case.steps().enumerate() {
            world.apply(step);
            if let World::Cave(cave) = &world {
                hooks.extend(
                    cave.last_outcome().hooked.then(|| (index % 2, cave.last_outcome().fallen)),
                );
            }
        }
    }
    hooks.sort_unstable();
    hooks.dedup();
    assert!(
        [0, 1].iter().all(|&side| hooks.iter().filter(|hook| hook.0 == side).count() >= 8),
        "{hooks:?}"
    );
}
