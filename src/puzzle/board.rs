//! One arrangement of a puzzle's tiles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Notation;

/// An arrangement of a puzzle's tiles. It prints as `1 2 3 4 / 8 7 6 5`, which
/// [`Puzzle::parse_board`](crate::Puzzle::parse_board) reads back.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) notation: Arc<Notation>,
    /// The label in each cell, in row order.
    pub(crate) cells: Box<[crate::perm::Tile]>,
}

impl Board {
    /// The tiles of each row, left to right.
    pub fn rows(&self) -> Vec<Vec<&str>> {
        let name = |cell: usize| &*self.notation.names[usize::from(self.cells[cell])];
        self.notation
            .rows
            .iter()
            .map(|row| row.places().map(name).collect())
            .collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(
            &self
                .rows()
                .iter()
                .map(|row| row.join(" "))
                .collect::<Vec<_>>()
                .join(" / "),
        )
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}
