//! Replays.

use std::fs;
use std::process::Command;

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
    assert!(
        page.contains(hit)
            && page.ends_with("| *2* | □ | □ |\n| *1* | ▣ | ▣ |\n\n```text\ndone\n```\n"),
        "{page}"
    );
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
    assert!(
        page.starts_with("# `<stdin>`\n")
            && page.contains("\n````text\n</script>")
            && page.ends_with("\n````\n"),
        "{page}"
    );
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

/// Runs `steps` in the replay's page, and returns all that they passed to `note`.
fn in_chromium(source: &str, steps: &str) -> Vec<String> {
    let driver = format!(
        "<script>
        const notes = [];
        const text = (id) => document.querySelector(id).textContent;
        const note = (...ids) => notes.push(ids.map(text).join(' | '));
        const press = (key) =>
            document.body.dispatchEvent(new KeyboardEvent('keydown', {{ key, bubbles: true }}));
        const click = (id) => document.querySelector(id).click();
        const wait = (ms) => new Promise((done) => setTimeout(done, ms));
        window.onerror = (message) => notes.push(message);
        (async () => {{ {steps} }})()
            .catch((error) => notes.push(error))
            .then(() => (document.body.textContent = `@@${{notes.join('@@')}}@@`));
        </script></body>"
    );
    let folder = Folder::new();
    folder.write("page.html", render(source, "a.html", &[]).replace("</body>", &driver));
    let mut chromium = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path("page.html")).unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .args(["--virtual-time-budget=20000", "--dump-dom"]);
    let page =
        String::from_utf8(chromium.arg(folder.path("page.html")).output().unwrap().stdout).unwrap();
    let parts: Vec<_> = page.split("@@").map(str::to_owned).collect();
    parts[1..parts.len() - 1].to_vec()
}

#[test]
#[ignore = "needs Chromium"]
fn the_player_plays_steps_and_scrubs() {
    let steps = "
        const now = () => note('#position', '[aria-current]', '#total', 'mark', '#play');
        now(); press('ArrowRight'); now(); click('#forward'); now();
        press('ArrowLeft'); click('#back'); click('#back'); now();
        scrubber.value = 4; scrubber.dispatchEvent(new Event('input')); now(); note('#caption');
        press('Home'); press(' '); await wait(1000); now(); click('#play'); await wait(3000); now();
        click('#play'); await wait(5000); now();
        const pixels = grid.getContext('2d').getImageData(0, 0, grid.width, grid.height).data;
        notes.push(new Set(pixels).size > 4);";
    let expected = [
        "1 / 5 | start | 3 | cave { xx; .x } | Play",
        "2 / 5 | hit | 2 | throw right 1 | Play",
        "3 / 5 | fall | 2 | throw right 1 | Play",
        "1 / 5 | start | 3 | cave { xx; .x } | Play",
        "5 / 5 | fall | 1 | throw 1 | Play",
        "끝",
        "3 / 5 | fall | 2 | throw right 1 | Pause",
        "3 / 5 | fall | 2 | throw right 1 | Play",
        "5 / 5 | fall | 1 | throw 1 | Play",
        "true",
    ];
    assert_eq!(
        in_chromium("cave { xx; .x }\nlet s = \"😀\"; throw right 1\nthrow 1\nprint \"끝\"", steps),
        expected
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_player_rebuilds_the_water_and_runs_no_script_of_the_source() {
    let input = largest("rain");
    let answer = dripstone(&["solve"], &input).stdout;
    assert_eq!(
        in_chromium(
            &input,
            "press('End'); note('#total'); \
             notes.push(shots[current].water.reduce((a, b) => a + b));"
        ),
        [answer.trim(), answer.trim()]
    );
    let notes = in_chromium(HOSTILE, "notes.push(document.images.length); note('h1', '#caption');");
    assert!(
        notes[0] == "0" && notes[1].starts_with("&lt;stdin&gt; | &lt;/script&gt;&lt;img"),
        "{notes:?}"
    );
}
