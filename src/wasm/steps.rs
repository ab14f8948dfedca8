//! Writing a step that was asked for on the picture.

use std::ops::Range;

use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::json;
use super::script::{Edit, Script};
use crate::base::source::Source;
use crate::base::text::line_length;
use crate::puzzle::engine::{Move, Side, Step, Throw};
use crate::puzzle::notation::parse_direction;
use crate::script::syntax::parse;
use crate::script::syntax::tree::{Statement, StatementKind};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum StepRequest {
    Throw { is_from_left: bool, height: usize },
    Move { arrow: String, distance: u64 },
}

/// The edit that takes the step after the statement at `offset`.
#[wasm_bindgen(js_name = addStep)]
pub fn add_step(text: String, offset: usize, request: &str) -> Option<String> {
    let step = match serde_json::from_str(request).ok()? {
        StepRequest::Throw { is_from_left, height } => {
            Step::Throw(Throw { side: if is_from_left { Side::Left } else { Side::Right }, height })
        }
        StepRequest::Move { arrow, distance } => {
            Step::Move(Move { direction: parse_direction(&arrow)?, distance })
        }
    };
    let script = Script::new(text);
    let (at, insert) = insertion(&script.source, script.byte_offset(offset), step);
    Some(json(&Edit { at: script.stretch(at), insert }))
}

/// A step in a block would be repeated or skipped, so it goes after the top-level statement. When
/// a function is running, it goes at the end.
fn insertion(source: &Source, offset: usize, step: Step) -> (Range<usize>, String) {
    let statements = parse(source, &mut Vec::new()).statements;
    let is_running = |statement: &Statement| {
        statement.span.range().contains(&offset)
            && !matches!(statement.kind, StatementKind::Function { .. })
    };
    let index =
        statements.iter().position(is_running).unwrap_or(statements.len().saturating_sub(1));
    let end = statements.get(index).map_or(0, |statement| statement.span.end());
    let line_end = end + line_length(&source.text[end..]);
    match statements.get(index + 1) {
        Some(next) if next.span.start() < line_end => (end..end, format!("; {step}")),
        _ => (line_end..line_end, format!("\n{step}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks the statement that is running.
    fn thrown(text: &str) -> String {
        let mut script = text.replace('|', "");
        let step = Step::Throw(Throw { side: Side::Right, height: 2 });
        let source = Script::new(script.clone()).source;
        let (at, insert) = insertion(&source, text.find('|').unwrap_or(0), step);
        script.replace_range(at, &insert);
        script
    }

    #[test]
    fn a_step_follows_the_statement_and_its_comment() {
        assert_eq!(thrown("|throw 1 # low\nprint\n"), "throw 1 # low\nthrow right 2\nprint\n");
        assert_eq!(thrown("|throw 1; print"), "throw 1; throw right 2; print");
    }

    #[test]
    fn a_step_stays_out_of_blocks() {
        assert_eq!(
            thrown("repeat 2 { |throw 1 }\nprint"),
            "repeat 2 { throw 1 }\nthrow right 2\nprint"
        );
        assert_eq!(
            thrown("fn f() { |throw 1 }\nf()\n"),
            "fn f() { throw 1 }\nf()\nthrow right 2\n"
        );
    }
}
