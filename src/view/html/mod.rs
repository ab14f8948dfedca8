//! A replay as one page that needs nothing else: the frames as JSON, and a player.

mod data;
mod listing;

use super::replay::{Replay, escaped};
use crate::source::Sources;

pub fn draw(replay: &Replay, sources: &Sources) -> String {
    let json = serde_json::to_string(&data::data(replay, sources)).unwrap_or_default();
    format!(
        include_str!("page.html"),
        title = escaped(&replay.title),
        style = include_str!("player.css"),
        script = include_str!("player.js"),
        // With no `<` left, nothing in the data can end its element.
        data = json.replace('<', "\\u003c")
    )
}
