//! `with`, questions about any world, `explain` and f-strings.

use crate::harness::{Folder, dripstone, script};

const WORLDS: &str = "let tall = cave { xx; .x; .x }; let field = rain { 1 2; 3 4 }\n";

#[track_caller]
fn prints(source: &str, expected: &str) {
    script(format!("{WORLDS}{source}")).prints(&format!("{expected}\n"));
}

#[test]
fn with_puts_the_world_back_however_it_is_left() {
    for leaving in [
        "with tall { throw 1 }",
        "with tall { with field { move ← 1 }; use field }",
        "repeat 2 { with tall { with tall { throw 1; break } } }",
        "for _ in 1 to 2 { let n = [1]; with tall { throw n[0]; continue } }",
        "fn f() { with tall { repeat 2 { with field { return } } } }; f()",
        "fn f() { with tall { throw 1; return fallen } }; expect f() == 3",
        "with tall { repeat 2 { throw 1; break }; expect steps == 1 and rows == 3 }",
        "with tall { let n = 0; forall 3 { n += 1; throw 1 }; expect n == 3 }",
    ] {
        prints(
            &format!("cave {{ xxx }}; throw 1; {leaving}; throw 1; print world, steps"),
            ".x.\n2",
        );
        script(format!("{WORLDS}{leaving}; print")).fails(4, "no-world");
    }
    script("with 3 { }").fails(4, "wrong-type");
}

#[test]
fn the_steps_in_a_with_are_traced_as_after_a_use() {
    let traced = |source: &str| dripstone(&["run", "--trace"], format!("{WORLDS}{source}")).stdout;
    assert_eq!(traced("with tall { throw 1 }"), traced("use tall; throw 1"));
    let by_use = traced("use field; use tall; throw 1; use field; move ← 1");
    assert_eq!(traced("use field; with tall { throw 1 }; move ← 1"), by_use);
    assert_eq!(traced("use field; forall 1 { with tall { throw 1 }; move ← 1 }"), by_use);

    let folder = Folder::new();
    let rendered = |source: &str| {
        folder.write("a.drip", format!("{WORLDS}{source}"));
        folder.run(&["render", "a.drip", "-o", "a.md", "--force"]).exits(0);
        folder.read("a.md")
    };
    let by_use = rendered("use field; use tall; throw 1; use field; move ← 1");
    assert_eq!(rendered("use field; with tall { throw 1 }; move ← 1"), by_use);
}

#[test]
fn a_conversion_leaves_out_what_was_put_back() {
    let source = format!("{WORLDS}use tall; throw 1; with field {{ move ← 1 }}; throw 2");
    dripstone(&["convert", "--to", "judge"], source).prints("3 2\nxx\n.x\n.x\n2\n1 2\n");
}

#[test]
fn every_question_can_be_asked_of_any_world() {
    let ask = |step: &str, questions: &[&str]| {
        for question in questions {
            let of_w = match question.split_once('(') {
                Some((name, rest)) => format!("{name}(w, {rest}"),
                None => format!("{question}(w)"),
            };
            let asked =
                format!("let w = world; let a = {question}; cave {{ . }}; print a == {of_w}");
            prints(&format!("{step}; {asked}"), "true");
        }
    };
    ask("use tall; throw 1", &["rows", "cols", "steps", "minerals", "clusters", "mineral(1, 2)"]);
    ask("use tall; throw 1", &["hit", "fallen", "fallen_clusters", "fall_rows", "hooked"]);
    ask("use field; move ← 1", &["water", "clouds", "basket(2, 1)", "cloud(1, 1)"]);
    script("print rows(3)").fails(4, "wrong-type");
    script(format!("{WORLDS}print mineral(tall, 4, 1)")).fails(4, "out-of-range");
}

#[test]
fn the_new_words_are_still_names() {
    prints("let test = 1; let with = 2; let explain = 3; test += with * explain; print test", "7");
    prints("fn explain(n) { print n }; fn with(n) { print n }; explain(1); with(2)", "1\n2");
    prints("fn rows(w) { return 9 }; let cols = 8; print rows(tall), cols, cols(tall)", "9 8 2");
    prints("let f = 1; let iff = \"a\"; if\"a\" == iff { print f }", "1");
    dripstone(&["repl"], "let explain = 3\nexplain\n").prints("3\n");
}

#[test]
fn explain_prints_what_the_repl_shows() {
    for (world, step) in [("tall", "throw left 1"), ("field", "move ↗ 5")] {
        let explained = script(format!("{WORLDS}use {world}; explain {step}; expect steps == 1"));
        let repl = dripstone(&["repl"], format!("{WORLDS}use {world}\n{step}\n:explain\n"));
        assert!(explained.stdout.lines().count() > 8 && repl.stdout.ends_with(&explained.stdout));
        let typed = dripstone(&["repl"], format!("{WORLDS}use {world}\nexplain {step}\n"));
        assert!(typed.stdout.ends_with(&explained.stdout), "{}", typed.stdout);
    }
    script("explain").fails(4, "no-world");
}

#[test]
fn explain_alone_numbers_the_rows_and_the_columns() {
    prints(
        "cave { x..........; xxxxxxxxxxx }; explain",
        "cave 2×11, 12 minerals\n              11\n     12345678901\n  2  x..........\n  1  xxxxxxxxxxx",
    );
    prints(
        "rain { 10 2; 3* 4 }; explain",
        "rain field 2×2, water 19, 1 cloud\n      1   2\n  1  10   2\n  2   3*  4\n     * cloud",
    );
}

#[test]
fn explain_is_a_block_of_text_in_other_outputs() {
    let source = format!("{WORLDS}use tall; print \"a\"; explain throw 1");
    let plain = script(&source).stdout;
    let picture = plain.strip_prefix("a\n").unwrap();
    let folder = Folder::new();
    folder.write("a.drip", &source).run(&["render", "a.drip", "-o", "a.md"]).exits(0);
    assert!(folder.read("a.md").contains(&format!("```text\n{picture}```")));
    let records = dripstone(&["run", "--trace=json", "--color", "always"], &source).json_lines();
    assert_eq!(records[2]["text"], picture.trim_end());
    assert!(dripstone(&["run", "--color", "always"], &source).stdout.contains('\x1b'));
}

#[test]
fn f_strings_fill_their_holes() {
    prints(
        r#"let h = 3; print f"height {h}: { h * 2 }{"}"} {{h}} {{{h}}}""#,
        "height 3: 6} {h} {3}",
    );
    prints(
        r##"print f"{["a", left]} {join([1, 2], ", ")} {f"{1}"}\t\"#""##,
        "[\"a\", left] 1, 2 1\t\"#",
    );
    prints(r#"let s = "a"; s = f"{s}{s}" + f""; print s, len(f"{tall}"), "{s}""#, "aa 8 {s}");
    script(format!("print f\"{{{}1}}\"", "(".repeat(100_000))).fails(3, "nesting-limit");
    script("print f\"{(1 +\n2)}\"").exits(3);
}

#[test]
fn every_operator_has_a_short_form() {
    prints("let n = 7; n *= 6; n /= -4; n %= 5; print n", "4");
    prints("let m = [0: [1]]; m[0] *= 2; m[0][1] *= 5; print m", "[0: [1, 5]]");
    prints("use field; basket(2, 2) *= 3; print basket(2, 2)", "12");
    script("let n = 1; n /= 0").fails(4, "division-by-zero");
}
