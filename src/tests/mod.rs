//! Tests that reach inside several folders.

#[cfg(feature = "cli")]
mod catalogues;
mod properties;
