//! Resolving scripts, compiling them to bytecode, and running it.

pub mod builtins;
mod choices;
mod compile;
mod context;
mod held;
mod host;
mod items;
mod load;
mod program;
pub mod resolve;
mod state;
mod value;
mod vm;

pub use host::{Event, Failure, Host, Loaded, Loader, NoFiles};
pub use load::{Compiled, Mode, Parameters, Survey, Workspace, admit, load, outline};
pub use program::{Address, Program, Routine};
pub use state::{Function, Saved, State};
pub use vm::{Runtime, run};
