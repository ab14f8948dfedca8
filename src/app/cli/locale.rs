//! Choosing the language. Unless the user has chosen one, only a terminal gets the system's.

use std::io::{self, IsTerminal};

use super::arguments::{Command, Format};
use crate::app::console;
use crate::base::i18n::{Locale, Locales, say};

const VARIABLE: &str = "DRIPSTONE_LANG";

/// Where the words that a command has for people go.
#[derive(Clone, Copy)]
pub enum Audience {
    /// Standard error.
    Errors,
    /// Standard output too.
    Output,
    /// A file or an editor too.
    Elsewhere,
    /// JSON, which is the same for everyone.
    Program,
}

impl Audience {
    pub fn of(command: &Command) -> Self {
        match command {
            Command::Check(check) if check.format == Format::Json => Self::Program,
            Command::Judge(judge) if judge.json => Self::Program,
            Command::Stress(stress) if stress.judge.json => Self::Program,
            Command::Lsp(_) => Self::Elsewhere,
            Command::Test(test) if test.junit.is_some() => Self::Elsewhere,
            Command::Run(run) if run.tracing.has_words() || run.debug => Self::Output,
            Command::Solve(solve) if solve.tracing.has_words() => Self::Output,
            Command::Fmt(fmt) if fmt.check => Self::Output,
            Command::Judge(_)
            | Command::Stress(_)
            | Command::Repl(_)
            | Command::Test(_)
            | Command::Validate(_) => Self::Output,
            Command::Run(_)
            | Command::Solve(_)
            | Command::Check(_)
            | Command::Fmt(_)
            | Command::Gen(_)
            | Command::Render(_)
            | Command::Convert(_)
            | Command::Completions(_) => Self::Errors,
        }
    }

    pub fn locales(self, chosen: Option<Locale>) -> Locales {
        let system_if = |is_terminal: bool| is_terminal.then(system_locale).flatten();
        let messages = match self {
            Self::Errors => chosen.or_else(|| system_if(io::stderr().is_terminal())),
            Self::Output => chosen
                .or_else(|| system_if(io::stdout().is_terminal() && io::stderr().is_terminal())),
            Self::Elsewhere => chosen,
            Self::Program => None,
        };
        Locales { messages: messages.unwrap_or_default(), files: chosen.unwrap_or_default() }
    }
}

/// The first of the user's languages that we speak. `C` asks for no translation.
fn system_locale() -> Option<Locale> {
    let mut tags = sys_locale::get_locales().take_while(|tag| tag != "C" && tag != "POSIX");
    tags.find_map(|tag| Locale::of(&tag))
}

pub fn from_environment() -> Option<Locale> {
    let value = std::env::var_os(VARIABLE).filter(|value| !value.is_empty())?;
    let value = value.to_string_lossy();
    let locale = Locale::of(value.trim());
    if locale.is_none() {
        console::warning(&say!(
            "{variable} is `{value}`, which is ignored; it can be `ko` or `en`",
            variable = VARIABLE,
            value
        ));
    }
    locale
}
