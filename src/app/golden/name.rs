//! What a test is called, and choosing tests by that.

use std::fmt::{self, Display};
use std::path::{MAIN_SEPARATOR, PathBuf};

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TestName {
    pub file: PathBuf,
    /// The name of a `test` block in that file. Without one, the test is the file itself.
    pub block: Option<String>,
}

impl TestName {
    /// Whether `text` is part of it. Neither the kind of slash nor the form of Hangul counts.
    pub fn holds(&self, text: &str) -> bool {
        let plain = |text: &str| text.replace(MAIN_SEPARATOR, "/").nfc().collect::<String>();
        plain(&self.to_string()).contains(&plain(text))
    }
}

impl Display for TestName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.block.iter().try_for_each(|name| write!(f, ": {}", name.replace('\n', " ")))
    }
}
