//! The translations in `locales/`. A catalogue is read at its first use, so a command that says
//! nothing pays nothing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Locale;

/// Translated sentences, keyed by their English.
pub type Translations = BTreeMap<String, String>;

static KOREAN: LazyLock<Translations> = LazyLock::new(|| {
    read(&[
        include_str!("../../../locales/ko/core.po"),
        #[cfg(feature = "cli")]
        include_str!("../../../locales/ko/command.po"),
    ])
});

/// A test holds every catalogue to be readable and whole.
pub fn read(catalogues: &[&str]) -> Translations {
    let mut translations = Translations::new();
    for catalogue in
        catalogues.iter().flat_map(|it| polib::po_file::parse_from_reader(it.as_bytes()))
    {
        let finished = catalogue.messages().filter(|it| it.is_translated() && !it.is_fuzzy());
        translations.extend(
            finished.filter_map(|it| Some((it.msgid().to_owned(), it.msgstr().ok()?.to_owned()))),
        );
    }
    translations
}

/// `english` in the current language.
pub fn translated(english: &str) -> &str {
    match Locale::current() {
        Locale::English => english,
        Locale::Korean => KOREAN.get(english).map_or(english, String::as_str),
    }
}

/// What a replay's player says, in the current language.
#[cfg(feature = "tools")]
pub fn player_words() -> Translations {
    match Locale::current() {
        Locale::English => Translations::new(),
        Locale::Korean => read(&[include_str!("../../../locales/ko/player.po")]),
    }
}
