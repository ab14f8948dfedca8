//! A finding, for a terminal, as JSON and for the playground.

mod answers;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "playground")]
mod page;
#[cfg(feature = "cli")]
mod terminal;
mod wording;

#[cfg(feature = "playground")]
pub use self::page::page;
#[cfg(feature = "cli")]
pub use self::{
    json::json,
    terminal::{counterexample, details, table, verdict},
};
