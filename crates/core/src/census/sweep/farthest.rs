//! The lowest boards of a level, by branch and bound: a shard or a coset is skipped if even a lower
//! bound on its boards is too high to be listed.

use super::layout::{Address, Layout, Part};
use super::levels::Version;
use super::shard::{Wanted, for_each_difference};
use super::store::Store;
use crate::budget::Clock;
use crate::census::lowest::Lowest;
use crate::error::Result;
use crate::perm::Tile;
use crate::puzzle::Puzzle;

pub(super) struct Farthest<'a> {
    pub(super) lowest: Lowest<'a>,
    layout: &'a dyn Layout,
    start: &'a [Tile],
    within_shard: Vec<Vec<usize>>,
    within_coset: Vec<Vec<usize>>,
}

impl<'a> Farthest<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, layout: &'a dyn Layout, lowest: Lowest<'a>) -> Self {
        Self {
            lowest,
            layout,
            start: &puzzle.start().cells,
            within_shard: layout.interchangeable_tiles(Part::Shard),
            within_coset: layout.interchangeable_tiles(Part::Coset),
        }
    }

    /// Offers the boards that a shard's `new` version has and its `old` one lacks.
    pub(super) fn offer(
        &mut self,
        store: &impl Store,
        old: Option<Version>,
        new: Version,
        clock: &Clock,
    ) -> Result<()> {
        let sizes = self.layout.sizes();
        let first_coset = new.shard * sizes.cosets_per_shard;
        if !self.may_keep_any(first_coset, &self.within_shard) {
            return Ok(());
        }
        // Bits of a damaged file may stand for no board, so it is checked before they are used.
        store.read(new, Wanted::Changed, &mut |_| {})?;
        let mut before = store.spares().take()?;
        if let Some(old) = old {
            store.read(old, Wanted::NotEmpty, &mut |block| before.inherit(&block))?;
        }
        store.read(new, Wanted::Changed, &mut |block| {
            let coset = first_coset + block.coset;
            if clock.check().is_ok()
                && self.may_keep_any(coset, &self.within_coset)
                && let Some(old_bits) = before.open(block.coset)
            {
                for_each_difference(block.bits, old_bits, |bit| {
                    let board = self.layout.board_at(Address { coset, bit });
                    self.lowest.offer(&board.apply(self.start));
                });
            }
        })?;
        store.spares().give_back(before);
        Ok(clock.check()?)
    }

    /// The bound is any board of the coset, with each set of interchangeable tiles sorted.
    fn may_keep_any(&self, coset: usize, interchangeable: &[Vec<usize>]) -> bool {
        let board = self.layout.board_at(Address { coset, bit: 0 });
        let cell_of = board.inverse();
        let mut bound = board.apply(self.start);
        for set in interchangeable {
            let mut cells: Vec<usize> = set.iter().map(|&tile| cell_of.image(tile)).collect();
            let mut tiles: Vec<Tile> = set.iter().map(|&tile| self.start[tile]).collect();
            cells.sort_unstable();
            tiles.sort_unstable();
            for (cell, tile) in cells.into_iter().zip(tiles) {
                bound[cell] = tile;
            }
        }
        self.lowest.would_keep(&bound)
    }
}
