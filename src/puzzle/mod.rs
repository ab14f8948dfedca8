//! The cave and the rain field: their rules, how they are written, and their judge inputs.
//!
//! It knows no script, and uses only `base`.

pub mod engine;
pub mod input;
#[cfg(feature = "tools")]
pub mod landing;
pub mod notation;
pub mod random;
#[cfg(feature = "tools")]
pub mod reference;
pub mod rows;
pub mod shrink;
