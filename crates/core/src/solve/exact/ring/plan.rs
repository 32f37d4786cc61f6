//! What a heuristic needs to know of a puzzle's rings: where each cell is, and the best lift.

use super::shape::Rings;
use crate::perm::{Perm, Tile};
use crate::puzzle::PuzzleBuilder;

pub(crate) struct RingPlanner(Rings);

/// The lift that gives a board its bound.
pub(crate) struct Plan {
    /// Less than a lap.
    pub(crate) turns: usize,
    /// Midway between the furthest that any tile goes back and the furthest forward.
    pub(crate) middle_shift: i32,
}

impl RingPlanner {
    /// It is `None` unless the moves make rings.
    pub(crate) fn of(moves: &[Perm]) -> Option<Self> {
        let puzzle = PuzzleBuilder::unnamed(&Perm::identity(moves[0].len()), moves);
        Rings::of(&puzzle).map(Self)
    }

    pub(crate) fn columns(&self) -> usize {
        self.0.columns
    }

    /// The cells of the rings, row by row.
    pub(crate) fn cells(&self) -> &[usize] {
        &self.0.puzzle_cells
    }

    /// Whether a board's length is decided by the crossings of its tiles' paths.
    pub(crate) fn counts_crossings(&self) -> bool {
        self.0.swapped_cells().is_some() && !self.0.is_one_way()
    }

    /// Each tile of the board must go to the cell of its own number.
    pub(crate) fn plan(&self, board: &[Tile]) -> Option<Plan> {
        let lift = self.0.best_lift(&self.0.homes(board)?);
        Some(Plan {
            turns: lift.turns % self.0.columns,
            middle_shift: (lift.shifts.iter().min()? + lift.shifts.iter().max()?) / 2,
        })
    }
}
