//! Which language people are spoken to in.

use std::cell::Cell;
use std::sync::RwLock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    English,
    Korean,
}

/// The process's languages. The Rust API never changes them.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub struct Locales {
    pub messages: Locale,
    /// For what is saved, such as a replay.
    pub files: Locale,
}

static ADOPTED: RwLock<Locales> =
    RwLock::new(Locales { messages: Locale::English, files: Locale::English });

thread_local! {
    static OVERRIDE: Cell<Option<Locale>> = const { Cell::new(None) };
}

impl Locales {
    #[cfg(feature = "tools")]
    pub fn adopt(self) {
        if let Ok(mut adopted) = ADOPTED.write() {
            *adopted = self;
        }
    }
}

impl Locale {
    #[cfg(feature = "tools")]
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    #[cfg(feature = "tools")]
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// From a tag in any system's spelling: `ko`, `ko-KR` or `ko_KR.UTF-8`.
    #[cfg(feature = "tools")]
    pub fn of(tag: &str) -> Option<Self> {
        let code = tag.split(['-', '_', '.']).next()?;
        Self::ALL.into_iter().find(|locale| locale.code().eq_ignore_ascii_case(code))
    }

    pub fn current() -> Self {
        OVERRIDE.get().unwrap_or_else(|| ADOPTED.read().map(|it| it.messages).unwrap_or_default())
    }

    #[cfg(feature = "tools")]
    pub fn of_files() -> Self {
        ADOPTED.read().map(|adopted| adopted.files).unwrap_or_default()
    }

    /// Does `work` with this as the current language, on this thread.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        let before = OVERRIDE.replace(Some(self));
        let result = work();
        OVERRIDE.set(before);
        result
    }
}
