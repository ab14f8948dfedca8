//! Everything that the README and the manual show is run.
//!
//! A `drip` block is a script. If the next block is `text`, that is all it writes; otherwise it
//! must succeed. In a `console` block, each `$ dripstone …` is followed by all that it writes.
//! A `repl` block is a session, which may start with a command on the script above it.

use std::fs;

use crate::harness::{Folder, Outcome, command_in, project};

/// Each page's name, and its blocks with their languages.
fn pages() -> Vec<(String, Vec<(String, String)>)> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project("README.md")]);
    let blocks = |text: String| {
        let fenced = text.split("\n```").skip(1).step_by(2);
        fenced
            .map(|block| {
                block
                    .split_once('\n')
                    .map(|(language, body)| (language.to_owned(), format!("{body}\n")))
                    .unwrap()
            })
            .collect()
    };
    pages
        .map(|path| (path.display().to_string(), blocks(fs::read_to_string(path).unwrap())))
        .collect()
}

#[test]
fn every_script_runs_as_shown() {
    let mut count = 0;
    for (page, blocks) in pages() {
        for (index, (_, source)) in
            blocks.iter().enumerate().filter(|(_, (language, _))| language == "drip")
        {
            let outcome = Folder::new().write("example.drip", source).run(&["example.drip"]);
            match blocks.get(index + 1).filter(|(language, _)| language == "text") {
                Some((_, shown)) => assert_eq!(
                    (outcome.stdout + &outcome.stderr).trim_end(),
                    shown.trim_end(),
                    "{page}"
                ),
                None if blocks.get(index + 1).is_some_and(|(language, _)| language == "repl") => {}
                None => _ = outcome.exits(0),
            }
            count += 1;
        }
    }
    assert!(count >= 7, "only {count} scripts were found");
}

fn assert_commands_run_as_shown(need_a_compiler: bool) {
    let blocks = pages()
        .into_iter()
        .flat_map(|(_, blocks)| blocks)
        .filter(|(language, _)| language == "console");
    let sessions: Vec<_> = blocks
        .flat_map(|(_, body)| {
            body.split("$ dripstone ").skip(1).map(str::to_owned).collect::<Vec<_>>()
        })
        .collect();
    let commands: Vec<_> = sessions
        .iter()
        .filter_map(|session| session.split_once('\n'))
        .filter(|(command, _)| command.contains(".cpp") == need_a_compiler)
        .collect();
    assert!(!commands.is_empty());
    for (command, shown) in commands {
        let outcome = Outcome::of(command_in(&project("")).args(command.split(' ')), "");
        let written = outcome.stdout + &outcome.stderr;
        assert_eq!(without_measures(&written), without_measures(shown), "{command}");
    }
}

/// Times and memory differ from run to run.
fn without_measures(text: &str) -> Vec<&str> {
    text.trim_end().lines().filter(|line| !line.starts_with("Longest time ")).collect()
}

#[test]
fn every_command_runs_as_shown() {
    assert_commands_run_as_shown(false);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn every_stress_report_is_real() {
    assert_commands_run_as_shown(true);
}

#[test]
fn every_session_runs_as_shown() {
    let mut count = 0;
    for (page, blocks) in pages() {
        let folder = Folder::new();
        for (language, body) in &blocks {
            match &**language {
                "drip" => _ = folder.write("example.drip", body),
                "repl" => {
                    assert_session_runs_as_shown(body, &folder, &page);
                    count += 1;
                }
                _ => {}
            }
        }
    }
    assert!(count >= 2, "only {count} sessions were found");
}

fn assert_session_runs_as_shown(session: &str, folder: &Folder, page: &str) {
    let (mut arguments, mut entries, mut shown) = ("repl", String::new(), String::new());
    for line in session.lines() {
        let is_prompt = |prompt: &str| prompt == "no world" || prompt.contains(" step ");
        match line.split_once("> ").filter(|(prompt, _)| is_prompt(prompt)) {
            Some((_, entry)) => entries += &format!("{entry}\n"),
            None if let Some(command) = line.strip_prefix("$ dripstone ") => arguments = command,
            None => shown += &format!("{line}\n"),
        }
    }
    assert_eq!(folder.both_streams(arguments, &entries), shown, "{page}");
}
