//! A file of judge inputs as people keep them: one or several, with titles, answers and a count.

use super::lines::{Line, Lines};
use super::located::Input;
use super::read::{Number, Reader};
use super::written::{self, Written};
use crate::base::budget::{Cancel, Stop, limits};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::{counted, grouped, say};
use crate::base::source::{Source, Span};
use crate::puzzle::engine::Puzzle;
use crate::puzzle::notation::numbers;

/// An input takes well under a kilobyte besides its cells and steps.
const MOST_INPUTS: usize = limits::MEMORY >> 10;

pub struct InputFile {
    /// Never empty.
    inputs: Vec<Input>,
    /// About the first text that is no part of an input, a title or an answer.
    ignored: Option<Diagnostic>,
    /// Why the input after the last of `inputs` could not be read.
    broken: Option<Diagnostic>,
}

/// Fails only if the first input cannot be trusted.
pub fn read(source: &Source) -> Result<InputFile, Diagnostic> {
    let mut reader = Reader::new(source);
    let count = take_count(&mut reader.lines);
    let mut file = InputFile { inputs: vec![reader.input()?], ignored: None, broken: None };
    loop {
        if let Some(extra) = reader.rest_of_line() {
            file.ignore(extra);
        }
        let mut between = lines_before_next_input(&mut reader.lines);
        let next = reader.lines.clone().find(|line| !line.is_title());
        // If the count is 1 and more inputs follow, the file numbers its inputs 1, 2, 3.
        if next.is_some() && count.is_some_and(|count| count.value == 1) {
            between.pop_if(|line| line.text == (file.inputs.len() + 1).to_string());
        }
        let Some(next) = next else {
            between.extend(reader.lines.by_ref().filter(|line| !line.is_wrapping()));
            file.take_answers(&between, true);
            break;
        };
        file.take_answers(&between, false);
        if !file.take_input(&mut reader, next) {
            break;
        }
    }
    match count.filter(|count| count.value > file.inputs.len() as u64 && file.broken.is_none()) {
        // The count could as well be a size line that has lost a number.
        Some(count) => Err(too_few_inputs(count, file.inputs.len())),
        None => Ok(file),
    }
}

/// Takes the count of inputs, which is a lone number above the first input.
fn take_count(lines: &mut Lines) -> Option<Number> {
    let mut ahead = lines.clone();
    let line = ahead.find(|line| !line.is_title()).filter(|line| line.count_numbers() == 1)?;
    let value = numbers(line.text).next()?.ok().filter(|number| number.value > 0)?.value;
    ahead.clone().find(|line| !line.is_title()).filter(|next| next.count_numbers() == 2)?;
    *lines = ahead;
    Some(Number { value, span: line.span })
}

/// Takes the lines up to the last that could be part of an answer. The titles after that are left
/// to the next input, whose damaged size line may be among them.
fn lines_before_next_input<'a>(lines: &mut Lines<'a>) -> Vec<Line<'a>> {
    let mut ahead = lines.clone();
    let mut seen = Vec::new();
    let mut taken = 0;
    while let Some(line) = ahead.next().filter(|_| seen.len() < MOST_INPUTS) {
        let may_be_answer = line.is_cells()
            || line.count_numbers() == 1
            || written::labelled_number(line).is_some();
        if !may_be_answer && !line.is_title() {
            break;
        }
        seen.extend((!line.is_wrapping()).then_some(line));
        if may_be_answer {
            taken = seen.len();
            *lines = ahead.clone();
        }
    }
    seen.truncate(taken);
    seen
}

fn too_few_inputs(count: Number, found: usize) -> Diagnostic {
    let promised = counted(count.value, "input");
    Diagnostic::error(
        Code::InputTooShort,
        say!("the file ends after {found} of {promised}", found, promised),
    )
    .label(count.span, say!("this promises {promised}", promised))
    .help(say!("Correct the count. If this is meant as a size line, it needs two numbers."))
}

impl InputFile {
    /// The first input, and the warnings about its written answer and the rest of the file.
    pub fn into_first(mut self, cancel: &Cancel) -> Result<(Input, Vec<Diagnostic>), Stop> {
        let wrong = self.inputs[0].check_written(cancel)?;
        let more = self.inputs.get(1).map(|second| {
            let title = match self.inputs.len() - 1 {
                1 => say!("1 more input follows, and is not used").to_owned(),
                more => say!("{more} more inputs follow, and are not used", more = grouped(more)),
            };
            Diagnostic::warning(Code::TrailingText, title)
                .label(second.spans.size_line, say!("the second input starts here"))
                .help(say!("`dripstone solve --all` answers every one."))
        });
        let mut warnings: Vec<_> = [wrong, more, self.ignored].into_iter().flatten().collect();
        warnings.sort_by_key(Diagnostic::span);
        Ok((self.inputs.swap_remove(0), warnings))
    }

    /// Every input, and the warning about any other text. One that cannot be read is an error.
    #[cfg(feature = "cli")]
    pub fn into_all(self, source: &Source) -> Result<(Vec<Input>, Option<Diagnostic>), Diagnostic> {
        let in_comments = || {
            let size_line = Lines::new(source).find_commented_input()?;
            Some(
                Diagnostic::warning(Code::TrailingText, say!("an input in comments is ignored"))
                    .label(size_line, say!("it starts here"))
                    .help(say!(
                        "Comment marks are overlooked only if every line of the file has one."
                    )),
            )
        };
        self.broken.map_or(Ok((self.inputs, self.ignored.or_else(in_comments))), Err)
    }

    /// Reads the input that starts at `start`. Returns whether there was one.
    fn take_input(&mut self, reader: &mut Reader, start: Line) -> bool {
        let data_lines =
            reader.lines.clone().filter(|line| !line.is_wrapping() && !line.is_title());
        let is_attempt = data_lines.take(2).count() == 2;
        let read = if self.inputs.len() < MOST_INPUTS {
            reader.input()
        } else {
            Err(Diagnostic::out_of_memory().help(say!("The file has too many inputs.")))
        };
        match read {
            Ok(input) => self.inputs.push(input),
            Err(report) => {
                let label = say!("input {number} starts here", number = self.inputs.len() + 1);
                self.broken = is_attempt.then(|| {
                    let doubt =
                        say!("If that line belongs to the input above it, raise that one's count.");
                    report.label(start.span, label).note(doubt)
                });
                self.ignore(start.span);
                return false;
            }
        }
        true
    }

    /// `lines` follow the last input read.
    fn take_answers(&mut self, lines: &[Line], is_end: bool) {
        let mut data: Vec<_> = lines.iter().copied().filter(Line::is_data).collect();
        if data.is_empty() {
            data.extend(lines.iter().copied().filter_map(written::labelled_number));
        }
        let first = if is_end && self.are_all_answers(&data) { 0 } else { self.inputs.len() - 1 };
        let mut rest = &data[..];
        for input in &mut self.inputs[first..] {
            let puzzle = input.case.puzzle();
            let suitable = rest.iter().take_while(|line| written::suits(line, puzzle)).count();
            let (answer, later) = rest.split_at(suitable.min(input.case.answer_lines()));
            input.written = Written::new(answer);
            rest = later;
        }
        // Words above an answer or an input are its title, but those at the very end are not.
        let used_to = data[..data.len() - rest.len()].last().map_or(0, |line| line.span.end());
        let last_words = lines.iter().find(|line| is_end && line.span.start() >= used_to);
        if let Some(extra) = last_words.or(rest.first()) {
            self.ignore(extra.span);
        }
    }

    /// Whether `data` is long enough for the answers to all the inputs, as when those come last.
    fn are_all_answers(&self, data: &[Line]) -> bool {
        let lines = self.inputs.iter().map(|input| input.case.answer_lines());
        self.inputs.iter().all(|input| input.written.is_none())
            && lines.sum::<usize>() <= data.len()
    }

    fn ignore(&mut self, extra: Span) {
        let Some(input) = self.inputs.last().filter(|_| self.ignored.is_none()) else { return };
        let steps = match input.case.puzzle() {
            Puzzle::Cave => counted(input.case.step_count(), "throw"),
            Puzzle::Rain => counted(input.case.step_count(), "move"),
        };
        self.ignored = Some(
            Diagnostic::warning(Code::TrailingText, say!("the text after the input is ignored"))
                .label(extra, say!("this is neither an answer nor a whole input"))
                .label(input.spans.step_count, say!("the input was complete after {steps}", steps))
                .help(say!("If it belongs to this input, raise the count.")),
        );
    }
}
