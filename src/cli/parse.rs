//! Reading the process's arguments.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::{ColorChoice, CommandFactory, FromArgMatches};

use super::arguments::{Arguments, Command};
use crate::diagnostic::characters::sanitised;
use crate::session::Status;

/// The command to run. Help and usage errors are printed here, and come back as the exit status.
pub fn command() -> Result<Command, Status> {
    let words = with_implied_command(std::env::args_os().collect());
    let choice = colour_choice(&words);
    match choice {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let parse = |words: &[OsString]| {
        let matches = Arguments::command().color(choice).try_get_matches_from(words)?;
        Arguments::from_arg_matches(&matches)
    };
    parse(&words).map(|arguments| arguments.command).map_err(|error| {
        // clap echoes arguments as they are, so the error shown is the one for their visible forms.
        let visible: Vec<_> = words.iter().map(visible_word).collect();
        let error = parse(&visible).err().unwrap_or(error);
        let _ = error.print();
        if error.use_stderr() { Status::Unusable } else { Status::Success }
    })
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
            Some("--color" | "--seed" | "--set" | "--timeout" | "--trace-only") => _ = rest.next(),
            Some(option) if option.starts_with('-') => {}
            Some(file) if file.contains(['.', '/', std::path::MAIN_SEPARATOR]) => break "run",
            Some(_) => return words,
        }
    };
    words.insert(words.len().min(1), implied.into());
    words
}

/// Found before parsing, so that it also holds for help and for usage errors.
fn colour_choice(words: &[OsString]) -> ColorChoice {
    let words: Vec<_> =
        words.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--").collect();
    let values = words.windows(2).filter_map(|pair| {
        if pair[0] == "--color" { Some(&*pair[1]) } else { pair[1].strip_prefix("--color=") }
    });
    values.filter_map(|value| value.parse().ok()).next_back().unwrap_or_default()
}
