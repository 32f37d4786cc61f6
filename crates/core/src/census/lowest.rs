//! Top-k selection: the k lowest of a stream of boards. They are kept in a max-heap, whose top is
//! replaced by any lower board, in O(log k) steps.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::{Board, Puzzle};

pub(super) struct Lowest<'a> {
    puzzle: &'a Puzzle,
    wanted: usize,
    kept: BinaryHeap<InRowOrder>,
    /// How many boards the lease has paid for.
    paid_for: usize,
    lease: Lease,
    pub(super) offered: u64,
    /// Why it keeps fewer than were asked for, if it does.
    pub(super) shortfall: Option<Stop>,
}

impl<'a> Lowest<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, wanted: usize, ledger: &Ledger) -> Self {
        Self {
            puzzle,
            wanted,
            kept: BinaryHeap::new(),
            paid_for: 0,
            lease: ledger.empty_lease(),
            offered: 0,
            shortfall: None,
        }
    }

    /// A board's tiles, what the allocator adds to them, and its place in a heap that may be
    /// copied as it grows.
    pub(super) fn bytes_per_board(puzzle: &Puzzle) -> usize {
        puzzle.cells() + 24 + 2 * size_of::<Board>()
    }

    pub(super) fn would_keep(&self, tiles: &[Tile]) -> bool {
        let is_lower = |highest: &InRowOrder| tiles < &*highest.0.cells;
        self.kept.len() < self.wanted || self.kept.peek().is_some_and(is_lower)
    }

    pub(super) fn offer(&mut self, tiles: &[Tile]) {
        self.offered += 1;
        if self.kept.len() == self.paid_for
            && self.paid_for < self.wanted
            && let Err(stop) = self.make_room()
        {
            // No board has been turned away yet, so a shorter list still holds the lowest.
            self.wanted = self.kept.len();
            self.shortfall = Some(stop);
        }
        if self.would_keep(tiles) {
            if self.kept.len() == self.wanted {
                self.kept.pop();
            }
            self.kept.push(InRowOrder(self.puzzle.board(tiles)));
        }
    }

    /// The boards, sorted, and the lease that pays for them.
    pub(super) fn into_boards(self) -> (Vec<Board>, Lease) {
        let mut sorted = self.kept.into_vec();
        sorted.sort_unstable();
        (sorted.into_iter().map(|kept| kept.0).collect(), self.lease)
    }

    fn make_room(&mut self) -> Result<(), Stop> {
        let more = (self.paid_for / 4 + 16).min(self.wanted - self.paid_for);
        self.lease.grow(more * Self::bytes_per_board(self.puzzle))?;
        self.kept
            .try_reserve_exact(more)
            .map_err(|_| Stop::MemoryRefused)?;
        self.paid_for += more;
        Ok(())
    }
}

#[derive(PartialEq, Eq)]
struct InRowOrder(Board);

impl Ord for InRowOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cells.cmp(&other.0.cells)
    }
}

impl PartialOrd for InRowOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
