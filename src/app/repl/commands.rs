//! The `:` commands.

use std::io;
use std::path::PathBuf;

use super::command_table::{self, Argument};
use super::{Repl, help};
use crate::base::diagnostic::{closest, quoted};
use crate::base::i18n::say;
use crate::base::text::is_blank;
use crate::session::FreshStart;

impl Repl<'_> {
    /// Only whole names are commands, so that adding one can never change what another means.
    pub fn command(&mut self, line: &str) -> io::Result<()> {
        let (name, argument) = line
            .split_once(is_blank)
            .map_or((line, ""), |(name, rest)| (name, rest.trim_matches(is_blank)));
        let Some(command) = command_table::find(name) else {
            return self.screen.refuse(&unknown_command(name));
        };
        match (command.argument, argument.is_empty()) {
            (Argument::None, false) => self.screen.refuse(&say!("write `:{name}`", name)),
            (argument @ (Argument::File | Argument::Condition), true) => {
                self.screen.refuse(&say!("write `:{name} {argument}`", name, argument))
            }
            _ => (command.run)(self, argument),
        }
    }

    pub fn with_count(
        &mut self,
        count: &str,
        action: fn(&mut Self, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        match if count.is_empty() { Ok(1) } else { count.parse() } {
            Ok(count @ 1..) => action(self, count),
            _ => self
                .screen
                .refuse(&say!("{count} is not a count of 1 or more", count = quoted(count))),
        }
    }

    pub fn undo(&mut self, count: usize) -> io::Result<()> {
        let (world, count_before) = (self.world(), self.session.statements_begun());
        let undone: Vec<_> = (0..count).map_while(|_| self.session.undo()).collect();
        match undone.as_slice() {
            [] => match self.session.take_back_fresh_start() {
                Some(FreshStart::Open) => self.screen.aside(say!("Took back opening the file."))?,
                Some(FreshStart::Reset) => {
                    self.screen.aside(&say!("Took back `{only}`.", only = ":reset"))?
                }
                None => return self.screen.refuse(say!("there is nothing to undo")),
            },
            [only] => self.screen.aside(&say!("Took back `{only}`.", only))?,
            [.., earliest] => self.screen.aside(&say!(
                "Took back {count} entries, from `{earliest}` on.",
                count = undone.len(),
                earliest
            ))?,
        }
        self.show_world_unless(world)?;
        match self.session.is_inside_a_statement()
            && self.session.statements_begun() != count_before
        {
            true => self.screen.pause(&self.session, false),
            false => Ok(()),
        }
    }

    pub fn explain(&mut self) -> io::Result<()> {
        let Some((before, step)) = self.session.last_step() else {
            return self.screen.refuse(say!(
                "there is no throw or move to explain since this world became current"
            ));
        };
        self.screen.explain(before, Some(*step))
    }

    pub fn list_names(&mut self) -> io::Result<()> {
        let state = self.session.state();
        let sources = &self.session.session.sources;
        let variables =
            state.variables().into_iter().map(|(name, value)| format!("{name} = {value}"));
        let functions = state.functions.all().iter().map(|function| {
            let rest = &sources.get(function.name.source).text[function.name.start()..];
            format!("fn {}", rest.split_inclusive(')').next().unwrap_or_default())
        });
        let lines: Vec<_> = variables.chain(functions).collect();
        if lines.is_empty() {
            self.screen.aside(say!("No variables or functions yet."))
        } else {
            self.screen.line(&lines.join("\n"))
        }
    }

    pub fn reset(&mut self) -> io::Result<()> {
        self.last_read = None;
        self.screen.aside(match self.session.reset() {
            true => say!("Starting afresh. `:undo` now would bring back what you had."),
            false => say!("There was nothing to forget."),
        })
    }

    pub fn help(&mut self, topic: &str) -> io::Result<()> {
        match help::about(topic, &self.session) {
            Ok(text) => self.screen.out.styled(&text),
            Err(problem) => self.screen.refuse(&problem),
        }
    }

    pub fn quit(&mut self) -> io::Result<()> {
        self.ending = Some(self.status);
        Ok(())
    }
}

fn unknown_command(name: &str) -> String {
    let names = || command_table::all().map(|command| command.name);
    let meant = closest(name, names())
        .or_else(|| names().find(|known| !name.is_empty() && known.starts_with(name)))
        .or((name == "exit").then_some("quit"));
    let typed = quoted(&format!(":{name}"));
    match meant {
        Some(meant) => say!("there is no command {typed}; did you mean `:{meant}`?", typed, meant),
        None => say!("there is no command {typed}; `:help` lists them", typed),
    }
}

/// A path as people type, complete or drag one in: perhaps quoted, or with its spaces escaped.
pub fn path_of(written: &str) -> PathBuf {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| {
        written.strip_prefix(quote).map(|rest| rest.strip_suffix(quote).unwrap_or(rest))
    });
    let escape = cfg!(unix).then_some('\\');
    let path =
        unquoted.map_or_else(|| rustyline::completion::unescape(written, escape), Into::into);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(&*path),
    }
}
