//! Reading one judge input. Whatever could be misread is refused instead.

use super::Case;
use super::lines::{Line, Lines};
use super::located::{Input, Spans};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic, quoted};
use crate::base::fence;
use crate::base::i18n::{counted, grouped, say};
use crate::base::source::{Source, Span};
use crate::base::text::is_digit;
use crate::puzzle::engine::{Direction, Move, Puzzle, Snapshot};
use crate::puzzle::notation::{self, Flaw, FlawKind, is_cave_cell};
use crate::puzzle::rows::{Rows, check_size, flaw_report};

#[derive(Clone, Copy)]
pub struct Number {
    pub value: u64,
    pub span: Span,
}

impl Number {
    fn size(self) -> usize {
        usize::try_from(self.value).unwrap_or(usize::MAX)
    }
}

/// What a count in an input counts.
#[derive(Clone, Copy)]
enum Counted {
    Rows { cols: usize },
    Heights,
    Moves,
}

/// How far a paste that is still arriving has got.
#[cfg(feature = "cli")]
pub enum Arrival {
    Complete,
    /// It is right so far, and lacks at least this many cells or numbers.
    Lacks(usize),
    Broken,
}

#[cfg(feature = "cli")]
pub fn arrival(source: &Source) -> Arrival {
    let mut reader = Reader::new(source);
    match reader.input() {
        Ok(_) => Arrival::Complete,
        Err(_) if reader.missing > 0 && reader.lines.next().is_none() => {
            Arrival::Lacks(reader.missing)
        }
        Err(_) => Arrival::Broken,
    }
}

pub struct Reader<'a> {
    source: &'a Source,
    pub lines: Lines<'a>,
    /// The last line read.
    last: Span,
    /// What is left of that line, if numbers are being taken from it.
    unread: Option<Line<'a>>,
    /// The cells or numbers that were still to come when the text ended.
    missing: usize,
    /// In all the inputs read so far.
    steps: usize,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self {
            source,
            lines: Lines::new(source),
            last: source.span(0..0),
            unread: None,
            missing: 0,
            steps: 0,
        }
    }

    pub fn input(&mut self) -> Result<Input, Diagnostic> {
        self.unread = None;
        let [first, second] = self.size_line()?;
        let size_line = first.span.to(second.span);
        let puzzle = self.puzzle(second);
        let cols = match puzzle {
            Puzzle::Cave => second,
            Puzzle::Rain => first,
        };
        // With no row to tell the puzzle by, the second number may well be a count of moves.
        let width = if self.lines.peek().is_some() { cols.size() } else { 1 };
        check_size(puzzle, first.size(), width)
            .map_err(|report| report.label(size_line, say!("the size line")))?;
        let (cells, rows) = self.rows(puzzle, first, cols)?;
        let mut steps = Vec::new();
        let (case, count) = match cells {
            Snapshot::Cave(minerals) => {
                let count = self.throw_count(first)?;
                (Case::Cave { minerals, heights: self.heights(count, first, &mut steps)? }, count)
            }
            Snapshot::Rain(baskets) => (
                Case::Rain { water: baskets.water(), moves: self.moves(second, &mut steps)? },
                second,
            ),
        };
        let spans = Spans {
            size_line,
            row_count: first.span,
            col_count: cols.span,
            step_count: count.span,
            rows,
            steps,
        };
        Ok(Input { case, spans, written: None })
    }

    /// The next line. A closing code fence is the end of the input.
    fn line(&mut self) -> Option<Line<'a>> {
        self.line_if(|line| !line.is_fence())
    }

    /// The next line of steps. A heading, as of the sample's answer, is the end of the input too.
    fn step_line(&mut self) -> Option<Line<'a>> {
        self.line_if(|line| !line.is_fence() && !line.is_heading())
    }

    fn line_if(&mut self, is_wanted: impl Fn(&Line) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.lines.clone();
        let line = ahead.next().filter(is_wanted)?;
        self.lines = ahead;
        self.last = line.span;
        Some(line)
    }

    fn size_line(&mut self) -> Result<[Number; 2], Diagnostic> {
        let missing = || {
            Diagnostic::error(Code::MissingSize, say!("the size line is missing")).help(
            say!("A judge input starts with two numbers: `R C` for a cave, or `N M` for a rain field. \
             In a script, rows go inside `cave { }` or `rain { }`."),
        )
        };
        let title = self.lines.clone().take_while(Line::is_title).last();
        let Some(line) = self.lines.find(|line| !line.is_title()) else {
            return Err(missing().label(
                title.map_or(self.last, |title| title.span),
                say!("no input starts by here"),
            ));
        };
        self.last = line.span;
        // The rows of a 2×2 field look like a size line, so nothing else would show this mistake.
        if let Some(title) = title.filter(Line::holds_size_of_two) {
            return Err(
                missing().label(title.span, say!("if this is it, it must be alone on its line"))
            );
        }
        if line.has_data_after_fence() {
            return Err(fence::crowded(Code::MissingSize, line.span));
        }
        if line.text.contains('{') {
            return Err(missing()
                .label(line.span, say!("this looks like a script"))
                .help(say!("To run a script, use `dripstone run`.")));
        }
        let numbers: Vec<_> = if line.is_numbers() {
            numbers(line).take(3).collect::<Result<_, _>>()?
        } else {
            Vec::new()
        };
        <[Number; 2]>::try_from(numbers).map_err(|_| {
            let missing =
                missing().label(line.span, say!("expected a line of two numbers above this"));
            match title.filter(|title| title.text.starts_with(is_digit)) {
                Some(title) => missing.label(
                    title.span,
                    say!("this is not two numbers, so it was taken for a title"),
                ),
                None => missing,
            }
        })
    }

    /// A field's rows hold numbers. One unbroken run of `cols` zeros and ones is a cave, drawn
    /// wrongly.
    fn puzzle(&self, cols: Number) -> Puzzle {
        let row = self.lines.peek().map_or("", |line| line.text);
        let is_drawing =
            row.len() == cols.size() && row.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        let is_field = row.chars().find(|&c| is_digit(c) || is_cave_cell(c)).is_some_and(is_digit);
        if is_field && !is_drawing { Puzzle::Rain } else { Puzzle::Cave }
    }

    fn too_short(&mut self, what: Counted, found: usize, count: Number) -> Diagnostic {
        let (promised, items_in_each) = match what {
            Counted::Rows { cols } => (counted(count.value, "row"), cols),
            Counted::Heights => (counted(count.value, "height"), 1),
            Counted::Moves => (counted(count.value, "move"), 2),
        };
        self.missing = (count.size() - found).saturating_mul(items_in_each);
        let title =
            say!("the input ends after {found} of {promised}", found = grouped(found), promised);
        Diagnostic::error(Code::InputTooShort, title)
            .label(self.last.after(), say!("it ends here"))
            .label(count.span, say!("this promises {promised}", promised))
            .help(say!("Check that all of it was copied, and that the count is right."))
    }

    fn rows(
        &mut self,
        puzzle: Puzzle,
        count: Number,
        cols: Number,
    ) -> Result<(Snapshot, Vec<Span>), Diagnostic> {
        let mut rows = Rows::new(puzzle, Some((cols.size(), cols.span)));
        for found in 0..count.size() {
            let line = self
                .line()
                .ok_or_else(|| self.too_short(Counted::Rows { cols: cols.size() }, found, count))?;
            match puzzle {
                Puzzle::Cave if found > 0 && line.is_numbers() => {
                    let title = say!(
                        "the cave has {rows}, not {count}",
                        rows = counted(found, "row"),
                        count = count.value
                    );
                    let promise = say!("this promises {rows}", rows = counted(count.value, "row"));
                    return Err(Diagnostic::error(Code::BadInput, title)
                        .label(line.span, say!("expected another row here"))
                        .label(count.span, promise));
                }
                Puzzle::Rain if line.text.contains('*') => {
                    numbers(line).try_for_each(|number| number.map(drop))?;
                }
                Puzzle::Cave | Puzzle::Rain => {}
            }
            rows.push(line.text, line.span)?;
        }
        rows.finish(count.span)
    }

    /// The next number, on this line or a later one.
    fn number(&mut self) -> Result<Option<Number>, Diagnostic> {
        loop {
            let Some(line) = self.unread.take().or_else(|| self.step_line()) else {
                return Ok(None);
            };
            if let Some(number) = numbers(line).next().transpose()? {
                self.unread = Some(rest_after(line, number.span));
                return Ok(Some(number));
            }
        }
    }

    fn throw_count(&mut self, rows: Number) -> Result<Number, Diagnostic> {
        if let Some(line) = self.lines.peek().filter(Line::is_cells) {
            let promised = counted(rows.value, "row");
            let title = say!("the cave has more than {rows}", rows = promised);
            return Err(Diagnostic::error(Code::BadInput, title)
                .label(line.span, say!("expected the number of throws here"))
                .label(rows.span, say!("this promises {rows}", rows = promised)));
        }
        self.number()?.ok_or_else(|| {
            self.missing = 1;
            Diagnostic::error(Code::InputTooShort, say!("the input ends before the throws"))
                .label(self.last.after(), say!("it ends here"))
                .help(say!("After the cave come the number of throws, and then their heights."))
        })
    }

    fn heights(
        &mut self,
        count: Number,
        rows: Number,
        spans: &mut Vec<Span>,
    ) -> Result<Vec<usize>, Diagnostic> {
        let mut heights = Vec::new();
        while heights.len() < count.size() {
            let height = self
                .number()?
                .ok_or_else(|| self.too_short(Counted::Heights, heights.len(), count))?;
            if !(1..=rows.value).contains(&height.value) {
                let written = quoted(self.source.slice(height.span));
                let title = say!("height {written} is outside the cave", written);
                return Err(Diagnostic::error(Code::OutOfRange, title)
                    .label(height.span, say!("heights go from 1 to {count}", count = rows.value))
                    .label(
                        rows.span,
                        say!("the cave has {rows}", rows = counted(rows.value, "row")),
                    ));
            }
            heights.push(height.size());
            self.note_step(spans, height.span)?;
        }
        Ok(heights)
    }

    /// A move is never split over two lines: that is how a missing number would go unnoticed.
    fn moves(&mut self, count: Number, spans: &mut Vec<Span>) -> Result<Vec<Move>, Diagnostic> {
        let mut moves = Vec::new();
        while moves.len() < count.size() {
            let line = self
                .step_line()
                .ok_or_else(|| self.too_short(Counted::Moves, moves.len(), count))?;
            let mut numbers = numbers(line);
            while moves.len() < count.size() {
                let Some(direction) = numbers.next().transpose()? else { break };
                let distance = numbers.next().transpose()?.ok_or_else(|| {
                    Diagnostic::error(
                        Code::BadInput,
                        say!("move {number} has no distance", number = moves.len() + 1),
                    )
                    .label(direction.span, say!("a direction, with nothing after it"))
                    .label(
                        count.span,
                        say!("this promises {moves}", moves = counted(count.value, "move")),
                    )
                    .help(say!(
                        "Each move is two numbers on one line: a direction, then a distance."
                    ))
                })?;
                moves.push(self.movement(direction, distance)?);
                self.note_step(spans, direction.span.to(distance.span))?;
                self.unread = Some(rest_after(line, distance.span));
            }
        }
        Ok(moves)
    }

    fn movement(&self, direction: Number, distance: Number) -> Result<Move, Diagnostic> {
        if i64::try_from(distance.value).is_err() {
            return Err(Diagnostic::error(Code::OutOfRange, say!("this distance is too large"))
                .label(distance.span, say!("does not fit in 64 bits")));
        }
        let found = Direction::from_number(direction.value).ok_or_else(|| {
            let written = quoted(self.source.slice(direction.span));
            let help = say!(
                "They are ← ↖ ↑ ↗ → ↘ ↓ ↙. If this line is a row of the field, the size line has \
                 too few rows."
            );
            Diagnostic::error(Code::OutOfRange, say!("there is no direction {written}", written))
                .label(direction.span, say!("directions go from 1 to 8"))
                .help(help)
        })?;
        Ok(Move { direction: found, distance: distance.value })
    }

    /// What is left of the line on which the last input ended.
    pub fn rest_of_line(&self) -> Option<Span> {
        let line = self.unread?;
        let next = notation::numbers(line.text).next()?;
        let start = next.map_or_else(|flaw| flaw.at.start, |number| number.at.start);
        Some(line.span.part(start..line.text.len()))
    }

    /// A step and its span take up to 32 bytes, twice over while their lists grow.
    fn note_step(&mut self, spans: &mut Vec<Span>, span: Span) -> Result<(), Diagnostic> {
        self.steps += 1;
        if self.steps > limits::MEMORY / 64 {
            return Err(Diagnostic::out_of_memory()
                .label(span, say!("passed here"))
                .help(say!("The input has too many steps.")));
        }
        spans.push(span);
        Ok(())
    }
}

fn rest_after(line: Line, part: Span) -> Line {
    let end = part.end() - line.span.start();
    Line { text: &line.text[end..], span: line.span.part(end..line.text.len()) }
}

/// The judge has no way to write a cloud, so a `*` is refused.
#[inline]
fn numbers(line: Line) -> impl Iterator<Item = Result<Number, Diagnostic>> {
    let report = move |flaw| flaw_report(&flaw, line.text, line.span);
    notation::numbers(line.text).map(move |number| match number {
        Ok(number) if !number.starred => {
            Ok(Number { value: number.value, span: line.span.part(number.at) })
        }
        Ok(number) => Err(report(Flaw { kind: FlawKind::NotANumber, at: number.at })),
        Err(flaw) => Err(report(flaw)),
    })
}
