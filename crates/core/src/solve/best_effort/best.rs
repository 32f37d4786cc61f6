//! The shortest sequence so far. Each is simplified and replayed as it is offered, under the clock,
//! so that nothing slow is left to do when the time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::simplify::{Simplified, Simplifier};
use crate::budget::{Clock, Lease, Resources};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;

/// This many moves take under a fifth of a second to simplify, replay or print. A sequence of this
/// length is taken even after the time is up.
pub(super) const MOVES_AT_ONCE: usize = 1 << 19;
/// About twice what a move takes to print as JSON.
const TIME_TO_PRINT_A_MOVE: Duration = Duration::from_nanos(50);

pub(crate) struct Best {
    puzzle: Puzzle,
    pub(super) from: Box<[Tile]>,
    pub(super) to: Box<[Tile]>,
    simplifier: Arc<Simplifier>,
    /// That of the whole budget, since a tool may offer a sequence as its own turn ends.
    clock: Clock,
    moves: Option<Vec<MoveIndex>>,
    lease: Lease,
    /// The same as [`length`](Self::length), for the threads that report progress.
    pub(crate) shared_length: Arc<AtomicUsize>,
    /// No sequence is shorter.
    pub(crate) at_least: usize,
}

impl Best {
    pub(super) fn new(
        puzzle: &Puzzle,
        [from, to]: [Box<[Tile]>; 2],
        simplifier: Arc<Simplifier>,
        resources: &Resources,
    ) -> Self {
        Self {
            puzzle: puzzle.clone(),
            from,
            to,
            simplifier,
            clock: resources.clock.clone(),
            moves: None,
            lease: resources.ledger.empty_lease(),
            shared_length: Arc::new(usize::MAX.into()),
            at_least: 0,
        }
    }

    pub(crate) fn moves(&self) -> Option<&[MoveIndex]> {
        self.moves.as_deref()
    }

    pub(crate) fn into_moves(self) -> Option<Vec<MoveIndex>> {
        self.moves
    }

    /// It is `usize::MAX` until there is a sequence.
    pub(crate) fn length(&self) -> usize {
        self.moves().map_or(usize::MAX, <[_]>::len)
    }

    /// What the sequence does to the cells.
    pub(super) fn effect(&self, clock: &Clock) -> Result<Perm, Stop> {
        let identity = Perm::identity(self.from.len());
        let moves = self.moves().unwrap_or_default();
        Ok(Perm::of(&replay(&self.puzzle, &identity, moves, clock)?))
    }

    /// How far the length is above the bound.
    pub(crate) fn gap(&self) -> usize {
        self.length().saturating_sub(self.at_least)
    }

    /// The time that must be kept back for printing the sequence.
    pub(crate) fn time_to_print(&self) -> Duration {
        time_to_print(self.moves().unwrap_or_default())
    }

    /// Keeps a sequence unless it is longer. Another of the same length has new sub-paths to try.
    /// Either way it gives the length, once simplified.
    pub(crate) fn offer(&mut self, moves: &[MoveIndex]) -> Result<usize, Stop> {
        let ledger = self.lease.ledger();
        let runs = ledger.lease(moves.len() * Simplified::BYTES_PER_MOVE)?;
        let mut simplified = self.simplifier.sequence();
        in_parts(moves, &self.clock, |part| simplified.extend(part))?;
        if simplified.len() > self.length() {
            return Ok(simplified.len());
        }
        let moves = simplified.moves();
        drop((simplified, runs));
        let lease = ledger.lease(size_of_val(&moves[..]))?;

        let board = replay(&self.puzzle, &self.from, &moves, &self.clock)?;
        assert!(board == self.to, "a best effort's sequence does not arrive");
        if self.clock.time_left().unwrap_or(Duration::MAX) < time_to_print(&moves) {
            return Err(Stop::Timeout);
        }
        self.shared_length.store(moves.len(), Relaxed);
        self.moves = Some(moves);
        self.lease = lease;
        Ok(self.length())
    }
}

/// The board after some moves, which may be so many that the clock must be watched.
pub(super) fn replay(
    puzzle: &Puzzle,
    from: &[Tile],
    moves: &[MoveIndex],
    clock: &Clock,
) -> Result<Box<[Tile]>, Stop> {
    let mut board: Box<[Tile]> = from.into();
    in_parts(moves, clock, |part| {
        board = puzzle.sequence(part.into()).applied_to(&board);
    })?;
    Ok(board)
}

fn in_parts(
    moves: &[MoveIndex],
    clock: &Clock,
    mut work: impl FnMut(&[MoveIndex]),
) -> Result<(), Stop> {
    for (number, part) in moves.chunks(MOVES_AT_ONCE).enumerate() {
        if number > 0 {
            clock.check()?;
        }
        work(part);
    }
    Ok(())
}

fn time_to_print(moves: &[MoveIndex]) -> Duration {
    TIME_TO_PRINT_A_MOVE.mul_f64(moves.len().saturating_sub(MOVES_AT_ONCE) as f64)
}
