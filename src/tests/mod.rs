//! Tests that reach inside several folders.

mod catalogues;
mod properties;
