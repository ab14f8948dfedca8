use std::io;
use std::path::Path;

use proptest::prelude::{Strategy, prop, prop_assert_eq, prop_oneof, proptest};

use super::seeded;
use crate::budget::Cancel;
use crate::files::NoFiles;
use crate::interpreter::{Loaded, Loader};
use crate::session::{Interactive, Printer, Session, Text};

/// Many fail, depending on what came before, and some only after changing things.
const ENTRIES: &[&str] = &[
    "use random_cave(4, 5)",
    "cave { xx.; .x.; xxx }",
    "use random_rain(3, 2)",
    "throw random(1, 3)",
    "throw left 2; throw 9",
    "move ↗ random(0, 5)",
    "let a = random(1, 100)",
    "let a = a + f()  # again",
    "let xs = [a]",
    "xs += [random(1, 9)]; xs[0] += 1",
    "a += 1; print 1 / 0",
    "let w = world",
    "use w",
    "fn f() { return 1 }",
    "fn f() { a += 2; return random(1, 6) }",
    "fn f(n) { return n }",
    "fn g() {\n  return f() + 10\n}",
    "fn h(n) { if n > 0 { return 0 }; return g() }",
    "let b = g()",
    "let b = h(1) + max(1, 2)",
    "fn max(x, y) { return 7 }",
    "let b = rows",
    "let rows = 40",
    "f() + 1",
    "g()",
    "a",
    "seed(5)",
    "fn seed(n) { }",
    "include \"library\"",
    "include \"input\"",
    "thorw 1",
    "expect false",
];

const OPENED: &str = "let early = 1\ncave { x; x }\nlet a = f()\nthrow 1\nlet late = 5\nfn f() { return early }\nfn g() { return late }";

struct Files;

impl Loader for Files {
    fn load(&self, path: &Path, _: usize) -> io::Result<Loaded> {
        let text = if path == Path::new("input") {
            "2 1\n0 1\n2 3\n4 1\n"
        } else {
            "let cols = 9\nlet a = cols\nfn h(n) { return cols + n }"
        };
        Ok(Loaded { bytes: text.into(), identity: path.to_owned() })
    }
}

#[derive(Clone, Debug)]
enum Action {
    Enter(&'static str),
    Undo,
    Open,
    Next,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let others = prop::sample::select(vec![
        Action::Undo,
        Action::Undo,
        Action::Undo,
        Action::Open,
        Action::Next,
        Action::Next,
    ]);
    prop::collection::vec(
        prop_oneof![5 => prop::sample::select(ENTRIES).prop_map(Action::Enter), 1 => others],
        0..50,
    )
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_saved_session_reaches_the_same_state(actions in actions(), seed in 0..2i64) {
        let (mut sink, mut ignore) = (io::sink(), |_: &_, _: &_| ());
        let host = &mut Printer::new(&mut sink, &mut ignore, None);
        let mut live = Interactive::new(Session::new(Files, &Cancel::default(), seed), seed);
        for action in actions {
            let _ = match action {
                Action::Enter(entry) => live.session.decode(Text::new("entry", entry)).and_then(|entry| live.enter(&entry, host)).is_ok(),
                Action::Open => live.session.decode(Text::new("file", OPENED)).and_then(|file| live.open(&file, host)).is_ok(),
                Action::Next => live.next(host).is_ok(),
                Action::Undo => live.undo().is_some(),
            };
        }
        let script = live.script();
        let mut replay = Interactive::new(Session::new(NoFiles, &Cancel::default(), 0), 0);
        let result = replay.session.run(Text::new("saved", script.clone()), host);
        prop_assert_eq!(result.map_err(|failure| failure.reports()[0].draw_plain(&replay.session.sources)), Ok(()), "{}", script);

        let (expected, actual) = (live.state(), replay.state());
        prop_assert_eq!(expected.world().map(|world| (world, world.steps())), actual.world().map(|world| (world, world.steps())), "{}", script);
        prop_assert_eq!(expected.random(), actual.random(), "{}", script);
        for (name, value) in expected.variables() {
            // One that shadows a built-in may have had to change its name.
            let saved = actual.variables().into_iter().find(|(other, _)| other.strip_prefix("my_").unwrap_or(other) == name);
            prop_assert_eq!(saved.map(|(_, value)| value), Some(value), "{} in\n{}", name, script);
        }
    }
}
