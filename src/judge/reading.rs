//! Finding the answer in output that holds other things too.

use std::ops::Range;

use crate::puzzle::input::Case;

/// Where a solution puts its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The last lines that hold a part of an answer and nothing else.
    LastLines,
    /// The same, but a line may hold something else too.
    LastLineEnds,
    FirstLines,
}

impl Reading {
    /// The likeliest first.
    pub const ALL: [Self; 3] = [Self::LastLines, Self::LastLineEnds, Self::FirstLines];

    /// `output` has tidy lines, and so has the answer.
    pub fn answer(self, output: &str, case: &Case) -> Option<String> {
        let parts = self.parts(output, case)?;
        Some(parts.into_iter().map(|part| format!("{}\n", &output[part])).collect())
    }

    /// The first piece of `output` that is no part of its answer.
    pub fn first_extra<'a>(self, output: &'a str, case: &Case) -> Option<&'a str> {
        let parts = self.parts(output, case)?;
        let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
        let ends = parts.iter().map(|part| part.start).chain([output.len()]);
        let lines = starts.zip(ends).flat_map(|(start, end)| output[start..end].lines());
        lines.map(str::trim).find(|line| !line.is_empty())
    }

    /// Where the lines of the answer are.
    fn parts(self, output: &str, case: &Case) -> Option<Vec<Range<usize>>> {
        let mut parts = Vec::new();
        let mut start = 0;
        for line in output.split('\n') {
            let part = last_part(line, case)
                .filter(|part| self == Self::LastLineEnds || part.len() == line.len());
            parts.extend(part.map(|part| start + part.start..start + part.end));
            start += line.len() + 1;
        }
        let count = case.answer_lines();
        let spare = parts.len().checked_sub(count)?;
        let first = if self == Self::FirstLines { 0 } else { spare };
        Some(parts[first..first + count].to_vec())
    }

    /// How many answers `output` holds, if it holds nothing else but blank lines.
    pub fn answers_in(output: &str, case: &Case) -> Option<usize> {
        let lines: Vec<_> = output.lines().map(str::trim_end).filter(|it| !it.is_empty()).collect();
        let is_answer = |line: &&str| last_part(line, case) == Some(0..line.len());
        (lines.iter().all(is_answer) && lines.len() % case.answer_lines() == 0)
            .then(|| lines.len() / case.answer_lines())
    }

    /// Whether `output` holds something in the shape of an answer, and more.
    pub fn is_mixed(output: &str, case: &Case) -> bool {
        let is_more = |answer: String| !answer.split_whitespace().eq(output.split_whitespace());
        Self::LastLineEnds.answer(output, case).is_some_and(is_more)
    }
}

/// The row of a cave that `line` ends with, or its last number.
fn last_part(line: &str, case: &Case) -> Option<Range<usize>> {
    match case {
        Case::Cave { minerals, .. } => Some(line.trim_end_matches(['.', 'x']).len()..line.len())
            .filter(|row| row.len() == minerals.cols()),
        Case::Rain { .. } => {
            let end = line.rfind(|c: char| c.is_ascii_digit())? + 1;
            let before = line[..end].trim_end_matches(|c: char| c.is_ascii_digit());
            // A negative number or a fraction is one wrong answer, and not a right one after a
            // mark.
            let is_fraction = before.strip_suffix('.').is_some_and(|it| it.parse::<i64>().is_ok());
            (before != "-" && !is_fraction).then_some(before.len()..end)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::engine::Grid;

    #[test]
    fn an_answer_is_found_among_other_output() {
        let rain = Case::Rain { water: Grid::new(2, vec![0; 4]), moves: Vec::new() };
        let cave = Case::Cave { minerals: Grid::new(2, vec![true; 4]), heights: Vec::new() };
        let read = |output, case| {
            Reading::ALL.map(|reading| reading.answer(output, case).unwrap_or_default())
        };
        assert_eq!(read("3\n1 2\n21\ntime: 5\n", &rain), ["21\n", "5\n", "3\n"]);
        assert_eq!(read("xx\nxx\n---\n3 .x\n..\n", &cave), ["xx\n..\n", ".x\n..\n", "xx\nxx\n"]);
        assert_eq!(Reading::LastLineEnds.first_extra("물의 양:8입니다\n", &rain), Some("물의 양:"));
        assert!(Reading::is_mixed("answer: 21\n", &rain));
        assert!(
            ["-21\n", "21.0\n", " 21\n", "\n21\n"]
                .iter()
                .all(|output| !Reading::is_mixed(output, &rain))
        );
    }
}
