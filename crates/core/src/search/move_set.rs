//! Successor generation: making the children of a batch of boards.
//!
//! The plain method is two loops:
//!
//! ```text
//! for each parent:
//!     for each move that the automaton allows:
//!         add the parent after that move to the children
//! ```
//!
//! Each child is one vector shuffle, so most of the cost is the mispredicted branch that ends the
//! inner loop. To avoid it, the pairs of a parent and a move are numbered, a bit marks each allowed
//! pair, and one loop runs over the bits of 64 pairs at a time.

use super::automaton::{Automaton, AutomatonState};
use super::batch::Batch;
use super::macro_moves::MacroMoves;
use super::packed::{after, pack};
use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::vector::{Backend, vectorized};
use crate::perm::{Perm, ones};

pub(crate) struct MoveSet<const N: usize> {
    /// By move.
    pub(crate) gathers: Vec<[u8; N]>,
    /// By move: the gather that undoes it.
    pub(super) inverses: Vec<[u8; N]>,
    pub(crate) automaton: Automaton,
    pub(crate) macro_moves: MacroMoves<N>,
    pub(crate) backend: Backend,
    _lease: Lease,
}

impl<const N: usize> MoveSet<N> {
    pub(super) fn new(
        gathers: &[[u8; N]],
        automaton: Automaton,
        backend: Backend,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        // A state has its row of transitions, a word of bits, and a mask of macro moves.
        let tables = size_of_val(&automaton.transitions[..]) + 24 * automaton.states().len();
        Ok(Self {
            _lease: ledger.lease(2 * size_of_val(gathers) + tables)?,
            gathers: gathers.into(),
            inverses: gathers
                .iter()
                .map(|gather| pack(&Perm::of(gather).inverse()))
                .collect(),
            macro_moves: MacroMoves::new(gathers, &automaton),
            automaton,
            backend,
        })
    }

    /// The board after each move in turn, unpruned. It is too slow for a hot loop.
    pub(crate) fn children_of(&self, board: &[u8; N]) -> impl Iterator<Item = [u8; N]> {
        self.gathers.iter().map(|gather| after(board, gather))
    }

    /// Fills `children` with one batch, in order, and returns how many parents that used.
    pub(crate) fn expand(
        &self,
        parents: &[[u8; N]],
        states: &[AutomatonState],
        children: &mut Batch<N>,
    ) -> usize {
        let row_bits = self.automaton.row_bits;
        // About half of the pairs are forbidden, or are padding.
        let parents_per_batch = ((2 * Batch::<N>::USUAL_LEN) >> row_bits).max(1);
        let used = parents.len().min(parents_per_batch);
        children.make_room(used * self.gathers.len());

        // Plain slices let the compiler keep their addresses and lengths in registers.
        let parents = &parents[..used];
        let states = &states[..used];
        let gathers = &self.gathers[..];
        let transitions = &self.automaton.transitions[..];
        let allowed_bits = &self.automaton.allowed_bits[..];
        let child_boards = &mut children.boards[..];
        let child_states = &mut children.states[..];

        children.len = vectorized!(self.backend, |vector| {
            let pairs = used << row_bits;
            let parent_of = move |pair: usize| pair >> row_bits;
            let move_of = move |pair: usize| pair & ((1 << row_bits) - 1);
            let entry_of =
                move |pair| (states[parent_of(pair)].index() << row_bits) | move_of(pair);
            let word_bits = row_bits.min(6);

            let mut made = 0;
            for first_pair in (0..pairs).step_by(64) {
                let mut allowed = 0;
                for pair in (first_pair..pairs.min(first_pair + 64)).step_by(1 << word_bits) {
                    allowed |= allowed_bits[entry_of(pair) >> word_bits] << (pair % 64);
                }
                for pair in ones(allowed).map(|bit| first_pair + bit) {
                    let parent = &parents[parent_of(pair)];
                    child_boards[made] = vector.gather(parent, &gathers[move_of(pair)]);
                    child_states[made] = transitions[entry_of(pair)];
                    made += 1;
                }
            }
            made
        });
        used
    }
}
