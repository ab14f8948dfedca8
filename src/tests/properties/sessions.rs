use std::io;
use std::path::Path;

use proptest::prelude::{
    Strategy, TestCaseError, any, prop, prop_assert, prop_assert_eq, prop_oneof, proptest,
};

use super::seeded;
use crate::base::budget::Cancel;
use crate::script::interpreter::{Loaded, Loader};
use crate::session::{Destination, Halt, Interactive, Move, Printer, Session, Text};

/// Many fail, depending on what came before, and some only after changing things. What is in
/// `‹ ›` may get parentheses, and `·` is a space that may be left out.
const ENTRIES: &[&str] = &[
    "use ‹random_cave(4,·5)›",
    "cave·{ xx.; .x.; xxx }",
    "use ‹random_rain(3, 2)›",
    "throw ‹random(1, 3)›",
    "throw left ‹2›·;·throw 9",
    "move ↗ ‹random(0, 5)›",
    "let a·=·‹random(1, 100)›",
    "let a·=·‹a›·+·‹f()›·# again",
    "let xs = [‹a›]",
    "‹xs›·+=·[random(1, 9)]; ‹xs›[0] += 1",
    "‹a› += 1; print 1 / 0",
    "print ‹a›,·‹rows›; ‹a›·; ‹a› -= ‹b›",
    "let w = ‹world›",
    "let·[a,·b] = [‹random(1, 9)›, ‹a›]",
    "let m = [‹a›·:·‹xs›]; m[0] = sum(‹xs›)",
    "fn sum(n) { return 3 }",
    "forall ‹2› { mineral(1, 1) = random(0, 1) == 0 }",
    "use ‹w›",
    "with ‹w› { throw 1; a·*=·‹rows(w)› }",
    "test \"t\" { a += random(1, 9); throw 1 }",
    "explain throw 1; explain",
    "let explain = f\"{a} {max(a, 2)}\"",
    "let ok = ‹a›·>·50",
    "while ‹not ‹ok››·{·‹ok› = true·}",
    "if ‹ok›·{ a += 1 }·else·{·for x in ‹xs›·{ a += ‹x› } }",
    "fn f() { return 1 }",
    "fn f() { a += 2; return ‹random(1, 6)› }",
    "fn f()·{·return ‹a›·}",
    "fn f(n) { return ‹n› }",
    "fn g() {\n  return ‹f()› + 10\n}",
    "fn h(n) { if ‹n› > 0 { return 0 }; return ‹g()› }",
    "let b = ‹g()›",
    "let b = h(1) + ‹max(1, 2)›",
    "fn max(x, y) { return 7 }",
    "let b = ‹rows›",
    "let rows = 40",
    "‹f()›·+·1",
    "‹g()›",
    "‹a›",
    "‹_› + 1; ‹a›",
    "let b = ‹_›",
    "# a note",
    "seed(5)",
    "fn seed(n) { }",
    "include·\"library\"·;·let b = ‹a›",
    "include \"input\"",
    "thorw 1",
    "expect ‹false›",
];

/// `entry` with its optional parentheses and spaces, each chosen by two bits of `style`.
fn typed(entry: &str, mut style: u64) -> String {
    let mut text = String::new();
    let mut closers = Vec::new();
    for c in entry.chars() {
        if !matches!(c, '‹' | '›' | '·') {
            text.push(c);
            continue;
        }
        style = style.rotate_right(2);
        let choice = (style & 3) as usize;
        match c {
            '·' => text += ["", " ", "\t", "\u{a0} "][choice],
            '›' => text += closers.pop().unwrap(),
            _ => {
                if choice == 1 && !text.ends_with("left ") {
                    text.truncate(text.trim_end().len());
                }
                text += ["", "(", "( ", "((\n"][choice];
                closers.push(["", ")", " )", "))"][choice]);
            }
        }
    }
    text
}

const OPENED: &str = "# Above.\nlet early = 1; let rows = 2\ncave { x; x }  # Beside.\nlet a = f()\n\
    include \"second\"\nthrow 1; let late = b + sum([1])\n\
    fn f() { return early }\nfn g() { return late }\n# Below.";

struct Files;

impl Loader for Files {
    fn load(&self, path: &Path, _: usize) -> io::Result<Loaded> {
        let text = if path == Path::new("input") {
            "2 1\n0 1\n2 3\n4 1\n"
        } else if path == Path::new("second") {
            "let b = 3\nlet a = max(a, b)\nlet steps = 4"
        } else {
            "let cols = 9\nlet a = cols\nfn h(n) { return cols + n }"
        };
        Ok(Loaded { bytes: text.into(), identity: path.to_owned() })
    }
}

#[derive(Clone, Debug)]
enum Action {
    Enter(String),
    Undo,
    Open,
    Go(Move),
    Back,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let others = prop::sample::select(vec![
        Action::Undo,
        Action::Undo,
        Action::Undo,
        Action::Open,
        Action::Go(Move::Next),
        Action::Go(Move::Next),
        Action::Go(Move::Step(2)),
        Action::Back,
    ]);
    let entries = (prop::sample::select(ENTRIES), any::<u64>())
        .prop_map(|(entry, style)| Action::Enter(typed(entry, style)));
    prop::collection::vec(prop_oneof![5 => entries, 1 => others], 0..50)
}

fn replay(actions: Vec<Action>, seed: i64) -> Result<(), TestCaseError> {
    let mut sink = io::sink();
    let mut ignore = |_: &_, _: &_| ();
    let host = &mut Printer::new(&mut sink, &mut ignore, None);
    let mut live = Interactive::new(Session::new(Files, &Cancel::default(), seed), seed);
    for action in actions {
        match action {
            Action::Enter(entry) => {
                let entry = live.session.decode(Text::new("entry", entry)).unwrap();
                _ = live.enter(&entry, host);
            }
            Action::Open => {
                let file = live.session.decode(Text::new("file", OPENED)).unwrap();
                _ = live.open(&file, None, host);
            }
            Action::Go(_) if live.has_failed() => {}
            Action::Go(wanted) => _ = live.go(wanted, host),
            Action::Back => _ = live.back(1),
            Action::Undo => _ = live.undo(),
        }
    }
    if live.obstacle_to_saving().is_some() {
        return Ok(());
    }
    for reaches_includes in [false, true] {
        assert_reaches(&live.script(Destination { is_open_file: false, reaches_includes }), &live)?;
    }
    // Saved over the open file, it does all that going on to the end would do.
    let whole = live.script(Destination { is_open_file: true, reaches_includes: true });
    if live.has_open_file() {
        prop_assert!(
            ["# Above.\n", "  # Beside.\n", "# Below."].iter().all(|it| whole.contains(it))
        );
    }
    if matches!(live.go(Move::Continue, host), Ok((_, Halt::Arrived))) {
        assert_reaches(&whole, &live)?;
    }
    Ok(())
}

fn assert_reaches(script: &str, live: &Interactive) -> Result<(), TestCaseError> {
    let mut replay = Interactive::new(Session::new(Files, &Cancel::default(), 0), 0);
    let text = Text::new("saved", script);
    let result = replay.session.run(text, &mut Printer::new(&mut io::sink(), &mut |_, _| (), None));
    let report =
        result.err().map(|failure| failure.reports()[0].draw_plain(&replay.session.sources));
    prop_assert_eq!(report, None, "{}", script);

    let (expected, actual) = (live.state(), replay.state());
    let [expected_world, actual_world] =
        [expected, actual].map(|state| state.world().map(|world| (world, world.steps())));
    prop_assert_eq!(expected_world, actual_world, "{}", script);
    prop_assert_eq!(expected.random(), actual.random(), "{}", script);
    let saved = actual.variables();
    for (name, value) in expected.variables() {
        // One that shadows another name may have had to change its own.
        let is_it = |(other, its_value): &(&str, String)| {
            other.strip_prefix("my_").unwrap_or(other) == name && *its_value == value
        };
        prop_assert!(saved.iter().any(is_it), "{} = {} in\n{}", name, value, script);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_saved_session_reaches_the_same_state(actions in actions(), seed in 0..2i64) {
        replay(actions, seed)?;
    }
}
