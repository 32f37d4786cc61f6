//! A hash table from a board to its position in a list of boards.
//!
//! It uses open addressing with linear probing: a board belongs in the slot that its hash names,
//! or in the next free one. A slot is four bytes, since it holds a position and not a board.
//!
//! A position needs only as many bits as the list's capacity. The bits above it hold a
//! fingerprint from the hash, so most wrong slots are skipped without a cache miss in the list. The
//! larger the list, the fewer such bits there are.

use super::packed::scale;
use crate::budget::{Ledger, Pages};
use crate::error::Stop;
use crate::perm::vector::prefetch;

/// The load factor is at most 4/7, which keeps probe sequences short.
const SLOTS_PER_FOUR_BOARDS: usize = 7;
/// A taken slot holds a position plus 1, so it is never this.
const FREE: u32 = 0;

pub(super) enum Lookup {
    Found { position: usize },
    Missing { free_slot: usize },
}

pub(super) struct BoardIndex {
    slots: Pages<u32>,
    position_mask: u32,
    /// The boards that it has room for.
    pub(super) capacity: usize,
    /// The boards that it holds, which are the first of the list.
    pub(super) len: usize,
}

impl BoardIndex {
    pub(super) const BYTES_PER_BOARD: usize = SLOTS_PER_FOUR_BOARDS * size_of::<u32>() / 4;
    pub(super) const MOST_BOARDS: usize = u32::MAX as usize - 1;

    /// An index with room for one board.
    pub(super) fn new(ledger: &Ledger) -> Result<Self, Stop> {
        Ok(Self {
            slots: Pages::zeroed(2, ledger)?,
            position_mask: 1,
            capacity: 1,
            len: 0,
        })
    }

    /// Empties it, and makes room for more boards. After a failure it is as it was.
    pub(super) fn reset(&mut self, capacity: usize) -> Result<(), Stop> {
        self.slots
            .reset((capacity / 4 + 1) * SLOTS_PER_FOUR_BOARDS)?;
        self.position_mask = u32::MAX >> (capacity as u32).leading_zeros();
        self.capacity = capacity;
        self.len = 0;
        Ok(())
    }

    /// Finds the first position with this hash that `is_match` accepts.
    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Lookup {
        let slots = &self.slots[..];
        let mut slot = scale(hash, slots.len());
        while slots[slot] != FREE {
            let position = (slots[slot] & self.position_mask) as usize - 1;
            if slots[slot] == self.entry(hash, position) && is_match(position) {
                return Lookup::Found { position };
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        Lookup::Missing { free_slot: slot }
    }

    /// Records the next board of the list, in the slot that [`find`](Self::find) gave for it.
    #[inline(always)]
    pub(super) fn push(&mut self, hash: u64, free_slot: usize) {
        self.slots[free_slot] = self.entry(hash, self.len);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots[scale(hash, self.slots.len())]);
    }

    #[inline(always)]
    fn entry(&self, hash: u64, position: usize) -> u32 {
        (hash as u32 & !self.position_mask) | (position as u32 + 1)
    }
}
