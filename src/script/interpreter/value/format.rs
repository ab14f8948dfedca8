//! Values as text. Shared lists can stand for more text than fits anywhere, so it is handed over
//! in parts, and the receiver can stop it.

use super::Value;
use crate::base::i18n::say;
use crate::puzzle::engine::{Puzzle, World};
use crate::puzzle::notation::{literal_keyword, world_rows};

const PREVIEW_CHARACTERS: usize = 64;

type Receiver<'a, E> = &'a mut dyn FnMut(&str) -> Result<(), E>;

impl Value {
    /// As `print` and `str` give it: a string bare, and a world as its rows.
    pub fn write_bare<E>(&self, out: Receiver<E>) -> Result<(), E> {
        match self {
            Self::Text(text) => out(text.as_str()),
            Self::World(placed) => write_rows(&placed.0.world, "\n", out),
            _ => self.write_literal(out),
        }
    }

    /// As it would be written in a script, on one line.
    pub fn write_literal<E>(&self, out: Receiver<E>) -> Result<(), E> {
        match self {
            // Only a report can meet one, in place of an item that was being replaced.
            Self::Nothing => out("…"),
            Self::Integer(number) => out(&number.to_string()),
            Self::Boolean(truth) => out(&truth.to_string()),
            Self::Side(side) => out(&side.to_string()),
            Self::Direction(direction) => out(&direction.to_string()),
            Self::Text(text) => {
                out("\"")?;
                for part in text.as_str().split_inclusive(['\n', '\t', '"', '\\']) {
                    let plain = part.strip_suffix(['\n', '\t', '"', '\\']).unwrap_or(part);
                    out(plain)?;
                    out(&part[plain.len()..].escape_default().to_string())?;
                }
                out("\"")
            }
            Self::List(list) => {
                out("[")?;
                for (index, item) in list.items().iter().enumerate() {
                    out(if index == 0 { "" } else { ", " })?;
                    item.write_literal(out)?;
                }
                out("]")
            }
            Self::Map(map) if map.len() == 0 => out("[:]"),
            Self::Map(map) => {
                for (index, entry) in map.entries().enumerate() {
                    out(if index == 0 { "[" } else { ", " })?;
                    entry.key.write_literal(out)?;
                    out(": ")?;
                    entry.value.write_literal(out)?;
                }
                out("]")
            }
            Self::World(placed) => {
                out(literal_keyword(placed.0.world.puzzle()))?;
                out(" { ")?;
                write_rows(&placed.0.world, "; ", out)?;
                out(" }")
            }
        }
    }

    /// The literal, cut short.
    pub fn preview(&self) -> String {
        self.preview_in(PREVIEW_CHARACTERS)
    }

    pub fn preview_in(&self, room: usize) -> String {
        if let Self::World(placed) = self
            && let (rows, cols) = placed.0.world.size()
            && rows * cols > room / 2
        {
            return match placed.0.world.puzzle() {
                Puzzle::Cave => say!("a {rows}×{cols} cave", rows, cols),
                Puzzle::Rain => say!("a {rows}×{cols} rain field", rows, cols),
            };
        }
        self.literal(room)
    }

    /// The literal, cut short if it has more than `room` characters.
    pub fn literal(&self, mut room: usize) -> String {
        let mut text = String::new();
        let written = self.write_literal(&mut |part| {
            part.chars().try_for_each(|c| {
                room = room.checked_sub(1).ok_or(())?;
                text.push(c);
                Ok::<(), ()>(())
            })
        });
        if written.is_ok() { text } else { text + "…" }
    }
}

fn write_rows<E>(world: &World, separator: &str, out: Receiver<E>) -> Result<(), E> {
    for (index, row) in world_rows(&world.snapshot()).enumerate() {
        out(if index == 0 { "" } else { separator })?;
        out(&row)?;
    }
    Ok(())
}
