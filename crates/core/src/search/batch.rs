//! Boards in batches of a few hundred, for software prefetching.
//!
//! Looking a board up in a large table is a cache miss. With a batch, all the lookups can be
//! started before the first is needed, and the misses overlap.

use super::automaton::AutomatonState;

#[derive(Default)]
pub(crate) struct Batch<const N: usize> {
    pub(crate) boards: Vec<[u8; N]>,
    /// The automaton's state after the moves that made each board.
    pub(crate) states: Vec<AutomatonState>,
    /// How much of the buffers is in use.
    pub(crate) len: usize,
}

impl<const N: usize> Batch<N> {
    /// Enough boards for their misses to overlap, and few enough to stay in the first-level cache.
    pub(crate) const USUAL_LEN: usize = if N <= 64 { 256 } else { (16 << 10) / N };

    pub(crate) fn make_room(&mut self, len: usize) {
        if self.boards.len() < len {
            self.boards.resize(len, [0; N]);
            self.states.resize(len, AutomatonState::START);
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, board: &[u8; N], state: AutomatonState) {
        self.make_room(self.len + 1);
        self.boards[self.len] = *board;
        self.states[self.len] = state;
        self.len += 1;
    }

    /// The memory that the buffers hold.
    pub(crate) fn bytes(&self) -> usize {
        self.boards.capacity() * (N + size_of::<AutomatonState>())
    }
}
