//! The `:` commands that there are. One entry feeds running, completion and `:help`.

use std::fmt::{self, Display};

use crate::base::i18n::Phrase;

pub struct Command {
    pub name: &'static str,
    pub argument: Argument,
    pub meaning: Phrase,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Argument {
    None,
    File,
    Count,
    Topic,
    Condition,
}

#[derive(Clone, Copy)]
pub enum Action {
    Open,
    Reload,
    Next,
    Continue,
    Until,
    Undo,
    Explain,
    Save,
    SaveOver,
    Render,
    RenderOver,
    Vars,
    Reset,
    Help,
    Quit,
}

pub const COMMANDS: &[Command] = &[
    Command {
        name: "open",
        argument: Argument::File,
        meaning: Phrase("Starts afresh on a script or a judge input, paused."),
        action: Action::Open,
    },
    Command {
        name: "reload",
        argument: Argument::None,
        meaning: Phrase("Reads the open file again, and starts afresh on it."),
        action: Action::Reload,
    },
    Command {
        name: "next",
        argument: Argument::Count,
        meaning: Phrase("Runs the open file's next statements. Enter alone runs one."),
        action: Action::Next,
    },
    Command {
        name: "continue",
        argument: Argument::None,
        meaning: Phrase("Runs the rest of the open file."),
        action: Action::Continue,
    },
    Command {
        name: "until",
        argument: Argument::Condition,
        meaning: Phrase("Runs the open file until the condition holds."),
        action: Action::Until,
    },
    Command {
        name: "undo",
        argument: Argument::Count,
        meaning: Phrase("Takes entries back."),
        action: Action::Undo,
    },
    Command {
        name: "explain",
        argument: Argument::None,
        meaning: Phrase("Shows the last throw or move, phase by phase."),
        action: Action::Explain,
    },
    Command {
        name: "save",
        argument: Argument::File,
        meaning: Phrase("Writes the session as a script, or as a judge input (.in)."),
        action: Action::Save,
    },
    Command {
        name: "save!",
        argument: Argument::File,
        meaning: Phrase("Does what `:save` does, replacing the file."),
        action: Action::SaveOver,
    },
    Command {
        name: "render",
        argument: Argument::File,
        meaning: Phrase("Draws the session so far, as .html, .svg or .md."),
        action: Action::Render,
    },
    Command {
        name: "render!",
        argument: Argument::File,
        meaning: Phrase("Does what `:render` does, replacing the file."),
        action: Action::RenderOver,
    },
    Command {
        name: "vars",
        argument: Argument::None,
        meaning: Phrase("Lists your variables and functions."),
        action: Action::Vars,
    },
    Command {
        name: "reset",
        argument: Argument::None,
        meaning: Phrase("Starts afresh. `:undo` takes that back."),
        action: Action::Reset,
    },
    Command {
        name: "help",
        argument: Argument::Topic,
        meaning: Phrase("Explains a statement, a built-in or a command."),
        action: Action::Help,
    },
    Command {
        name: "quit",
        argument: Argument::None,
        meaning: Phrase("Leaves. So does Ctrl-D."),
        action: Action::Quit,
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
