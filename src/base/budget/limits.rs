//! Every limit of the language. They are the same in debug and release builds.

/// Bytes of source, with an include counted each time.
pub const SOURCE_BYTES: usize = 256 << 20;
/// Source files, with an include counted each time.
pub const SOURCE_FILES: usize = 1_000;
/// Rows, and columns, of a grid.
pub const GRID_SIDE: usize = 4_096;
/// Water in one basket of a new field.
pub const BASKET: u64 = 1_000_000_000;
/// Depth of blocks, of brackets and of lists.
pub const NESTING: usize = 200;
/// Operators and indexes in one expression.
pub const OPERATORS: usize = 10_000;
/// Calls in progress.
pub const CALL_DEPTH: usize = 20_000;
/// Bytes held by a script. WebAssembly has 4 GiB of addresses, and a list that grows needs its old
/// and its new place at once.
pub const MEMORY: usize = if cfg!(target_family = "wasm") { 1 << 30 } else { 2 << 30 };
/// Errors reported by one run.
pub const REPORTS: usize = 20;
/// Stack for parsing and compiling the deepest expression that the limits above allow.
#[cfg(not(target_family = "wasm"))]
pub const STACK_BYTES: usize = 128 << 20;
