//! What the playground's workers call. Structured values cross as JSON, whose types
//! `playground/src/` declares for its side.

mod drawing;
mod judge;
mod language;
mod run;
mod script;
mod steps;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
