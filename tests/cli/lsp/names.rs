//! Completion, help, and going from a name to its other places.

use serde_json::{Value, json};

use super::client::{Client, edited, range};

fn offered(text: &str, place: [u32; 2]) -> Vec<String> {
    let mut client = Client::new();
    client.open("a.drip", text);
    let items = client.ask_at("completion", "a.drip", place)["items"].clone();
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["label"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn completion_offers_what_fits() {
    assert_eq!(offered("move ", [0, 5]), ["←", "↖", "↑", "↗", "→", "↘", "↓", "↙"]);
    assert_eq!(offered("# move ", [0, 7]), [""; 0]);
    let broken =
        "let top = (\nif true { let gone = 1 }\nfn f(side) {\n  for i in 1 to 3 {\n    print 1 + ";
    let names = offered(broken, [4, 14]);
    assert_eq!(names[..4], ["i", "side", "f", "top"]);
    assert!(names.contains(&"minerals".to_owned()) && !names.contains(&"gone".to_owned()));
}

#[test]
fn hover_and_signatures_describe_built_ins_and_own_functions() {
    let mut client = Client::new();
    client.open(
        "a.drip",
        "# Twice as much.\r\nfn 두배(n, m) { return n }\r\nprint rows, 두배(1, slice([1, 2], 0, ",
    );
    let mut hover = |place| client.ask_at("hover", "a.drip", place)["contents"]["value"].clone();
    assert_eq!(
        hover([2, 7]),
        "```drip\nrows\nrows(world)\n```\nThe current world's number of rows."
    );
    assert_eq!(hover([2, 13]), "```drip\nfn 두배(n, m)\n```\nTwice as much.");
    assert_eq!(hover([1, 21]), "```drip\nfn 두배(n, m) { return n }\n```\n");
    let own = client.ask_at("signatureHelp", "a.drip", [2, 18]);
    assert_eq!(
        (&own["signatures"][0]["parameters"][1]["label"], &own["activeParameter"]),
        (&json!([6, 7]), &json!(1))
    );
    let built_in = client.ask_at("signatureHelp", "a.drip", [2, 99]);
    assert!(built_in["signatures"][0]["label"].as_str().unwrap().starts_with("slice("));
    assert_eq!(built_in["activeParameter"], 2);
}

#[test]
fn definitions_and_symbols_survive_many_mistakes() {
    let mut client = Client::new();
    client
        .open("a.drip", &("print )\n".repeat(30) + "let n = 1\nfn f(n) { print n }\nprint f(n) +"));
    assert_eq!(client.reports("a.drip", 0).len(), 20);
    for (place, declared) in
        [([31, 16], [31, 5, 31, 6]), ([32, 8], [30, 4, 30, 5]), ([32, 6], [31, 3, 31, 4])]
    {
        assert_eq!(client.ask_at("definition", "a.drip", place)["range"], range(declared));
    }
    let symbols = client.ask("documentSymbol", "a.drip", json!({}));
    assert_eq!(
        [&symbols[0]["name"], &symbols[1]["name"], &symbols[2]],
        [&json!("n"), &json!("f"), &Value::Null]
    );
}

const LIBRARY: &str = "fn twice(n) { return 2 * n }\nlet taken = 0\n";
const MAIN: &str = "include \"lib.drip\"\nprint \"twice\", twice(twice(1))\n";
const OTHER: &str = "include \"../lib.drip\"\nlet twice = 1\nprint twice(twice)\n";

fn with_library() -> Client {
    let mut client = Client::new();
    client.folder.write("lib.drip", LIBRARY).write("more/other.drip", OTHER);
    client.folder.write("apart.drip", "include \"none.drip\"\nfn twice(n) { return n }");
    client.open("main.drip", MAIN);
    client
}

fn rename(client: &mut Client, name: &str, [line, character]: [u32; 2], new: &str) -> Value {
    client.ask(
        "rename",
        name,
        json!({"position": {"line": line, "character": character}, "newName": new}),
    )
}

#[test]
fn names_are_followed_across_includes() {
    let mut client = with_library();
    let declared = json!({"uri": client.uri("lib.drip"), "range": range([0, 3, 0, 8])});
    assert_eq!(client.ask_at("definition", "main.drip", [1, 16]), declared);
    assert_eq!(client.ask_at("definition", "main.drip", [0, 10])["uri"], declared["uri"]);
    let params =
        json!({"position": {"line": 0, "character": 4}, "context": {"includeDeclaration": false}});
    assert_eq!(client.ask("references", "lib.drip", params).as_array().unwrap().len(), 3);

    let changes = rename(&mut client, "main.drip", [1, 16], "두배")["changes"].clone();
    let after = |name, text| edited(text, &changes[client.uri(name)]);
    assert_eq!(changes.as_object().unwrap().len(), 3);
    assert_eq!(after("lib.drip", LIBRARY), LIBRARY.replace("twice", "두배"));
    assert_eq!(after("main.drip", MAIN), MAIN.replace("twice(", "두배("));
    assert_eq!(after("more/other.drip", OTHER), OTHER.replace("twice(", "두배("));
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let mut client = with_library();
    client.open("a.drip", "let a = 1\nfn f(b) { return a + b + len([]) }");
    client.open("b.drip", "let a = 1\nprint a +");
    client.open("c.drip", "include \"lib.drip\"\nlet own = 1\nprint own, taken");
    for (name, place, new, reason) in [
        ("a.drip", [0, 4], "b", "already means something else"),
        ("a.drip", [1, 3], "len", "already means something else"),
        ("c.drip", [1, 4], "taken", "already means something else"),
        ("a.drip", [0, 4], "while", "cannot be a name"),
        ("a.drip", [0, 4], "a b", "cannot be a name"),
        ("a.drip", [1, 26], "size", "only a script's own"),
        ("b.drip", [0, 4], "c", "a statement with a mistake"),
    ] {
        let answer = rename(&mut client, name, place, new);
        assert!(answer.as_str().is_some_and(|it| it.contains(reason)), "{new}: {answer}");
    }
}

#[test]
fn with_no_root_a_rename_finds_the_project_or_is_refused() {
    let mut client = Client::uninitialized();
    client.request("initialize", json!({"rootUri": null, "capabilities": {}}));
    let user = "include \"../../lib/lib.drip\"\nprint twice(1)\n";
    client.folder.write("lib/lib.drip", LIBRARY).write("lessons/1/a.drip", user);
    client.open("lib/lib.drip", LIBRARY);
    let changes = rename(&mut client, "lib/lib.drip", [0, 4], "double")["changes"].clone();
    let (_, edits) =
        changes.as_object().unwrap().iter().find(|it| it.0.ends_with("a.drip")).unwrap();
    assert_eq!(edited(user, edits), user.replace("twice", "double"));

    let path = client.folder.path("lessons/1/a.drip");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    let refusal = rename(&mut client, "lib/lib.drip", [0, 4], "double");
    assert!(refusal.as_str().is_some_and(|it| it.contains("read-only")), "{refusal}");
}

#[test]
fn a_path_may_have_brackets_and_only_the_actions_asked_for_are_given() {
    let mut client = Client::new();
    let name = "[BOJ] 2933/a.drip";
    client.open(name, "let size = 1\nprint sise");
    assert_eq!(client.reports(name, 1)[0]["code"], "unknown-name");
    for (kind, count) in [("quickfix", 1), ("source.organizeImports", 0)] {
        let context = json!({"diagnostics": [], "only": [kind]});
        let actions = client.ask(
            "codeAction",
            name,
            json!({"range": range([1, 7, 1, 7]), "context": context}),
        );
        let actions = actions.as_array().unwrap();
        assert_eq!(actions.len(), count);
        assert!(actions.iter().all(|it| it["edit"]["changes"][client.uri(name)].is_array()));
    }
}

#[test]
fn the_holes_of_an_f_string_hold_code() {
    let text = "test \"t\" { let height = 1; let idle = 2; print f\"at {height}\" }";
    assert_eq!(offered(text, [0, 55])[..2], ["idle", "height"]);
    assert_eq!(offered(text, [0, 50]), [""; 0]);
    let mut client = Client::new();
    client.open("a.drip", text);
    assert_eq!(client.reports("a.drip", 0)[0]["code"], "unused-variable");
    assert_eq!(client.ask_at("definition", "a.drip", [0, 55])["range"], range([0, 15, 0, 21]));
}
