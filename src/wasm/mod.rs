//! What the playground's workers call. Structured values cross as JSON, whose types
//! `web/playground/src/` declares for its side.

mod drawing;
mod judge;
mod language;
mod literals;
mod run;
mod script;
mod steps;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::i18n::{Locale, Locales};

/// `code` is that of a language, such as `ko`.
#[wasm_bindgen]
pub fn speak(code: &str) {
    let locale = Locale::of(code).unwrap_or_default();
    Locales { messages: locale, files: locale }.adopt();
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
