//! Large lists, maps and strings put off their copies. No script may be able to tell.

use std::fmt::Write;

use indexmap::IndexMap;
use proptest::prelude::{prop, prop_assert};
use proptest::test_runner::TestRunner;

use super::seeded;

/// What one of a script's variables should hold, in each of the three kinds.
#[derive(Clone)]
struct Model {
    list: Vec<usize>,
    map: IndexMap<usize, usize>,
    text: String,
}

/// Makes one change to variable `to`, or reads it, and returns the statements that do the same.
fn act(models: &mut [Model], (action, to, from, number): (u8, usize, usize, usize)) -> String {
    let other = models[from].clone();
    let Model { list, map, text } = &mut models[to];
    let (index, value) = (number % list.len(), number % 150);
    match action {
        0 | 1 => {
            models[to] = other;
            format!("l{to} = l{from}; m{to} = m{from}; t{to} = t{from}")
        }
        2 | 3 => {
            list.push(value);
            map.insert(value, number);
            *text += "가";
            format!("l{to} += [{value}]; m{to}[{value}] = {number}; t{to} += \"가\"")
        }
        4 if list.len() > 9 => {
            let index = [0, list.len() - 1, index][number % 3];
            list.remove(index);
            format!("l{to} = without(l{to}, {index})")
        }
        5 if list.len() > 9 => {
            *list = list[number % 3..list.len() - 2].to_vec();
            format!("l{to} = slice(l{to}, {}, len(l{to}) - 2)", number % 3)
        }
        6 => {
            list[index] += 1;
            format!("l{to}[{index}] += 1")
        }
        7 if list.len() < 500 => {
            list.extend(&other.list);
            format!("l{to} = l{to} + l{from}")
        }
        8 if map.shift_remove(&value).is_some() => format!("m{to} = without(m{to}, {value})"),
        9 => {
            list[index] = value;
            format!("l{to}[{index}] = {value}")
        }
        _ => {
            let place = list.iter().position(|&it| it == value).map_or(-1, |it| it as i64);
            format!("repeat 20 {{ expect find(l{to}, {value}) == {place} }}")
        }
    }
}

#[test]
fn shared_values_change_as_copies_would() {
    let actions = prop::collection::vec((0..13u8, 0..3usize, 0..3usize, 0..9_999usize), 0..120);
    let check = |actions: Vec<_>| {
        let list: Vec<_> = (0..100).map(|it| it % 70).collect();
        let start =
            Model { list, map: (0..99).map(|it| (it, 0)).collect(), text: "a".repeat(1_020) };
        let literals = |Model { list, map, text }: &Model| {
            let pairs: Vec<_> = map.iter().map(|(key, value)| format!("{key}: {value}")).collect();
            format!("[{list:?}, [{}], \"{text}\"]", pairs.join(", "))
        };
        let mut script = format!("let [l0, m0, t0] = {}\n", literals(&start));
        script += "let [l1, m1, t1, l2, m2, t2] = [l0, m0, t0] * 2\n";
        let mut models = vec![start; 3];
        actions.into_iter().for_each(|action| script += &(act(&mut models, action) + "\n"));
        for (index, model) in models.iter().enumerate() {
            let expected = literals(model);
            let _ =
                writeln!(script, "expect str([l{index}, m{index}, t{index}]) == str({expected})");
        }
        let result = crate::run(script.as_str(), &crate::Options::default());
        prop_assert!(result.is_ok(), "{}", result.map(drop).unwrap_err());
        Ok(())
    };
    TestRunner::new(seeded(200)).run(&actions, check).unwrap();
}
