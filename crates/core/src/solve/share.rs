//! One of several independent parts of the search of one length.

use crate::error::{Result, refuse};

/// One of `count` parts of a length, which different machines can search. See
/// [`Solver::solve_share`](crate::Solver::solve_share).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    index: usize,
    count: usize,
}

impl Share {
    /// All of a length.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Share `index` of `count`, from 0.
    pub fn new(index: usize, count: usize) -> Result<Self> {
        if index >= count {
            refuse!("there is no share {index} of {count}: shares are numbered from 0");
        }
        Ok(Self { index, count })
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// Pieces of work are dealt out in turn.
    pub(crate) fn has(self, piece: u64) -> bool {
        piece % self.count as u64 == self.index as u64
    }
}
