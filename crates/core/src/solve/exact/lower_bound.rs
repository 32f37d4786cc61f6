//! What a search asks of a lower bound, or *admissible heuristic*.

use crate::perm::{MoveIndex, Tile};

/// A lower bound on the moves from any board to one target.
///
/// A search carries a small [`State`](Self::State) along with each board, and updates it move by
/// move. It is generic over the bound, so that these methods are inlined into its hot loop.
pub(super) trait LowerBound: Sync {
    /// What the bound keeps about a board, such as its number of gaps.
    type State: Copy + Send + Sync;

    /// Works a board's state out from nothing.
    fn state_of(&self, board: &[Tile]) -> Self::State;

    /// The state after a move, from the board and the state before it. The move is not made, since
    /// a search drops most children.
    fn after<const N: usize>(
        &self,
        board: &[u8; N],
        state: Self::State,
        move_index: MoveIndex,
    ) -> Self::State;

    /// No sequence from a board in this state to the target is shorter.
    fn moves_needed(&self, state: Self::State) -> usize;

    /// Whether [`moves_needed`](Self::moves_needed) is at most `moves`, which may be quicker to tell.
    fn is_within(&self, state: Self::State, moves: usize) -> bool;

    /// About what one call of [`after`](Self::after) costs.
    fn nanoseconds_per_move(&self) -> f64;
}
