//! `:reload`, `:until` and `:render`, with piped input.

use crate::harness::{Folder, HOOK, Outcome, dripstone};

const THROWS: &str = "cave { xxxxx }\nthrow 1\nthrow 1\nlet n = random(1, 1000000)\nthrow 1\n\
                      fn noisy() { print \"noise\"; throw 1; return random(1, 9) < 0 }\n";

fn on(script: &str, entries: &str) -> Outcome {
    Folder::new().write("a.drip", script).pipe(&["repl", "a.drip"], entries).exits(0)
}

#[test]
fn reload_reads_the_file_again() {
    on(THROWS, ":next\n:save! a.drip\n:reload\n:continue\nsteps + 100").shows("103\n");
    dripstone(&["repl"], ":reload").says("no file is open");
    dripstone(&["repl"], format!("{HOOK}:reload")).says("was pasted");
    on("oops oops", "cave { xx }\n:save! a.drip\n:reload").shows("Next: `expect cave {");
}

#[test]
fn a_reload_that_fails_changes_nothing() {
    let folder = Folder::new();
    folder.write("a.drip", "include \"lib.md\"\ncave { xx }\nthrow 1\n").write("lib.md", "");
    // Rendering over the included file is a way to break it in mid-session.
    let entries = "let mine = 40\n:next\n:render! lib.md\n:reload\nmine + steps";
    folder.pipe(&["repl", "a.drip"], entries).says("error[").shows("41\n");
}

#[test]
fn undo_brings_back_typed_work_after_any_number_of_reloads() {
    on(THROWS, "let mine = 41\n:reload\n:reload\n:undo\nmine").shows("41\n");
    on(THROWS, "let a = 41\n:reload\nlet b = 2\n:reload\n:undo\n:undo\na").shows("41\n");
}

#[test]
fn until_stops_where_the_condition_holds_and_is_undone_whole() {
    on(THROWS, ":until steps == 2\n:undo\nsteps + 200")
        .shows("Now `steps == 2` holds.")
        .shows("(3 left)")
        .shows("Took back `:until steps == 2`.")
        .shows("200\n");
    on(THROWS, ":until steps > 0\n:until steps > 0\nsteps + 100").shows("102\n");
    on(THROWS, ":until n > 0").shows("(2 left)");
    on(THROWS, ":until steps == 9").shows("The file ended before `steps == 9` held.");
    dripstone(&["repl"], ":until true").says("no file is open");
}

#[test]
fn a_condition_leaves_no_trace() {
    let folder = Folder::new();
    folder.write("a.drip", THROWS);
    let after = |entries: &str| {
        let entries = format!("{entries}\n:save! s.drip\nprint n, random(1, 1000000), steps");
        let shown = folder.pipe(&["repl", "a.drip"], entries).stdout;
        assert!(!shown.contains("noise"));
        (shown.lines().last().map(str::to_owned), folder.read("s.drip"))
    };
    assert_eq!(after(":until noisy()"), after(":continue"));
    assert_eq!(after(":until false\n:undo\n:continue"), after(":continue"));
}

#[test]
fn a_bad_condition_changes_nothing_but_a_bad_statement_is_stopped_at() {
    for condition in ["", "oops", "steps = 2", "1; 2", "# what", "5", "1 / (2 - steps) > 9"] {
        on(THROWS, &format!(":until {condition}\nsteps + 100")).says("error").shows("100\n");
    }
    on("cave { xx }\nthrow 1\nthrow 9", ":until false\nsteps + 100")
        .says("error[out-of-range]")
        .shows("101\n");
}

#[test]
fn render_draws_the_entries_in_force_and_replaces_no_file_unasked() {
    let folder = Folder::new();
    folder.write("a.drip", THROWS).write("kept.md", "mine");
    let repl = |entries| folder.pipe(&["repl", "a.drip"], entries).exits(0);
    repl(":next 2\n:undo\nprint \"a caption\"\n:render a.md").shows("Wrote 3 frames to a.md.");
    assert!(folder.read("a.md").contains("a caption"));
    repl(":render kept.md").says("`:render! kept.md` replaces it");
    assert_eq!(folder.read("kept.md"), "mine");
    repl(":render! kept.md\n:render a.svg\n:render a.html").shows("Wrote 1 frame to kept.md.");
    assert!(folder.read("a.svg").contains("<svg") && folder.read("a.html").contains("<html"));
    repl(":render a.png").says("must end in .html, .svg or .md");
    repl("repeat 300 { throw 1 }\n:render long.md").says("`:save` the session");
    assert!(!folder.path("long.md").exists());
    dripstone(&["repl"], ":render a.md").says("no world to draw");
}

#[test]
fn an_empty_line_in_a_pipe_does_nothing() {
    on(THROWS, "\n\n\nsteps + 100").shows("100\n");
}

#[test]
fn a_command_without_its_colon_is_suggested() {
    let typed = ["next", "next 3", "reload", "continue", "until hooked", "open a.drip", "vars"];
    for entry in typed.into_iter().chain(["render a.svg", "save! s.drip", "help throw", "undo"]) {
        dripstone(&["repl"], entry).says(&format!("Did you mean `:{entry}`?"));
    }
    dripstone(&["repl"], "let next = 4\nnext").prints("4\n");
    dripstone(&["repl"], "open = true").says("`let open = …`");
}

#[test]
fn a_shell_command_is_told_from_an_entry() {
    for entry in ["dripstone test --bless a.drip", "$ dripstone a.drip"] {
        dripstone(&["repl"], entry).says("a command for your shell");
    }
    dripstone(&["repl"], "let dripstone = 4\ndripstone + 1").prints("5\n");
}

#[test]
fn help_fits_a_small_terminal() {
    let overview = dripstone(&["repl"], ":help").stdout;
    assert!(overview.lines().count() < 24, "{overview}");
    assert!(overview.lines().all(|line| line.chars().count() <= 80), "{overview}");
}
