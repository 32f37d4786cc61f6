//! One arrangement of a puzzle's tiles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::notation::{Notation, Row};
use crate::perm::Tile;

/// An arrangement of a puzzle's tiles. It prints as `1 2 3 4 / 8 7 6 5`, which
/// [`Puzzle::parse_board`](crate::Puzzle::parse_board) reads back.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) notation: Arc<Notation>,
    /// The tile in each cell, in row order.
    pub(crate) cells: Box<[Tile]>,
}

impl Board {
    /// The tile names of each row, left to right.
    pub fn rows(&self) -> Vec<Vec<&str>> {
        let rows = self.notation.rows.iter();
        rows.map(|row| self.names_in(row)).collect()
    }

    fn names_in(&self, row: &Row) -> Vec<&str> {
        row.places()
            .map(|cell| self.notation.name_of(self.cells[cell]))
            .collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<String> = self.rows().iter().map(|row| row.join(" ")).collect();
        f.pad(&rows.join(" / "))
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
