//! Boards and moves as bare arrays. Nothing here is checked: the caller vouches for what it gives.

use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::{Board, Puzzle, Sequence};

/// The tile in each cell, in row order.
pub fn tiles_of(board: &Board) -> &[Tile] {
    &board.cells
}

/// The private methods of [`Puzzle`] that have the same names.
pub trait Unchecked {
    fn perms(&self) -> Vec<Perm>;
    fn is_compact(&self) -> bool;
    fn board(&self, tiles: impl Into<Box<[Tile]>>) -> Board;
    fn sequence(&self, indices: Vec<MoveIndex>) -> Sequence;
    fn starting_at(&self, tiles: &[Tile]) -> Self;
    fn with_gathers(&self, gathers: &[Perm]) -> Self;
}

impl Unchecked for Puzzle {
    fn perms(&self) -> Vec<Perm> {
        Puzzle::perms(self)
    }

    fn is_compact(&self) -> bool {
        Puzzle::is_compact(self)
    }

    fn board(&self, tiles: impl Into<Box<[Tile]>>) -> Board {
        Puzzle::board(self, tiles)
    }

    fn sequence(&self, indices: Vec<MoveIndex>) -> Sequence {
        Puzzle::sequence(self, indices)
    }

    fn starting_at(&self, tiles: &[Tile]) -> Self {
        Puzzle::starting_at(self, tiles)
    }

    fn with_gathers(&self, gathers: &[Perm]) -> Self {
        Puzzle::with_gathers(self, gathers)
    }
}
