//! A hash set of boards that keeps the order of insertion: a list of boards, the automaton's state
//! at each, and an index into the list.

use super::automaton::AutomatonState;
use super::batch::Batch;
use super::board_index::{BoardIndex, Lookup};
use super::packed::hash;
use crate::budget::{Clock, Ledger, Pages};
use crate::error::Stop;
use crate::perm::vector::prefetch;

/// A list up to this size stays in the cache, and prefetching its boards would only cost time.
pub(super) const CACHED_BYTES: usize = 4 << 20;

pub(crate) struct BoardSet<const N: usize> {
    boards: Pages<[u8; N]>,
    states: Pages<AutomatonState>,
    index: BoardIndex,
    len: usize,
}

impl<const N: usize> BoardSet<N> {
    pub(crate) const BYTES_PER_BOARD: usize =
        N + size_of::<AutomatonState>() + BoardIndex::BYTES_PER_BOARD;
    pub(crate) const MOST_BOARDS: usize = BoardIndex::MOST_BOARDS;

    /// An empty set with room for one board.
    pub(crate) fn new(ledger: &Ledger) -> Result<Self, Stop> {
        Ok(Self {
            boards: Pages::zeroed(1, ledger)?,
            states: Pages::zeroed(1, ledger)?,
            index: BoardIndex::new(ledger)?,
            len: 0,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn capacity(&self) -> usize {
        self.index.capacity
    }

    /// In the order in which they were added. A board's place here is its *position*.
    pub(crate) fn boards(&self) -> &[[u8; N]] {
        &self.boards[..self.len]
    }

    /// By position.
    pub(crate) fn states(&self) -> &[AutomatonState] {
        &self.states[..self.len]
    }

    pub(crate) fn set_state(&mut self, position: usize, state: AutomatonState) {
        self.states[position] = state;
    }

    #[inline(always)]
    pub(crate) fn position_of(&self, board: &[u8; N]) -> Option<usize> {
        assert_eq!(self.index.len, self.len, "the index is unfinished");
        match self.find(board, hash(board)) {
            Lookup::Found { position } => Some(position),
            Lookup::Missing { .. } => None,
        }
    }

    /// Adds a board for which there is room. If it is there already, this gives its position.
    #[inline(always)]
    pub(crate) fn insert(&mut self, board: &[u8; N], state: AutomatonState) -> Option<usize> {
        let hash = hash(board);
        match self.find(board, hash) {
            Lookup::Found { position } => Some(position),
            Lookup::Missing { free_slot } => {
                self.boards[self.len] = *board;
                self.states[self.len] = state;
                self.index.push(hash, free_slot);
                self.len += 1;
                None
            }
        }
    }

    /// Prefetches the slots that these boards would be in, and then the boards that those point to.
    pub(crate) fn prefetch(&self, boards: &[[u8; N]]) {
        for board in boards {
            self.index.prefetch(hash(board));
        }
        if self.len * N > CACHED_BYTES {
            for board in boards {
                self.index.find(hash(board), |position| {
                    prefetch(&self.boards[position]);
                    false
                });
            }
        }
    }

    /// Grows to `capacity`, and drops its first `forgotten` boards. That empties the index, which
    /// leaves [`finish_index`](Self::finish_index) to be done. After a failure it is as it was.
    pub(crate) fn make_room(&mut self, capacity: usize, forgotten: usize) -> Result<(), Stop> {
        self.boards.grow(capacity)?;
        self.states.grow(capacity)?;
        self.index.reset(capacity)?;
        if forgotten > 0 {
            self.boards.copy_within(forgotten..self.len, 0);
            self.states.copy_within(forgotten..self.len, 0);
            self.len -= forgotten;
        }
        Ok(())
    }

    /// Rehashes the boards that are not in the index. After a stop, asking again goes on from
    /// there.
    pub(crate) fn finish_index(&mut self, clock: &Clock) -> Result<(), Stop> {
        while self.index.len < self.len {
            clock.check()?;
            let end = self.len.min(self.index.len + Batch::<N>::USUAL_LEN);
            let boards = &self.boards[self.index.len..end];
            for board in boards {
                self.index.prefetch(hash(board));
            }
            for hash in boards.iter().map(hash) {
                // The boards are all different, so none needs to be compared.
                if let Lookup::Missing { free_slot } = self.index.find(hash, |_| false) {
                    self.index.push(hash, free_slot);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find(&self, board: &[u8; N], hash: u64) -> Lookup {
        self.index
            .find(hash, |position| self.boards[position] == *board)
    }
}
