//! The greeting and `:help`, from the same tables that define the language.

use std::fmt::Write;

use super::command_table::{self, COMMANDS};
use crate::base::diagnostic::{closest, quoted};
use crate::base::i18n::{paragraph, say};
use crate::replay::terminal::STRONG;
use crate::script::interpreter::builtins;
use crate::script::syntax::Keyword;

const FIRST_ENTRIES: &str = "  cave { .xx; .x.; xx. }\n  throw left 2";

pub fn greeting() -> String {
    let version = env!("CARGO_PKG_VERSION");
    let start = say!("Paste a judge input, or type these, one at a time:");
    let more = say!(":help explains the rest, and :quit leaves.");
    format!("{STRONG}dripstone {version}{STRONG:#}. {start}\n{FIRST_ENTRIES}\n{more}\n")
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
    let builtin =
        builtins::find(name).map(|(_, builtin)| (builtin.forms(", "), builtin.meaning.said()));
    let command = command_table::find(name)
        .map(|command| (format!(":{name} {}", command.argument), command.meaning.said()));
    let entries = [statement, builtin, command].into_iter().flatten();
    let text: String = entries
        .map(|(usage, meaning)| {
            format!("{STRONG}{}{STRONG:#}\n{}", usage.trim_end(), paragraph(meaning, "  "))
        })
        .collect();
    if !text.is_empty() {
        return Ok(text);
    }
    let topic = quoted(topic);
    Err(match closest(name, topics()) {
        Some(meant) => {
            say!("there is no help on {topic}; did you mean `:help {meant}`?", topic, meant)
        }
        None => say!("there is no help on {topic}; `:help` lists the topics", topic),
    })
}

/// Fits a terminal of 24 lines.
fn overview() -> String {
    let heading = |title, remark| format!("{STRONG}{title}{STRONG:#} ({remark})\n");
    let mut text = heading(say!("Statements"), say!("try `:help throw`"));
    text += &paragraph(&Keyword::statements().collect::<Vec<_>>().join(" "), "  ");
    text += &heading(say!("Built-ins"), say!("type one, or any expression, to see its value"));
    let names: Vec<_> = builtins::ALL.iter().map(|builtin| builtin.name).collect();
    text += &paragraph(&names.join(" "), "  ");
    text += &heading(say!("Commands"), say!("`:save!` and `:render!` replace a file"));
    for command in COMMANDS.iter().filter(|command| !command.name.ends_with('!')) {
        let usage = format!(":{} {}", command.name, command.argument);
        let _ = writeln!(text, "  {usage:18}{}", command.meaning);
    }
    text
}
