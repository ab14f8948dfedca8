//! Maps, which keep their keys in the order of insertion.

use std::cell::Cell;
use std::rc::Rc;

use hashbrown::HashTable;

use super::Value;
use crate::base::budget::memory::{self, Charge};
use crate::base::budget::{Cancel, Stop};
use crate::script::interpreter::host::{Failure, Host, reserve};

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

impl Map {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            first: 0,
            table: HashTable::new(),
            depth: Cell::new(1),
            fingerprint: Cell::new(0),
            charge: Charge::new(size_of::<Self>()),
        }
    }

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

    /// A key that is already there keeps its place.
    pub fn insert(
        &mut self,
        key: &Value,
        value: Value,
        host: &mut dyn Host,
        cancel: &Cancel,
    ) -> Result<(), Failure> {
        self.fingerprint.set(0);
        self.note_depth(1 + key.depth().max(value.depth()));
        let hash = key.fingerprint(cancel)?;
        let found = self.find(hash, key, cancel)?;
        if let Some(entry) = found.and_then(|index| self.entries[index].as_mut()) {
            entry.value = value;
            return Ok(());
        }
        if self.entries.len() == self.entries.capacity() {
            let extra = memory::growth(self.entries.len(), 1, ENTRY);
            reserve(extra * ENTRY, host)?;
            self.entries.reserve_exact(extra);
            self.update_charge();
        }
        self.entries.push(Some(Entry { hash, key: key.clone(), value }));
        self.add_to_table(self.entries.len() - 1);
        Ok(())
    }

    fn add_to_table(&mut self, index: usize) {
        let hash =
            |&index: &u32| self.entries[index as usize].as_ref().map_or(0, |entry| entry.hash);
        self.table.insert_unique(hash(&(index as u32)), index as u32, hash);
    }

    /// Returns whether the key was there.
    pub fn remove(&mut self, key: &Value, cancel: &Cancel) -> Result<bool, Stop> {
        let hash = key.fingerprint(cancel)?;
        let Some(index) = self.find(hash, key, cancel)? else { return Ok(false) };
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
        Ok(true)
    }

    fn update_charge(&mut self) {
        self.charge.set(size_of::<Self>() + self.entries.capacity() * ENTRY);
    }

    pub fn note_depth(&mut self, depth: usize) {
        self.depth.set(self.depth.get().max(depth));
    }

    /// The map, copied first if anything else holds it.
    pub fn unshare<'a>(
        map: &'a mut Rc<Self>,
        host: &mut dyn Host,
    ) -> Result<&'a mut Self, Failure> {
        if Rc::strong_count(map) > 1 {
            reserve(map.entries.capacity() * ENTRY, host)?;
        }
        Ok(Rc::make_mut(map))
    }
}
