//! What a census is asked for, and what it gives.

use super::lowest::Lowest;
use crate::budget::{Lease, Ledger};
use crate::error::{Result, Stop, refuse};
use crate::puzzle::{Board, Puzzle};

/// What a census should cover. By default: every distance, and no boards listed.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct CensusOptions {
    pub(super) max_moves: Option<usize>,
    pub(super) farthest: usize,
}

impl CensusOptions {
    /// Counts no further than this distance.
    pub fn max_moves(self, max_moves: usize) -> Self {
        Self {
            max_moves: Some(max_moves),
            ..self
        }
    }

    /// Lists up to this many boards at the last distance counted.
    pub fn farthest(self, farthest: usize) -> Self {
        Self { farthest, ..self }
    }

    /// The lowest boards of one level are kept while those of the next are found.
    pub(super) fn bytes_for_lists(&self, puzzle: &Puzzle, boards: u64) -> usize {
        2 * self.farthest.min(boards as usize) * Lowest::bytes_per_board(puzzle)
    }

    pub(super) fn goes_past(&self, distance: usize) -> bool {
        self.max_moves.is_none_or(|most| distance < most)
    }
}

/// The number of boards at each distance from a puzzle's start.
///
/// ```
/// use magicboard_core::{Budget, Census, CensusOptions, Puzzle};
///
/// let options = CensusOptions::default().farthest(1);
/// let census = Census::take(&Puzzle::magic_board(), options, &Budget::default())?;
/// assert_eq!((census.counts.len() - 1, census.boards()), (22, 40_320));
/// assert_eq!(census.farthest.len(), 1);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// By distance, from 0. Only finished levels are here.
    pub counts: Vec<u64>,
    /// Whether every reachable board is known to be counted.
    pub complete: bool,
    /// Of the boards at the last distance counted, the lowest in row order, sorted. If the memory
    /// has no room for as many as were asked for, there are fewer, and `stopped` says so.
    pub farthest: Vec<Board>,
    /// Why the work ended early, if the budget was the reason.
    pub stopped: Option<Stop>,
}

impl Census {
    /// A census from counts that were kept, so that it can be drawn.
    pub fn from_counts(counts: Vec<u64>, complete: bool) -> Result<Self> {
        let total = counts
            .iter()
            .try_fold(0u64, |sum, &count| sum.checked_add(count));
        if counts.first() != Some(&1) || counts.contains(&0) || total.is_none() {
            refuse!(
                "a census has one board at distance 0, some at each other, and below 2^64 in all"
            );
        }
        Ok(Self {
            counts,
            complete,
            farthest: Vec::new(),
            stopped: None,
        })
    }

    /// The number of boards counted.
    pub fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean distance of the boards counted.
    pub fn mean(&self) -> f64 {
        let levels = self.counts.iter().enumerate();
        let weighted = levels.map(|(distance, &count)| distance as f64 * count as f64);
        weighted.sum::<f64>() / self.boards() as f64
    }

    /// The census of distance 0.
    pub(super) fn of_start(puzzle: &Puzzle, options: CensusOptions) -> Self {
        Self {
            counts: vec![1],
            complete: false,
            farthest: vec![puzzle.start().clone(); options.farthest.min(1)],
            stopped: None,
        }
    }

    pub(super) fn last_distance(&self) -> usize {
        self.counts.len() - 1
    }
}

/// A census with the leases for its lists, which stay charged to the budget while work goes on.
pub(super) struct Tally {
    pub(super) census: Census,
    pub(super) counts_lease: Lease,
    pub(super) farthest_lease: Lease,
}

impl Tally {
    /// The tally of distance 0.
    pub(super) fn of_start(puzzle: &Puzzle, options: CensusOptions, ledger: &Ledger) -> Self {
        Self {
            census: Census::of_start(puzzle, options),
            counts_lease: ledger.empty_lease(),
            farthest_lease: ledger.empty_lease(),
        }
    }

    /// Takes these as the farthest boards. If memory cut their list short, the census says so.
    pub(super) fn set_farthest(&mut self, lowest: Lowest) {
        self.census.stopped = self.census.stopped.or(lowest.shortfall);
        (self.census.farthest, self.farthest_lease) = lowest.into_boards();
    }
}
