//! Reading the process's arguments.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::error::ContextKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches};

use super::arguments::{Arguments, Command};
use super::groups::with_grouped_commands;
use super::help;
use super::locale::{self, Audience};
use crate::app::console;
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::catalogue::translated;
use crate::base::i18n::{Locale, say};
use crate::session::Status;

/// The command to run. Help and usage errors are printed here, and come back as the exit status.
pub fn command() -> Result<Command, Status> {
    let words = with_implied_command(process_arguments());
    let choice = early_value(&words, "--color").and_then(|it| it.parse().ok()).unwrap_or_default();
    match choice {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let chosen = early_value(&words, "--lang").and_then(|code| Locale::of(&code));
    let chosen = chosen.or_else(locale::from_environment);
    let plain = || Arguments::command().color(choice);
    let parse = |command: clap::Command, words: &[OsString]| {
        Arguments::from_arg_matches(&command.try_get_matches_from(words)?)
    };
    // The first reading is plain, so that only help and errors pay for groups and another language.
    let error = match parse(plain(), &words) {
        Ok(Arguments { command, .. }) => {
            Audience::of(&command).locales(chosen).adopt();
            return Ok(command);
        }
        Err(error) => error,
    };
    let audience = if error.use_stderr() { Audience::Errors } else { Audience::Output };
    audience.locales(chosen).adopt();
    // clap echoes arguments as they are, so the error shown is the one for their visible forms.
    let visible: Vec<_> = words.iter().map(visible_word).collect();
    let mut command = plain();
    if Locale::current() != Locale::English {
        command = help::translated(command, &|line| translated(line).to_owned());
    }
    let error = parse(with_grouped_commands(command), &visible).err().unwrap_or(error);
    let translation = || help::complaint(&error).filter(|_| Locale::current() != Locale::English);
    match script_without_ending(&error).or_else(translation) {
        Some(complaint) => console::error(&complaint),
        None => _ = error.print(),
    }
    Err(if error.use_stderr() { Status::Unusable } else { Status::Success })
}

/// Windows and macOS hide the endings of file names.
fn script_without_ending(error: &clap::Error) -> Option<String> {
    let name = error.get(ContextKind::InvalidSubcommand)?.to_string();
    Path::new(&format!("{name}.drip"))
        .is_file()
        .then(|| say!("there is no command `{name}`; did you mean `{name}.drip`?", name))
}

/// The shells of Windows leave `*.drip` for the program to expand.
fn process_arguments() -> Vec<OsString> {
    #[cfg(windows)]
    return wild::args_os().collect();
    #[cfg(not(windows))]
    std::env::args_os().collect()
}

fn visible_word(word: &OsString) -> OsString {
    sanitised(&word.to_string_lossy()).into()
}

/// `dripstone FILE` means `run`, and `dripstone` alone means the REPL on a terminal.
fn with_implied_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut rest = words.iter().skip(1).map(|word| word.to_string_lossy());
    let implied = loop {
        match rest.next().as_deref() {
            None if io::stdin().is_terminal() => break "repl",
            None | Some("-" | "-e" | "--eval") => break "run",
            Some("-h" | "--help" | "-V" | "--version") => return words,
            Some("--color" | "--lang" | "--seed" | "--set" | "--timeout" | "--trace-only") => {
                _ = rest.next()
            }
            Some(option) if option.starts_with('-') => {}
            Some(file) if file.contains(['.', '/', std::path::MAIN_SEPARATOR]) => break "run",
            Some(_) => return words,
        }
    };
    words.insert(words.len().min(1), implied.into());
    words
}

/// Found before parsing, so that it also holds for help and for usage errors.
fn early_value(words: &[OsString], option: &str) -> Option<String> {
    let words: Vec<_> =
        words.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--").collect();
    let value = |pair: &[Cow<str>]| match pair[0] == option {
        true => Some(pair[1].to_string()),
        false => Some(pair[1].strip_prefix(option)?.strip_prefix('=')?.to_owned()),
    };
    words.windows(2).rev().find_map(value)
}
