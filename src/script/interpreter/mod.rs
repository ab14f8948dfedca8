//! Resolving scripts, compiling them to bytecode, and running it.

pub mod builtins;
mod choices;
mod compile;
mod context;
mod functions;
mod held;
mod host;
mod items;
mod load;
mod program;
pub mod resolve;
mod state;
mod value;
mod view;
mod vm;

pub use host::{Event, Failure, Host, Loader, NoFiles};
#[cfg(feature = "cli")]
pub use host::{Loaded, Shown};
#[cfg(feature = "cli")]
pub use load::outline;
pub use load::{Compiled, Mode, Parameters, Survey, Workspace, admit, load};
#[cfg(feature = "cli")]
pub use program::{Address, Mark, TestBlock};
pub use program::{Program, Routine};
pub use state::State;
#[cfg(feature = "cli")]
pub use view::View;
#[cfg(feature = "cli")]
pub use vm::{Frame, Leg, Level, Pauses, Run, Shrunk, resume};
pub use vm::{Runtime, run};
#[cfg(feature = "cli")]
pub use {
    functions::{Function, Version},
    state::Saved,
};
