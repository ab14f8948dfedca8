//! `:save` with a file open, and other ways in which the REPL could lose work.

use crate::harness::{Folder, HOOK, dripstone};

const LESSON: &str = "# A lesson.\ninclude \"lib.drip\"  # shared\n\ncave { xxxx }; throw 1\n\
                      # Not yet run.\nlet n = twice(n)\nprint n, steps\n# The end.\n";

fn lesson() -> Folder {
    let folder = Folder::new();
    folder.write("a.drip", LESSON).write("lib.drip", "let n = 3\nfn twice(x) { return 2 * x }\n");
    folder
}

#[test]
fn saving_over_the_open_file_keeps_all_of_it() {
    let folder = lesson();
    for entries in [":save! a.drip", ":continue\n:save! ./a.drip"] {
        folder.pipe(&["repl", "a.drip"], entries).shows("Saved 8 lines");
        assert_eq!(folder.read("a.drip"), LESSON);
    }
    folder.write("a.drip", LESSON.replace('\n', "\r\n"));
    folder.pipe(&["repl", "a.drip"], "throw 1 # typed\n:save! a.drip\n:save! a.drip").exits(0);
    let typed = "\nthrow 1 # typed\nexpect cave {\n  .xxx\n}\nthrow 1\n";
    assert_eq!(folder.read("a.drip"), LESSON.replace("; throw 1\n", typed).replace('\n', "\r\n"));
    folder.run(&["a.drip"]).prints("6 2\n");
}

#[test]
fn a_saved_script_has_the_opened_text_as_it_was_written() {
    let folder = lesson();
    folder.write("far/x", "");
    folder.pipe(&["repl", "a.drip"], ":continue\nprint n\n:save b.drip\n:save far/b.drip").exits(0);
    assert_eq!(folder.read("b.drip"), format!("{LESSON}print n\nexpect cave {{\n  .xxx\n}}\n"));
    // Elsewhere, the include would not be found.
    assert!(folder.read("far/b.drip").contains("# Not yet run."));
    folder.run(&["far/b.drip"]).prints("6 1\n6\n");
}

#[test]
fn a_value_that_set_replaced_is_not_lost() {
    let folder = Folder::new();
    folder.write("a.drip", "let n = 5\ncave { x }\n");
    folder.pipe(&["repl", "a.drip", "--set", "n=7"], "print n\n:save! a.drip").exits(0);
    assert!(folder.read("a.drip").starts_with("# Before --set: let n = 5\nlet n = 7\n"));
}

#[test]
fn an_open_judge_input_keeps_its_steps_and_whatever_follows_it() {
    let folder = Folder::new();
    folder.write("a.in", "1 3\nxxx\n2\n1 1\n").write("b.in", format!("{HOOK}{HOOK}"));
    folder.pipe(&["repl", "a.in"], ":next\n:next\nthrow 1\n:save! a.in").exits(0);
    assert_eq!(folder.read("a.in"), "1 3\nxxx\n3\n1 1 1\n");
    folder.pipe(&["repl", "b.in"], "throw 1\n:save! b.in").says("the rest would be lost");
    assert_eq!(folder.read("b.in"), format!("{HOOK}{HOOK}"));
}

#[test]
fn an_edit_that_was_made_since_opening_is_not_saved_over() {
    let folder = Folder::new();
    // Rendering over it is a way to change it in mid-session.
    folder.write("a.md", "cave { x }\n");
    folder
        .pipe(&["repl", "a.md"], ":render! a.md\n:save! a.md")
        .says("changed since it was opened");
    assert_ne!(folder.read("a.md"), "cave { x }\n");
}

#[test]
fn a_reset_can_be_undone() {
    let entries = "fn f() { return 41 }\n:reset\nlet other = 1\n:undo\n:undo\nf()";
    dripstone(&["repl"], entries).shows("Took back `:reset`.\n41\n");
    lesson().pipe(&["repl", "a.drip"], ":reset\n:undo\n:continue").shows("6 1\n");
}

#[test]
fn a_piped_else_may_start_a_line() {
    let script = "if false { print 1 }\n\n# Or.\nelse if false {\n  print 2\n}\nelse { print 3 }\n\
                  if true { print 4 }\n# Next.\nprint 5\nif true { print 6 }";
    for command in ["run", "repl"] {
        dripstone(&[command], script).prints("3\n4\n5\n6\n");
    }
}
