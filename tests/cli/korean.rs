//! What changes with the language, and what never does.

use std::fs;

use unicode_width::UnicodeWidthStr;

use crate::faults::try_fault;
use crate::harness::{Folder, HOOK, HOOK_ANSWER, Outcome, RAIN, command_in, dripstone, project};

fn has_hangul(text: &str) -> bool {
    text.contains(|c| ('가'..='힣').contains(&c))
}

/// Fails on a word that no Korean sentence would hold, outside code and quoted source lines.
#[track_caller]
fn assert_korean(text: &str) {
    assert!(has_hangul(text), "{text}");
    for line in text.lines().filter(|line| !line.contains(" │") || line.trim().starts_with('·'))
    {
        let prose = line.split('`').step_by(2);
        let mut words = prose.flat_map(|part| part.split(' '));
        let is_english =
            |word: &str| "the is are this it of has was".split(' ').any(|it| it == word);
        assert!(!words.any(is_english), "{line}\nin\n{text}");
    }
}

#[test]
fn every_report_is_korean_under_the_same_codes_and_places() {
    let marks = |text: &str| -> Vec<String> {
        let bracketed = text.lines().filter(|line| !line.starts_with(' ') || line.contains("╭─["));
        bracketed
            .filter_map(|line| Some(line.split_once('[')?.1.split_once(']')?.0.into()))
            .collect()
    };
    let folder = project("tests/errors");
    for file in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "drip") {
            let mut command = command_in(&folder);
            let korean =
                Outcome::of(command.args(["--lang=ko", "run"]).arg(file.file_name().unwrap()), "");
            // A script gives this reason itself.
            assert_korean(&korean.stderr.replace("the list changed", ""));
            let english = fs::read_to_string(file.with_extension("err")).unwrap();
            assert_eq!(marks(&korean.stderr), marks(&english), "{}", file.display());
        }
    }
}

#[test]
fn the_option_wins_over_the_variable_and_a_pipe_ignores_the_system() {
    let run = |variable, value, options: &[&str]| {
        let mut command = command_in(&project(""));
        Outcome::of(command.env(variable, value).args(options).args(["-e", "print oops"]), "")
    };
    run("DRIPSTONE_LANG", "ko", &[]).says("오류[unknown-name]").says("힌트: ");
    run("DRIPSTONE_LANG", "ko", &["--lang", "en"]).says("error[unknown-name]");
    run("DRIPSTONE_LANG", "xx", &[]).says("is ignored").says("error[unknown-name]");
    run("LC_ALL", "ko_KR.UTF-8", &[]).says("error[unknown-name]");
}

#[test]
fn help_and_usage_errors_are_korean() {
    for command in
        "run solve judge stress repl check fmt test validate gen render convert".split(' ')
    {
        for option in ["-h", "--help"] {
            assert_korean(&dripstone(&[command, option, "--lang", "ko"], "").exits(0).stdout);
        }
    }
    for mistake in
        ["judg", "judge", "judge 1 a.c", "run --sed 1", "run --seed x", "run --timeout 0"]
    {
        let words: Vec<_> = ["--lang", "ko"].into_iter().chain(mistake.split(' ')).collect();
        assert_korean(&dripstone(&words, "").exits(2).stderr);
    }
}

#[test]
fn answers_json_and_golden_files_do_not_change() {
    dripstone(&["solve", "--lang", "ko"], HOOK).prints(HOOK_ANSWER);
    for (words, input) in [("check --format=json", "print oops"), ("solve --trace=json", RAIN)] {
        let [english, korean] = ["en", "ko"].map(|code| {
            dripstone(&words.split(' ').chain(["--lang", code]).collect::<Vec<_>>(), input).stdout
        });
        assert!(!english.is_empty() && english == korean, "{korean}");
    }
    let folder = Folder::new();
    let json = try_fault(&folder, ["stress", "21610"], "wraps-once", &["--json", "--lang=ko"]);
    assert!(!has_hangul(&json.exits(1).stdout));
    folder
        .write("a.drip", "print oops")
        .run(&["test", "--bless", "--force", "--lang=ko"])
        .shows("통과");
    folder.run(&["test", "--exact"]).exits(0);
}

#[test]
fn a_verdict_is_in_the_judges_words_and_its_columns_line_up() {
    let found =
        try_fault(&Folder::new(), ["judge", "18500"], "column-bottoms-only", &["--lang=ko"]);
    let report = found.exits(1).stdout;
    assert!(report.starts_with("틀렸습니다"), "{report}");
    assert_korean(&report);
    let lines: Vec<_> = report.lines().collect();
    let top = lines.iter().position(|line| line.starts_with("7  ")).unwrap();
    let (titles, cells) = (lines[top - 1], lines[top]);
    let second_title = titles[..titles.rfind("  ").unwrap() + 2].width();
    assert_eq!(second_title, cells.find("    ").unwrap() + 5, "{titles}\n{cells}");
}

#[test]
fn the_repl_and_replays_are_korean() {
    let entries = ":help\n:help throw\ncave { xx; .x }\nthrow right 1\n:explain\n:undo\n";
    let shown = dripstone(&["repl", "--lang=ko"], entries).stdout;
    assert_korean(&shown);
    assert!(shown.lines().all(|line| line.width() <= 80), "{shown}");
    let folder = Folder::new();
    folder.write("a.in", RAIN);
    for file in ["a.md", "a.svg", "a.html"] {
        folder.run(&["render", "a.in", "-o", file, "--lang=ko"]).exits(0);
        assert!(folder.read(file).contains("물복사버그"), "{file}");
    }
}
