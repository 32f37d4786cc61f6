//! The pruning automaton: a finite-state machine that says which move may come next.
//!
//! Call a sequence *canonical* if it is the first, in dictionary order, of the shortest sequences
//! that make its permutation. Every sub-path of a canonical sequence is canonical. On the Magic
//! Board `AA` does nothing and `BA` does what `AB` does, so no answer contains either, and a search
//! may skip every sequence that does.
//!
//! The automaton's state stands for as many of the last moves as matter. A table gives the next
//! state for each move, or forbids the move. So pruning costs one lookup in a small table, where
//! detecting a duplicate board costs one in a large table.
//!
//! It misses any duplicate whose sequences are longer than those that `learn.rs` has seen.

use crate::perm::MoveIndex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct AutomatonState(pub(super) u16);

impl AutomatonState {
    /// Before any move. It allows whatever any state allows, so resetting to it is always safe.
    pub(crate) const START: Self = Self(0);
    /// Not a state: it marks a forbidden move in the table.
    pub(super) const FORBIDDEN: Self = Self(u16::MAX);

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

pub(crate) struct Automaton {
    move_count: usize,
    /// A row has room for `1 << row_bits` moves, so that it is found by a shift.
    pub(super) row_bits: u32,
    /// A row for each state, with the next state for each move.
    pub(super) transitions: Vec<AutomatonState>,
    /// A bit for each entry of `transitions`, set where the move is allowed. A word holds one row,
    /// or 64 entries of a longer row.
    pub(super) allowed_bits: Vec<u64>,
}

impl Automaton {
    /// One state, which forbids nothing.
    pub(super) fn allowing_all(move_count: usize) -> Self {
        Self::new(move_count, &vec![AutomatonState::START; move_count])
    }

    /// `rows` has the next state for each state and move.
    pub(super) fn new(move_count: usize, rows: &[AutomatonState]) -> Self {
        let row_len = move_count.next_power_of_two();
        let mut transitions = Vec::new();
        for row in rows.chunks(move_count) {
            transitions.extend(row);
            transitions.extend(vec![AutomatonState::FORBIDDEN; row_len - move_count]);
        }
        let words = transitions.chunks(row_len.min(64));
        Self {
            move_count,
            row_bits: row_len.ilog2(),
            allowed_bits: words.map(bits_of_allowed).collect(),
            transitions,
        }
    }

    pub(super) fn states(&self) -> impl ExactSizeIterator<Item = AutomatonState> + use<> {
        let count = self.transitions.len() >> self.row_bits;
        (0..count).map(|index| AutomatonState(index as u16))
    }

    /// The state after a move, unless the move is forbidden.
    #[inline(always)]
    pub(crate) fn after(
        &self,
        state: AutomatonState,
        move_index: MoveIndex,
    ) -> Option<AutomatonState> {
        let next = self.transitions[(state.index() << self.row_bits) | move_index];
        (next != AutomatonState::FORBIDDEN).then_some(next)
    }

    /// Each move that may follow, in order, with the state that it leads to.
    pub(crate) fn allowed(
        &self,
        state: AutomatonState,
    ) -> impl Iterator<Item = (MoveIndex, AutomatonState)> {
        let row = &self.transitions[state.index() << self.row_bits..][..self.move_count];
        let entries = row.iter().copied().enumerate();
        entries.filter(|&(_, next)| next != AutomatonState::FORBIDDEN)
    }
}

fn bits_of_allowed(entries: &[AutomatonState]) -> u64 {
    let mut bits = 0;
    for (position, &next) in entries.iter().enumerate() {
        bits |= u64::from(next != AutomatonState::FORBIDDEN) << position;
    }
    bits
}
