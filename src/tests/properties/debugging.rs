//! However a debugger gets to a statement, it sees the same there.

use proptest::prelude::{Just, Strategy, prop, prop_assert, prop_assert_eq, prop_oneof, proptest};

use super::seeded;
use crate::base::budget::Cancel;
use crate::script::interpreter::{Host, NoFiles, State};
use crate::session::{Document, Halt, Interactive, Move, Session, Text, WarningsOnly, Where};

const START: &str = "let n = 0
let xs = [1]
use random_cave(4, 6)
fn add(list, x) { list += [x]; return list }
fn deep(k) { if k == 0 { return random(0, 9) }; let own = [k]; throw 1; return deep(k - 1) + own[0] }
";

/// `B` stands for a block.
const SIMPLE: &[&str] = &[
    "n += random(1, 9)",
    "xs = add(xs, n)",
    "xs = xs + [n] + [1]",
    "xs[0] += deep(random(0, 3))",
    "throw random(1, rows)",
    "use random_cave(3, 5)",
    "print n",
    "mineral(1, 1) = true",
];
const COMPOUND: &[&str] = &[
    "if n % 2 == 0 B else B",
    "repeat 3 B",
    "for i in 1 to 25 { let j = i * n; if j % 7 == 3 { continue }; repeat 1 B }",
    "with random_cave(2, 3) B",
];
const ENDINGS: &[&str] = &[
    "print n",
    "xs = without(xs, -1)",
    "xs = xs + [1] + 2",
    "forall 9 { let k = random(0, 50); n += deep(1) }",
    "forall 9 { let k = random(0, 50); xs += [deep(1)]; expect k < 30 }",
];

fn program() -> impl Strategy<Value = String> {
    let simple = prop::sample::select(SIMPLE).prop_map(str::to_owned);
    let statement = simple.prop_recursive(2, 12, 3, |inner| {
        let form = (prop::sample::select(COMPOUND), prop::collection::vec(inner, 1..4));
        form.prop_map(|(form, body)| form.replace('B', &format!("{{\n{}\n}}", body.join("\n"))))
    });
    (prop::collection::vec(statement, 1..6), prop::sample::select(ENDINGS))
        .prop_map(|(statements, ending)| format!("{START}{}\n{ending}", statements.join("\n")))
}

#[derive(Clone, Debug)]
enum Action {
    Go(Move),
    Back(u64),
    Rewind,
    Undo,
    Break(usize, &'static str),
    Look(&'static str),
    /// It is typed, and then stepped back over.
    Change(&'static str),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let select = |texts: &'static [&str]| prop::sample::select(texts);
    let moves = prop::sample::select(vec![Move::Next, Move::Finish, Move::Continue]);
    let action = prop_oneof![
        2 => moves.prop_map(Action::Go),
        2 => prop_oneof![1..4u64, 1..700u64].prop_map(|count| Action::Go(Move::Step(count))),
        2 => prop_oneof![1..4u64, 1..400u64].prop_map(Action::Back),
        1 => Just(Action::Rewind),
        1 => Just(Action::Undo),
        1 => (0..14usize, select(&["true", "deep(2) % 3 == 0"])).prop_map(|(line, it)| Action::Break(line, it)),
        1 => select(&["random(1, 9)", "print xs, random(1, 9)"]).prop_map(Action::Look),
        1 => select(&["xs += [7]; n += 1", "throw 1; seed(3)"]).prop_map(Action::Change),
    ];
    prop::collection::vec(action, 1..25)
}

fn silence() -> impl Host {
    WarningsOnly(|_, _| ())
}

fn opened(program: &str) -> Interactive {
    let mut live = Interactive::new(Session::new(NoFiles, &Cancel::default(), 0), 0);
    let document = live.session.decode(Text::new("program", program)).unwrap();
    live.open(&document, None, &mut silence()).unwrap();
    live
}

fn described(state: &State) -> String {
    let world = state.world().map(|world| (world.snapshot(), world.steps()));
    format!("{:?} {world:?} {:?}", state.variables(), state.random())
}

/// All that can be seen, from every call.
fn seen(live: &mut Interactive) -> String {
    let mut view = |frame| {
        live.look_at(frame);
        described(live.state())
    };
    let views: String = [2, 1, 0].map(&mut view).concat();
    format!("{:?} {} {views}", live.upcoming(), live.has_failed())
}

fn typed(live: &mut Interactive, text: &str) -> Document {
    live.session.decode(Text::new("typed", text)).unwrap()
}

fn act(live: &mut Interactive, action: &Action) {
    match *action {
        Action::Go(_) if live.has_failed() => {}
        Action::Go(wanted) => _ = live.go(wanted, &mut silence()).unwrap(),
        Action::Back(count) => live.back(count).unwrap(),
        Action::Rewind => _ = live.rewind().unwrap(),
        Action::Undo => _ = live.undo(),
        Action::Break(line, condition) => {
            let condition = Some(typed(live, condition));
            let place =
                if line == 0 { Where::AfterEachStep } else { Where::Line { file: None, line } };
            let marks = live.marks_at(place).unwrap_or_default();
            live.add_breakpoint("", marks, condition).unwrap();
        }
        Action::Look(text) | Action::Change(text) => {
            let entry = typed(live, text);
            if live.statements_left() > 0 && live.can_go_back() {
                _ = live.enter(&entry, &mut silence());
                live.back(matches!(action, Action::Change(_)).into()).unwrap();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_statement_looks_the_same_however_it_is_reached(program in program(), actions in actions()) {
        // Each goes to the end first, as a `forall` shows its simplest case only once it has failed.
        let [mut plain, mut live] = [(); 2].map(|()| opened(&program));
        for session in [&mut plain, &mut live] {
            session.go(Move::Continue, &mut silence()).unwrap();
            prop_assert!(matches!(session.rewind(), Ok(Halt::Arrived)));
        }
        let mut expected = vec![seen(&mut plain)];
        while plain.statements_left() > 0 && !plain.has_failed() {
            plain.go(Move::Step(1), &mut silence()).unwrap();
            expected.truncate(plain.statements_begun() as usize);
            expected.push(seen(&mut plain));
        }
        for action in &actions {
            act(&mut live, action);
            let count = live.statements_begun() as usize;
            prop_assert_eq!(&seen(&mut live), &expected[count], "{:?} in\n{}", action, program);
        }
    }

    #[test]
    fn stepping_ends_as_a_plain_run_does(program in program()) {
        let mut plain = Interactive::new(Session::new(NoFiles, &Cancel::default(), 0), 0);
        let outcome = plain.session.run(Text::new("program", &*program), &mut silence());
        let mut live = opened(&program);
        let halt = match live.has_failed() {
            true => return Ok(()),
            false => live.go(Move::Continue, &mut silence()).unwrap().1,
        };
        match (outcome, halt) {
            (Ok(()), Halt::Arrived) => prop_assert_eq!(described(plain.state()), described(live.state())),
            (Err(failure), Halt::Failed(report)) => {
                prop_assert_eq!(&failure.reports()[0].notes, &report.notes);
            }
            _ => prop_assert!(false, "only one of them failed"),
        }
    }
}
