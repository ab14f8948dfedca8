//! Syntax colours for the line being typed.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::gather::as_command;
use crate::interpreter::builtins;
use crate::syntax::Role;
use crate::syntax::scanner::{Kind, Token, Tokens};
use crate::view::terminal::FAINT;

const KEYWORD: Style = AnsiColor::Magenta.on_default();

pub fn coloured(line: &str) -> String {
    if as_command(line).is_some() {
        let (command, rest) = line.split_at(
            line.trim_start()
                .find(' ')
                .map_or(line.len(), |space| space + line.len() - line.trim_start().len()),
        );
        return format!("{KEYWORD}{command}{KEYWORD:#}{rest}");
    }
    let (mut text, mut at) = (String::new(), 0);
    for token in Tokens::new(line) {
        let style = style_of(token);
        let _ = write!(text, "{}{style}{}{style:#}", &line[at..token.start], token.text);
        at = token.end();
    }
    text + &line[at..]
}

fn style_of(token: Token) -> Style {
    match token.kind {
        Kind::Word if !token.is_name() && token.role() != Some(Role::Value) => KEYWORD,
        Kind::Word if builtins::find(token.text).is_some() => AnsiColor::Cyan.on_default(),
        Kind::Word if token.is_name() => Style::new(),
        Kind::Word | Kind::Number | Kind::Arrow => AnsiColor::Yellow.on_default(),
        Kind::Text { .. } => AnsiColor::Green.on_default(),
        Kind::Comment => FAINT,
        Kind::Grid { .. } | Kind::LineEnd | Kind::Symbol => Style::new(),
    }
}
