//! What Tab offers.

use std::path::MAIN_SEPARATOR_STR;

use rustyline::completion::{FilenameCompleter, Pair};

use super::command_table::{self, Argument};
use super::help;
use crate::base::text::is_blank;
use crate::puzzle::notation::DIRECTION_NAMES;
use crate::script::interpreter::builtins;
use crate::script::syntax::Keyword;
use crate::script::syntax::scanner::{Kind, Tokens, is_name_char};
use crate::session::Interactive;

/// The user's variables, and their functions with an opening parenthesis.
pub fn own_names(session: &Interactive) -> Vec<String> {
    let functions = session
        .state()
        .functions
        .all()
        .iter()
        .map(|function| format!("{}(", session.session.sources.slice(function.name)));
    session.state().variable_names().map(str::to_owned).chain(functions).collect()
}

/// Whether Tab after `before` asks for a completion.
pub fn is_possible(before: &str) -> bool {
    let Some(last) = Tokens::new(before).last() else { return false };
    match last.kind {
        _ if is_command(before) || is_include_path(before) => true,
        _ if last.end() < before.len() => {
            matches!(last.keyword(), Some(Keyword::Move | Keyword::Throw))
        }
        // `north` may yet become `northwest`.
        Kind::Word => {
            last.is_name() || keywords().filter(|word| word.starts_with(last.text)).count() > 1
        }
        _ => false,
    }
}

fn keywords() -> impl Iterator<Item = &'static str> {
    Keyword::ALL.iter().map(|keyword| keyword.text())
}

fn is_command(before: &str) -> bool {
    before.trim_start_matches(is_blank).starts_with(':')
}

/// What the command takes, once `before` has gone past its name.
fn argument_at(before: &str) -> Option<Argument> {
    let (name, _) = before.trim_start_matches(is_blank).strip_prefix(':')?.split_once(is_blank)?;
    command_table::find(name).map(|command| command.argument)
}

fn is_include_path(before: &str) -> bool {
    let tokens: Vec<_> = Tokens::new(before).collect();
    let [.., first, path] = tokens[..] else { return false };
    first.keyword() == Some(Keyword::Include) && path.kind == Kind::Text { closed: false }
}

/// In a string, `/` parts folders on every system, and a shell's escapes are mistakes.
fn include_paths(before: &str) -> rustyline::Result<(usize, Vec<Pair>)> {
    let native = before.replace('/', MAIN_SEPARATOR_STR);
    let (start, mut pairs) = FilenameCompleter::new().complete_path(&native, native.len())?;
    for Pair { replacement, .. } in &mut pairs {
        *replacement =
            replacement.replace(MAIN_SEPARATOR_STR, "/").replace(r"\$", "$").replace(r"\`", "`");
    }
    Ok((start, pairs))
}

/// Where the text to replace starts, and what could replace it.
pub fn candidates(before: &str, own_names: &[String]) -> rustyline::Result<(usize, Vec<Pair>)> {
    let start = before.trim_end_matches(is_name_char).len();
    let (context, word) = (before[..start].trim_matches(is_blank), &before[start..]);
    let argument = argument_at(before);
    if is_include_path(before) && argument.is_none() {
        return include_paths(before);
    }
    if matches!(argument, Some(Argument::File)) {
        return FilenameCompleter::new().complete_path(before, before.len());
    }
    let plain = |name: &str| Pair {
        display: name.trim_end_matches('(').to_owned(),
        replacement: name.to_owned(),
    };
    let directions = DIRECTION_NAMES.iter().map(|(arrow, word)| Pair {
        display: format!("{arrow} {word}"),
        replacement: format!("{word} "),
    });
    let builtins = builtins::ALL.iter().map(|builtin| {
        plain(&format!("{}{}", builtin.name, if builtin.parameters.is_some() { "(" } else { "" }))
    });
    let values = builtins.chain(own_names.iter().map(|name| plain(name)));
    let matching = |pairs: Vec<Pair>| -> Vec<Pair> {
        pairs.into_iter().filter(|pair| pair.replacement.starts_with(word)).collect()
    };
    let arguments = matching(match Tokens::new(context).last().and_then(|token| token.keyword()) {
        Some(Keyword::Move) => directions.collect(),
        Some(Keyword::Throw) => ["left ", "right "].map(plain).into(),
        _ => Vec::new(),
    });
    let mut pairs = matching(match context {
        ":" => command_table::all().map(|command| plain(command.name)).collect(),
        ":help" | ":help :" => help::topics().map(plain).collect(),
        _ if is_command(context)
            && !matches!(argument, Some(Argument::Condition | Argument::Breakpoint)) =>
        {
            Vec::new()
        }
        _ if !arguments.is_empty() => return Ok((start, arguments)),
        _ => keywords().map(plain).chain(values).collect(),
    });
    pairs.sort_by(|first, second| first.replacement.cmp(&second.replacement));
    pairs.dedup_by(|first, second| first.replacement == second.replacement);
    Ok((start, pairs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_included_path_is_completed_as_a_string_holds_it() -> rustyline::Result<()> {
        let folder = tempfile::tempdir()?;
        std::fs::create_dir_all(folder.path().join("lib/u$til"))?;
        let path = folder.path().display().to_string().replace(MAIN_SEPARATOR_STR, "/");
        let (start, pairs) = candidates(&format!("include \"{path}/lib/u"), &[])?;
        let replacements: Vec<_> = pairs.into_iter().map(|pair| pair.replacement).collect();
        assert_eq!((start, replacements), ("include \"".len(), vec![format!("{path}/lib/u$til/")]));
        Ok(())
    }
}
