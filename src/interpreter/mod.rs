//! Compiling scripts to bytecode, and running it.

pub mod builtins;
mod compile;
mod context;
mod host;
pub mod outline;
mod program;
mod state;
mod value;
mod vm;

pub use compile::{Compiled, Compiler, Mode};
pub use host::{Event, Failure, Host, Loaded, Loader};
pub use program::{Address, Program, Routine};
pub use state::{Function, Saved, State};
pub use vm::{Runtime, run};
