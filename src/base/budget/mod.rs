//! What a run may spend: sizes, memory and time.

mod cancel;
pub mod limits;
pub mod memory;

pub use cancel::{Cancel, Stop};
