//! A random board at a given distance K, by hill climbing.
//!
//! ```text
//! board = the start
//! repeat:
//!     walk a few moves at random from the board
//!     or, if the climb has stalled on a small puzzle, take a board at distance K from the census
//!     solve the new board
//!     if that takes K moves or more: cut the sequence to K moves, and stop
//!     if it is the farthest so far: go on from it
//! ```
//!
//! The cut is exact, because any part of a first shortest sequence is itself first and shortest.
//! Walks are kept short, since a board a few moves past K may be far beyond the solver's reach. The
//! boards are not uniform, but they depend only on the seed, and not on the machine's speed.

use std::time::{Duration, Instant};

use fastrand::Rng;
use magicboard::{
    Board, Budget, Census, CensusOptions, Error, Outcome, Puzzle, Sequence, Solver, Stop,
    count_boards,
};
use magicboard_core::internal::reversed;
use magicboard_core::internal::text::counted;

use crate::failure::{Failure, NO_SOLUTION, Result, STOPPED, advice};
use crate::interrupt;
use crate::options::BudgetArgs;
use crate::progress::Bar;

/// Without `--timeout`, the climb gives up after this long. The help for `--distance` says so.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// A walk adds about one part in this many to the distance, so that the solver's work grows gradually.
const STRIDE_SHARE: usize = 8;
/// A walk is made one move longer for each this many that failed, to get away from a local maximum.
const FAILURES_PER_EXTRA_MOVE: usize = 4;
/// The climb has stalled once this many walks in a row have come no farther.
const FAILURES_IN_A_STALL: usize = 100;
/// A census of up to this many boards takes seconds. The 2×6 board has 479 million.
const MOST_CENSUS_BOARDS: u64 = 500_000_000;
/// The seed chooses among this many of the census's boards.
const CENSUS_CHOICES: usize = 10_000;

/// Whether play leads from the start to a board, or from the board back to the start. With one-way
/// moves the two distances differ.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    FromStart,
    ToStart,
}

impl Direction {
    /// Where play begins, and where it ends.
    pub(super) fn ends<T>(self, start: T, board: T) -> (T, T) {
        match self {
            Self::FromStart => (start, board),
            Self::ToStart => (board, start),
        }
    }
}

/// The board at which play begins, and the first shortest sequence from there.
type Path = (Board, Sequence);

pub(super) fn path_of_length(
    puzzle: &Puzzle,
    direction: Direction,
    length: usize,
    seed: u64,
    budget_args: &BudgetArgs,
) -> Result<Path> {
    let bar = Bar::default();
    let budget = bar.watch_solver(budget_args.budget(), false);
    let time = budget_args.time_left().unwrap_or(SEARCH_TIME);
    let mut climb = Climb {
        puzzle,
        outward: match direction {
            Direction::FromStart => puzzle.clone(),
            Direction::ToStart => reversed(puzzle),
        },
        direction,
        length,
        random: Rng::with_seed(seed),
        solver: Solver::new(puzzle, &budget.clone().timeout(time))?,
        budget,
        began: Instant::now(),
        time,
        farthest: 0,
    };
    let away = format!("{} away", counted(length, "move"));
    let result = bar.during(|| climb.run());
    let farthest = climb.farthest;
    match result {
        Ok(Some(path)) => Ok(path),
        Ok(None) => {
            let message = format!("no board is {away}: none needs more than {farthest}");
            Err(Failure::new(NO_SOLUTION, message))
        }
        Err(Error::Stopped(stop)) => {
            let cause = advice(stop);
            let message =
                format!("found no board {away}, and the farthest was {farthest}: {cause}");
            Err(Failure::new(STOPPED, message))
        }
        Err(error) => Err(error.into()),
    }
}

struct Climb<'a> {
    puzzle: &'a Puzzle,
    /// Its moves lead away from the start, so they are the inverses if play leads back to it.
    outward: Puzzle,
    direction: Direction,
    length: usize,
    random: Rng,
    solver: Solver,
    budget: Budget,
    began: Instant,
    time: Duration,
    /// The greatest distance so far.
    farthest: usize,
}

impl Climb<'_> {
    /// It gives `None` if the census shows that no board is far enough.
    fn run(&mut self) -> magicboard::Result<Option<Path>> {
        let mut board = self.puzzle.start().clone();
        let mut failures = 0;
        loop {
            let end = if failures == FAILURES_IN_A_STALL && self.is_small()? {
                let Some(end) = self.board_from_census()? else {
                    return Ok(None);
                };
                end
            } else {
                let stride = (self.length - self.farthest).min(1 + self.farthest / STRIDE_SHARE);
                self.walk(&board, stride + failures / FAILURES_PER_EXTRA_MOVE)?
            };
            let moves = self.solve(&end)?;
            if moves.len() >= self.length {
                return self.cut(&end, &moves).map(Some);
            }
            if moves.len() > self.farthest {
                (board, self.farthest, failures) = (end, moves.len(), 0);
            } else {
                failures += 1;
            }
        }
    }

    fn walk(&mut self, from: &Board, length: usize) -> magicboard::Result<Board> {
        // A range of `usize` would give other boards on a 32-bit machine.
        let move_count = self.outward.move_names().len() as u32;
        let random_move = |_| self.random.u32(..move_count) as usize;
        let indices: Vec<usize> = (0..length).map(random_move).collect();
        let moves = self.outward.sequence_from_indices(&indices)?;
        self.outward.apply(from, &moves)
    }

    /// The first shortest sequence between the start and this board, in the direction of play.
    fn solve(&mut self, board: &Board) -> magicboard::Result<Sequence> {
        // A solver that finds the answer in a table does not look at the clock.
        self.time_left()?;
        let (from, to) = self.direction.ends(self.puzzle.start(), board);
        match self.solver.solve(from, to)? {
            Outcome::Solved(moves) => Ok(moves),
            Outcome::Stopped { reason, .. } => Err(reason.into()),
            other => unreachable!("the moves made this board, yet it is {}", other.status()),
        }
    }

    /// Keeps the K moves of the board's sequence that are nearest to the start.
    fn cut(&self, board: &Board, moves: &Sequence) -> magicboard::Result<Path> {
        let Self { puzzle, length, .. } = *self;
        let (from, kept) = match self.direction {
            Direction::FromStart => (puzzle.start().clone(), &moves.indices()[..length]),
            Direction::ToStart => {
                let (skipped, kept) = moves.indices().split_at(moves.len() - length);
                let skipped = puzzle.sequence_from_indices(skipped)?;
                (puzzle.apply(board, &skipped)?, kept)
            }
        };
        Ok((from, puzzle.sequence_from_indices(kept)?))
    }

    fn is_small(&self) -> magicboard::Result<bool> {
        let boards = count_boards(self.puzzle, &self.remaining_budget()?)?;
        Ok(boards.is_some_and(|boards| boards <= MOST_CENSUS_BOARDS.into()))
    }

    fn board_from_census(&mut self) -> magicboard::Result<Option<Board>> {
        let options = CensusOptions::default()
            .max_moves(self.length)
            .farthest(CENSUS_CHOICES);
        let census = Census::take(&self.outward, options, &self.remaining_budget()?)?;
        if let Some(stop) = census.stopped {
            return Err(stop.into());
        }
        if census.counts.len() <= self.length {
            self.farthest = census.counts.len() - 1;
            return Ok(None);
        }
        let index = self.random.u32(..census.farthest.len() as u32);
        Ok(Some(census.farthest[index as usize].clone()))
    }

    fn remaining_budget(&self) -> magicboard::Result<Budget> {
        Ok(self.budget.clone().timeout(self.time_left()?))
    }

    /// It fails if there is none, or after Ctrl-C.
    fn time_left(&self) -> magicboard::Result<Duration> {
        if interrupt::has_happened() {
            return Err(Stop::Cancelled.into());
        }
        let time_left = self.time.checked_sub(self.began.elapsed());
        Ok(time_left.ok_or(Stop::Timeout)?)
    }
}
