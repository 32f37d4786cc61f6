//! A sequence played one move at a time, for drawing.

use super::board::Board;
use super::definition::Puzzle;
use super::moves::Move;
use super::notation::Row;
use super::sequence::Sequence;
use crate::error::Result;
use crate::perm::Perm;

/// One move along a path, for drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move's name.
    pub name: String,
    /// The board after it.
    pub board: Board,
    /// For each of the board's [rows](Board::rows), which tiles have just moved or turned.
    pub moved: Vec<Vec<bool>>,
}

impl Puzzle {
    /// What each of `moves` does in turn, beginning with `board`.
    pub fn trace(&self, board: &Board, moves: &Sequence) -> Result<impl Iterator<Item = Step>> {
        self.check_owns(board, Some(moves))?;
        let mut board = board.clone();
        Ok(moves.in_turn().map(move |Move { name, perm }| {
            board.cells = perm.apply(&board.cells);
            let rows = board.notation.rows.iter();
            Step {
                name: name.clone(),
                board: board.clone(),
                moved: rows.map(|row| moved_places(row, perm)).collect(),
            }
        }))
    }
}

/// Whether the move changes each place of the row. A twist changes a place's first cell too.
fn moved_places(row: &Row, perm: &Perm) -> Vec<bool> {
    row.places().map(|cell| perm.image(cell) != cell).collect()
}
