//! The values that options take.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::base::i18n::{Locale, say};
use crate::judge::{Feature, Size};
use crate::puzzle::input::Problem;
use crate::replay::{Markup, Phase};

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Longer than any run, and short enough to add to a clock.
    const FOREVER: f64 = 1e9;
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds.is_finite() => {
            Ok(Duration::from_secs_f64(seconds.min(FOREVER)))
        }
        _ => Err(say!("expected a number of seconds above 0, such as 2 or 0.5")),
    }
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        None | Some(("", _) | (_, "")) => {
            Err(say!("expected a name, `=` and a value, such as size=20"))
        }
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
    }
}

pub fn step_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<u64>(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last && last > 0 => Ok(first..=last),
        _ => Err(say!("expected a first and a last step, such as 3-7")),
    }
}

impl ValueEnum for Locale {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.code()))
    }
}

impl ValueEnum for Markup {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Markdown]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Text => {
                PossibleValue::new("text").help(say!("Escape it, so that it reads as printed"))
            }
            Self::Markdown => {
                PossibleValue::new("markdown").help(say!("Pass it through as Markdown"))
            }
        })
    }
}

impl ValueEnum for Problem {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Cave, Self::CaveWithoutHooks, Self::Rain]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Cave => {
                PossibleValue::new("18500").alias("cave").help(say!("미네랄 2, also called `cave`"))
            }
            Self::CaveWithoutHooks => {
                PossibleValue::new("2933").help(say!("미네랄, which has no hooks"))
            }
            Self::Rain => PossibleValue::new("21610")
                .alias("rain")
                .help(say!("마법사 상어와 비바라기, also called `rain`")),
        })
    }
}

impl ValueEnum for Feature {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.meaning()))
    }
}

impl ValueEnum for Phase {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Start, Self::Hit, Self::Fall, Self::Drift, Self::Rain, Self::Copy, Self::Evaporate]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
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
