//! The order in which the cells of a board are read.

use crate::perm::Perm;

/// The order in which tiles are listed when no `/` marks the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Each row in turn, left to right.
    Rows,
    /// From the top left, round a board of two equal rows.
    Clockwise,
}

impl Order {
    /// The cell that is listed at `index`, counted from 0.
    pub(crate) fn cell_at(self, index: usize, cell_count: usize) -> usize {
        let columns = cell_count / 2;
        if self == Self::Clockwise && index >= columns {
            // The bottom row is read backwards, from the last cell.
            let from_the_right = index - columns;
            cell_count - 1 - from_the_right
        } else {
            index
        }
    }

    /// Turns row order into this order. It is its own inverse, so it also turns it back.
    pub(crate) fn listing(self, cell_count: usize) -> Perm {
        Perm::from_fn(cell_count, |index| self.cell_at(index, cell_count))
    }
}
