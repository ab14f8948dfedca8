//! The REPL through a pseudo-terminal.

use std::process::Command;

use rexpect::process::Signal;
use rexpect::session::{PtySession, spawn_command};

use crate::harness::{BINARY, Folder, HOOK, project};
use crate::reports::assert_underlines_oops;

struct Terminal(PtySession);

impl Terminal {
    fn start(folder: &Folder, history: &str) -> Self {
        Self::in_shell(folder, history, "exec \"$0\"")
    }

    /// In `line`, the binary is `$0`.
    fn in_shell(folder: &Folder, history: &str, line: &str) -> Self {
        let mut command = Command::new("sh");
        command
            .args(["-c", line, BINARY])
            .current_dir(folder.path(""))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("DRIPSTONE_LANG")
            .env_remove("LANGUAGE")
            .env_remove("LC_ALL")
            .env_remove("LC_MESSAGES")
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
        let paste = "rain {\r1\t2\r3\t4\r}\r\tlet\ta = 1\rmove\t1\t0\rprint a * 1000 + water";
        terminal.enters(&format!("{open}{paste}{close}"), "1018");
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

/// Long enough that the next key is not taken for part of a paste.
fn pause() {
    std::thread::sleep(std::time::Duration::from_millis(200));
}

#[test]
fn an_empty_line_steps_unless_it_is_pasted() {
    for (open, close) in [("\x1b[200~", "\x1b[201~"), ("", "")] {
        let folder = Folder::new();
        folder.write("a.drip", "cave { xxxx }\nthrow 1\nthrow 1\nthrow 1\n");
        let mut terminal = Terminal::ready(&folder);
        terminal.enters(":open a.drip", "(3 left)");
        pause();
        terminal.enters("", "(2 left)");
        terminal.enters(&format!("{open}let a = 1\r\r\ra * 7000 + steps{close}"), "7001");
        terminal.types("if true {\r").sees("... ");
        pause();
        terminal.types("\r").sees("... ");
        terminal.enters("print 8000 + steps }", "8001");
    }
}

#[test]
fn until_can_be_interrupted_and_tab_completes_the_commands_arguments() {
    let folder = Folder::new();
    folder.write("a.drip", "cave { xx }\nthrow 1\nprint 111 * 3\nwhile true { }\n");
    folder.write("picture.svg", "");
    let mut terminal = Terminal::ready(&folder);
    terminal.enters(":open a.drip", "(3 left)");
    terminal.types(":until false\r").sees("333");
    terminal.types("\x03").sees("interrupted");
    terminal.sees("step 0> ");
    terminal.enters(":until ste\ts == 1", "Now `steps == 1` holds.");
    terminal.enters(":render! pic\t", "3 frames to picture.svg");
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
fn the_history_of_each_release_opens() {
    for release in ["45bc349", "1973b05"] {
        let stored = std::fs::read(project(&format!("tests/releases/{release}/history"))).unwrap();
        Terminal::ready(Folder::new().write("history", stored)).enters("\x1b[A", "777");
    }
}

#[test]
fn unwritable_history_is_one_warning() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(folder.write("file", ""), "file/history");
    terminal.sees("no world> ");
    let seen = terminal.types("1\r2\r111 * 9\r").sees("999");
    assert_eq!(seen.matches("history will not be kept").count(), 1, "{seen}");
}

fn full_history() -> String {
    (0..10_000).fold("#V2\n".to_owned(), |text, entry| text + &format!("print {entry}\n"))
}

#[test]
fn a_failed_write_leaves_the_history_whole() {
    let folder = Folder::new();
    folder.write("history", full_history());
    let mut terminal =
        Terminal::in_shell(&folder, "history", "ulimit -f 2; trap '' XFSZ; exec \"$0\"");
    terminal.sees("no world> ");
    terminal.types("111 * 9\r").sees("history will not be kept");
    assert!(folder.read("history") == full_history());
}

#[test]
fn a_full_history_loses_only_its_oldest_entries() {
    let folder = Folder::new();
    folder.write("history", full_history());
    Terminal::ready(&folder).enters("len(\"\\n\") * 999", "999\r\n");
    Terminal::ready(&folder).enters("\x1b[A", "999\r\n");
    assert!(
        folder.read("history")
            == full_history().replace("print 0\n", "") + "len(\"\\\\n\") * 999\n"
    );
}

#[test]
fn the_prompt_stays_on_the_terminal_when_output_is_redirected() {
    for term in ["xterm", "dumb"] {
        let folder = Folder::new();
        let line = format!("TERM={term} exec \"$0\" > out.txt");
        let mut terminal = Terminal::in_shell(&folder, "history", &line);
        terminal.sees("redirected");
        terminal.sees("no world> ");
        terminal.types("111 * 9\r:quit\r").0.exp_eof().unwrap();
        assert_eq!(folder.read("out.txt"), "999\n");
    }
}

#[test]
fn a_report_fits_a_narrow_terminal() {
    let folder = Folder::new();
    folder.write("a.drip", format!("print {}oops", "1, ".repeat(20)));
    let mut terminal =
        Terminal::in_shell(&folder, "history", "stty cols 60 rows 24; \"$0\" a.drip");
    // rexpect gives each byte as a character.
    let bytes = terminal.sees("help").chars().map(|byte| byte as u8).collect();
    assert_underlines_oops(&String::from_utf8(bytes).unwrap(), 60);
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_terminal_gets_the_systems_language() {
    let folder = Folder::new();
    folder.write("a.in", HOOK).write("bad.drip", "print oops");
    let line = r#"export LANG=ja_JP.UTF-8 LANGUAGE=ja:ko
        "$0" bad.drip; "$0" bad.drip 2> report.txt; "$0" solve --trace a.in > trace.txt
        "$0" render a.in -o a.md; "$0" test --bless --force bad.drip; "$0" --lang en bad.drip
        echo ended"#;
    let shown = Terminal::in_shell(&folder, "history", line).sees("ended");
    // The terminal's bytes are read one to a character.
    let shown = String::from_utf8(shown.chars().map(|c| c as u8).collect()).unwrap();
    assert!(shown.starts_with("오류[unknown-name]"), "{shown}");
    assert!(shown.contains("통과") && shown.trim_end().ends_with("quotes."), "{shown}");
    for file in ["report.txt", "trace.txt", "a.md", "bad.err"] {
        assert!(!folder.read(file).contains(|c| ('가'..='힣').contains(&c)), "{file}");
    }
}

#[test]
fn a_narrow_terminal_breaks_no_word_of_a_report() {
    let folder = Folder::new();
    folder.write(
        "a.drip",
        "cave { .x; .x }\nmineral(1, 2) = false\nforall 9 { expect random(0, 9) < 0 }",
    );
    let line = r#"stty cols 40 rows 24; "$0" a.drip"#;
    let shown = Terminal::in_shell(&folder, "history", line).sees("Add `--debug`");
    let shown = String::from_utf8(shown.chars().map(|c| c as u8).collect()).unwrap();
    assert!(shown.lines().all(|line| line.trim_end().chars().count() <= 40), "{shown}");
    let words = |text: &str| -> Vec<_> {
        text.split_whitespace().filter(|word| word.is_ascii()).map(str::to_owned).collect()
    };
    let wide = folder.run(&["a.drip"]).says("this edit leaves minerals in the air").stderr;
    assert!(words(&shown).iter().all(|word| words(&wide).contains(word)), "{shown}");
}

#[test]
fn a_run_points_to_the_tests_that_it_skipped() {
    let folder = Folder::new();
    folder.write("a.drip", "test \"one\" { expect true }");
    Terminal::in_shell(&folder, "history", "exec \"$0\" a.drip").sees("use `dripstone test`");
    assert_eq!(folder.run(&["a.drip"]).stderr, "");
}

#[test]
fn check_takes_the_current_folder() {
    let folder = Folder::new();
    folder.write("deep/a.drip", "print oops");
    Terminal::in_shell(&folder, "history", "exec \"$0\" check").sees("a.drip:1:7");
}

#[test]
fn ctrl_c_ends_watching() {
    let folder = Folder::new();
    folder.write("a.drip", "expect true");
    let line = "trap : INT; \"$0\" test --watch; echo status $?";
    let mut terminal = Terminal::in_shell(&folder, "history", line);
    terminal.sees("Watching for changes");
    terminal.types("\x03").sees("status 130");
}

#[test]
fn a_failed_run_offers_the_debugger_which_takes_keys() {
    let folder = Folder::new();
    folder.write("a.drip", "fn f(n) {\n  let m = n - 1\n  return n / m\n}\nprint f(1)");
    Terminal::in_shell(&folder, "history", "exec \"$0\" a.drip").sees("Add `--debug`");
    let line = "\"$0\" run --debug a.drip; echo status $?";
    let mut terminal = Terminal::in_shell(&folder, "history", line);
    terminal.sees("no world> ");
    terminal.enters(":back", "Next: `return n / m`");
    terminal.enters("m = 1; n = 7001", "");
    terminal.enters(":finish", "`f` returned 7001");
    terminal.types("\x04").sees("status 4");
}

#[test]
fn ctrl_c_pauses_a_file_where_it_has_got_to() {
    let folder = Folder::new();
    folder.write("a.drip", "let n = 0\nwhile true {\n  n += 1\n  if n == 9 { print 7000 + n }\n}");
    let mut terminal = Terminal::ready(&folder);
    terminal.enters(":open a.drip", "(1 left)");
    terminal.types(":continue\r").sees("7009");
    terminal.types("\x03").sees("Next: `");
    terminal.sees("> ");
    terminal.enters("[n > 8]", "[true]");
}

#[test]
fn lines_in_a_block_are_indented() {
    let folder = Folder::new();
    let mut terminal = Terminal::ready(&folder);
    for line in ["repeat 1 {\r", "if true {\r", "print 7000 + 1\r", "}\r"] {
        terminal.types(line).sees("... ");
    }
    terminal.enters("}", "7001");
    terminal.enters(":save a.drip", "Saved");
    assert!(
        folder.read("a.drip").ends_with("repeat 1 {\n  if true {\n    print 7000 + 1\n  }\n}\n")
    );
}
