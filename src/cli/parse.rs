//! Reading the process's arguments, and the values that options take.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{ColorChoice, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::{Arguments, Command};
use crate::judge::Problem;
use crate::session::Status;
use crate::stress::Size;

/// The command to run. Help and usage errors are printed here, and come back as the status to end with.
pub fn command() -> Result<Command, Status> {
    let words = with_implied_command(std::env::args_os().collect());
    let choice = colour_choice(&words);
    match choice {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let matches = Arguments::command().color(choice).try_get_matches_from(words);
    matches
        .and_then(|matches| Arguments::from_arg_matches(&matches))
        .map(|arguments| arguments.command)
        .map_err(|error| {
            let _ = error.print();
            if error.use_stderr() { Status::Unusable } else { Status::Success }
        })
}

/// `dripstone FILE` means `run`, and `dripstone` alone means the REPL on a terminal.
fn with_implied_command(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut rest = words.iter().skip(1).map(|word| word.to_string_lossy());
    let implied = loop {
        match rest.next().as_deref() {
            None if io::stdin().is_terminal() => break "repl",
            None | Some("-" | "-e" | "--eval") => break "run",
            Some("-h" | "--help" | "-V" | "--version") => return words,
            Some("--color" | "--seed" | "--timeout") => _ = rest.next(),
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

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than any run, and short enough to add to a clock.
    const FOREVER: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds.is_finite() => {
            Ok(Duration::from_secs_f64(seconds.min(FOREVER)))
        }
        _ => Err("expected a number of seconds above 0, such as 2 or 0.5"),
    }
}

pub fn step_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<u64>(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last && last > 0 => Ok(first..=last),
        _ => Err("expected a first and a last step, such as 3-7"),
    }
}

impl ValueEnum for Problem {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Cave, Self::CaveWithoutHooks, Self::Rain]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Cave => {
                PossibleValue::new("18500").alias("cave").help("미네랄 2, also called `cave`")
            }
            Self::CaveWithoutHooks => PossibleValue::new("2933").help("미네랄, which has no hooks"),
            Self::Rain => PossibleValue::new("21610")
                .alias("rain")
                .help("마법사 상어와 비바라기, also called `rain`"),
        })
    }
}

impl ValueEnum for Size {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Small, Self::Medium, Self::Max]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Small => "small",
            Self::Medium => "medium",
            Self::Max => "max",
        }))
    }
}
