//! Answers that people write below their inputs.

use super::answer;
use super::lines::Line;
use crate::base::diagnostic::{Code, Diagnostic, clipped};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::base::text::{digit, is_blank, is_comma, is_digit, run_length};
use crate::puzzle::engine::{Grid, Puzzle, Snapshot, World};
use crate::puzzle::notation::{Difference, read_cave_row};

/// Words that a number may follow to be an answer.
const ANSWER_WORDS: [&str; 8] =
    ["answer", "ans", "expected", "정답", "정답은", "답", "답은", "기댓값"];
/// These also head numbered samples, so they need a sign before the number.
const OUTPUT_WORDS: [&str; 4] = ["output", "result", "출력", "결과"];
const SIGNS: [char; 4] = [':', '=', '>', '→'];

pub struct Written {
    /// As the judge would write it.
    text: String,
    span: Span,
}

/// Whether `line` could be a line of an answer to `puzzle`.
pub fn suits(line: &Line, puzzle: Puzzle) -> bool {
    match puzzle {
        Puzzle::Cave => line.is_cells(),
        Puzzle::Rain => line.count_numbers() == 1,
    }
}

/// The number in a line such as `answer: 21`, `정답 21`, `output 1: 21` or `=> 21`.
pub fn labelled_number(line: Line<'_>) -> Option<Line<'_>> {
    let sign = line.text.find(SIGNS);
    let from = sign.unwrap_or(0);
    let start = from + line.text[from..].find(is_digit)?;
    let label = line.text[..start].to_lowercase();
    let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_answer = match sign {
        None => words.next_back().is_some_and(|word| ANSWER_WORDS.contains(&word)),
        Some(_) => words.any(|word| ANSWER_WORDS.contains(&word) || OUTPUT_WORDS.contains(&word)),
    } || ["=>", "->", "→", "="].contains(&label.trim_end());
    let number = start..start + run_length(&line.text[start..], is_digit);
    is_answer.then(|| Line { text: &line.text[number.clone()], span: line.span.part(number) })
}

impl Written {
    pub fn new(lines: &[Line]) -> Option<Self> {
        let span = lines.first()?.span.to(lines.last()?.span);
        let plain =
            |c: char| digit(c).map_or(c.to_ascii_lowercase(), |digit| (b'0' + digit).into());
        let mut text = String::new();
        for line in lines {
            text.extend(line.text.chars().filter(|&c| !is_blank(c) && !is_comma(c)).map(plain));
            text.push('\n');
        }
        Some(Self { text, span })
    }

    /// The warning, unless the steps end in a `world` that gives this answer.
    pub fn check(&self, world: &World) -> Option<Diagnostic> {
        if self.text == answer(world) {
            return None;
        }
        let warning = |title: String| Diagnostic::warning(Code::WrongAnswer, title);
        Some(match world {
            World::Rain(field) => warning(say!(
                "the written answer {text} is wrong",
                text = clipped(self.text.trim_end(), 40)
            ))
            .label(self.span, say!("the right answer is {water}", water = field.water())),
            World::Cave(_) => {
                let report = warning(say!("the written answer is wrong").to_owned())
                    .label(self.span, say!("it starts here"));
                let right = world.snapshot();
                match self.as_cave() {
                    Some(written) => report.note(
                        Difference {
                            worlds: [&right, &written],
                            titles: [say!("correct"), say!("written")],
                        }
                        .draw(),
                    ),
                    None => report.help(say!("Its rows are not all the same length.")),
                }
            }
        })
    }

    fn as_cave(&self) -> Option<Snapshot> {
        let cols = self.text.lines().next()?.len();
        let mut minerals = Vec::new();
        for row in self.text.lines() {
            read_cave_row(row, &mut minerals).ok().filter(|()| row.len() == cols)?;
        }
        Some(Snapshot::Cave(Grid::new(cols, minerals)))
    }
}
