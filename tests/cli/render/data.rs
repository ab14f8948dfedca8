//! The JSON that the player reads.

use serde_json::{Value, json};

use super::render;
use crate::harness::{Folder, HOOK, RAIN};

pub fn data(source: &str, options: &[&str]) -> Value {
    embedded(&render(source, "a.html", options))
}

fn embedded(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// One field of every frame.
pub fn each(data: &Value, field: &str) -> Value {
    data["frames"].as_array().unwrap().iter().map(|frame| frame[field].clone()).collect()
}

#[test]
fn frames_are_headed_and_numbered_through_the_whole_run() {
    let source = "cave { xx }; throw 1; throw 1; rain { 1 1; 1 1 }; cave { x }";
    let whole = data(source, &[]);
    assert_eq!(each(&whole, "step"), json!([0, 1, 1, 2, 2, 2, 2]));
    assert_eq!(whole["frames"][0]["heading"], "Start");
    assert_eq!(whole["frames"][5]["puzzle"], "rain");
    let step = "Step 2: throw right 1";
    assert_eq!(
        each(&data(source, &["--steps", "2-3"]), "heading"),
        json!(["After step 1", step, step, "New field", "New cave"])
    );
}

#[test]
fn a_fall_says_where_it_came_to_rest() {
    let hook = data(HOOK, &[]);
    assert_eq!(each(&hook, "rests"), json!([[], [], [{ "cell": 7, "on": "hook" }]]));
    assert_eq!(hook["frames"][2]["focus"], 7);
    assert_eq!(hook["frames"][1]["landing"], "");

    let fall = &data("cave { xxxx; x...; xxx.; x...; x... }; throw 3", &[])["frames"][2];
    let rests = json!([
        { "cell": 8, "on": "mineral" },
        { "cell": 17, "on": "floor" },
        { "cell": 18, "on": "floor" },
    ]);
    assert_eq!(fall["rests"], rests);
    assert_eq!(fall["landing"], "The clusters came to rest on the floor and on other minerals.");
}

#[test]
fn an_upper_rest_is_no_hook_if_a_lowest_cell_rests_too() {
    let source = "cave { ..xxx; ..x.x; xxx.x; x...x; x.xxx; x....; xxx.. }; throw left 6";
    let fall = &data(source, &[])["frames"][2];
    let rests = json!([{ "cell": 27, "on": "mineral" }, { "cell": 7, "on": "mineral" }]);
    assert_eq!(fall["rests"], rests);
}

#[test]
fn a_drift_keeps_its_direction_and_drops_whole_laps() {
    let field = data("rain { 0 0 0; 0 0 0; 0 0 0 }; move southwest 5", &[]);
    assert_eq!(each(&field, "drift"), json!([null, [2, -2], null, null, null]));
}

#[test]
fn scripts_are_coloured_by_characters_and_judge_inputs_are_not() {
    let script = data("cave {\r\nx }\r\nprint \"😀\", len([10]) # 끝", &[]);
    let tokens = json!([
        [0, 5, "keyword"],
        [6, 9, "text"],
        [11, 14, "builtin"],
        [16, 18, "number"],
        [21, 24, "comment"],
    ]);
    assert_eq!(script["listings"][0]["lines"][2]["tokens"], tokens);

    let first_line = json!({ "number": 1, "text": "3 1", "tokens": [] });
    assert_eq!(data(RAIN, &[])["listings"][0]["lines"][0], first_line);
    let folder = Folder::new();
    folder.write("a.in", RAIN).pipe(&["render", "-o", "a.html"], "include \"a.in\"").exits(0);
    assert_eq!(embedded(&folder.read("a.html"))["listings"][0]["lines"][0], first_line);
}

#[test]
fn colours_end_where_a_long_line_is_cut() {
    let script = data(&format!("cave {{ x }}\nprint \"{}\", 1", "a".repeat(600)), &[]);
    let tokens = json!([[0, 5, "keyword"], [6, 500, "text"]]);
    assert_eq!(script["listings"][0]["lines"][1]["tokens"], tokens);
}
