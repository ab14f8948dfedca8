//! Files on disk: finding, reading, writing and watching them.

mod read;
mod walk;
pub mod watch;
mod write;

pub use read::{Disk, read_up_to};
pub use walk::list;
pub use write::{Existing, check_writable, has_other_names, remove, write, write_together};
