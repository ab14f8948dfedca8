//! Gathering lines into entries. Earlier lines are not scanned again for each new one, so a long
//! paste stays quick.

use crate::base::source::Sources;
use crate::base::text::{is_blank, is_comma, is_digit, lines};
use crate::puzzle::input::{self, Arrival};
use crate::puzzle::notation::{is_cave_cell, numbers};
use crate::script::syntax::scanner::{Kind, Token, Tokens};
use crate::script::syntax::{self, Keyword};

#[derive(Default)]
pub struct Gatherer {
    text: String,
    /// The blocks, brackets and grid that are still open, as the parser gives them.
    open: String,
    awaiting: Awaiting,
    /// How many blank lines the text ends in.
    blanks: usize,
}

/// How far into a judge input the entry is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Awaiting {
    #[default]
    Nothing,
    SizeLine,
    /// The rest of the input, which is at least this many more cells or numbers.
    Items(usize),
    /// The end of an input that is already wrong, so that its other lines are not taken for entries.
    End,
}

/// Pastes may be double-spaced, so it takes this many blank lines to give up on a judge input.
const BLANKS_TO_GIVE_UP: usize = 3;

/// The `:` command that `entry` is, without its colon.
pub fn as_command(entry: &str) -> Option<&str> {
    entry.trim_matches(is_blank).strip_prefix(':')
}

/// Whether `entry` has an `if`, and ends with a block.
pub fn may_take_else(entry: &str) -> bool {
    let last = Tokens::new(entry).filter(|token| !is_filler(token)).last();
    last.is_some_and(|token| token.text == "}")
        && Tokens::new(entry).any(|token| token.keyword() == Some(Keyword::If))
}

/// Whether the first word of `line` is `else`. `None` if it is blank, or only a comment.
pub fn starts_with_else(line: &str) -> Option<bool> {
    let first = Tokens::new(line).find(|token| !is_filler(token))?;
    Some(first.keyword() == Some(Keyword::Else))
}

fn is_filler(token: &Token) -> bool {
    token.kind == Kind::Comment || token.text.trim().is_empty()
}

impl Gatherer {
    /// Goes on with an entry that had seemed complete.
    pub fn take_up(&mut self, entry: String) {
        self.text = entry + "\n";
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// How many blocks, brackets and grids the next line is inside.
    pub fn depth(&self) -> usize {
        self.open.matches(['{', '(']).count()
    }

    /// Whether the next line is a row of a grid, or part of a judge input.
    pub fn is_in_table(&self) -> bool {
        self.open.ends_with(syntax::OPEN_GRID) || self.awaiting != Awaiting::Nothing
    }

    /// Takes a line, or a paste of several, and returns the entries that it completes. A paste is
    /// one entry, but for any `:` commands in it. If `is_in_script`, an input in comments waits
    /// for the next line: a statement there shows that they were only comments.
    pub fn add(&mut self, text: &str, is_in_script: bool) -> Vec<String> {
        let mut entries = Vec::new();
        // Enter on an empty line gives a text with no lines in it.
        for line in lines(if text.is_empty() { "\n" } else { text }) {
            if as_command(line).is_some() {
                entries.extend(self.finish());
                entries.push(line.to_owned());
                continue;
            }
            if self.awaiting != Awaiting::Nothing {
                if self.is_commented() && is_code(line) {
                    self.awaiting = Awaiting::Nothing;
                } else if starts_statement(line) {
                    entries.extend(self.finish());
                }
            }
            if !(self.is_empty() && line.chars().all(is_blank)) {
                self.follow(line);
            }
        }
        let must_wait = is_in_script && self.awaiting != Awaiting::Nothing && self.is_commented();
        if !must_wait && self.is_complete(lines(text).nth(1).is_some()) {
            entries.extend(self.finish());
        }
        entries
    }

    /// Hands over whatever has been gathered.
    pub fn finish(&mut self) -> Option<String> {
        let mut text = std::mem::take(self).text;
        text.pop().map(|_| text)
    }

    /// Two numbers in a comment may be the start of an input, or just a comment.
    fn is_commented(&self) -> bool {
        lines(&self.text).next().and_then(input::uncommented).is_some()
    }

    fn follow(&mut self, line: &str) {
        let data = input::uncommented(line).unwrap_or(line);
        let is_at_top = self.is_empty() || self.awaiting == Awaiting::SizeLine;
        self.text += line;
        self.text.push('\n');
        self.blanks = if line.chars().all(is_blank) { self.blanks + 1 } else { 0 };
        if is_at_top && self.blanks == 0 {
            self.awaiting = if is_size_line(data) {
                Awaiting::Items(0)
            } else if is_sample_title(line) {
                Awaiting::SizeLine
            } else {
                Awaiting::Nothing
            };
        }
        match &mut self.awaiting {
            Awaiting::Nothing => self.open = syntax::left_open(&self.open, line),
            Awaiting::SizeLine | Awaiting::End => {}
            Awaiting::Items(missing) => {
                // Anything but data ends the wait, so that its report comes at once.
                let is_data = data
                    .chars()
                    .all(|c| is_digit(c) || is_blank(c) || is_comma(c) || is_cave_cell(c));
                let items = data.matches(is_cave_cell).count() + numbers(data).flatten().count();
                *missing = if is_data { missing.saturating_sub(items) } else { 0 };
            }
        }
    }

    /// After a whole paste, nothing more of a broken input is on its way.
    fn is_complete(&mut self, is_whole_paste: bool) -> bool {
        if self.awaiting == Awaiting::Items(0) {
            let source = Sources::default().add("", self.text.clone());
            self.awaiting = match input::arrival(&source) {
                Arrival::Complete => return true,
                Arrival::Lacks(items) => Awaiting::Items(items),
                Arrival::Broken => Awaiting::End,
            };
        }
        match self.awaiting {
            Awaiting::Nothing => self.open.is_empty(),
            Awaiting::SizeLine | Awaiting::Items(_) => self.blanks >= BLANKS_TO_GIVE_UP,
            Awaiting::End => is_whole_paste || self.blanks > 0,
        }
    }
}

fn is_code(line: &str) -> bool {
    input::uncommented(line).is_none() && !line.chars().all(is_blank)
}

fn starts_statement(line: &str) -> bool {
    Keyword::starting(line.trim_start_matches(is_blank)).is_some_and(Keyword::starts_statements)
}

/// Two numbers, which no statement is.
fn is_size_line(line: &str) -> bool {
    numbers(line).collect::<Result<Vec<_>, _>>().is_ok_and(|numbers| numbers.len() == 2)
}

/// The headings that come along when a sample is copied. Other titles cannot be told from a
/// mistyped statement, which deserves its report at once.
fn is_sample_title(line: &str) -> bool {
    let line = line.trim_matches(is_blank).to_lowercase();
    let words: Vec<_> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let known = [
        "예제",
        "입력",
        "예시",
        "예제입력",
        "입력예시",
        "복사",
        "sample",
        "example",
        "input",
        "test",
        "case",
        "tc",
    ];
    let is_heading = !words.is_empty()
        && words.iter().all(|word| known.contains(word))
        && (words.len() > 1 || line.starts_with("tc") && line.ends_with(is_digit));
    let is_plain =
        line.chars().all(|c| c.is_alphanumeric() || is_blank(c) || matches!(c, ':' | '#'))
            || line.starts_with('[') && !line.contains(',');
    is_heading && is_plain
        || line
            .strip_suffix(')')
            .is_some_and(|number| !number.is_empty() && number.chars().all(is_digit))
}
