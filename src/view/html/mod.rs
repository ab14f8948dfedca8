//! A replay as one page that needs nothing else: the frames as JSON, and a player.

mod data;
mod listing;

pub use self::data::data;
use super::replay::{Replay, escaped};
use crate::source::Sources;

pub fn draw(replay: &Replay, sources: &Sources) -> String {
    format!(
        include_str!("page.html"),
        title = escaped(&replay.title),
        style = include_str!("player.css"),
        script = include_str!("player.js"),
        // With no `<` left, nothing in the data can end its element.
        data = replay.player_data(sources).replace('<', "\\u003c")
    )
}
