//! The greeting and `:help`, from the same tables that define the language.

use std::fmt::Write;

use super::commands::COMMANDS;
use crate::diagnostic::{closest, quoted};
use crate::interpreter::builtins;
use crate::notation::paragraph;
use crate::syntax::words;
use crate::view::terminal::STRONG;

pub fn greeting() -> String {
    format!(
        "{STRONG}dripstone {}{STRONG:#}. Paste a judge input, or type these, one at a time:\n\n  cave {{ .xx; .x.; xx. }}\n  throw left 2\n\n:help explains the rest, and :quit leaves.\n",
        env!("CARGO_PKG_VERSION")
    )
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let statements = words::STATEMENTS.iter().map(|keyword| keyword.word);
    statements
        .chain(builtins::ALL.iter().map(|builtin| builtin.name))
        .chain(COMMANDS.iter().map(|command| command.name))
}

pub fn about(topic: &str) -> Result<String, String> {
    if topic.is_empty() {
        return Ok(overview());
    }
    let name = topic.trim_start_matches(':').trim_end_matches(['(', ')']);
    let statement =
        words::statement(name).map(|keyword| (keyword.example.to_owned(), keyword.meaning));
    let builtin = builtins::find(name).map(|(_, builtin)| (builtin.signature(), builtin.meaning));
    let command = COMMANDS
        .iter()
        .find(|command| command.name == name)
        .map(|command| (format!(":{name} {}", command.argument), command.meaning));
    let entries = [statement, builtin, command].into_iter().flatten();
    let text: String = entries
        .map(|(usage, meaning)| {
            format!("{STRONG}{}{STRONG:#}\n{}", usage.trim_end(), paragraph(meaning, "  "))
        })
        .collect();
    if !text.is_empty() {
        return Ok(text);
    }
    let advice = closest(name, topics()).map_or("`:help` lists the topics".to_owned(), |meant| {
        format!("did you mean `:help {meant}`?")
    });
    Err(format!("there is no help on {}; {advice}", quoted(topic)))
}

/// Fits a terminal of 24 lines.
fn overview() -> String {
    let mut text = format!("{STRONG}Statements{STRONG:#} (try `:help throw`)\n");
    text += &paragraph(
        &words::STATEMENTS.iter().map(|keyword| keyword.word).collect::<Vec<_>>().join(" "),
        "  ",
    );
    let _ = writeln!(
        text,
        "{STRONG}Built-ins{STRONG:#} (type one, or any expression, to see its value)"
    );
    text += &paragraph(
        &builtins::ALL.iter().map(|builtin| builtin.name).collect::<Vec<_>>().join(" "),
        "  ",
    );
    let _ = writeln!(text, "{STRONG}Commands{STRONG:#}");
    for command in COMMANDS {
        let _ = writeln!(
            text,
            "  {:15}{}",
            format!(":{} {}", command.name, command.argument),
            command.meaning
        );
    }
    text
}
