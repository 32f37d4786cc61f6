//! How many boards lie at each distance from the start.

mod dense;
mod lowest;
mod schedule;
mod sparse;
mod states;
mod sweep;
mod symmetric;
#[cfg(test)]
mod tests;

use dense::Dense;
use lowest::Lowest;
pub use states::count_boards;
use sweep::Layout;
use symmetric::Symmetric;

use crate::budget::Budget;
use crate::error::{Error, Result, Stop};
use crate::perm::chain::Chain;
use crate::puzzle::{Board, Puzzle};
use crate::search::Meter;

/// A sweep looks at every coset on every level, so levels thinner than this are cheaper as lists.
const THIN_LEVEL: usize = 1024;
/// Listing one board costs as much as sweeping about this many.
const SWEPT_PER_LISTED: f64 = 512.0;

/// What a census should cover. By default: every distance, and no boards listed.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct CensusOptions {
    max_moves: Option<usize>,
    farthest: usize,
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

    fn goes_past(&self, distance: usize) -> bool {
        self.max_moves.is_none_or(|most| distance < most)
    }
}

/// The number of boards at each distance from a puzzle's start.
///
/// ```
/// use magicboard::{Budget, Census, CensusOptions, Puzzle};
///
/// let census = Census::take(&Puzzle::magic_board(), CensusOptions::default().farthest(1), &Budget::default())?;
/// assert_eq!((census.counts.len() - 1, census.boards()), (22, 40_320));
/// assert_eq!(census.farthest.len(), 1);
/// # Ok::<(), magicboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// By distance, from 0. Only finished levels are here.
    pub counts: Vec<u64>,
    /// Whether every reachable board is known to be counted.
    pub complete: bool,
    /// Of the boards at the last distance counted, the lowest in row order, sorted.
    pub farthest: Vec<Board>,
    /// Why the count ended early, if the budget was the reason.
    pub stopped: Option<Stop>,
}

impl Census {
    /// Counts by the fastest method that fits. With distinct tiles, a whole census that would not fit
    /// the memory budget fails at once with [`Error::TooLarge`]; any other stop keeps the finished levels.
    pub fn take(puzzle: &Puzzle, options: CensusOptions, budget: &Budget) -> Result<Self> {
        let meter = Meter::new(budget);
        if !puzzle.has_distinct_tiles() {
            return Ok(sparse::count(puzzle, options, &meter, None, |_, _| true));
        }
        match Chain::new(&puzzle.perms(), || meter.check()) {
            Err(stop) => Ok(Self {
                stopped: Some(stop),
                ..Self::of_start(puzzle, options)
            }),
            Ok(chain) if Symmetric::serves(&chain) => {
                Self::of_group::<Symmetric>(puzzle, &chain, options, &meter)
            }
            Ok(chain) => Self::of_group::<Dense>(puzzle, &chain, options, &meter),
        }
    }

    /// The number of boards counted.
    pub fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean distance of the boards counted.
    pub fn mean(&self) -> f64 {
        let weighted = self
            .counts
            .iter()
            .enumerate()
            .map(|(distance, &count)| distance as f64 * count as f64);
        weighted.sum::<f64>() / self.boards() as f64
    }

    fn of_start(puzzle: &Puzzle, options: CensusOptions) -> Self {
        let farthest = Some(puzzle.start().clone())
            .filter(|_| options.farthest > 0)
            .into_iter()
            .collect();
        Self {
            counts: vec![1],
            complete: false,
            farthest,
            stopped: None,
        }
    }

    /// Begins with lists, and starts again with a sweep once that is plainly the quicker way.
    fn of_group<L: Layout>(
        puzzle: &Puzzle,
        chain: &Chain,
        options: CensusOptions,
        meter: &Meter,
    ) -> Result<Self> {
        let order = chain.size();
        let plan = L::plan(puzzle, chain);
        let needed = plan.bytes(puzzle.move_names().len())
            + Lowest::bytes(options.farthest, order, puzzle.cells());
        let fits = needed <= meter.free_memory() as f64 && plan.cosets < f64::from(u32::MAX);
        let too_large = || Error::TooLarge {
            needed,
            budget: meter.memory(),
        };
        if !fits && options.max_moves.is_none() {
            return Err(too_large());
        }
        let most_listed = options.max_moves.map_or(0.0, |_| order / SWEPT_PER_LISTED);
        let stays_listed = |level: usize, total: usize| {
            !fits || level < THIN_LEVEL || (total as f64) < most_listed
        };
        let listed = sparse::count(puzzle, options, meter, Some(order), stays_listed);
        let is_done = listed.complete || !options.goes_past(listed.counts.len() - 1);
        if is_done || !fits || meter.check().is_err() {
            return Ok(Self {
                stopped: listed.stopped.or(meter.check().err()).filter(|_| !is_done),
                ..listed
            });
        }
        let swept = meter.in_pool(|| sweep::count::<L>(puzzle, chain, &plan, options, meter));
        match swept.stopped {
            Some(Stop::Memory) => Err(too_large()),
            stopped if swept.counts.len() < listed.counts.len() => Ok(Self { stopped, ..listed }),
            _ => Ok(swept),
        }
    }
}
