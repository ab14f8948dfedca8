//! Noticing a command that was typed without its colon, or that was meant for the shell.

use super::command_table::{self, Argument};
use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::base::text::{is_blank, lines};
use crate::script::interpreter::{Failure, State};

/// Suggests the colon only for an entry that is malformed anyway, so commands reserve no words.
pub fn advised(mut failure: Failure, entry: &str, state: &State) -> Failure {
    let entry = entry.trim_matches(is_blank);
    let Failure::Malformed(reports) = &mut failure else { return failure };
    let advice = if is_command(entry, state) {
        say!("Did you mean `:{entry}`?", entry = clipped(entry, 60))
    } else if entry.trim_start_matches("$ ").starts_with("dripstone ") {
        say!("This is a command for your shell. Type `:quit` to leave the REPL first.").to_owned()
    } else {
        return failure;
    };
    reports.truncate(1);
    for report in reports {
        report.help = Some(advice.clone());
    }
    failure
}

fn is_command(entry: &str, state: &State) -> bool {
    let (name, rest) = entry.split_once(is_blank).unwrap_or((entry, ""));
    let rest = rest.trim_start_matches(is_blank);
    let Some(command) = command_table::find(name) else { return false };
    if lines(entry).nth(1).is_some() || state.variable_names().any(|own| own == name) {
        return false;
    }
    match command.argument {
        Argument::None => rest.is_empty(),
        Argument::Count => rest.chars().all(|c| c.is_ascii_digit()),
        // `open = true` is meant as a variable.
        Argument::File | Argument::Topic | Argument::Condition | Argument::Breakpoint => {
            !rest.starts_with(['=', '+', '-', '*', '%', '<', '>', '!'])
        }
    }
}
