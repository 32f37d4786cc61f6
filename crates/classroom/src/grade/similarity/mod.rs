//! Finding programs that look copied.

use std::ops::RangeInclusive;

/// What two programs share.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    /// From 0 to 1.
    pub(super) share: f64,
    /// For each of the two, its lines that are found in the other.
    pub(super) passages: [Vec<Passage>; 2],
}

/// Some lines of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    /// The index among the program's files.
    pub(super) file: usize,
    /// Numbered from 1.
    pub(super) lines: RangeInclusive<usize>,
}
