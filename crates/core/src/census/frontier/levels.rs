//! The boards that a frontier search holds. This is the only part of a census that is compiled for
//! each width of board, so the rest reaches it through a trait, once a level.

use std::sync::Arc;

use super::shards::{Buffers, Shards};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::search::{BoardSet, MoveSet, learn_quickly, pack, with_width};

/// The last few finished levels, and the new level that is being made from the last of them.
pub(super) trait Levels {
    /// Makes the new level on the calling thread.
    fn expand_serially(&mut self, resources: &Resources) -> Result<(), Stop>;

    /// Makes the new level on every thread, having first made room for `expected` boards.
    fn expand_in_parallel(&mut self, expected: usize, resources: &Resources) -> Result<(), Stop>;

    fn new_level_len(&mut self) -> usize;

    /// The new level becomes the last finished one.
    fn finish_level(&mut self);

    /// Whether the next level would be empty.
    fn are_closed(&self) -> bool;

    /// Visits each board of the last finished level, with its padding.
    fn for_each_of_last_level(&self, visit: &mut dyn FnMut(&[Tile]));

    fn bytes_per_board(&self) -> usize;
}

/// Level 0, which is the root alone. `levels_kept` is `None` if none may be forgotten.
pub(super) fn of_root(
    root: &[Tile],
    moves: &[Perm],
    levels_kept: Option<usize>,
    backend: Backend,
    resources: &Resources,
) -> Result<Box<dyn Levels>, Stop> {
    let ledger = &resources.ledger;
    with_width!(root.len(), |N| {
        let moves = learn_quickly(moves, usize::MAX, backend, ledger)?;
        let shards = Shards::new(&pack(root), levels_kept, resources)?;
        Ok(Box::new(PackedLevels::<N> {
            buffers: shards.new_buffers(moves.gathers.len(), ledger)?,
            moves,
            shards,
        }))
    })
}

struct PackedLevels<const N: usize> {
    moves: Arc<MoveSet<N>>,
    shards: Shards<N>,
    /// For the levels that the calling thread makes alone.
    buffers: Buffers<N>,
}

impl<const N: usize> Levels for PackedLevels<N> {
    fn expand_serially(&mut self, resources: &Resources) -> Result<(), Stop> {
        self.shards
            .expand(&self.moves, &mut self.buffers, &resources.clock)
    }

    fn expand_in_parallel(&mut self, expected: usize, resources: &Resources) -> Result<(), Stop> {
        self.shards.reserve(expected, resources)?;
        let move_count = self.moves.gathers.len();
        resources.workers.on_every_thread(|| {
            let mut buffers = self.shards.new_buffers(move_count, &resources.ledger)?;
            self.shards
                .expand(&self.moves, &mut buffers, &resources.clock)
        })
    }

    fn new_level_len(&mut self) -> usize {
        self.shards.new_level_len()
    }

    fn finish_level(&mut self) {
        self.shards.finish_level();
    }

    fn are_closed(&self) -> bool {
        self.shards.are_closed(&self.moves)
    }

    fn for_each_of_last_level(&self, visit: &mut dyn FnMut(&[Tile])) {
        self.shards.for_each_of_last_level(visit);
    }

    fn bytes_per_board(&self) -> usize {
        BoardSet::<N>::BYTES_PER_BOARD
    }
}
