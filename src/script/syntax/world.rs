//! World literals.

use super::grammar::{Node, Rule};
use super::mistakes::unclosed;
use super::statement::{Builder, is_closed, is_unclosed};
use super::tree::WorldLiteral;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::base::text::{is_blank, is_digit};
use crate::puzzle::engine::{Grid, Puzzle, Snapshot, World};
use crate::puzzle::notation::{NO_CLOUDS, is_cave_cell};
use crate::puzzle::rows::{Rows, cell_span};

impl Builder<'_, '_> {
    pub fn world(&self, node: Node) -> Result<WorldLiteral, Diagnostic> {
        let text = node.as_str();
        let span = self.span(&node);
        let puzzle = if text.starts_with("cave") { Puzzle::Cave } else { Puzzle::Rain };
        let grid = node.into_inner().next().ok_or_else(|| unclosed(span, self.source))?;
        let brace = self.span(&grid).part(0..1);
        if is_closed(&grid) {
            return self.rows(puzzle, grid, span);
        }
        match self.rows(puzzle, grid, brace) {
            // A mineral drawn as `#`, or a look-alike of `}`, may be what hid the closing brace.
            Err(report) if text.contains(['}', '｝']) => Err(report),
            _ if text.contains('}') => Err(unclosed(brace, self.source).help(say!(
                "A comment goes to the end of its line, so put the `}` on the next one."
            ))),
            _ => Err(unclosed(brace, self.source).help(say!("Add a `}` after the last row."))),
        }
    }

    fn rows(&self, puzzle: Puzzle, node: Node, whole: Span) -> Result<WorldLiteral, Diagnostic> {
        let mut rows = Rows::new(puzzle, None);
        let mut no_clouds = None;
        let mut nodes = node.into_inner().filter(|node| !is_unclosed(node)).peekable();
        while let Some(node) = nodes.next() {
            let mut span = self.span(&node).part(0..node.as_str().trim_end_matches(is_blank).len());
            // A `#` that touches cells, or has only cells after it, was meant as a cell.
            let touching = nodes.peek().filter(|next| next.as_rule() == Rule::comment);
            let touching =
                touching.map(|next| self.span(next)).filter(|at| at.start() == span.end());
            match (node.as_rule(), touching) {
                (Rule::comment, _) if is_drawing(node.as_str(), puzzle) => span = span.part(0..1),
                (Rule::comment, _) => continue,
                (_, Some(comment)) => span = span.to(comment.part(0..1)),
                (_, None) => {}
            }
            let row = self.source.slice(span);
            let words = row.split(is_blank).filter(|word| !word.is_empty());
            if let Some(words) = no_clouds {
                let title = say!("`no clouds` must be the last row");
                return Err(Diagnostic::error(Code::BadCell, title)
                    .label(words, say!("move this to the end")));
            }
            match puzzle {
                Puzzle::Rain if words.eq(NO_CLOUDS.split(' ')) => no_clouds = Some(span),
                Puzzle::Rain | Puzzle::Cave => rows.push(row, span)?,
            }
        }
        if let Some(words) = no_clouds.filter(|_| rows.has_clouds()) {
            let title = say!("this field has clouds, and says that it has none");
            return Err(Diagnostic::error(Code::BadCell, title)
                .label(words, say!("but a basket above has a `*`"))
                .help(say!("Remove this row, or every `*`.")));
        }
        let states_clouds = rows.has_clouds() || no_clouds.is_some();
        let (mut cells, rows) = rows.finish(whole)?;
        if let (Snapshot::Rain(baskets), false) = (&cells, states_clouds) {
            cells = Snapshot::Rain(Grid::with_usual_clouds(&baskets.water()));
        }
        let world = World::new(&cells);
        let floating = world.first_floating();
        let floating_at = floating.map(|(row, col)| cell_span(puzzle, rows[row], col, self.source));
        Ok(WorldLiteral { world, floating_at, states_clouds })
    }
}

fn is_drawing(comment: &str, puzzle: Puzzle) -> bool {
    let is_cell = |c: char| match puzzle {
        Puzzle::Cave => is_cave_cell(c),
        Puzzle::Rain => is_digit(c) || c == '*',
    };
    comment.chars().all(|c| is_cell(c) || is_blank(c) || matches!(c, '#' | ';' | '}'))
}
