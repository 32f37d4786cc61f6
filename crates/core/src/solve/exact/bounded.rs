//! Searching one length depth first, under the neighbour bound. With the lengths tried in turn,
//! this is iterative-deepening A*.
//!
//! ```text
//! search(board, moves left):
//!     if no moves are left: succeed if the board is the target
//!     for each move, in order:
//!         if the bound after it is no more than the moves that would be left: search from there
//! ```
//!
//! It stores nothing. Where the bound is close to the truth, it visits very few boards.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::neighbours::Gaps;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::vectorized;
use crate::search::{AutomatonState, MoveSet, after};

/// The search is cut into at least this many jobs, by its first moves, if it is wide enough.
const FEWEST_JOBS: usize = 256;
/// A search of fewer boards than this is over before another thread could wake.
const BOARDS_BEFORE_THREADS: u64 = 2048;
const BOARDS_PER_CHECK: u64 = 512;

pub(super) struct Bounded<'a, const N: usize> {
    pub(super) moves: &'a MoveSet<N>,
    pub(super) gaps: &'a Gaps<'a>,
    pub(super) target: &'a [u8; N],
    pub(super) length: usize,
    pub(super) resources: &'a Resources,
}

/// Why a search did not finish.
pub(super) enum Unfinished {
    TooManyBoards,
    Stopped(Stop),
}

/// A board on the way, and the next move to try from it.
#[derive(Clone, Copy)]
struct Frame<const N: usize> {
    board: [u8; N],
    state: AutomatonState,
    gaps: usize,
    next_move: MoveIndex,
}

/// Some first moves, and where they lead.
type Job<const N: usize> = (Vec<MoveIndex>, Frame<N>);
type Found = Result<Option<Vec<MoveIndex>>, Unfinished>;

impl<const N: usize> Bounded<'_, N> {
    /// The first sequence of this length, if it can be settled within about so many boards.
    pub(super) fn first(&self, from: &[u8; N], most_boards: u64) -> Found {
        let root = Frame {
            board: *from,
            state: AutomatonState::START,
            gaps: self.gaps.count(from),
            next_move: 0,
        };
        let whole = (Vec::new(), root);
        let alone = AtomicU64::new(most_boards.min(BOARDS_BEFORE_THREADS));
        match self.run(&whole, &alone, || false) {
            Err(Unfinished::TooManyBoards) if most_boards > BOARDS_BEFORE_THREADS => {}
            result => return result,
        }

        let jobs = self.split(whole);
        let boards_left = AtomicU64::new(most_boards);
        let first_success = AtomicUsize::new(usize::MAX);
        let found = Mutex::new(Vec::new());
        self.resources.workers.first_success(
            jobs.len(),
            || (),
            |(), number| {
                self.resources
                    .report(self.length, Some(number as f64 / jobs.len() as f64));
                let is_beaten = || first_success.load(Relaxed) < number;
                let Some(moves) = self.run(&jobs[number], &boards_left, is_beaten)? else {
                    return Ok(false);
                };
                first_success.fetch_min(number, Relaxed);
                found.lock().expect("no thread panicked").push(moves);
                Ok(true)
            },
        )?;
        Ok(found
            .into_inner()
            .expect("no thread panicked")
            .into_iter()
            .min())
    }

    /// Goes down a level at a time, in order, until there are enough jobs.
    fn split(&self, whole: Job<N>) -> Vec<Job<N>> {
        let mut jobs = vec![whole];
        for moves_left in (1..self.length).rev() {
            let mut deeper = Vec::new();
            for (moves, mut frame) in jobs {
                while let Some(child) = self.next_child(&mut frame, moves_left, after) {
                    deeper.push(([&moves[..], &[frame.next_move - 1]].concat(), child));
                }
            }
            jobs = deeper;
            // The next level could be as many times larger as there are moves.
            if jobs.len() >= FEWEST_JOBS || jobs.len() * self.moves.gathers.len() > 64 * FEWEST_JOBS
            {
                break;
            }
        }
        jobs
    }

    fn run(
        &self,
        (first_moves, root): &Job<N>,
        boards_left: &AtomicU64,
        is_beaten: impl Fn() -> bool,
    ) -> Found {
        let length = self.length - first_moves.len();
        let mut stack = vec![*root];
        vectorized!(self.moves.backend, |vector| {
            let mut boards = 0;
            while let Some(depth) = stack.len().checked_sub(1) {
                let frame = &mut stack[depth];
                if depth == length && frame.board == *self.target {
                    let later_moves = stack[..depth].iter().map(|frame| frame.next_move - 1);
                    return Ok(Some(
                        first_moves.iter().copied().chain(later_moves).collect(),
                    ));
                }
                let child = (length - depth).checked_sub(1).and_then(|moves_left| {
                    self.next_child(
                        frame,
                        moves_left,
                        #[inline(always)]
                        |board, gather| vector.gather(board, gather),
                    )
                });
                let Some(child) = child else {
                    stack.pop();
                    continue;
                };
                stack.push(child);
                boards += 1;
                if boards % BOARDS_PER_CHECK == 0 {
                    if is_beaten() {
                        break;
                    }
                    self.pay(boards_left)?;
                }
            }
            Ok(None)
        })
    }

    fn pay(&self, boards_left: &AtomicU64) -> Result<(), Unfinished> {
        self.resources.clock.check().map_err(Unfinished::Stopped)?;
        let paid =
            boards_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(BOARDS_PER_CHECK));
        paid.map(drop).map_err(|_| Unfinished::TooManyBoards)
    }

    /// The frame's next child from which so many moves could still be enough.
    #[inline(always)]
    fn next_child(
        &self,
        frame: &mut Frame<N>,
        moves_left: usize,
        make_move: impl Fn(&[u8; N], &[u8; N]) -> [u8; N],
    ) -> Option<Frame<N>> {
        let most_gaps = moves_left * self.gaps.neighbours.most_broken;
        for move_index in frame.next_move..self.moves.gathers.len() {
            let gaps = self.gaps.after(&frame.board, frame.gaps, move_index);
            if gaps <= most_gaps
                && let Some(state) = self.moves.automaton.after(frame.state, move_index)
            {
                frame.next_move = move_index + 1;
                return Some(Frame {
                    board: make_move(&frame.board, &self.moves.gathers[move_index]),
                    state,
                    gaps,
                    next_move: 0,
                });
            }
        }
        None
    }
}
