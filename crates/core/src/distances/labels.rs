//! The answers so far. A board is *open* until it has a label: a distance, or a proof of none.

use super::Distances;
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::BoardList;

/// An open board has the value that it keeps if the work stops.
const OPEN: i32 = Distances::STOPPED;

pub(super) struct Labels<'a> {
    boards: &'a BoardList,
    /// In the order of the list.
    pub(super) values: Vec<i32>,
}

/// What a method has shown about the boards that it left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rest {
    /// There are none.
    Labelled,
    /// None is reachable.
    Unreachable,
    /// None is within the limit on moves. Some may be unreachable.
    PastLimit,
    /// Nothing: another method must go on.
    Unknown,
}

impl<'a> Labels<'a> {
    pub(super) fn new(boards: &'a BoardList) -> Result<Self, Stop> {
        let mut values = Vec::new();
        let reserved = values.try_reserve_exact(boards.len());
        reserved.map_err(|_| Stop::MemoryRefused)?;
        values.resize(boards.len(), OPEN);
        Ok(Self { boards, values })
    }

    /// The memory of the list and its labels.
    pub(super) fn bytes(&self) -> usize {
        self.boards.bytes() + size_of_val(&self.values[..])
    }

    pub(super) fn count_open(&self) -> usize {
        self.values.iter().filter(|&&value| value == OPEN).count()
    }

    /// Each open board, in order, with the place for its label.
    pub(super) fn open(&mut self) -> impl Iterator<Item = (&'a [Tile], &mut i32)> {
        let all = self.boards.iter().zip(&mut self.values);
        all.filter(|(_, value)| **value == OPEN)
    }

    pub(super) fn label_the_rest(&mut self, label: i32) {
        self.open().for_each(|(_, value)| *value = label);
    }
}

/// A distance as a label. No search lasts long enough to pass the greatest.
pub(super) fn label_of(distance: usize) -> i32 {
    i32::try_from(distance).unwrap_or(i32::MAX)
}
