//! How instructions name their operands.

use std::ops::Range;

/// Where a value is. All values live in one array: the fixed slots (constants and top-level
/// variables), then the registers of each call in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

impl Slot {
    /// It is high enough to put a fixed slot's [`Slot::register`] past the end of any frame.
    const FIXED: u32 = 1 << 31;
    /// A constant if the slot is fixed, and otherwise a temporary.
    const SPECIAL: u32 = 1;

    pub fn top_level(index: usize) -> Self {
        Self((index as u32) << 1 | Self::FIXED)
    }

    pub fn constant(index: usize) -> Self {
        Self(Self::top_level(index).0 | Self::SPECIAL)
    }

    pub fn local(register: u32) -> Self {
        Self(register << 1)
    }

    /// A register that is read once. Reading it empties it, so that no forgotten reference to a
    /// list turns the next change to that list into a copy.
    pub fn temporary(register: u32) -> Self {
        Self(Self::local(register).0 | Self::SPECIAL)
    }

    #[inline(always)]
    fn kind(self) -> u32 {
        self.0 & (Self::FIXED | Self::SPECIAL)
    }

    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        self.kind() == Self::SPECIAL
    }

    pub fn is_constant(self) -> bool {
        self.kind() == Self::FIXED | Self::SPECIAL
    }

    pub fn is_top_level(self) -> bool {
        self.kind() == Self::FIXED
    }

    #[inline(always)]
    pub fn register(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn fixed_index(self) -> usize {
        ((self.0 ^ Self::FIXED) >> 1) as usize
    }

    /// Its index in the array, when the current call's registers start at `base`.
    #[inline]
    pub fn index(self, base: usize) -> usize {
        if self.0 & Self::FIXED == 0 { base + self.register() } else { self.fixed_index() }
    }
}

/// Registers that follow each other.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub first: u32,
    pub count: u32,
}

impl Registers {
    #[inline(always)]
    pub fn indexes(self, base: usize) -> Range<usize> {
        let first = base + self.first as usize;
        first..first + self.count as usize
    }
}
