//! Telling a press of Enter from a blank line in a paste.

use std::time::Duration;

use crate::base::text::{is_blank, lines};

/// A paste that is not bracketed comes a line at a time, and each is there before it is asked for.
/// Nobody answers a prompt this quickly.
const REACTION: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct EnterKey {
    /// Whether a line that came at once would belong with some text before it.
    follows_text: bool,
}

impl EnterKey {
    /// Must be called for every text that is read. `awaited` is how long the read took.
    pub fn was_pressed_alone(&mut self, text: &str, awaited: Duration) -> bool {
        let is_empty =
            lines(text).nth(1).is_none() && lines(text).flat_map(str::chars).all(is_blank);
        self.follows_text = !is_empty || self.follows_text && awaited < REACTION;
        !self.follows_text
    }
}
