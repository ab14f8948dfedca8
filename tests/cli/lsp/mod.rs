//! `lsp`, through the protocol.

mod client;
mod names;

use serde_json::{Value, json};

use self::client::{Client, edited, range};
use crate::harness::{dripstone, project};

const ALL: [u32; 4] = [0, 0, 9_999, 0];

#[test]
fn reports_are_those_of_check() {
    let mut client = Client::new();
    let mut compared = 0;
    for entry in std::fs::read_dir(project("tests/errors")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if path.extension().is_none_or(|ending| ending != "drip") || text.contains("include") {
            continue;
        }
        let checked =
            client.folder.write("a.drip", &text).run(&["check", "--format", "json", "a.drip"]);
        if checked.status == 3 {
            client.open("a.drip", &text);
            let line = |place: &Value| place["line"].as_u64().unwrap() + 1;
            let shown = client.reports("a.drip", 0).into_iter();
            let shown = shown.map(|it| {
                json!([it["code"], line(&it["range"]["start"]), line(&it["range"]["end"])])
            });
            let checked = checked
                .json_lines()
                .into_iter()
                .map(|it| json!([it["code"], it["line"], it["end_line"]]));
            assert_eq!(
                shown.collect::<Vec<_>>(),
                checked.collect::<Vec<_>>(),
                "{}",
                path.display()
            );
            compared += 1;
        }
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn positions_count_utf16_and_follow_edits() {
    let text = "let 높이 = 1\r\nprint \"😀\", 높 + 1\r\n";
    let checked = dripstone(&["check", "--format", "json"], text).json_lines().remove(0);
    assert_eq!([&checked["column"], &checked["end_column"]], [12, 13]);
    let mut client = Client::new();
    client.open("한글 이름.drip", text);
    assert_eq!(client.reports("한글 이름.drip", 1)[0]["range"], range([1, 12, 1, 13]));
    let document = json!({"uri": client.uri("한글 이름.drip"), "version": 2});
    let changes = json!([{"range": range([1, 13, 1, 13]), "text": "이"}]);
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": changes}),
    );
    assert_eq!(client.reports("한글 이름.drip", 0), [] as [Value; 0]);
    assert_eq!(
        client.ask_at("definition", "한글 이름.drip", [1, 13])["range"],
        range([0, 4, 0, 6])
    );
}

#[test]
fn quick_fixes_mend_the_script() {
    let mut client = Client::new();
    for (wrong, right) in [
        ("print minerls", "print minerals"),
        ("print lenn([])", "print len([])"),
        ("thro left 1", "throw left 1"),
        ("throw → 2", "throw left 2"),
        ("move 3 ↗", "move ↗ 3"),
        ("print 1 ＋ 2", "print 1 + 2"),
        ("int n = 3;", "let n = 3;"),
        ("print true&&false", "print true and false"),
        ("function f(n) { return n }", "fn f(n) { return n }"),
        ("// note", "# note"),
        ("1 == 1", "expect 1 == 1"),
    ] {
        client.open("a.drip", wrong);
        let params = json!({"range": range(ALL), "context": {"diagnostics": []}});
        let actions = client.ask("codeAction", "a.drip", params);
        let edits = &actions[0]["edit"]["changes"][client.uri("a.drip")];
        assert!(edits.is_array(), "no fix for {wrong}");
        assert_eq!(edited(wrong, edits), right);
    }
}

#[test]
fn a_run_gives_hints_pictures_and_marks() {
    let mut client = Client::new();
    let text = "cave { xx; x.; x. }\nthrow left 2 # first\nif true { throw 3 }\nthrow right 1\nexpect minerals == 9\nthrow 1";
    client.open("a.drip", text);
    let failed = client.reports("a.drip", 1).remove(0);
    assert_eq!(
        (&failed["code"], &failed["range"]["start"]["line"]),
        (&json!("expect-failed"), &json!(4))
    );
    let hints = client.ask("inlayHint", "a.drip", json!({"range": range(ALL)}));
    let shown: Vec<_> =
        hints.as_array().unwrap().iter().map(|it| json!([it["position"], it["label"]])).collect();
    assert_eq!(
        shown,
        [
            json!([{"line": 1, "character": 12}, "broke column 1; 2 minerals fell 1 row"]),
            json!([{"line": 3, "character": 13}, "broke column 1; 2 minerals fell 1 row"]),
        ]
    );
    let hover = client.ask_at("hover", "a.drip", [1, 2]);
    assert_eq!(hover["contents"], hints[0]["tooltip"]);
    assert!(
        hover["contents"]["value"].as_str().unwrap().contains("  3  ::\n  2  @o\n  1  x.\n"),
        "{hover}"
    );
}

#[test]
fn an_endless_or_greedy_script_is_stopped_and_still_has_its_hints() {
    let mut client = Client::new();
    for (rest, code) in [("while true {}", "timeout"), ("let all = [0] * 50000000", "memory-limit")]
    {
        client.open("a.drip", &format!("rain {{ 0 0; 0 0 }}\nmove ← 1\n{rest}"));
        let stopped = client.reports("a.drip", 1).remove(0);
        assert_eq!((&stopped["code"], &stopped["severity"]), (&json!(code), &json!(3)));
        assert_eq!(stopped["range"]["start"]["line"], 2);
        let hints = client.ask("inlayHint", "a.drip", json!({"range": range(ALL)}));
        assert!(hints[0]["label"].as_str().unwrap().ends_with("water 8"), "{hints}");
    }
}

#[test]
fn an_unsaved_include_wins_over_the_disk() {
    let mut client = Client::new();
    client.folder.write("lib/a.drip", "print nope");
    client.open("main.drip", "\ninclude \"lib/../lib/a.drip\"");
    let report = client.reports("main.drip", 1).remove(0);
    assert_eq!(report["range"]["start"]["line"], 1);
    assert_eq!(report["relatedInformation"][0]["location"]["uri"], client.uri("lib/a.drip"));
    client.open("lib/a.drip", "print 1");
    assert_eq!(client.reports("main.drip", 0).len(), 0);
    client.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": client.uri("lib/a.drip")}}),
    );
    assert_eq!(client.reports("main.drip", 0).len(), 1);
}

#[test]
fn formatting_is_that_of_fmt() {
    let mut client = Client::new();
    let options = json!({"options": {"tabSize": 8, "insertSpaces": false}});
    client.open("a.drip", "let  a=1\r\n");
    let edits = client.ask("formatting", "a.drip", options.clone());
    assert_eq!(edits, json!([{"range": range([0, 0, 1, 0]), "newText": "let a = 1\r\n"}]));
    client.open("a.drip", "let  a=");
    assert_eq!(client.ask("formatting", "a.drip", options), Value::Null);
}

#[test]
fn a_bad_message_gets_an_error() {
    let mut client = Client::uninitialized();
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    client.request("initialize", json!({}));
    client.notify("textDocument/didOpen", json!(3));
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(
        client.request("textDocument/hover", json!({"position": 1}))["error"]["code"],
        -32602
    );
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::new().exit(), Some(1));
}

#[test]
fn a_malformed_frame_ends_the_server() {
    for frame in ["Content-Length: many\r\n\r\n", "Content-Length: 3\r\n\r\n[1]"] {
        assert_eq!(crate::harness::dripstone(&["lsp"], frame).exits(1).stdout, "");
    }
}

#[test]
fn every_question_has_an_answer_at_every_place_in_broken_text() {
    let text = "# 설명\r\nfn f(가, b) { let [x, y] = [가, \"😀\nfor i in 1 to { move ↗\nprint f(1, min(cave { x.\n}} let";
    let mut client = Client::new();
    client.open("a.drip", text);
    for place in (0..7).flat_map(|line| (0..36).map(move |column| [line, column])) {
        for method in ["hover", "completion", "definition", "signatureHelp"] {
            assert!(!client.ask_at(method, "a.drip", place).is_string(), "{method} at {place:?}");
        }
    }
}
