//! Writing a session's entries out as one script.
//!
//! Entries may do what a script may not: declare a variable again, replace a function, or use a
//! built-in before shadowing it. So the script is the text of the open file and of the entries,
//! edited only where it would otherwise mean something else. An include that was typed is written
//! out in place, and so is one of the open file's that cannot stay.

mod as_written;
mod entries;
mod last_shown;
mod naming;
mod writer;

pub use self::entries::{Destination, Entry, Journal, Part, parts};
use self::entries::{Placed, defined_function};
use self::naming::Naming;
use self::writer::Writer;
use crate::base::budget::limits;
use crate::base::i18n::say;
use crate::puzzle::engine::{Snapshot, World};
use crate::puzzle::notation::literal;
use crate::script::interpreter::outline::Role;
use crate::script::interpreter::{Function, State, Version};

impl Journal<'_> {
    /// Why the entries cannot be written as a script.
    pub fn obstacle(&self) -> Option<&'static str> {
        let mut parts = self.entries.iter().flat_map(|entry| &entry.parts);
        if parts.any(|part| matches!(part, Part::Unwritable)) {
            return Some(say!(
                "you changed something while the file was paused inside a statement, which no \
                 script can do; first go back to before that"
            ));
        }
        self.read_as_last_shown().is_none().then(|| {
            say!("an entry uses `_` for a value that was only looked at while the file was paused")
        })
    }

    pub fn write(&self, destination: Destination) -> String {
        let (stages, entries) = into_stages(self.entries, self.state);
        let last_stage = stages.len() - 1;
        let rest = self.position..self.file.len();
        let rest: Vec<_> = rest.filter(|_| destination.is_open_file).map(Part::Opened).collect();
        // The functions in the rest of the file are defined already, so the script needs them.
        let unreached = self.file[self.position + rest.len()..].iter().flat_map(|it| &it.items);
        let functions: Vec<_> = unreached.filter(|item| defined_function(item).is_some()).collect();
        let parts = self.entries.iter().flat_map(|entry| &entry.parts).chain(&rest);
        let mut placed: Vec<_> = parts.flat_map(|part| self.items(part)).collect();
        placed.extend(functions.iter().map(|item| Placed { item, is_opened: false }));
        let kept_values = self.read_as_last_shown().unwrap_or_default();
        placed.retain(|it| it.item.role != Role::Value || kept_values.contains(&it.item.span));

        let mut added = Vec::from_iter((self.seed != 0).then_some((true, "seed")));
        let ending = self.state.world().map(|world| expectation(world, &mut added));
        let varying = naming::varying(&placed, &stages);
        let kept = as_written::names(self, &placed, &varying, &added, destination);
        let keeps_includes = kept.is_some() && destination.reaches_includes;
        let naming =
            Naming::new(self, &placed, &added, kept.unwrap_or_default(), varying, last_stage);
        let mut writer = Writer::new(self, &stages, naming, keeps_includes, kept_values);
        for (entry, stage) in entries {
            writer.parts(&entry.parts, stage);
        }
        writer.leave_file();
        functions.into_iter().for_each(|item| writer.item(item, last_stage));
        writer.add(&ending.unwrap_or_default());
        writer.parts(&rest, last_stage);
        writer.finish()
    }
}

/// A stage is a run of entries in which no function is replaced. Returns the functions of each
/// stage, and every entry with its stage.
fn into_stages<'a>(
    entries: &'a [Entry],
    state: &'a State,
) -> (Vec<Vec<Function>>, Vec<(&'a Entry, usize)>) {
    let mut stages: Vec<Version> = Vec::new();
    let mut placed = Vec::new();
    for entry in entries.iter().filter(|entry| !matches!(entry.parts[..], [Part::Unwritten])) {
        if !entry.is_comment() {
            stages.pop_if(|stage| stage.replacements == entry.functions.replacements);
            stages.push(entry.functions);
        }
        placed.push((entry, stages.len().saturating_sub(1)));
    }
    if stages.is_empty() {
        stages.push(state.functions.version());
    }
    (stages.into_iter().map(|stage| state.functions.at(stage)).collect(), placed)
}

/// Adds the built-ins that it uses to `added`.
fn expectation(world: &World, added: &mut Vec<(bool, &str)>) -> String {
    match (world, world.snapshot()) {
        // No literal can hold so much.
        (World::Rain(field), Snapshot::Rain(baskets))
            if baskets.cells().iter().any(|basket| basket.water > limits::BASKET) =>
        {
            added.extend([(false, "water"), (false, "clouds")]);
            format!("expect water == {} and clouds == {}\n", field.water(), field.clouds())
        }
        (_, cells) => format!("expect {}\n", literal(&cells)),
    }
}
