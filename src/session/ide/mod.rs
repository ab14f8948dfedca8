//! What an editor asks about a script, in byte offsets and with no protocol.

mod analysis;
mod completion;
mod describe;
mod marks;
#[cfg(feature = "cli")]
mod preview;
mod scope;

pub use self::analysis::Analysis;
#[cfg(feature = "playground")]
pub use self::completion::Completion;
#[cfg(feature = "cli")]
pub use self::completion::CompletionKind;
#[cfg(feature = "cli")]
pub use self::describe::own_signature;
pub use self::marks::{fix_title, mark_text};
#[cfg(feature = "cli")]
pub use self::preview::{Hint, Previewer, Sign};
#[cfg(feature = "cli")]
pub use self::scope::Declared;
