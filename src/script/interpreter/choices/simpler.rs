//! Simpler choices to try. A script may use them in any way, so each is only a guess.

use std::ops::Range;

use super::{Choice, simplest};
use crate::puzzle::engine::{Grid, Puzzle};
use crate::puzzle::shrink::{self, GridEdit};

/// How many numbers near a choice are tried as the count, size or place that goes with it.
const NEAR: usize = 3;

/// Each is made only when it is called, so that passing over one costs nothing.
type Candidates<'a> = Box<dyn Iterator<Item = Box<dyn FnOnce() -> Vec<Choice> + 'a>> + 'a>;

/// The ways to simplify a round's choices. Those that remove the most come first.
pub const PASSES: [fn(&[Choice]) -> Candidates; 6] =
    [fewer_lines, fewer_choices, smaller_numbers, emptier_blocks, less_water, numbers_together];

/// How complex a round's choices are. The fields are compared in order, and less is simpler.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    pub cells: usize,
    choices: usize,
    /// Minerals and water.
    contents: u64,
    /// How far each number is from its simplest, and whether it is negative.
    numbers: Vec<(u64, bool)>,
}

impl Weight {
    pub fn of(choices: &[Choice]) -> Self {
        let mut weight = Self { choices: choices.len(), ..Self::default() };
        for choice in choices {
            match *choice {
                Choice::Number { value, low, high } => {
                    weight.numbers.push((value.abs_diff(simplest(low, high)), value < 0));
                }
                Choice::World { ref amounts, .. } => {
                    weight.cells += amounts.cells().len();
                    weight.contents += amounts.cells().iter().sum::<u64>();
                }
            }
        }
        weight
    }
}

/// A candidate for each of `edits`, by making it on a copy of `choices`.
fn candidates<'a, E: 'a>(
    choices: &'a [Choice],
    edits: impl Iterator<Item = E> + 'a,
    make: impl Fn(&mut Vec<Choice>, E) + Copy + 'a,
) -> Candidates<'a> {
    Box::new(edits.map(move |edit| -> Box<dyn FnOnce() -> Vec<Choice>> {
        Box::new(move || {
            let mut copy = choices.to_vec();
            make(&mut copy, edit);
            copy
        })
    }))
}

fn worlds(choices: &[Choice]) -> impl Iterator<Item = (usize, Puzzle, &Grid<u64>)> {
    choices.iter().enumerate().filter_map(|(index, choice)| match choice {
        Choice::World { puzzle, amounts } => Some((index, *puzzle, amounts)),
        Choice::Number { .. } => None,
    })
}

/// The indexes of the numbers in `range`, with their values.
fn numbers(
    choices: &[Choice],
    range: Range<usize>,
) -> impl DoubleEndedIterator<Item = (usize, i64)> {
    range.filter_map(|index| match choices[index] {
        Choice::Number { value, .. } => Some((index, value)),
        Choice::World { .. } => None,
    })
}

/// Moves a number `distance` toward its simplest, but not past it.
fn lessen(choice: &mut Choice, distance: u64) {
    if let Choice::Number { value, low, high } = choice {
        let goal = simplest(*low, *high);
        *value = match *value > goal {
            true => value.saturating_sub_unsigned(distance).max(goal),
            false => value.saturating_add_unsigned(distance).min(goal),
        };
    }
}

/// All the way, then half of it, down to 1.
fn distances(whole: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(whole), |distance| Some(distance / 2))
        .take_while(|&distance| distance > 0)
}

fn room(choice: &Choice) -> u64 {
    match *choice {
        Choice::Number { value, low, high } => value.abs_diff(simplest(low, high)),
        Choice::World { .. } => 0,
    }
}

fn edit_world(choice: &mut Choice, edit: &GridEdit) {
    if let Choice::World { amounts, .. } = choice
        && let Some(edited) = edit.apply(amounts)
    {
        *amounts = edited;
    }
}

/// The numbers that gave the world its size go down with it, and so may a later one, which could
/// be a height or a column.
fn fewer_lines(choices: &[Choice]) -> Candidates<'_> {
    let edits = worlds(choices).flat_map(move |(index, _, amounts)| {
        let size @ (rows, cols) = amounts.size();
        let giving = |side: usize, end: usize| {
            let mut earlier = numbers(choices, 0..end).rev().take(2 * NEAR);
            earlier.find(|&(_, value)| value == side as i64).map(|(index, _)| index)
        };
        let of_cols = giving(cols, index);
        let of_rows = giving(rows, of_cols.unwrap_or(index)).or(giving(rows, index));
        let square = (rows == cols).then(|| shrink::square_drops(rows)).into_iter().flatten();
        let edits = shrink::line_drops(size).chain(square).chain(shrink::merges(size));
        edits.flat_map(move |edit| {
            let later = numbers(choices, index + 1..choices.len()).take(NEAR);
            let places = [None].into_iter().chain(later.map(|(index, _)| Some(index)));
            places.map(move |place| (index, edit.clone(), [of_rows, of_cols], place))
        })
    });
    candidates(choices, edits, |choices, (index, edit, [of_rows, of_cols], place)| {
        edit_world(&mut choices[index], &edit);
        let (rows, cols) = edit.lost_lines();
        let of_cols = of_cols.filter(|&of_cols| Some(of_cols) != of_rows);
        let lost =
            [(of_rows, rows.len()), (of_cols, cols.len()), (place, rows.len().max(cols.len()))];
        for (number, count) in lost {
            number.into_iter().for_each(|number| lessen(&mut choices[number], count as u64));
        }
    })
}

/// A loop's choices go together, and the number that counted its rounds goes down with them.
fn fewer_choices(choices: &[Choice]) -> Candidates<'_> {
    let length = choices.len();
    let short = (2..=NEAR).flat_map(move |size| (size..=length).map(move |end| end - size..end));
    let edits = shrink::chunks(length).chain(short).flat_map(move |gone| {
        let before = || numbers(choices, 0..gone.start).map(|(index, _)| index);
        let mut counters: Vec<_> = before().take(NEAR).chain(before().rev().take(1)).collect();
        counters.dedup();
        let count = gone.len();
        let rounds = (1..=NEAR).filter(move |each| count % each == 0).map(move |each| count / each);
        let lowered = counters
            .into_iter()
            .flat_map(move |counter| rounds.clone().map(move |rounds| (counter, rounds)));
        lowered.map(Some).chain([None]).map(move |lowered| (gone.clone(), lowered))
    });
    candidates(choices, edits, |choices, (gone, lowered)| {
        choices.drain(gone);
        if let Some((counter, rounds)) = lowered {
            lessen(&mut choices[counter], rounds as u64);
        }
    })
}

fn smaller_numbers(choices: &[Choice]) -> Candidates<'_> {
    let edits = choices.iter().enumerate().flat_map(|(index, choice)| {
        let room = room(choice);
        // Failures are often scattered, as on even numbers, so the smallest few are all tried.
        let smallest =
            (0..8).filter_map(move |left| room.checked_sub(left)).filter(|&step| step > 0);
        let least_steps = (2..8).filter(move |&step| step < room);
        smallest
            .chain(distances(room / 2))
            .chain(least_steps)
            .map(move |distance| (index, distance))
    });
    candidates(choices, edits, |choices, (index, distance)| lessen(&mut choices[index], distance))
}

/// Two numbers may have to stay equal, or a set distance apart.
fn numbers_together(choices: &[Choice]) -> Candidates<'_> {
    let edits = (0..choices.len()).flat_map(move |first| {
        numbers(choices, first + 1..choices.len()).take(2 * NEAR).flat_map(move |(second, _)| {
            let room = room(&choices[first]).min(room(&choices[second]));
            distances(room).map(move |distance| ([first, second], distance))
        })
    });
    candidates(choices, edits, |choices, (pair, distance)| {
        pair.into_iter().for_each(|index| lessen(&mut choices[index], distance));
    })
}

fn emptier_blocks(choices: &[Choice]) -> Candidates<'_> {
    let edits = worlds(choices).flat_map(|(index, puzzle, amounts)| {
        let caps = match puzzle {
            Puzzle::Cave => shrink::CAVE_CAPS,
            Puzzle::Rain => shrink::FIELD_CAPS,
        };
        shrink::caps(amounts.size(), caps).map(move |edit| (index, edit))
    });
    candidates(choices, edits, |choices, (index, edit)| edit_world(&mut choices[index], &edit))
}

fn less_water(choices: &[Choice]) -> Candidates<'_> {
    let fields = worlds(choices).filter(|&(_, puzzle, _)| puzzle == Puzzle::Rain);
    let edits = fields.flat_map(|(index, _, amounts)| {
        amounts.positions().flat_map(move |(row, col)| {
            let water = amounts[(row, col)];
            distances(water).map(move |less| {
                (
                    index,
                    GridEdit::Cap { rows: row..row + 1, cols: col..col + 1, most: water - less },
                )
            })
        })
    });
    candidates(choices, edits, |choices, (index, edit)| edit_world(&mut choices[index], &edit))
}
