//! `--help` and usage errors in another language than English, which is all that clap speaks.

use std::error::Error;
use std::num::ParseIntError;

use clap::builder::{PossibleValue, StyledStr};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command};

use crate::base::i18n::say;

/// `translate` is given each line of help that is written in `arguments/`, or by clap.
pub fn translated(mut command: Command, translate: &dyn Fn(&str) -> String) -> Command {
    // This adds clap's own arguments.
    command.build();
    let lines = |text: &StyledStr| {
        let is_example = |line: &str| line.starts_with("  dripstone") && !line.contains("   ");
        let line =
            |it: &str| if it.is_empty() || is_example(it) { it.to_owned() } else { translate(it) };
        text.to_string().lines().map(line).collect::<Vec<_>>().join("\n")
    };
    with_subcommands(command, &lines)
}

fn with_subcommands(mut command: Command, translate: &dyn Fn(&StyledStr) -> String) -> Command {
    if let Some(about) = command.get_about().map(translate) {
        command = command.about(about);
    }
    if let Some(examples) = command.get_after_help().map(translate) {
        command = command.after_help(examples);
    }
    let style = *command.get_styles().get_usage();
    let usage = format!("{style}{}:{style:#} {{usage}}", say!("Usage"));
    command
        .help_template(format!("{{about}}\n\n{usage}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(say!("Commands"))
        .mut_args(|argument| described(argument, translate))
        .mut_subcommands(|subcommand| with_subcommands(subcommand, translate))
}

fn described(argument: Arg, translate: &dyn Fn(&StyledStr) -> String) -> Arg {
    // Under a heading of ours, clap would sort these by name.
    let argument = match argument.get_index() {
        Some(index) => argument.help_heading(say!("Arguments")).display_order(index),
        None => argument.help_heading(say!("Options")),
    };
    let mut short = argument.get_help().map(translate).unwrap_or_default();
    let mut long = argument.get_long_help().map(translate);
    let takes_values = argument.get_action().takes_values();
    if let (true, [value]) = (takes_values, argument.get_default_values()) {
        short = format!("{short} {}", say!("[default: {value}]", value = value.display()));
    }
    let values = argument.get_possible_values();
    let meaning =
        |value: &PossibleValue| Some(format!("\n- {}: {}", value.get_name(), value.get_help()?));
    let meanings: String = values.iter().filter_map(meaning).collect();
    if !meanings.is_empty() {
        long = Some(format!("{short}\n{meanings}"));
    }
    if !values.is_empty() {
        let values = values.iter().map(PossibleValue::get_name).collect::<Vec<_>>().join(", ");
        short = format!("{short} {}", say!("[possible values: {values}]", values));
    }
    let argument = argument.hide_default_value(takes_values).hide_possible_values(takes_values);
    long.into_iter().fold(argument.help(short), Arg::long_help)
}

/// A usage error in the user's language, or `None` if clap's own message should be shown.
pub fn complaint(error: &clap::Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|it| !it.is_empty());
    let argument = part(ContextKind::InvalidArg).or(part(ContextKind::InvalidSubcommand))?;
    let other = part(ContextKind::PriorArg).filter(|other| *other != argument);
    let problem = match (error.kind(), part(ContextKind::InvalidValue), other) {
        (ErrorKind::InvalidValue, None, _) => say!("`{argument}` needs a value", argument),
        (ErrorKind::InvalidValue, Some(value), _) => say!(
            "`{argument}` cannot be `{value}`; it can be {values}",
            argument,
            value,
            values = part(ContextKind::ValidValue)?
        ),
        (ErrorKind::ValueValidation, value, _) => say!(
            "`{argument}` cannot be `{value}`: {reason}",
            argument,
            value = value.unwrap_or_default(),
            reason = reason(error.source()?)
        ),
        (ErrorKind::TooManyValues, Some(value), _) => {
            say!("`{value}` is one value too many for `{argument}`", value, argument)
        }
        (ErrorKind::UnknownArgument, ..) => say!("`{argument}` is not expected here", argument),
        (ErrorKind::InvalidSubcommand, ..) => say!("there is no command `{argument}`", argument),
        (ErrorKind::MissingRequiredArgument, ..) => say!("`{argument}` is missing", argument),
        (ErrorKind::ArgumentConflict, _, Some(other)) => {
            say!("`{argument}` cannot be used with `{other}`", argument, other)
        }
        (ErrorKind::ArgumentConflict, _, None) => say!("`{argument}` is given twice", argument),
        _ => return None,
    };
    let guesses =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let advice = match guesses.into_iter().find_map(part) {
        Some(meant) => say!("Did you mean `{meant}`?", meant),
        None => say!("`--help` says more.").to_owned(),
    };
    Some(format!("{problem}\n\n{advice}"))
}

fn reason(error: &(dyn Error + 'static)) -> String {
    match error.downcast_ref::<ParseIntError>() {
        Some(_) => say!("expected a whole number").to_owned(),
        None => error.to_string(),
    }
}
