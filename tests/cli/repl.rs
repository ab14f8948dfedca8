//! The REPL with piped input.

use std::fs;

use crate::harness::{Folder, HOOK, command_in, dripstone, project};

/// Each `NAME.entries` must give `NAME.transcript`: both streams, in the order written. Set
/// `BLESS=1` to write them, and read the result.
#[test]
fn transcripts() {
    let folder = project("tests/transcripts");
    let mut sessions: Vec<_> =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    sessions.retain(|path| path.extension().is_some_and(|ending| ending == "entries"));
    assert!(!sessions.is_empty());
    for entries in sessions {
        let scratch = Folder::new();
        let golden = entries.with_extension("transcript");
        let both = fs::File::create(scratch.path("both")).unwrap();
        let mut command = command_in(&project(""));
        command
            .arg("repl")
            .stdin(fs::File::open(&entries).unwrap())
            .stdout(both.try_clone().unwrap())
            .stderr(both);
        assert!(command.status().unwrap().success());
        if std::env::var_os("BLESS").is_some() {
            fs::write(&golden, scratch.read("both")).unwrap();
        }
        assert_eq!(
            scratch.read("both"),
            fs::read_to_string(&golden).unwrap(),
            "{}",
            golden.display()
        );
    }
}

#[test]
fn a_saved_session_is_the_entries_in_force() {
    let folder = Folder::new();
    let entries = "cave { xx; xx }\nlet n = 1\nthrow 9\nthrow 2\n:undo\nminerals\n\
                   let n = n + 1\nthrow right n\n:save s.drip\n";
    folder.pipe(&["repl", "--seed", "4"], entries).exits(0);
    assert_eq!(
        folder.read("s.drip"),
        "# A dripstone session.\nseed(4)\ncave { xx; xx }\nlet n = 1\nn = n + 1\nthrow right n\n\
         expect cave {\n  x.\n  xx\n}\n"
    );
    folder.run(&["s.drip"]).prints("");
    folder.pipe(&["repl"], ":save s.drip\n").says("`:save! s.drip`");
    folder.pipe(&["repl"], format!("{HOOK}:next\n:save! \"s.drip\"\n")).exits(0);
    assert!(folder.read("s.drip").contains("throw left 6\nexpect cave {"));
    folder.run(&["s.drip"]).prints("");
}

#[test]
fn help_covers_every_statement_and_built_in() {
    let overview = dripstone(&["repl"], ":help").stdout;
    let topics: Vec<_> = overview
        .lines()
        .filter(|line| line.starts_with("  ") && !line.contains(':'))
        .flat_map(str::split_whitespace)
        .collect();
    assert_eq!(topics.len(), 22 + 44);
    let outcome = dripstone(
        &["repl"],
        topics.iter().map(|topic| format!(":help {topic}\n")).collect::<String>(),
    );
    assert_eq!(
        (outcome.stdout.lines().filter(|line| !line.starts_with(' ')).count(), &*outcome.stderr),
        (topics.len() + 3, ""),
        "`break`, `continue` and `explain` are also commands"
    );
}

#[test]
fn long_piped_input_is_read_whole() {
    dripstone(&["repl"], format!("let n = 0\n{0}if true {{\n{0}}}\nn", "n += 1\n".repeat(30_000)))
        .prints("60000\n");
    dripstone(&["repl"], format!("2 30000\n0 0\n0 0\n{}:continue\nsteps", "1 1\n".repeat(30_000)))
        .exits(0)
        .shows("\n30000\n");
}

#[test]
fn a_timeout_ends_the_entry_and_not_the_session() {
    dripstone(&["repl", "--timeout", "0.2"], "let n = 0\nwhile true { n += 1 }\nn")
        .exits(0)
        .says("error[timeout]")
        .shows("0\n");
}

#[test]
fn a_saved_session_is_what_was_typed() {
    let folder = Folder::new();
    let typed = "# my notes\nlet n=3 ;let ok = true  # why\nprint(n)\n\
                 fn f(){return(n)}\nwhile(not(ok)){ }\n(n) = (f())\n";
    folder.pipe(&["repl"], format!("{typed}:save s.drip\n")).exits(0);
    assert_eq!(folder.read("s.drip"), format!("# A dripstone session.\n{typed}"));
    folder.run(&["s.drip"]).prints("3\n");
}

#[test]
fn a_session_saved_as_a_judge_input_is_one() {
    let folder = Folder::new();
    folder.pipe(&["repl"], format!("{HOOK}:next\nprint 1\n:save a.in\n")).exits(0);
    assert_eq!(folder.read("a.in"), HOOK);
    let refused = folder.pipe(&["repl"], "cave { xx }\nthrow right 1\n:save! a.in\n");
    refused.says("error[not-convertible]").says("nothing was saved");
    assert_eq!(folder.read("a.in"), HOOK);
}
