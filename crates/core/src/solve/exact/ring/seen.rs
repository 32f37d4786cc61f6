//! A transposition table: the boards that one thread has lately made.
//!
//! Each hash has one entry, and a new board takes it over. Boards are kept whole, so a repeat may be
//! missed, which costs time, but a new board is never taken for one.

use crate::budget::{Ledger, Pages};
use crate::error::Stop;
use crate::perm::vector::prefetch;

/// The last bytes of an entry hold the board's waste and depth, so they must be padding.
pub(super) const SPARE_BYTES: usize = 4;

/// The table's memory, which serves one walk after another.
pub(super) struct Seen<const N: usize> {
    entries: Pages<[u8; N]>,
    /// How many entries are in use: a power of two.
    len: usize,
    /// Whether a board is the same at any depth, as it is on rings that turn both ways.
    is_depth_free: bool,
}

/// The table as a plain slice, for the hot loops.
pub(super) struct SeenTable<'a, const N: usize> {
    entries: &'a mut [[u8; N]],
    is_depth_free: bool,
}

impl<const N: usize> Seen<N> {
    pub(super) fn new(ledger: &Ledger) -> Result<Self, Stop> {
        Ok(Self {
            entries: Pages::zeroed(1, ledger)?,
            len: 1,
            is_depth_free: false,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// Forgets every board.
    pub(super) fn reset(&mut self, len: usize, is_depth_free: bool) -> Result<(), Stop> {
        self.entries.clear_first(len)?;
        self.len = len;
        self.is_depth_free = is_depth_free;
        Ok(())
    }

    pub(super) fn table(&mut self) -> SeenTable<'_, N> {
        SeenTable {
            entries: &mut self.entries[..self.len],
            is_depth_free: self.is_depth_free,
        }
    }
}

impl<const N: usize> SeenTable<'_, N> {
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.entries[self.index_of(hash)]);
    }

    /// Records a board, and tells whether it is new. It is a repeat if it was reached at this depth
    /// with no more waste or, on rings that turn both ways, at any depth with less. Equal waste at
    /// another depth is not enough, since that sequence may be the later one.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, board: &[u8; N], depth: u16, waste: u8) -> bool {
        let index = self.index_of(hash);
        let entry = &mut self.entries[index];
        let is_same = entry[..N - SPARE_BYTES] == board[..N - SPARE_BYTES];
        let is_same_depth = entry[N - 2..] == depth.to_le_bytes();
        let old_waste = entry[N - 3];
        let is_beaten =
            (is_same_depth & (old_waste <= waste)) | (self.is_depth_free & (old_waste < waste));
        *entry = *board;
        entry[N - 3] = waste;
        entry[N - 2..].copy_from_slice(&depth.to_le_bytes());
        !(is_same & is_beaten)
    }

    #[inline(always)]
    fn index_of(&self, hash: u64) -> usize {
        hash as usize & (self.entries.len() - 1)
    }
}
