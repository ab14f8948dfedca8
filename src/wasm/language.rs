//! Colours, completion, descriptions and formatting.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::json;
use super::script::{Script, Stretch};
use crate::script::highlight::{Category, highlights};
use crate::script::interpreter::NoFiles;
use crate::script::is_judge_input;
use crate::session::ide::{Analysis, Completion};

#[derive(Serialize)]
struct Colour {
    #[serde(flatten)]
    at: Stretch,
    category: Category,
}

#[wasm_bindgen]
pub fn colours(text: String) -> String {
    let script = Script::new(text);
    let code = if is_judge_input(&script.source, None) { "" } else { &script.source.text };
    let colours = highlights(code).map(|highlight| Colour {
        at: script.stretch(highlight.range),
        category: highlight.category,
    });
    json(&colours.collect::<Vec<_>>())
}

#[derive(Serialize)]
struct Completions {
    #[serde(flatten)]
    typed: Stretch,
    options: Vec<Completion>,
}

#[wasm_bindgen]
pub fn complete(text: String, offset: usize) -> String {
    let script = Script::new(text);
    let (typed, options) =
        Analysis::of(script.text(), NoFiles).completions(script.byte_offset(offset));
    json(&Completions { typed: script.stretch(typed), options })
}

#[derive(Serialize)]
struct Description {
    #[serde(flatten)]
    at: Stretch,
    code: String,
    meaning: String,
}

#[wasm_bindgen]
pub fn describe(text: String, offset: usize) -> String {
    let script = Script::new(text);
    let found = Analysis::of(script.text(), NoFiles).describe(script.byte_offset(offset));
    json(&found.map(|(word, code, meaning)| Description {
        at: script.stretch(word.range()),
        code,
        meaning,
    }))
}

/// `None` if the text has syntax errors, which a run reports.
#[wasm_bindgen]
pub fn format(text: String) -> Option<String> {
    crate::script::format::format(&Script::new(text).source).ok()
}

/// The text of a file in any encoding that the command reads.
#[wasm_bindgen]
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    crate::base::source::decode(bytes).ok()
}
