//! A replay as one page that needs nothing else: the frames as JSON, and a player.

mod data;
mod listing;

pub use self::data::data;
use crate::base::i18n::catalogue::player_words;
use crate::base::i18n::{Locale, say};
use crate::base::source::Sources;
use crate::replay::{Replay, escaped};

pub fn draw(replay: &Replay, sources: &Sources) -> String {
    format!(
        include_str!("page.html"),
        title = escaped(&replay.title),
        style = include_str!("player.css"),
        script = include_str!("player.js"),
        language = Locale::current().code(),
        subtitle = say!("a dripstone replay"),
        without_script = say!("The player needs JavaScript. A replay in .svg or .md does not."),
        words = embedded(&serde_json::to_string(&player_words()).unwrap_or_default()),
        data = embedded(&replay.player_data(sources))
    )
}

/// With no `<` left, nothing in it can end its element.
fn embedded(json: &str) -> String {
    json.replace('<', "\\u003c")
}
