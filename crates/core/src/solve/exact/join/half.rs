//! One half of a path: each prefix, followed by each suffix that the pruning automaton allows.
//!
//! A half's boards are never stored. Each is known by its [`Route`], from which it can be made: if
//! the prefix makes the board `P` and the suffix is the gather `Q`, then cell c holds `P[Q[c]]`.

use super::cells::Cells;
use super::prefixes::Prefixes;
use super::runs::{Run, RunFinder};
use super::suffixes::Suffixes;
use crate::budget::Ledger;
use crate::error::Stop;
use crate::perm::Tile;
use crate::perm::vector::{Backend, prefetch, vectorized};
use crate::search::{hash, with_width};
use crate::solve::exact::any_ball::AnyBall;

/// A sequence, by the places of its prefix and its suffix in their levels. Levels are in the order
/// of their sequences, so routes compare as their sequences do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub(super) prefix: u32,
    pub(super) suffix: u32,
}

pub(super) struct Half<'a> {
    pub(super) backend: Backend,
    pub(super) prefixes: Prefixes,
    /// The suffixes, sorted by key.
    pub(super) table: &'a Suffixes,
    /// The same suffixes as whole gathers, in the order of their level.
    gathers: &'a [u8],
    pub(super) run_finder: RunFinder<'a>,
}

impl<'a> Half<'a> {
    /// The half that begins at `root`, with prefixes of each of these lengths.
    pub(super) fn new(
        root: &[Tile],
        ball: &'a dyn AnyBall,
        prefix_lengths: &[usize],
        table: &'a Suffixes,
        cells: &Cells,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let prefixes = Prefixes::new(root, ball, prefix_lengths, ledger)?;
        Ok(Self {
            backend: ball.backend(),
            run_finder: RunFinder::new(&prefixes, ball, table, cells, ledger)?,
            prefixes,
            table,
            gathers: ball.flat_level(table.sorting.length).0,
        })
    }

    /// The route of each board at these positions among the runs' boards. The positions must rise.
    pub(super) fn routes(
        &self,
        runs: &[Run],
        positions: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Route> {
        let mut number = 0;
        let mut boards_before = 0;
        positions.map(move |position| {
            while position >= boards_before + u64::from(runs[number].len) {
                boards_before += u64::from(runs[number].len);
                number += 1;
            }
            let run = runs[number];
            let place = run.start as usize + (position - boards_before) as usize;
            Route {
                prefix: run.prefix,
                suffix: self.table.origins[place],
            }
        })
    }

    /// The tiles of the board at the end of a route.
    pub(super) fn tiles(&self, route: Route) -> impl Iterator<Item = Tile> {
        let board = self.prefixes.board(route.prefix);
        let sources = self.gather(route).iter();
        sources.map(|&source| board[usize::from(source)])
    }

    /// The hash of that whole board.
    pub(super) fn whole_hash(&self, route: Route) -> u64 {
        with_width!(self.prefixes.width, |N| {
            let board = &self.prefixes.boards.as_chunks::<N>().0[route.prefix as usize];
            let gather = &self.gathers.as_chunks::<N>().0[route.suffix as usize];
            hash(&vectorized!(self.backend, |vector| vector.gather(board, gather)))
        })
    }

    /// Starts to fetch what [`whole_hash`](Self::whole_hash) would wait for.
    pub(super) fn prefetch(&self, route: Route) {
        prefetch(&self.gather(route)[0]);
    }

    fn gather(&self, route: Route) -> &[u8] {
        let width = self.prefixes.width;
        &self.gathers[route.suffix as usize * width..][..width]
    }
}
