//! The REPL through a pseudo-terminal.

use rexpect::process::Signal;
use rexpect::session::{PtySession, spawn_command};

use crate::harness::{Folder, HOOK, command_in};

struct Terminal(PtySession);

impl Terminal {
    fn start(folder: &Folder, history: &str) -> Self {
        let mut command = command_in(&folder.path(""));
        command
            .env("DRIPSTONE_HISTORY", history)
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .env("LANG", "C.UTF-8");
        Self(spawn_command(command, Some(30_000)).unwrap())
    }

    fn ready(folder: &Folder) -> Self {
        let mut terminal = Self::start(folder, "history");
        terminal.sees("no world> ");
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Returns what came before `text`.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Types a line, and waits for some of its output and for the next prompt.
    #[track_caller]
    fn enters(&mut self, keys: &str, output: &str) {
        self.types(keys).types("\r").sees(output);
        self.sees("> ");
    }
}

#[test]
fn grids_and_blocks_take_several_lines() {
    let folder = Folder::new();
    let mut terminal = Terminal::ready(&folder);
    for line in ["cave {\r", "xx\r", ".x\r"] {
        terminal.types(line).sees("... ");
    }
    terminal.enters("}", "3 minerals");
    terminal.types("repeat 2 {\r").sees("... ");
    terminal.types("throw 1 }\r").sees("2 steps");
    terminal.sees("step 2> ");
    terminal.types("if true {\r").sees("... ");
    terminal.types("\x03").sees("step 2> ");
    terminal.types("\x04").0.exp_eof().unwrap();
}

#[test]
fn pastes_work_bracketed_or_not() {
    for (open, close) in [("\x1b[200~", "\x1b[201~"), ("", "")] {
        let folder = Folder::new();
        let mut terminal = Terminal::ready(&folder);
        terminal.enters(&format!("{open}rain {{\r1\t2\r3\t4\r}}\r\tlet\ta = 1\rmove\t1\t0\rprint a * 1000 + water{close}"), "1018");
        terminal.enters(
            &format!(
                "{open}예제 입력 1\r{}{close}",
                HOOK.trim_end().replace('\n', "\r").replace(' ', "\t")
            ),
            "Next: `throw left 6`",
        );
        terminal.enters(":next", "onto a hook");
    }
}

#[test]
fn tab_completes() {
    let folder = Folder::new();
    folder.write("sample.in", HOOK);
    let mut terminal = Terminal::ready(&folder);
    terminal.enters(":op\t sam\t", "17 minerals");
    terminal.enters("let answer = 4200; pri\t miner\ts * 100", "1700");
    terminal.enters("ans\t + 1", "4201");
    let offered = terminal.types("move \t").sees("southwest") + &terminal.sees("> move");
    assert!(
        ["west", "northwest", "northeast", "east", "southeast"]
            .iter()
            .all(|direction| offered.contains(direction)),
        "{offered}"
    );
}

#[test]
fn ctrl_c_stops_a_runaway_loop_and_rolls_it_back() {
    let folder = Folder::new();
    let mut terminal = Terminal::ready(&folder);
    terminal.enters("let n = 500; n + 1", "501");
    terminal.types("print 111 * 3; while true { n += 1 }\r").sees("333");
    terminal.types("\x03").sees("interrupted");
    terminal.sees("world> ");
    terminal.enters("n + 2", "502");
}

#[test]
fn history_survives_a_kill() {
    let folder = Folder::new();
    let mut first = Terminal::ready(&folder);
    first.types("if true {\r").sees("... ");
    first.enters("print 111 * 7 }", "777");
    first.0.process_mut().kill(Signal::SIGKILL).unwrap();
    Terminal::ready(&folder).enters("\x1b[A", "777");
}

#[test]
fn unwritable_history_is_one_warning() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(folder.write("file", ""), "file/history");
    terminal.sees("no world> ");
    let seen = terminal.types("1\r2\r111 * 9\r").sees("999");
    assert_eq!(seen.matches("history will not be kept").count(), 1, "{seen}");
}
