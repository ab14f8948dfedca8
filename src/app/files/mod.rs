//! Files on disk: finding, reading and writing them.

mod read;
mod walk;
mod write;

pub use read::{Disk, read_up_to};
pub use walk::list;
pub use write::{Existing, check_writable, has_other_names, write, write_together};
