//! The `:` commands that there are. One entry feeds running, completion and `:help`.

use std::fmt::{self, Display};
use std::io;

use super::Repl;
use super::commands::path_of;
use crate::app::files::Existing;
use crate::base::i18n::Phrase;
use crate::session::Move;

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
    Breakpoint,
}

const fn command(
    name: &'static str,
    argument: Argument,
    meaning: Phrase,
    run: fn(&mut Repl, &str) -> io::Result<()>,
) -> Command {
    Command { name, argument, meaning, run }
}

pub fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| *commands)
}

pub fn find(name: &str) -> Option<&'static Command> {
    all().find(|command| command.name == name)
}

/// Each with its heading in `:help`.
pub const GROUPS: &[(Phrase, &[Command])] = &[
    (Phrase("Files"), FILES),
    (Phrase("Forwards"), FORWARDS),
    (Phrase("Backwards"), BACKWARDS),
    (Phrase("Breakpoints"), BREAKPOINTS),
    (Phrase("Looking"), LOOKING),
    (Phrase("Other"), OTHER),
];

const FILES: &[Command] = &[
    command(
        "open",
        Argument::File,
        Phrase("Starts afresh on a script or a judge input, paused."),
        |repl, file| repl.open_file(&path_of(file), None),
    ),
    command(
        "reload",
        Argument::None,
        Phrase("Reads the open file again, and starts afresh on it. Breakpoints stay."),
        |repl, _| repl.reload(),
    ),
    command(
        "edit",
        Argument::None,
        Phrase(
            "Opens the open file, or else the last entry, in your editor, and takes the result.",
        ),
        |repl, _| repl.edit(),
    ),
    command(
        "save",
        Argument::File,
        Phrase("Writes the session as a script, or as a judge input (.in)."),
        |repl, file| repl.save(file, Existing::Keep),
    ),
    command(
        "save!",
        Argument::File,
        Phrase("Does what `:save` does, replacing the file."),
        |repl, file| repl.save(file, Existing::Replace),
    ),
    command(
        "render",
        Argument::File,
        Phrase("Draws the session so far, as .html, .svg or .md."),
        |repl, file| repl.render(file, Existing::Keep),
    ),
    command(
        "render!",
        Argument::File,
        Phrase("Does what `:render` does, replacing the file."),
        |repl, file| repl.render(file, Existing::Replace),
    ),
];

const FORWARDS: &[Command] = &[
    command(
        "step",
        Argument::Count,
        Phrase("Runs one statement, going into calls, loops and includes."),
        |repl, count| repl.with_count(count, |repl, count| repl.go(Move::Step(count as u64), 1)),
    ),
    command(
        "next",
        Argument::Count,
        Phrase(
            "Runs one statement at this level, with all that is inside it. So does Enter alone.",
        ),
        |repl, count| repl.with_count(count, |repl, count| repl.go(Move::Next, count)),
    ),
    command(
        "finish",
        Argument::None,
        Phrase("Runs to the end of this call, and shows its value."),
        |repl, _| repl.go(Move::Finish, 1),
    ),
    command(
        "continue",
        Argument::None,
        Phrase("Runs to the next breakpoint, or to the end of the open file."),
        |repl, _| repl.go(Move::Continue, 1),
    ),
    command(
        "until",
        Argument::Condition,
        Phrase("Runs the open file until the condition holds."),
        |repl, condition| repl.until(condition),
    ),
];

const BACKWARDS: &[Command] = &[
    command(
        "back",
        Argument::Count,
        Phrase("Goes back one statement, also out of a failure."),
        |repl, count| repl.with_count(count, Repl::back),
    ),
    command(
        "rewind",
        Argument::None,
        Phrase("Goes back to the previous breakpoint, or else to the start."),
        |repl, _| repl.rewind(),
    ),
    command("undo", Argument::Count, Phrase("Takes entries back."), |repl, count| {
        repl.with_count(count, Repl::undo)
    }),
    command(
        "reset",
        Argument::None,
        Phrase("Starts afresh. `:undo` takes that back."),
        |repl, _| repl.reset(),
    ),
];

const BREAKPOINTS: &[Command] = &[
    command(
        "break",
        Argument::Breakpoint,
        Phrase(
            "Pauses at a LINE, a FILE:LINE or a FUNCTION. With only `if CONDITION`, it pauses after any \
             throw or move that leaves the condition true. Alone, it lists the breakpoints.",
        ),
        |repl, written| repl.set_breakpoint(written),
    ),
    command(
        "clear",
        Argument::Count,
        Phrase("Removes the breakpoint with that number, or all of them."),
        |repl, number| repl.clear_breakpoints(number),
    ),
];

const LOOKING: &[Command] = &[
    command(
        "vars",
        Argument::None,
        Phrase("Lists your variables and functions, the local ones first."),
        |repl, _| repl.list_names(),
    ),
    command(
        "explain",
        Argument::None,
        Phrase("Shows the last throw or move, phase by phase."),
        |repl, _| repl.explain(),
    ),
    command(
        "where",
        Argument::None,
        Phrase("Lists the calls that the paused file is in."),
        |repl, _| repl.list_calls(),
    ),
    command(
        "up",
        Argument::Count,
        Phrase("Brings the variables of the caller into view."),
        |repl, count| repl.with_count(count, Repl::up),
    ),
    command(
        "down",
        Argument::Count,
        Phrase("Goes back towards the innermost call."),
        |repl, count| repl.with_count(count, Repl::down),
    ),
];

const OTHER: &[Command] = &[
    command(
        "help",
        Argument::Topic,
        Phrase("Explains a statement, a built-in, a command or a function of yours."),
        |repl, topic| repl.help(topic),
    ),
    command("quit", Argument::None, Phrase("Leaves. So does Ctrl-D."), |repl, _| repl.quit()),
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
            Self::Breakpoint => "[PLACE] [if CONDITION]",
        })
    }
}
