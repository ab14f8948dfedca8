//! Replays.

mod captions;
mod data;

use std::fs;

use crate::harness::{Folder, HOOK, RAIN, dripstone, project};

const HOSTILE: &str = "cave { x }\n\
    print \"</script><img src=x onerror=alert(1)> ``` <!-- & \u{ffff}\" # </script><b>";

fn render(source: &str, name: &str, options: &[&str]) -> String {
    let folder = Folder::new();
    folder.pipe(&[&["render", "-o", name], options].concat(), source).exits(0);
    folder.read(name)
}

fn largest(problem: &str) -> String {
    dripstone(&["gen", problem, "--size", "max", "--seed", "2"], "").stdout
}

#[test]
fn markdown_has_a_table_for_each_phase() {
    let page = render("cave { xx; .x }; throw left 1; print \"done\"", "a.md", &[]);
    let hit = "**hit**: broke column 2\n\n\
               | height | 1 | 2 |\n| --: | :-: | :-: |\n| *2* | ▣ | ▣ |\n| *1* | → | ✕ |\n";
    let end =
        "| *2* | □ | □ |\n| *1* | ▣ | ▣ |\n\nThe cluster came to rest on the floor.\n\ndone\n";
    assert!(page.contains(hit) && page.ends_with(end), "{page}");
    assert_eq!(render(RAIN, "a.md", &[]).matches("| row |").count(), 5);
}

#[test]
fn the_picture_in_the_readme_is_what_render_makes() {
    let folder = Folder::new();
    folder
        .run(&["render", project("examples/hook.drip").to_str().unwrap(), "-o", "hook.svg"])
        .exits(0);
    assert_eq!(folder.read("hook.svg"), fs::read_to_string(project("docs/hook.svg")).unwrap());
}

#[test]
fn text_stays_text() {
    for name in ["a.html", "a.svg"] {
        let page = render(HOSTILE, name, &[]);
        assert!(
            page.contains("onerror")
                && !page.contains("<img")
                && !page.contains("<!--")
                && !page.contains("<stdin>"),
            "{name}"
        );
    }
    let page = render(HOSTILE, "a.md", &[]);
    assert!(page.starts_with("# &lt;stdin>\n") && !page.contains('<'), "{page}");
}

#[test]
fn a_title_replaces_the_file_name_as_plain_text() {
    let titled = |name| render(HOOK, name, &["--title", "<b>*갈고리* #"]);
    assert!(titled("a.md").starts_with("# &lt;b>\\*갈고리\\* \\#\n"));
    for page in ["a.html", "a.svg"].map(titled) {
        assert!(page.contains("<title>&lt;b&gt;*갈고리* #</title>"));
    }
}

#[test]
fn steps_are_numbered_through_the_whole_run() {
    let source = fs::read_to_string(project("examples/best-move.drip")).unwrap();
    for name in ["a.md", "a.svg", "a.html"] {
        let page = render(&source, name, &["--steps", "31-32"]);
        assert!(["New field", "Step 31: ", "Step 32: "].iter().all(|text| page.contains(text)));
        assert!(!page.contains("Step 1: "), "{name}");
    }
}

#[test]
fn a_phase_in_which_nothing_happened_is_one_line() {
    let source = "cave { ..; xx }; throw 2; throw 1";
    let page = render(source, "a.md", &[]);
    assert!(page.contains("**hit**: missed\n\n**fall**: nothing fell\n\n## Step 2"), "{page}");
    assert_eq!(page.matches("| height |").count(), 2);
    let sheet = render(source, "a.svg", &[]);
    assert!(sheet.contains(">hit: missed<") && sheet.contains(">fall: nothing fell<"));
    assert_eq!(sheet.matches(r#"text-anchor="end""#).count(), 2);
}

#[test]
fn a_basket_that_copied_nothing_stays_marked() {
    let source = "rain { 0 0 0; 0* 0 0; 0* 0 5 }; move east 1";
    let page = render(source, "a.md", &[]);
    assert!(page.contains("| *2* | 0 | **2** | 0 |\n| *3* | 0 | (1) | 5 |\n"), "{page}");
    let thin_outline = r##" stroke="#22303c"/><text"##;
    assert_eq!(render(source, "a.svg", &[]).matches(thin_outline).count(), 1);
}

#[test]
fn a_hook_is_explained_and_marked() {
    assert!(render(HOOK, "a.md", &[]).contains("\nThe cluster caught on a hook. "));
    let sheet = render(HOOK, "a.svg", &[]);
    assert!(sheet.contains(">The cluster caught on a hook. "));
    assert_eq!(sheet.matches(r##"rx="2" fill="#a21caf""##).count(), 1);
}

#[test]
fn the_largest_inputs_fit_the_player_and_a_part_of_them_fits_a_page() {
    for input in ["cave", "rain"].map(largest) {
        assert!(render(&input, "a.html", &[]).len() < 5_000_000);
        dripstone(&["render", "-o", "a.md"], &input).fails(4, "not-drawable").says("--steps A-B");
        let part = render(&input, "a.md", &["--steps", "7-8"]);
        let headings: Vec<_> =
            part.lines().filter_map(|line| line.strip_prefix("## ")?.split(':').next()).collect();
        assert_eq!(headings, ["After step 6", "Step 7", "Step 8"]);
    }
}

#[test]
fn a_run_is_drawn_up_to_a_failed_expect_and_keeps_its_status() {
    let folder = Folder::new();
    let start = "cave { xx; .x }; throw left 1";
    folder
        .pipe(&["render", "-o", "a.md"], format!("{start}; expect fallen == 0; throw left 1"))
        .fails(1, "expect-failed")
        .says("Wrote 3 frames to a.md");
    assert_eq!(folder.read("a.md"), render(start, "a.md", &[]));

    folder.pipe(&["render", "-o", "b.md"], "expect false; cave { x }").fails(1, "expect-failed");
    assert!(!folder.path("b.md").exists());
}

#[test]
fn a_file_is_only_replaced_when_asked_and_only_by_a_whole_replay() {
    let folder = Folder::new();
    folder.write("a.svg", "mine").pipe(&["render", "-o", "a.svg"], HOOK).exits(2).says("--force");
    folder.pipe(&["render", "-o", "a.svg", "--force"], "cave { x }; throw 2").exits(4);
    folder
        .pipe(&["render", "-o", "a.svg", "--force", "--steps", "5-6"], HOOK)
        .fails(4, "not-drawable");
    assert_eq!(folder.read("a.svg"), "mine");
    folder.pipe(&["render", "-o", "a.svg", "--force"], HOOK).exits(0);
    assert!(folder.read("a.svg").starts_with("<svg"));
    folder.pipe(&["render", "-o", "a.png"], HOOK).exits(2).says(".html, .svg or .md");
}
