//! A board with blanks.

use std::sync::Arc;

use super::board::Board;
use super::notation::Notation;
use crate::perm::Tile;

/// A board in which some places may be blank. Any tile fits a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) notation: Arc<Notation>,
    /// The tile in each cell, in row order, or `None` for a blank.
    pub(crate) cells: Box<[Option<Tile>]>,
}

impl Pattern {
    /// The board that this is, if it has no blanks.
    pub fn to_board(&self) -> Option<Board> {
        Some(Board {
            notation: self.notation.clone(),
            cells: self.cells.iter().copied().collect::<Option<_>>()?,
        })
    }
}

impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        Self {
            cells: board.cells.iter().copied().map(Some).collect(),
            notation: board.notation,
        }
    }
}
