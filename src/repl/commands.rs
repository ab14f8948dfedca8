//! The `:` commands.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Repl, help};
use crate::diagnostic::characters::sanitised;
use crate::diagnostic::{closest, io_reason, quoted};
use crate::files::{Disk, write_atomically};
use crate::notation::characters::is_blank;
use crate::notation::counted;
use crate::session::{Change, Status};
use crate::view;

pub struct Command {
    pub name: &'static str,
    pub argument: &'static str,
    pub meaning: &'static str,
    run: fn(&mut Repl, &str) -> io::Result<()>,
}

const fn command(
    name: &'static str,
    argument: &'static str,
    meaning: &'static str,
    run: fn(&mut Repl, &str) -> io::Result<()>,
) -> Command {
    Command { name, argument, meaning, run }
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("open", "FILE", "Starts afresh on a script or a judge input, paused.", |repl, file| repl.open_file(file)),
    command("next", "[N]", "Runs the open file's next statements.", |repl, count| repl.with_count(count, Repl::advance)),
    command("continue", "", "Runs the rest of the open file.", |repl, _| repl.advance(usize::MAX)),
    command("undo", "[N]", "Takes entries back.", |repl, count| repl.with_count(count, Repl::undo)),
    command("explain", "", "Shows the last throw or move, phase by phase.", |repl, _| repl.explain()),
    command("save", "FILE", "Writes the session as a script.", |repl, file| repl.save(file, false)),
    command("save!", "FILE", "The same, replacing the file.", |repl, file| repl.save(file, true)),
    command("vars", "", "Lists your variables and functions.", |repl, _| repl.list_names()),
    command("reset", "", "Forgets everything.", |repl, _| repl.reset()),
    command("help", "[TOPIC]", "Explains a statement, a built-in or a command.", |repl, topic| repl.help(topic)),
    command("quit", "", "Leaves. So does Ctrl-D.", |repl, _| repl.quit()),
];

impl Repl<'_> {
    /// Only whole names are commands, so that adding one can never change what another means.
    pub fn command(&mut self, line: &str) -> io::Result<()> {
        let (name, argument) = line
            .split_once(is_blank)
            .map_or((line, ""), |(name, rest)| (name, rest.trim_matches(is_blank)));
        let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
            let names = || COMMANDS.iter().map(|command| command.name);
            let meant = closest(name, names())
                .or_else(|| names().find(|known| !name.is_empty() && known.starts_with(name)))
                .or((name == "exit").then_some("quit"));
            let advice = meant.map_or("`:help` lists them".to_owned(), |meant| {
                format!("did you mean `:{meant}`?")
            });
            return self
                .screen
                .refuse(&format!("there is no command {}; {advice}", quoted(&format!(":{name}"))));
        };
        match (command.argument, argument) {
            ("", "") | ("[N]" | "[TOPIC]", _) => (command.run)(self, argument),
            ("", _) | (_, "") => self
                .screen
                .refuse(&format!("write `{}`", format!(":{name} {}", command.argument).trim_end())),
            _ => (command.run)(self, argument),
        }
    }

    fn with_count(
        &mut self,
        count: &str,
        action: fn(&mut Self, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        match if count.is_empty() { Ok(1) } else { count.parse() } {
            Ok(count @ 1..) => action(self, count),
            _ => self.screen.refuse(&format!("{} is not a count of 1 or more", quoted(count))),
        }
    }

    fn open_file(&mut self, file: &str) -> io::Result<()> {
        let path = path_of(file);
        match Disk::default().read(&path) {
            Ok(text) => self.open(text),
            Err(error) => self.screen.refuse(&format!(
                "cannot read {}: {}",
                path.display(),
                io_reason(&error)
            )),
        }
    }

    /// Each statement is an entry, so those before a failure stand.
    fn advance(&mut self, count: usize) -> io::Result<()> {
        if !self.session.has_open_file() {
            return self.screen.refuse("no file is open; use `:open FILE`, or paste a judge input");
        }
        let count = count.min(self.session.statements_left());
        let mut change = Change::default();
        self.attempt(|session, host| {
            (0..count)
                .try_for_each(|_| session.next(host).map(|latest| change = change.then(latest)))
        })?;
        self.screen.change(change, &self.session)?;
        self.screen.upcoming(&self.session, false)
    }

    fn undo(&mut self, count: usize) -> io::Result<()> {
        let shape =
            |repl: &Self| repl.session.state().world().map(|world| (world.clone(), world.steps()));
        let before = shape(self);
        let undone: Vec<_> = (0..count).map_while(|_| self.session.undo()).collect();
        match undone.as_slice() {
            [] if self.session.take_back_open() => {
                self.screen.aside("Took back opening the file.")?
            }
            [] => return self.screen.refuse("there is nothing to undo"),
            [only] => self.screen.aside(&format!("Took back `{only}`."))?,
            [.., earliest] => self
                .screen
                .aside(&format!("Took back {} entries, from `{earliest}` on.", undone.len()))?,
        }
        shape(self)
            .filter(|after| Some(after) != before.as_ref())
            .map_or(Ok(()), |(world, _)| self.screen.world(&world))
    }

    fn explain(&mut self) -> io::Result<()> {
        let Some((before, step)) = self.session.last_step() else {
            return self
                .screen
                .refuse("there is no throw or move to explain since this world became current");
        };
        view::for_each_phase(before, *step, |frame| self.screen.frame(&frame.heading(), &frame))
    }

    fn save(&mut self, file: &str, replace: bool) -> io::Result<()> {
        let (path, script) = (path_of(file), self.session.script());
        match write_atomically(&path, &script, replace) {
            Ok(()) => self.screen.aside(&format!(
                "Saved {} to {}.",
                counted(script.lines().count(), "line"),
                path.display()
            )),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => self
                .screen
                .refuse(&format!("{} already exists; `:save! {file}` replaces it", path.display())),
            Err(error) => self.screen.refuse(&format!(
                "cannot write {}: {}",
                path.display(),
                io_reason(&error)
            )),
        }
    }

    fn list_names(&mut self) -> io::Result<()> {
        let (state, sources) = (self.session.state(), &self.session.session.sources);
        let variables =
            state.variables().into_iter().map(|(name, value)| format!("{name} = {value}"));
        let functions = state.functions().iter().map(|function| {
            let rest = &sources.get(function.name.source).text[function.name.start()..];
            format!("fn {}", rest.split_inclusive(')').next().unwrap_or_default())
        });
        let lines: Vec<_> = variables.chain(functions).collect();
        if lines.is_empty() {
            self.screen.aside("No variables or functions yet.")
        } else {
            writeln!(self.screen.out, "{}", sanitised(&lines.join("\n")))
        }
    }

    fn reset(&mut self) -> io::Result<()> {
        self.session.reset();
        self.screen.aside("Everything is forgotten.")
    }

    fn help(&mut self, topic: &str) -> io::Result<()> {
        match help::about(topic) {
            Ok(text) => self.screen.out.styled(&text),
            Err(problem) => self.screen.refuse(&problem),
        }
    }

    fn quit(&mut self) -> io::Result<()> {
        self.ending = Some(Status::Success);
        Ok(())
    }
}

/// A path as people type, complete or drag one in: perhaps quoted, or with its spaces escaped.
fn path_of(written: &str) -> PathBuf {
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
