//! What a run may spend: sizes, memory and time.

mod cancel;
pub mod limits;
pub mod memory;
#[cfg(feature = "playground")]
mod worker;

pub use cancel::{Cancel, Stop};
