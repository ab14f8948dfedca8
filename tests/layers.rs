//! The order of the layers, and a core that does no I/O, checked by reading the source.

#![allow(clippy::unwrap_used, reason = "in a test, a failed step should fail the test")]

use std::fs;
use std::path::Path;

/// Each folder of `src/`, and those that it may use.
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("puzzle", "base"),
    ("script", "base puzzle"),
    ("replay", "base puzzle script"),
    ("session", "base puzzle script replay"),
    ("judge", "base puzzle replay"),
    ("app", "base puzzle script replay session judge"),
    ("wasm", "base puzzle script replay session judge"),
    ("api", "base script session"),
];

/// The ways out of the process. Clippy already refuses `print!` and its kin.
const OUTSIDE: &str = "std::fs std::process std::env std::net std::os std::thread \
    std::io::stdin std::io::stdout std::io::stderr io::stdin io::stdout io::stderr \
    std::time::Instant std::time::SystemTime time::Instant time::SystemTime";

/// The core's two threads: one for a large stack, and one to time a run. WebAssembly has neither.
const EXCEPTIONS: &[(&str, &str)] =
    &[("api", "std::thread"), ("base::budget::cancel", "std::thread")];

struct Module {
    /// Such as `puzzle::engine`.
    name: String,
    /// Whether it is built without the `cli` feature.
    is_core: bool,
    /// Every path that it names. `super` is resolved.
    paths: Vec<String>,
}

impl Module {
    fn uses(&self, prefix: &str) -> bool {
        self.paths.iter().any(|path| is_within(path, prefix))
    }
}

fn is_within(path: &str, prefix: &str) -> bool {
    path.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Every module of the library, but for its tests.
fn modules() -> Vec<Module> {
    let mut modules = Vec::new();
    add_children(&[], &read("lib.rs").unwrap(), true, &mut modules);
    modules
}

fn read(file: &str) -> std::io::Result<String> {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(file))
}

fn add_children(parent: &[&str], text: &str, is_core: bool, modules: &mut Vec<Module>) {
    for (above, line) in text.lines().zip(text.lines().skip(1)) {
        let words: Vec<_> = line.split(' ').collect();
        let ([_, "mod", child] | ["mod", child]) = words[..] else { continue };
        let Some(child) = child.strip_suffix(';').filter(|_| above != "#[cfg(test)]") else {
            continue;
        };
        let name = [parent, &[child]].concat();
        let file = name.join("/");
        let text = read(&format!("{file}.rs")).or_else(|_| read(&format!("{file}/mod.rs")));
        let text = text.unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let is_core = is_core && above != r#"#[cfg(feature = "cli")]"#;
        let paths = paths(code).iter().map(|path| resolved(path, &name)).collect();
        modules.push(Module { name: name.join("::"), is_core, paths });
        add_children(&name, code, is_core, modules);
    }
}

/// The paths in `code`, with groups such as `a::{b, c::d}` spelt out.
fn paths(code: &str) -> Vec<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let is_separator = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':'));
    let mut groups: Vec<String> = Vec::new();
    let mut paths = Vec::new();
    for piece in lines.flat_map(|line| line.split_inclusive(is_separator)) {
        let prefix = groups.last().map_or("", String::as_str);
        let path = format!("{prefix}{}", piece.trim_end_matches(is_separator));
        if piece.ends_with("::{") {
            groups.push(path);
        } else if path.contains("::") && !path.ends_with("::") {
            paths.push(path);
        }
        if piece.ends_with('}') {
            groups.pop();
        }
    }
    paths
}

fn resolved(path: &str, module: &[&str]) -> String {
    match (path.strip_prefix("super::"), module.split_last()) {
        (Some(rest), Some((_, parent))) if rest.starts_with("super::") => resolved(rest, parent),
        (Some(rest), Some((_, parent))) => [&["crate"], parent, &[rest]].concat().join("::"),
        _ => path.to_owned(),
    }
}

fn allowed<'a>(layer: &str) -> std::str::SplitWhitespace<'a> {
    let Some((_, allowed)) = LAYERS.iter().find(|(name, _)| *name == layer) else {
        panic!("`{layer}` is missing from LAYERS");
    };
    allowed.split_whitespace()
}

#[test]
fn paths_are_read_in_every_form() {
    let code = "use crate::{a, b::{self, C}};\n// crate::no\nfn f() { super::super::d::e(1) }";
    let found: Vec<_> = paths(code).iter().map(|path| resolved(path, &["x", "y"])).collect();
    assert_eq!(found, ["crate::a", "crate::b::self", "crate::b::C", "crate::d::e"]);
}

#[test]
fn each_module_uses_only_what_its_layer_may() {
    for Module { name, paths, .. } in modules() {
        let layer = name.split("::").next().unwrap();
        let allowed: Vec<_> = allowed(layer).chain([layer]).collect();
        for path in paths.iter().filter_map(|path| path.strip_prefix("crate::")) {
            assert!(allowed.iter().any(|used| is_within(path, used)), "`{name}` uses `{path}`");
        }
    }
}

#[test]
fn the_core_stays_inside_the_process() {
    for module in modules().iter().filter(|module| module.is_core) {
        for outside in OUTSIDE.split_whitespace() {
            let is_exception = EXCEPTIONS.contains(&(&module.name, outside));
            assert_eq!(module.uses(outside), is_exception, "`{}` and `{outside}`", module.name);
        }
    }
}

#[test]
fn the_vm_knows_nothing_of_judge_inputs() {
    for module in
        modules().iter().filter(|module| is_within(&module.name, "script::interpreter::vm"))
    {
        assert!(!module.uses("crate::puzzle::input"), "`{}` uses `input`", module.name);
    }
}
