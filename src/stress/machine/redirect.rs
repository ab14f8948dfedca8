//! Giving a solution the test's input in whatever file it opens.
//!
//! A source runs in a fresh folder. A shim for its language (see `shims/`) swaps the name of each
//! file that it opens for `input.txt` or `output.txt` there, and lists the names in `opened.txt`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::stress::solution::tokens::{Token, tokens, words};
use crate::stress::trial::Opened;

pub const INPUT: &str = "input.txt";
pub const OUTPUT: &str = "output.txt";
const LIST: &str = "opened.txt";
const LIST_BYTES: u64 = 4_096;

/// The files that a run in `folder` asked for.
pub fn opened(folder: &Path) -> Vec<Opened> {
    Opened::listed(&read_start(&folder.join(LIST), LIST_BYTES))
}

/// Empty if there is no such file.
pub fn read_start(path: &Path, most: u64) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// For a language whose library cannot be replaced: the calls whose first argument is passed
/// through the shim. Lines keep their numbers.
pub struct Rewrite {
    /// A source with none of these words opens no file.
    signs: &'static [&'static str],
    reads: &'static [&'static str],
    writes: &'static [&'static str],
    function: &'static str,
    shim: &'static str,
}

pub const JAVA: Rewrite = Rewrite {
    signs: &[
        "File",
        "Files",
        "FileInputStream",
        "FileOutputStream",
        "FileReader",
        "FileWriter",
        "setOut",
    ],
    reads: &[
        "new FileInputStream(",
        "new FileReader(",
        "new Scanner(new File(",
        "new Scanner(Paths.get(",
        "Files.lines(",
        "Files.newBufferedReader(",
        "Files.newInputStream(",
        "Files.readAllBytes(",
        "Files.readAllLines(",
        "Files.readString(",
        "java.io.FileInputStream(",
        "java.io.FileReader(",
        "java.io.File(",
    ],
    writes: &[
        "new FileOutputStream(",
        "new FileWriter(",
        "new PrintStream(",
        "new PrintWriter(",
        "Files.newBufferedWriter(",
        "Files.write(",
        "Files.writeString(",
    ],
    function: "Dripstone.opens",
    shim: include_str!("shims/files.java"),
};

pub const KOTLIN: Rewrite = Rewrite {
    signs: &["File", "FileInputStream", "FileReader", "FileOutputStream", "FileWriter"],
    reads: &["File(", "FileInputStream(", "FileReader("],
    writes: &["FileOutputStream(", "FileWriter("],
    function: "dripstoneOpens",
    shim: include_str!("shims/files.kt"),
};

pub const GO: Rewrite = Rewrite {
    signs: &["Open", "ReadFile", "Create", "WriteFile"],
    reads: &["os.Open(", "os.ReadFile("],
    writes: &["os.Create(", "os.WriteFile("],
    function: "dripstoneOpens",
    shim: include_str!("shims/files.go"),
};

pub const RUST: Rewrite = Rewrite {
    signs: &["fs"],
    reads: &["File::open(", "fs::read(", "fs::read_to_string("],
    writes: &["File::create(", "fs::write("],
    function: "dripstone_opens",
    shim: include_str!("shims/files.rs"),
};

impl Rewrite {
    /// `None` if the source opens no file.
    pub fn apply(&self, source: &str) -> Option<String> {
        let tokens = tokens(source);
        tokens.iter().find(|token| self.signs.contains(&token.text))?;
        let reads = self.reads.iter().map(|call| (call, "r"));
        let writes = self.writes.iter().map(|call| (call, "w"));
        let mut insertions = Vec::new();
        for (call, mode) in reads.chain(writes) {
            let call = words(call);
            for (index, found) in tokens.windows(call.len()).enumerate() {
                if found.iter().map(|token| token.text).eq(call.iter().copied())
                    && let Some(end) = argument_end(&tokens[index + call.len()..])
                {
                    let start = found[call.len() - 1].start + 1;
                    insertions.push((start, format!("{}(\"{mode}\", ", self.function)));
                    insertions.push((end, ")".to_owned()));
                }
            }
        }
        insertions.sort_by_key(|&(at, _)| at);
        let mut text = source.to_owned();
        insertions.iter().rev().for_each(|(at, inserted)| text.insert_str(*at, inserted));
        (!insertions.is_empty()).then(|| format!("{text}\n{}", self.shim))
    }
}

/// Where the argument that `tokens` start in ends.
fn argument_end(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0usize;
    for token in tokens {
        match token.text {
            "," | ")" if depth == 0 => return Some(token.start),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_argument_of_a_real_call_is_wrapped() {
        let source = "// new FileReader(a)\nx = new FileReader(dir(1, 2) + \"a,).txt\", UTF_8);";
        let rewritten = JAVA.apply(source).unwrap_or_default();
        assert_eq!(
            rewritten.lines().take(2).collect::<Vec<_>>(),
            [
                "// new FileReader(a)",
                "x = new FileReader(Dripstone.opens(\"r\", dir(1, 2) + \"a,).txt\"), UTF_8);"
            ]
        );
        assert_eq!(JAVA.apply("out = new PrintWriter(System.out);"), None);
    }
}
