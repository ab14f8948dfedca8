//! Holds the catalogues in `locales/` equal to the sentences in the code.

#![allow(clippy::unwrap_used, reason = "in a test, a failed step should fail the test")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use serde_json::json;

use crate::base::i18n::catalogue::{Translations, read};

/// What only the command says. The playground need not download it.
const COMMAND: &[&str] = &["app", "judge/native"];

type Sentences = BTreeSet<String>;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn catalogue(name: &str) -> Translations {
    read(&[&fs::read_to_string(project().join(format!("locales/ko/{name}.po"))).unwrap()])
}

fn sources(folder: &str, ending: &str) -> BTreeMap<PathBuf, String> {
    let files = crate::app::files::list(&project().join(folder)).unwrap().files.into_iter();
    let wanted = files.filter(|file| file.extension().is_some_and(|it| it == ending));
    wanted.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// The names in `{name}`.
fn holes(sentence: &str) -> BTreeSet<String> {
    let is_name =
        |it: &&str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let inside = sentence.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    inside.filter(is_name).map(str::to_owned).collect()
}

fn text_of(token: Option<&TokenTree>) -> Option<String> {
    syn::parse2::<syn::LitStr>(token?.clone().into()).ok().map(|literal| literal.value())
}

/// Finds each `say!(…)`, `Phrase(…)` and `counted(…)`.
fn gather(code: TokenStream, sentences: &mut Sentences) {
    let mut called = String::new();
    for token in code {
        match token {
            TokenTree::Ident(name) => called = name.to_string(),
            TokenTree::Punct(mark) if mark.as_char() == '!' => {}
            TokenTree::Group(group) => {
                let inside: Vec<_> = group.stream().into_iter().collect();
                let arguments: Vec<_> = inside.split(|it| it.to_string() == ",").collect();
                let nth = |index: usize| text_of(arguments.get(index)?.first());
                match (std::mem::take(&mut called).as_str(), nth(0), nth(1)) {
                    ("say", Some(sentence), _) => {
                        let names = arguments[1..].iter().filter_map(|it| it.first());
                        let names: BTreeSet<_> = names.map(ToString::to_string).collect();
                        assert_eq!(holes(&sentence), names, "{sentence}");
                        sentences.insert(sentence);
                    }
                    ("Phrase", Some(sentence), _) => _ = sentences.insert(sentence),
                    ("counted", _, Some(noun)) => {
                        _ = sentences.insert(format!("{{count}} {noun}s"))
                    }
                    _ => {}
                }
                gather(group.stream(), sentences);
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => called.clear(),
        }
    }
}

fn said_in_typescript(folder: &str) -> Sentences {
    let first_string =
        |call: &str| serde_json::Deserializer::from_str(call).into_iter::<String>().next()?.ok();
    let texts = sources(folder, "ts").into_values();
    texts.flat_map(|text| text.split("say(").filter_map(first_string).collect::<Vec<_>>()).collect()
}

/// The entries to add, ready to paste, and those to remove.
fn mismatch(name: &str, sentences: &Sentences) -> String {
    let translations = catalogue(name);
    let missing = sentences.iter().filter(|it| !translations.contains_key(*it));
    let unused = translations.keys().filter(|it| !sentences.contains(*it));
    let add = |english| format!("# Add to {name}.po\nmsgid {}\nmsgstr \"\"\n\n", json!(english));
    let remove = |english| format!("# Remove from {name}.po: {english}\n");
    missing.map(add).chain(unused.map(remove)).collect()
}

#[test]
fn the_catalogues_hold_just_what_the_code_says() {
    let mut core = Sentences::new();
    let mut command: Sentences = crate::app::cli::lines_of_help().into_iter().collect();
    for (file, text) in sources("src", "rs") {
        let is_command =
            COMMAND.iter().any(|part| file.starts_with(project().join("src").join(part)));
        gather(text.parse().unwrap(), if is_command { &mut command } else { &mut core });
    }
    let mut changes = mismatch("core", &core) + &mismatch("command", &(&command - &core));
    // The published crate has no TypeScript.
    if project().join("web").exists() {
        let player = said_in_typescript("web/player/src");
        changes += &mismatch("player", &player);
        changes += &mismatch("playground", &(&said_in_typescript("web/playground/src") - &player));
    }
    assert!(changes.is_empty(), "{changes}");
}

#[test]
fn a_translation_has_the_values_of_its_english() {
    for (english, korean) in
        ["core", "command", "player", "playground"].into_iter().flat_map(catalogue)
    {
        assert_eq!(holes(&english), holes(&korean), "{english}");
    }
}

/// Whether a value is followed by one of these, but for a closing quote.
fn follows_value(sentence: &str, is_it: impl Fn(&str) -> bool) -> bool {
    let mut parts = holes(sentence)
        .into_iter()
        .flat_map(|name| sentence.split(&format!("{{{name}}}")).skip(1).collect::<Vec<_>>());
    parts.any(|rest| {
        is_it(rest.trim_start_matches(['`', '"', '”']).split([' ', ',']).next().unwrap())
    })
}

#[test]
fn no_particle_after_a_value_is_left_to_chance() {
    let is_one_form = |word: &str| {
        "이 가 을 를 은 는 과 와 로 으로 이나 나 이라는 라는".split(' ').any(|it| it == word)
    };
    let has_both_forms = |word: &str| word.contains("(으)") || word.chars().nth(1) == Some('(');
    for name in ["core", "command", "player", "playground"] {
        for korean in catalogue(name).values() {
            assert!(!follows_value(korean, is_one_form), "{korean}");
            // Only the Rust code chooses between them.
            assert!(
                !(name.starts_with("play") && follows_value(korean, has_both_forms)),
                "{korean}"
            );
        }
    }
}
