//! The files that a compiled source names, so that each run's folder can hold them.
//!
//! Which strings are names is not known, so every string that could be one gets a file. Only a name
//! that would lead out of the folder is changed. Python and JavaScript have no need of this: their
//! launchers see each file as it is opened.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Component, PathBuf};

use crate::judge::solution::tokens::{Token, is_in_word, tokens};
use crate::judge::{Language, Source};

/// The names are limited, as a file is created for each of them in every run.
const MOST_NAMES: usize = 24;
const LONGEST_NAME: usize = 240;
/// Calls whose first argument may be a file's name.
const OPENERS: &str = "fopen fopen_s freopen freopen_s open fstream ifstream ofstream \
    File FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile Path Paths \
    getResourceAsStream \
    PrintStream PrintWriter Create Open OpenFile ReadFile WriteFile fs";
/// Windows takes these for devices, in any folder.
const DEVICES: [&str; 4] = ["aux", "con", "nul", "prn"];

#[derive(Default)]
pub struct NamedFiles {
    pub names: Vec<Name>,
    /// Whether the source has a call that may open a file.
    pub opens_files: bool,
    /// The line of the first such call whose name is not one plain string.
    pub computed_at: Option<usize>,
}

pub struct Name {
    /// As the source has it.
    pub written: String,
    /// Within a run's folder.
    pub path: PathBuf,
}

impl NamedFiles {
    /// Also gives the text to build. Its lines keep their numbers.
    pub fn of(source: &Source) -> (Self, String) {
        let mut text = source.text.clone();
        if matches!(source.language, Language::Python | Language::JavaScript) {
            let signs = ["open", "Path", "fileinput", "fs"];
            let opens_files = signs.iter().any(|sign| text.contains(sign));
            return (Self { opens_files, ..Self::default() }, text);
        }
        let tokens = tokens(&source.text);
        let calls: Vec<_> = (0..tokens.len()).filter_map(|at| opener(&tokens[at..])).collect();
        if calls.is_empty() {
            return (Self::default(), text);
        }
        let mut names: Vec<Name> = Vec::new();
        for (index, token) in tokens.iter().enumerate().rev() {
            let before = index.checked_sub(1).map_or("", |index| tokens[index].text);
            let Some(written) = name_in(*token).filter(|_| before != "include") else { continue };
            let path = if leaves_folder(&written) { inside(&written) } else { written.clone() };
            // After a `+` it is the end of a name, such as one that starts with the working folder.
            if path != written && before != "+" {
                text.replace_range(token.start + 1..token.end() - 1, &path);
            }
            names.push(Name { written, path: path.into() });
        }
        names.reverse();
        let computed = calls.iter().find(|(_, is_plain)| !is_plain);
        let computed_at = computed.map(|&(start, _)| source.line_at(start));
        (Self { names: likeliest(names), opens_files: true, computed_at }, text)
    }

    /// Takes in those of a header or a module.
    pub fn add(&mut self, module: Self) {
        self.opens_files |= module.opens_files;
        self.names.extend(module.names);
        self.names = likeliest(std::mem::take(&mut self.names));
    }
}

/// If `tokens` start with a call that may open a file, such as `fopen(`, `ifstream in(` or
/// `File::open(`: where it starts, and whether it is plain what it opens.
fn opener(tokens: &[Token]) -> Option<(usize, bool)> {
    let first =
        tokens.first().filter(|it| OPENERS.split_whitespace().any(|word| word == it.text))?;
    let is_name =
        |token: &&Token| token.text.starts_with(|c| is_in_word(c) || c == ':' || c == '.');
    let length = tokens.iter().take(5).take_while(is_name).count();
    let [open, argument, next, ..] = tokens.get(length..)? else { return None };
    let is_string = argument.string().is_some()
        && (matches!(next.text, ")" | "}") || next.text == "," && !first.text.starts_with("Path"));
    // Java's printers usually wrap a stream, and not a file.
    let is_file = is_string || !first.text.starts_with("Print") || next.text == ")";
    (matches!(open.text, "(" | "{") && is_file).then_some((first.start, is_string))
}

/// The string, if it could be the name of a file or a folder.
fn name_in(token: Token) -> Option<String> {
    let name = token.string()?.replace(r"\\", r"\");
    let is_device = name.starts_with("/dev/")
        || name.starts_with("/proc/")
        || cfg!(windows) && DEVICES.iter().any(|device| name.eq_ignore_ascii_case(device));
    let could_be_name = (2..=LONGEST_NAME).contains(&name.len())
        // A cave's rows are made of `x` and `.`.
        && name.contains(|c: char| c.is_alphanumeric() && c != 'x')
        && !name.contains(['%', '{', '"', '\n']);
    (could_be_name && !is_device).then_some(name)
}

fn leaves_folder(name: &str) -> bool {
    let has_drive =
        matches!(name.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
    // A lone `/n` is a mistyped line end.
    let is_rooted = name.strip_prefix('/').is_some_and(|rest| rest.contains(['/', '.']));
    has_drive || is_rooted || name.split(['/', '\\']).any(|part| part == "..")
}

/// The same name, but below the working folder.
fn inside(name: &str) -> String {
    let is_kept = |part: &&str| !matches!(*part, "" | "..") && !part.ends_with(':');
    let parts: Vec<_> = name.split(['/', '\\']).filter(is_kept).collect();
    parts.join("/") + if name.ends_with(['/', '\\']) { "/" } else { "" }
}

/// With the names that two strings in a row may make, as a folder and a file in it. Longer paths
/// come first, as a shorter one may be their folder.
fn likeliest(mut names: Vec<Name>) -> Vec<Name> {
    let has_ending = |name: &Name| name.path.extension().is_some_and(|it| !it.is_empty());
    let pairs = names.windows(2).filter(|pair| !has_ending(&pair[0]) && has_ending(&pair[1]));
    let joined = |pair: &[Name]| Name {
        written: pair[1].written.clone(),
        path: pair[0].path.join(&pair[1].path),
    };
    names.extend(pairs.map(joined).collect::<Vec<_>>());
    let is_within = |name: &Name| {
        let mut parts = name.path.components();
        parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    let mut seen = HashSet::new();
    names.retain(|name| is_within(name) && seen.insert(name.path.clone()));
    names.sort_by_key(|name| (!has_ending(name), name.written.contains([' ', '\\'])));
    names.truncate(MOST_NAMES);
    names.sort_by_key(|name| Reverse(name.path.components().count()));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(text: &str) -> (NamedFiles, String) {
        NamedFiles::of(&Source {
            path: "A.java".into(),
            language: Language::Java,
            text: text.into(),
        })
    }

    #[test]
    fn only_a_name_that_leaves_the_folder_is_changed() {
        let (files, text) = named(
            r#"new File("C:\\me\\a.txt"); f("../b.in", "x../..", "/n", "c/d.txt", here + "/e.txt");"#,
        );
        assert_eq!(
            text,
            r#"new File("me/a.txt"); f("b.in", "x../..", "/n", "c/d.txt", here + "/e.txt");"#
        );
        let paths: Vec<_> = files.names.iter().map(|name| name.path.clone()).collect();
        assert_eq!(paths, ["c/d.txt", "me/a.txt", "b.in", "e.txt"].map(PathBuf::from));
        assert_eq!(files.computed_at, None);
    }

    #[test]
    fn a_source_that_opens_nothing_is_left_alone() {
        let source = r#"out = new PrintWriter(System.out); out.print("/a/b.txt"); // new File(a)"#;
        let (files, text) = named(source);
        assert_eq!((files.opens_files, files.names.len(), text.as_str()), (false, 0, source));
        assert_eq!(named("f();\nnew FileReader(name + 1);").0.computed_at, Some(2));
    }
}
