//! What the solver and the census share: packed boards, a hash set of them, move pruning, and
//! breadth-first search.

mod automaton;
mod ball;
mod batch;
mod board_index;
mod board_set;
mod learn;
mod macro_moves;
mod move_set;
mod packed;

pub(crate) use automaton::AutomatonState;
pub(crate) use ball::Ball;
pub(crate) use batch::Batch;
pub(crate) use board_set::BoardSet;
pub(crate) use learn::{learn, learn_quickly};
pub(crate) use move_set::MoveSet;
pub(crate) use packed::{after, pack};
pub(crate) use packed::{hash, scale, with_width};
