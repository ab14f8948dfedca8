//! Everything that the README and the manual show is run, a page at a time and from the top down.
//!
//! - A `drip` block is a script. If its first line is a comment such as `# a.drip`, it is saved under
//!   that name for the blocks below. Any other is `example.drip`, and is run: a `text` block after
//!   it is all that it writes, and otherwise it must succeed.
//! - In a `console` block, each `$ dripstone …` is followed by all that it writes.
//! - A `repl` block is a session, which may start with such a command.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Folder, command_in, project};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    docs.chain(["README.md", "README.ko.md", "examples/README.md", "CHANGELOG.md"].map(project))
        .collect()
}

/// Each block's language and text.
fn blocks(page: &str) -> Vec<(&str, String)> {
    let fenced =
        page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, body)| (language, format!("{body}\n"))).collect()
}

/// A clone's examples, and the folder in which one page's commands run.
struct Reader {
    clone: Folder,
    page: PathBuf,
    folder: &'static str,
    /// Whether it runs the commands that need a compiler, or the others.
    judges: bool,
    commands: usize,
}

impl Reader {
    fn new(page: PathBuf, judges: bool) -> Self {
        let clone = Folder::new();
        for folder in ["examples", "examples/lessons", "examples/solutions"] {
            for file in
                fs::read_dir(project(folder)).unwrap().flatten().filter(|it| it.path().is_file())
            {
                clone.write(
                    &format!("{folder}/{}", file.file_name().display()),
                    fs::read(file.path()).unwrap(),
                );
            }
        }
        let folder = if page.to_string_lossy().contains("tutorial") { "try" } else { "." };
        fs::create_dir_all(clone.path(folder)).unwrap();
        Self { clone, page, folder, judges, commands: 0 }
    }

    fn read(&mut self) {
        let page = fs::read_to_string(&self.page).unwrap();
        let blocks = blocks(&page);
        for (index, (language, body)) in blocks.iter().enumerate() {
            match *language {
                "drip" => self.script(body, blocks.get(index + 1)),
                "console" => {
                    for session in body.split("$ dripstone ").skip(1) {
                        let (arguments, shown) = session.split_once('\n').unwrap();
                        self.assert_writes(arguments, "", shown);
                    }
                }
                "repl" => self.session(body),
                _ => {}
            }
        }
    }

    fn script(&mut self, source: &str, next: Option<&(&str, String)>) {
        let name = source
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .filter(|it| it.ends_with(".drip"));
        self.clone.write(&format!("{}/{}", self.folder, name.unwrap_or("example.drip")), source);
        match (name, next) {
            (Some(_), _) | (_, Some(("repl", _))) => {}
            (None, Some(("text", shown))) => self.assert_writes("example.drip", "", shown),
            (None, _) => {
                assert!(self.command("example.drip").output().unwrap().status.success(), "{source}")
            }
        }
    }

    fn session(&mut self, session: &str) {
        let (mut arguments, mut entries, mut shown) = ("repl", String::new(), String::new());
        let is_prompt = |it: &str| {
            ["no world", " step ", "월드 없음", "단계"].iter().any(|sign| it.contains(sign))
        };
        for line in session.lines() {
            match line.split_once("> ").filter(|(prompt, _)| is_prompt(prompt)) {
                Some((_, entry)) => entries += &format!("{entry}\n"),
                None if let Some(command) = line.strip_prefix("$ dripstone ") => {
                    arguments = command
                }
                None => shown += &format!("{line}\n"),
            }
        }
        self.assert_writes(arguments, &entries, &shown);
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command_in(&self.clone.path(self.folder));
        command.args(arguments.split(' '));
        command.envs(
            self.page.to_string_lossy().ends_with(".ko.md").then_some(("DRIPSTONE_LANG", "ko")),
        );
        command
    }

    fn assert_writes(&mut self, arguments: &str, input: &str, shown: &str) {
        if arguments.starts_with("judge ") != self.judges {
            return;
        }
        let input = fs::File::open(self.clone.write("input", input).path("input")).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        let mut running = self
            .command(arguments)
            .stdin(input)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        // A watch never ends by itself.
        let most = if arguments.contains("--watch") { shown.lines().count() } else { usize::MAX };
        let mut written: Vec<_> =
            BufReader::new(reader).lines().take(most).map(Result::unwrap).collect();
        let _ = running.kill();
        running.wait().unwrap();
        let mut shown: Vec<_> = shown.lines().map(str::to_owned).collect();
        for lines in [&mut written, &mut shown] {
            if cfg!(windows) {
                lines.iter_mut().for_each(|line| *line = line.replace('\\', "/"));
            }
            // Times and memory differ from run to run.
            lines.retain(|line| !line.contains(" MB") && !line.is_empty());
        }
        assert_eq!(written, shown, "`{arguments}` in {}", self.page.display());
        self.commands += 1;
    }
}

/// Returns how many commands there were.
fn read_every_page(judges: bool) -> usize {
    let read = |page| {
        let mut reader = Reader::new(page, judges);
        reader.read();
        reader.commands
    };
    pages().into_iter().map(read).sum()
}

#[test]
fn every_script_command_and_session_runs_as_shown() {
    assert!(read_every_page(false) >= 40);
}

#[test]
#[ignore = "needs C and C++"]
fn every_verdict_is_real() {
    assert!(read_every_page(true) >= 5);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchors = |page: &Path| -> Vec<String> {
        let text = fs::read_to_string(page).unwrap();
        let headings = text
            .lines()
            .filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
        let is_kept = |c: &char| c.is_alphanumeric() || " -".contains(*c);
        headings
            .map(|it| {
                it.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
            })
            .collect()
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists()
                && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            assert!(is_there, "{link} in {}", page.display());
        }
    }
}

#[test]
fn the_index_lists_every_example() {
    let index = fs::read_to_string(project("examples/README.md")).unwrap();
    for file in fs::read_dir(project("examples")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        assert!(!name.ends_with(".drip") || index.contains(&format!("({name})")), "{name}");
    }
}
