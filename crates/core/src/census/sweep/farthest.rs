//! The lowest boards of a level, by branch and bound: a shard or a coset is skipped if even a lower
//! bound on its boards is too high to be listed.

use super::layout::{Address, Layout, Part};
use super::levels::Version;
use super::shard::{Wanted, for_each_difference};
use super::store::Store;
use crate::budget::{Clock, Ledger};
use crate::census::lowest::Lowest;
use crate::error::Result;
use crate::perm::Tile;
use crate::puzzle::Puzzle;

pub(super) struct Farthest<'a> {
    pub(super) lowest: Lowest<'a>,
    layout: &'a dyn Layout,
    start: &'a [Tile],
    within_shard: Vec<TileSet>,
    within_coset: Vec<TileSet>,
}

/// Tiles that change places among the boards of a shard or of a coset.
struct TileSet {
    /// By the cell that a tile starts in: whether it is one of them.
    contains: Vec<bool>,
    /// As the puzzle names them, ascending.
    tiles: Vec<Tile>,
}

fn tile_sets(layout: &dyn Layout, part: Part, start: &[Tile]) -> Vec<TileSet> {
    let set_of = |cells: Vec<usize>| {
        let mut tiles: Vec<Tile> = cells.iter().map(|&cell| start[cell]).collect();
        tiles.sort_unstable();
        let contains = (0..start.len()).map(|it| cells.contains(&it)).collect();
        TileSet { contains, tiles }
    };
    let sets = layout.interchangeable_tiles(part).into_iter();
    sets.filter(|set| set.len() > 1).map(set_of).collect()
}

impl<'a> Farthest<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        layout: &'a dyn Layout,
        wanted: usize,
        ledger: &Ledger,
    ) -> Self {
        let start = &puzzle.start().cells;
        Self {
            lowest: Lowest::new(puzzle, wanted, ledger),
            layout,
            start,
            within_shard: tile_sets(layout, Part::Shard, start),
            within_coset: tile_sets(layout, Part::Coset, start),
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
    fn may_keep_any(&self, coset: usize, interchangeable: &[TileSet]) -> bool {
        let board = self.layout.board_at(Address { coset, bit: 0 });
        let mut bound = board.apply(self.start);
        for set in interchangeable {
            let cells = (0..board.len()).filter(|&cell| set.contains[board.image(cell)]);
            for (cell, &tile) in cells.zip(&set.tiles) {
                bound[cell] = tile;
            }
        }
        self.lowest.would_keep(&bound)
    }
}
