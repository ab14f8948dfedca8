//! The greeting and `:help`, from the same tables that define the language.

use std::fmt::Write;

use super::command_table::COMMANDS;
use crate::diagnostic::{closest, quoted};
use crate::interpreter::builtins;
use crate::syntax::Keyword;
use crate::text::paragraph;
use crate::view::terminal::STRONG;

pub fn greeting() -> String {
    format!(
        "{STRONG}dripstone {}{STRONG:#}. Paste a judge input, or type these, one at a time:

  cave {{ .xx; .x.; xx. }}
  throw left 2

:help explains the rest, and :quit leaves.
",
        env!("CARGO_PKG_VERSION")
    )
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    Keyword::statements()
        .chain(builtins::ALL.iter().map(|builtin| builtin.name))
        .chain(COMMANDS.iter().map(|command| command.name))
}

pub fn about(topic: &str) -> Result<String, String> {
    if topic.is_empty() {
        return Ok(overview());
    }
    let name = topic.trim_start_matches(':').trim_end_matches(['(', ')']);
    let statement = Keyword::of(name)
        .and_then(Keyword::usage)
        .map(|usage| (usage.example.to_owned(), usage.meaning));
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
    text += &paragraph(&Keyword::statements().collect::<Vec<_>>().join(" "), "  ");
    let _ = writeln!(
        text,
        "{STRONG}Built-ins{STRONG:#} (type one, or any expression, to see its value)"
    );
    text += &paragraph(
        &builtins::ALL.iter().map(|builtin| builtin.name).collect::<Vec<_>>().join(" "),
        "  ",
    );
    let _ = writeln!(text, "{STRONG}Commands{STRONG:#} (`:save!` and `:render!` replace a file)");
    for command in COMMANDS.iter().filter(|command| !command.name.ends_with('!')) {
        let _ = writeln!(
            text,
            "  {:18}{}",
            format!(":{} {}", command.name, command.argument),
            command.meaning
        );
    }
    text
}
