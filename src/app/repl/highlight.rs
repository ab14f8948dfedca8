//! Syntax colours for the line being typed.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::gather::as_command;
use crate::replay::terminal::FAINT;
use crate::script::highlight::{Category, Highlight, highlights};

const KEYWORD: Style = AnsiColor::Magenta.on_default();

pub fn coloured(line: &str) -> String {
    if as_command(line).is_some() {
        let indent = line.len() - line.trim_start().len();
        let end = line[indent..].find(' ').map_or(line.len(), |space| indent + space);
        let (command, rest) = line.split_at(end);
        return format!("{KEYWORD}{command}{KEYWORD:#}{rest}");
    }
    let mut text = String::new();
    let mut at = 0;
    for Highlight { range, category } in highlights(line) {
        let style = style_of(category);
        let _ = write!(text, "{}{style}{}{style:#}", &line[at..range.start], &line[range.clone()]);
        at = range.end;
    }
    text + &line[at..]
}

fn style_of(category: Category) -> Style {
    match category {
        Category::Keyword => KEYWORD,
        Category::Builtin => AnsiColor::Cyan.on_default(),
        Category::Number => AnsiColor::Yellow.on_default(),
        Category::Text => AnsiColor::Green.on_default(),
        Category::Comment => FAINT,
    }
}
