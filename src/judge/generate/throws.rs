//! Choosing throws by trying them, so that each is legal and many bring something down.

use super::Request;
use super::rng::Rng;
use crate::puzzle::engine::{Cave, Grid, Throw};

/// Heights tried when a fall is wanted.
const TRIES: usize = 12;

/// `opening` is thrown first, as far as it is legal. `None` if at some point nothing is.
pub fn choose(
    request: Request,
    minerals: &Grid<bool>,
    opening: &[usize],
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let mut cave = Cave::new(minerals);
    let rows = minerals.rows();
    let fall_percent = rng.pick(&[0, 60, 90, 100]);
    let throw_one = |index: usize| {
        let outcome = |height: usize| cave.clone().throw(Throw { side: cave.next_side(), height });
        let legal = |height: &usize| request.problem.check_throw(index, outcome(*height)).is_ok();
        let wants_fall = rng.chance(fall_percent);
        let start = rng.below(rows);
        let falls = (0..if wants_fall { TRIES } else { 0 })
            .map(|_| rng.between(1, rows))
            .filter(|&height| outcome(height).fallen > 0);
        let any = (0..rows).map(|offset| (start + offset) % rows + 1);
        let height = opening.get(index).copied().into_iter().chain(falls).chain(any).find(legal)?;
        cave.throw(Throw { side: cave.next_side(), height });
        Some(height)
    };
    (0..request.steps).map(throw_one).collect()
}
