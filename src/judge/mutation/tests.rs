use super::{Edit, Switchboard, Tree};
use crate::judge::{Language, Source};

fn tree(language: Language, text: &str) -> Tree {
    Tree::parse(&Source { path: "a".into(), language, text: text.into() }).unwrap()
}

#[track_caller]
fn assert_offers(language: Language, text: &str, old_and_new: &[(&str, &str)]) {
    let tree = tree(language, text);
    let edited: Vec<_> = tree.edits(&[]).iter().map(|edit| tree.edited(edit)).collect();
    for (old, new) in old_and_new {
        assert!(text.contains(old) && edited.contains(&text.replacen(old, new, 1)), "no {new}");
    }
    assert!(!edited.iter().any(|it| it == text));
}

const CPP: &str = "#define FOR(i, n) for (int i = 0; i < n; i++)
int rows, cols, seen[50][50];
void f(int y) {
    FOR(k, 4) seen[y][k] == 1;
    for (int x = 0; x < rows && y > 1; x++) {
        f(y % cols);
    }
}
";

#[test]
fn cpp_gets_each_kind_of_edit() {
    let edits = [
        ("== 1", "= 1"),
        ("x < rows", "x <= rows"),
        ("x < rows", "x < cols"),
        ("&&", "||"),
        (" && y > 1", ""),
        ("y > 1", "y > 0"),
        ("y % cols", "(y % cols + cols) % cols"),
        ("[50][50]", "[52][52]"),
        ("f(y % cols);", ""),
        ("    for (int x", "    memset(seen, 0, sizeof(seen));\n    for (int x"),
    ];
    assert_offers(Language::Cpp, CPP, &edits);
}

#[test]
fn python_gets_edits_that_respect_its_indentation() {
    let text = "seen = [[0] * 3] * 2\nfor i in range(3):\n    if i: print(-1)\n    seen[i][0] = 1\nprint(seen)\n";
    let edits = [
        ("[[0] * 3] * 2", "[[0] * 3 for _ in range(2)]"),
        ("print(-1)", "print(1)"),
        ("print(-1)", "pass"),
        ("print(-1)", "print(-1); break"),
        ("print(seen)", "    print(seen)\n"),
    ];
    assert_offers(Language::Python, text, &edits);
}

#[test]
fn java_swaps_only_variables_of_one_type_that_are_in_scope() {
    let text = "class A { int n; String s; void f(int m) { g(m); int late = 0; } }";
    let tree = tree(Language::Java, text);
    let edited: Vec<_> = tree.edits(&[]).iter().map(|edit| tree.edited(edit)).collect();
    let has = |call: &str| edited.iter().any(|it| it.contains(call));
    assert_eq!(["g(n)", "g(s)", "g(late)"].map(has), [true, false, false]);
}

#[test]
fn a_switchboards_line_leads_back_to_its_edit() {
    let tree = tree(Language::Cpp, CPP);
    let edits = tree.edits(&[]);
    let (sizes, switched): (Vec<_>, Vec<_>) =
        (1..).zip(&edits).partition(|it| !it.1.can_be_switched());
    assert!(!sizes.is_empty() && sizes.iter().all(|(_, edit): &(_, &Edit)| edit.line() == 2));
    let board = Switchboard::new(&tree, &switched);
    let line = board.text.lines().position(|line| line.contains("seen[y][k] = 1")).unwrap();
    assert_eq!(board.origin(line + 1), Some((Some(1), 4)));
}

#[test]
fn a_source_that_is_too_deep_or_too_large_is_not_parsed() {
    for text in [format!("x = 1{}", " + 1".repeat(500)), "x = 1\n".repeat(9_000)] {
        assert!(
            Tree::parse(&Source { path: "a".into(), language: Language::Python, text }).is_none()
        );
    }
}
