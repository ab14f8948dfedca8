//! Finding the answer in output that holds other things too.

use crate::judge::Case;

/// Where a solution puts its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The last lines that hold a part of an answer and nothing else.
    LastLines,
    /// The same, but a line may start with something else.
    LastLineEnds,
    FirstLines,
}

impl Reading {
    /// The likeliest first.
    pub const ALL: [Self; 3] = [Self::LastLines, Self::LastLineEnds, Self::FirstLines];

    /// `output` has tidy lines, and so has the answer.
    pub fn answer(self, output: &str, case: &Case) -> Option<String> {
        let parts: Vec<&str> = output
            .lines()
            .filter_map(|line| {
                part_at_end(line, case).filter(|part| self == Self::LastLineEnds || *part == line)
            })
            .collect();
        let count = match case {
            Case::Cave { minerals, .. } => minerals.rows(),
            Case::Rain { .. } => 1,
        };
        let spare = parts.len().checked_sub(count)?;
        let start = if self == Self::FirstLines { 0 } else { spare };
        Some(parts[start..start + count].iter().map(|part| format!("{part}\n")).collect())
    }

    /// Whether `output` holds something in the shape of an answer, and more.
    pub fn is_mixed(output: &str, case: &Case) -> bool {
        let is_more = |answer: String| !answer.split_whitespace().eq(output.split_whitespace());
        Self::LastLineEnds.answer(output, case).is_some_and(is_more)
    }
}

/// The row of a cave or the total that `line` ends with.
fn part_at_end<'a>(line: &'a str, case: &Case) -> Option<&'a str> {
    match case {
        Case::Cave { minerals, .. } => {
            let row = &line[line.trim_end_matches(['.', 'x']).len()..];
            (row.len() == minerals.cols()).then_some(row)
        }
        Case::Rain { .. } => {
            let before = line.trim_end_matches(|c: char| c.is_ascii_digit());
            // A negative number or a fraction is one wrong answer, and not a right one after a mark.
            let is_whole = before != "-"
                && before.strip_suffix('.').is_none_or(|whole| whole.parse::<i64>().is_err());
            Some(&line[before.len()..]).filter(|total| !total.is_empty() && is_whole)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Grid;

    #[test]
    fn an_answer_is_found_among_other_output() {
        let rain = Case::Rain { water: Grid::new(2, vec![0; 4]), moves: Vec::new() };
        let cave = Case::Cave { minerals: Grid::new(2, vec![true; 4]), heights: Vec::new() };
        let read = |output, case| {
            Reading::ALL.map(|reading| reading.answer(output, case).unwrap_or_default())
        };
        assert_eq!(read("3\n1 2\n21\ntime: 5\n", &rain), ["21\n", "5\n", "3\n"]);
        assert_eq!(read("xx\nxx\n---\n3 .x\n..\n", &cave), ["xx\n..\n", ".x\n..\n", "xx\nxx\n"]);
        assert!(Reading::is_mixed("answer: 21\n", &rain));
        assert!(
            ["-21\n", "21.0\n", " 21\n", "\n21\n"]
                .iter()
                .all(|output| !Reading::is_mixed(output, &rain))
        );
    }
}
