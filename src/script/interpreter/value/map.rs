//! Maps, which keep their keys in the order of insertion.

use std::cell::Cell;

use hashbrown::HashTable;

use super::Value;
use super::lazy::{Editable, Size};
use crate::base::budget::memory::{self, Charge};
use crate::base::budget::{Cancel, Stop};

/// An entry, and its share of the table.
const ENTRY: usize = size_of::<Option<Entry>>() + 12;

#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) hash: u64,
    pub key: Value,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub struct Map {
    /// Removing leaves a gap, so that it takes constant time. They close when most are gaps.
    entries: Vec<Option<Entry>>,
    /// Only gaps come before this index.
    first: usize,
    /// Indexes into `entries`.
    table: HashTable<u32>,
    /// An upper bound on its nesting depth, and its cached hash (0 if unknown), as a list has.
    pub(super) depth: Cell<usize>,
    pub(super) fingerprint: Cell<u64>,
    charge: Charge,
}

#[derive(Clone)]
pub enum MapEdit {
    /// A key that is already there keeps its place.
    Insert(Value, Value),
    Remove(Value),
}

impl Default for Map {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            first: 0,
            table: HashTable::new(),
            depth: Cell::new(1),
            fingerprint: Cell::new(0),
            charge: Charge::new(size_of::<Self>()),
        }
    }
}

impl Map {
    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries[self.first..].iter().flatten()
    }

    /// The first key at or after `position`, and the position after it.
    pub fn next_key(&self, position: usize) -> Option<(&Value, usize)> {
        let mut rest = self.entries.iter().enumerate().skip(position.max(self.first));
        rest.find_map(|(index, entry)| Some((&entry.as_ref()?.key, index + 1)))
    }

    pub fn get(&self, key: &Value, cancel: &Cancel) -> Result<Option<&Value>, Stop> {
        let index = self.find(key.fingerprint(cancel)?, key, cancel)?;
        Ok(index.and_then(|index| Some(&self.entries[index].as_ref()?.value)))
    }

    /// Whoever puts a list or a map in must also call [`Map::note_depth`].
    pub fn get_mut(&mut self, key: &Value, cancel: &Cancel) -> Result<Option<&mut Value>, Stop> {
        self.fingerprint.set(0);
        let index = self.find(key.fingerprint(cancel)?, key, cancel)?;
        Ok(index.and_then(|index| Some(&mut self.entries[index].as_mut()?.value)))
    }

    fn find(&self, hash: u64, key: &Value, cancel: &Cancel) -> Result<Option<usize>, Stop> {
        for &index in self.table.iter_hash(hash) {
            if let Some(entry) = &self.entries[index as usize]
                && entry.hash == hash
                && entry.key.equals(key, cancel)?
            {
                return Ok(Some(index as usize));
            }
        }
        Ok(None)
    }

    fn insert(&mut self, key: Value, value: Value, cancel: &Cancel) -> Result<(), Stop> {
        self.fingerprint.set(0);
        self.note_depth(1 + key.depth().max(value.depth()));
        let hash = key.fingerprint(cancel)?;
        let found = self.find(hash, &key, cancel)?;
        if let Some(entry) = found.and_then(|index| self.entries[index].as_mut()) {
            entry.value = value;
            return Ok(());
        }
        if self.entries.len() == self.entries.capacity() {
            let extra = memory::growth(self.entries.len(), 1, ENTRY);
            self.entries.reserve_exact(extra);
            self.update_charge();
        }
        self.entries.push(Some(Entry { hash, key, value }));
        self.add_to_table(self.entries.len() - 1);
        Ok(())
    }

    fn add_to_table(&mut self, index: usize) {
        let hash =
            |&index: &u32| self.entries[index as usize].as_ref().map_or(0, |entry| entry.hash);
        self.table.insert_unique(hash(&(index as u32)), index as u32, hash);
    }

    fn remove(&mut self, key: &Value, cancel: &Cancel) -> Result<(), Stop> {
        let hash = key.fingerprint(cancel)?;
        let Some(index) = self.find(hash, key, cancel)? else { return Ok(()) };
        self.fingerprint.set(0);
        self.entries[index] = None;
        if let Ok(filed) = self.table.find_entry(hash, |&filed| filed as usize == index) {
            filed.remove();
        }
        self.first += self.entries[self.first..].iter().take_while(|gap| gap.is_none()).count();
        if self.entries.len() > 2 * self.len() + 8 {
            self.entries.retain(Option::is_some);
            self.entries.shrink_to(2 * self.entries.len());
            self.first = 0;
            self.table = HashTable::with_capacity(self.entries.len());
            (0..self.entries.len()).for_each(|index| self.add_to_table(index));
            self.update_charge();
        }
        Ok(())
    }

    fn update_charge(&mut self) {
        self.charge.set(size_of::<Self>() + self.entries.capacity() * ENTRY);
    }

    pub fn note_depth(&mut self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }
}

impl Editable for Map {
    type Edit = MapEdit;
    const BYTES: usize = ENTRY;

    #[inline]
    fn size(&self) -> Size {
        Size { length: self.len(), depth: self.depth.get() }
    }

    #[inline]
    fn size_after(before: Size, edit: &MapEdit) -> Size {
        let MapEdit::Insert(key, value) = edit else { return before };
        Size {
            length: before.length + 1,
            depth: before.depth.max(1 + key.depth().max(value.depth())),
        }
    }

    #[inline]
    fn apply(&mut self, edit: MapEdit, cancel: &Cancel) -> Result<(), Stop> {
        match edit {
            MapEdit::Insert(key, value) => self.insert(key, value, cancel),
            MapEdit::Remove(key) => self.remove(&key, cancel),
        }
    }
}
