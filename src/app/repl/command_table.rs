//! The `:` commands that there are. One entry feeds running, completion and `:help`.

use std::fmt::{self, Display};
use std::io;

use super::Repl;
use super::commands::path_of;
use crate::app::files::Existing;
use crate::base::i18n::Phrase;

pub struct Command {
    pub name: &'static str,
    pub argument: Argument,
    pub meaning: Phrase,
    pub run: fn(&mut Repl, &str) -> io::Result<()>,
}

#[derive(Clone, Copy)]
pub enum Argument {
    None,
    File,
    Count,
    Topic,
    Condition,
}

pub fn find(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

pub const COMMANDS: &[Command] = &[
    Command {
        name: "open",
        argument: Argument::File,
        meaning: Phrase("Starts afresh on a script or a judge input, paused."),
        run: |repl, file| repl.open_file(&path_of(file)),
    },
    Command {
        name: "reload",
        argument: Argument::None,
        meaning: Phrase("Reads the open file again, and starts afresh on it."),
        run: |repl, _| repl.reload(),
    },
    Command {
        name: "next",
        argument: Argument::Count,
        meaning: Phrase("Runs the open file's next statements. Enter alone runs one."),
        run: |repl, count| repl.with_count(count, Repl::advance),
    },
    Command {
        name: "continue",
        argument: Argument::None,
        meaning: Phrase("Runs the rest of the open file."),
        run: |repl, _| repl.advance(usize::MAX),
    },
    Command {
        name: "until",
        argument: Argument::Condition,
        meaning: Phrase("Runs the open file until the condition holds."),
        run: |repl, condition| repl.until(condition),
    },
    Command {
        name: "undo",
        argument: Argument::Count,
        meaning: Phrase("Takes entries back."),
        run: |repl, count| repl.with_count(count, Repl::undo),
    },
    Command {
        name: "explain",
        argument: Argument::None,
        meaning: Phrase("Shows the last throw or move, phase by phase."),
        run: |repl, _| repl.explain(),
    },
    Command {
        name: "save",
        argument: Argument::File,
        meaning: Phrase("Writes the session as a script, or as a judge input (.in)."),
        run: |repl, file| repl.save(file, Existing::Keep),
    },
    Command {
        name: "save!",
        argument: Argument::File,
        meaning: Phrase("Does what `:save` does, replacing the file."),
        run: |repl, file| repl.save(file, Existing::Replace),
    },
    Command {
        name: "render",
        argument: Argument::File,
        meaning: Phrase("Draws the session so far, as .html, .svg or .md."),
        run: |repl, file| repl.render(file, Existing::Keep),
    },
    Command {
        name: "render!",
        argument: Argument::File,
        meaning: Phrase("Does what `:render` does, replacing the file."),
        run: |repl, file| repl.render(file, Existing::Replace),
    },
    Command {
        name: "vars",
        argument: Argument::None,
        meaning: Phrase("Lists your variables and functions."),
        run: |repl, _| repl.list_names(),
    },
    Command {
        name: "reset",
        argument: Argument::None,
        meaning: Phrase("Starts afresh. `:undo` takes that back."),
        run: |repl, _| repl.reset(),
    },
    Command {
        name: "help",
        argument: Argument::Topic,
        meaning: Phrase("Explains a statement, a built-in or a command."),
        run: |repl, topic| repl.help(topic),
    },
    Command {
        name: "quit",
        argument: Argument::None,
        meaning: Phrase("Leaves. So does Ctrl-D."),
        run: |repl, _| repl.quit(),
    },
];

/// As a usage line shows it.
impl Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "",
            Self::File => "FILE",
            Self::Count => "[N]",
            Self::Topic => "[TOPIC]",
            Self::Condition => "CONDITION",
        })
    }
}
