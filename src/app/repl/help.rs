//! The greeting and `:help`, from the same tables that define the language.

use std::fmt::Write;

use super::command_table::{self, GROUPS};
use crate::base::diagnostic::characters::sanitised;
use crate::base::diagnostic::{closest, quoted};
use crate::base::i18n::{pad_end, paragraph, say};
use crate::replay::terminal::STRONG;
use crate::script::interpreter::builtins;
use crate::script::syntax::Keyword;
use crate::session::Interactive;
use crate::session::ide::own_signature;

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
        .chain(command_table::all().map(|command| command.name))
}

pub fn about(topic: &str, session: &Interactive) -> Result<String, String> {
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
    let own = own_function(name, session);
    let own = own.as_ref().map(|(usage, meaning)| (usage.clone(), &**meaning));
    let entries = [own, statement, builtin, command].into_iter().flatten();
    let text: String = entries
        .map(|(usage, meaning)| {
            let meaning = if meaning.is_empty() { String::new() } else { paragraph(meaning, "  ") };
            format!("{STRONG}{}{STRONG:#}\n{meaning}", usage.trim_end())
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
    text += &heading(say!("Commands"), say!("try `:help break`"));
    for (group, commands) in GROUPS {
        let names: Vec<_> = commands.iter().map(|command| format!(":{}", command.name)).collect();
        let _ = writeln!(text, "  {}{}", pad_end(group.said(), 14), names.join(" "));
    }
    text
}

/// A function of the user's, with the comment above it.
fn own_function(name: &str, session: &Interactive) -> Option<(String, String)> {
    let sources = &session.session.sources;
    let function =
        session.state().functions.all().iter().find(|it| sources.slice(it.name) == name)?;
    let signature = own_signature(function.name, sources);
    // Each line of a typed comment is an entry of its own.
    let earlier = sources.iter().take_while(|source| source.id != function.name.source);
    let earlier: Vec<_> = earlier.map(|source| source.text.trim()).collect();
    let lines = earlier.rsplit(|text| !text.starts_with('#') || text.contains('\n')).next()?;
    let is_first = !sources.get(function.name.source).text[..function.name.start()].contains('\n');
    let typed = lines.iter().filter(|_| is_first).map(|line| line[1..].trim());
    let meaning = typed.chain([&*signature.meaning]).collect::<Vec<_>>().join(" ");
    Some((sanitised(&format!("fn {}", signature.text())), sanitised(meaning.trim())))
}
