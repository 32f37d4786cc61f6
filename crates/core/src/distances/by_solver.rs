//! Distances from the solver, one board at a time. It keeps its tables from each to the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Distances;
use super::choose::Search;
use super::labels::{Labels, label_of};
use crate::budget::Progress;
use crate::error::Result;
use crate::solve::{Outcome, Query, Solver};

impl Search<'_> {
    /// A board that does not fit the memory stays open, and the others are still tried.
    pub(super) fn label_by_solver(&self, labels: &mut Labels) -> Result<()> {
        let total = labels.count_open();
        let done = Arc::new(AtomicUsize::new(0));
        let reported = done.clone();
        let resources = self.resources.part(None, move |mut progress: Progress| {
            progress.fraction = Some(reported.load(Relaxed) as f64 / total as f64);
            progress
        });
        // The solver would accept a cube in any orientation, where a census counts each apart. This
        // copy of the puzzle has the same moves and no rotations.
        let puzzle = self.puzzle.with_gathers(&self.puzzle.perms());
        let mut solver = Solver::with_resources(&puzzle, resources);
        let lengths = 0..=self.max_moves.unwrap_or(usize::MAX);

        let mut result = Ok(());
        for (tiles, value) in labels.open() {
            self.resources.clock.check()?;
            let board = puzzle.board(tiles);
            match solver.answer(&Query::new(puzzle.start(), &board).lengths(lengths.clone()))? {
                Outcome::Solved(moves) => *value = label_of(moves.len()),
                Outcome::Unreachable => *value = Distances::UNREACHABLE,
                Outcome::TooFar => *value = Distances::TOO_FAR,
                Outcome::Stopped { reason, .. } => result = Err(reason.into()),
                Outcome::Bounded { .. } => unreachable!("no best effort was asked for"),
            }
            done.fetch_add(1, Relaxed);
        }
        result
    }
}
