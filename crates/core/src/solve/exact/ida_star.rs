//! Iterative-deepening A* (IDA*; Korf, 1985). This file is one iteration: a depth-first search of
//! one length under a lower bound. `meet.rs` tries the lengths in turn.
//!
//! ```text
//! search(board, moves left):
//!     if no moves are left: succeed if the board is a target
//!     for each move, in order:
//!         if the bound after it is no more than the moves that would be left: search from there
//! ```
//!
//! It stores only the path in hand. With b moves to choose from, it visits very roughly b to the
//! power of (length − bound) boards, where a meet in the middle visits b to the power of half the
//! length. So it loses wherever the bound is weak, and it is given an allowance of boards, after
//! which it gives up.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::lower_bound::LowerBound;
use super::method::Verdict;
use crate::budget::{Clock, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::vectorized;
use crate::search::{AutomatonState, MoveSet, after};

/// The search is cut into at least this many jobs, by its first moves, if it is wide enough.
const FEWEST_JOBS: usize = 256;
/// It is not cut any deeper if that could make more jobs than this.
const MOST_JOBS: usize = 64 * FEWEST_JOBS;
/// A search of fewer boards than this is over before another thread could wake.
const BOARDS_BEFORE_THREADS: u64 = 2048;
const BOARDS_PER_CHECK: u64 = 512;

pub(super) struct IdaStar<'a, const N: usize, B> {
    pub(super) moves: &'a MoveSet<N>,
    pub(super) bound: &'a B,
    pub(super) targets: &'a [[u8; N]],
    pub(super) length: usize,
    pub(super) resources: &'a Resources,
}

/// A board on the path, and the next move to try from it.
#[derive(Clone, Copy)]
struct Frame<const N: usize, S> {
    board: [u8; N],
    state: AutomatonState,
    bound_state: S,
    next_move: MoveIndex,
}

/// Some first moves, and where they lead.
struct Job<const N: usize, S> {
    first_moves: Vec<MoveIndex>,
    root: Frame<N, S>,
}

impl<const N: usize, B: LowerBound> IdaStar<'_, N, B> {
    /// Looks for the first sequence of this length, and gives up after about `most_boards`.
    pub(super) fn search(&self, from: &[u8; N], most_boards: u64) -> Result<Verdict, Stop> {
        let whole = Job {
            first_moves: Vec::new(),
            root: Frame {
                board: *from,
                state: AutomatonState::START,
                bound_state: self.bound.state_of(from),
                next_move: 0,
            },
        };
        let clock = &self.resources.clock;
        let alone = Allowance::new(most_boards.min(BOARDS_BEFORE_THREADS), clock);
        let verdict = self.run(&whole, 0, &alone)?;
        if !matches!(verdict, Verdict::GaveUp) || most_boards <= BOARDS_BEFORE_THREADS {
            return Ok(verdict);
        }

        let jobs = self.split(whole);
        let allowance = Allowance::new(most_boards, clock);
        let run = |number: usize| self.run(&jobs[number], number, &allowance);
        run_jobs(jobs.len(), &run, &allowance, self.length, self.resources)
    }

    /// Goes down a level at a time, in order, until there are enough jobs.
    fn split(&self, whole: Job<N, B::State>) -> Vec<Job<N, B::State>> {
        let mut jobs = vec![whole];
        for moves_left in (1..self.length).rev() {
            let mut deeper = Vec::new();
            for mut job in jobs {
                while let Some(root) = self.next_child(&mut job.root, moves_left, after) {
                    let first_moves = [&job.first_moves[..], &[job.root.next_move - 1]].concat();
                    deeper.push(Job { first_moves, root });
                }
            }
            jobs = deeper;
            if jobs.len() >= FEWEST_JOBS || jobs.len() * self.moves.gathers.len() > MOST_JOBS {
                break;
            }
        }
        jobs
    }

    /// The depth-first search of one job, which is the `number`th in order.
    fn run(
        &self,
        job: &Job<N, B::State>,
        number: usize,
        allowance: &Allowance,
    ) -> Result<Verdict, Stop> {
        let length = self.length - job.first_moves.len();
        let mut stack = vec![job.root];
        vectorized!(self.moves.backend, |vector| {
            let mut boards = 0;
            while let Some(depth) = stack.len().checked_sub(1) {
                let frame = &mut stack[depth];
                if depth == length && self.targets.contains(&frame.board) {
                    return Ok(Verdict::Found(job.moves_through(&stack[..depth])));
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
                if boards % BOARDS_PER_CHECK == 0 && !allowance.lets_go_on(number)? {
                    return Ok(Verdict::GaveUp);
                }
            }
            Ok(Verdict::NoSequence)
        })
    }

    /// The frame's next child from which `moves_left` moves could still be enough.
    #[inline(always)]
    fn next_child(
        &self,
        frame: &mut Frame<N, B::State>,
        moves_left: usize,
        make_move: impl Fn(&[u8; N], &[u8; N]) -> [u8; N],
    ) -> Option<Frame<N, B::State>> {
        let bound = self.bound;
        for move_index in frame.next_move..self.moves.gathers.len() {
            let bound_state = bound.after(&frame.board, frame.bound_state, move_index);
            if bound.is_within(bound_state, moves_left)
                && let Some(state) = self.moves.automaton.after(frame.state, move_index)
            {
                frame.next_move = move_index + 1;
                return Some(Frame {
                    board: make_move(&frame.board, &self.moves.gathers[move_index]),
                    state,
                    bound_state,
                    next_move: 0,
                });
            }
        }
        None
    }
}

impl<const N: usize, S> Job<N, S> {
    /// Its first moves, and then the move that each frame last made.
    #[cold]
    fn moves_through(&self, frames: &[Frame<N, S>]) -> Vec<MoveIndex> {
        let mut moves = self.first_moves.clone();
        moves.extend(frames.iter().map(|frame| frame.next_move - 1));
        moves
    }
}

/// What the jobs of one search share, to know when to give up.
struct Allowance<'a> {
    clock: &'a Clock,
    boards_left: AtomicU64,
    /// The first job that has found a sequence or given up. No later one matters.
    deciding_job: AtomicUsize,
}

impl<'a> Allowance<'a> {
    fn new(boards: u64, clock: &'a Clock) -> Self {
        Self {
            clock,
            boards_left: AtomicU64::new(boards),
            deciding_job: AtomicUsize::new(usize::MAX),
        }
    }

    /// Charges a job for `BOARDS_PER_CHECK` boards, and says whether it may go on.
    fn lets_go_on(&self, job: usize) -> Result<bool, Stop> {
        if self.deciding_job.load(Relaxed) < job {
            return Ok(false);
        }
        self.clock.check()?;
        let pay = |left: u64| left.checked_sub(BOARDS_PER_CHECK);
        Ok(self.boards_left.fetch_update(Relaxed, Relaxed, pay).is_ok())
    }
}

/// Runs the jobs on every thread. They are in the order of their sequences, so the verdict is that
/// of the first job that does not end in [`Verdict::NoSequence`]. `length` is for reports.
fn run_jobs(
    count: usize,
    run: &(dyn Fn(usize) -> Result<Verdict, Stop> + Sync),
    allowance: &Allowance,
    length: usize,
    resources: &Resources,
) -> Result<Verdict, Stop> {
    let first = Mutex::new(Verdict::NoSequence);
    let decides = |(): &mut (), number: usize| {
        resources.report(length, Some(number as f64 / count as f64));
        let verdict = run(number)?;
        if matches!(verdict, Verdict::NoSequence) {
            return Ok::<_, Stop>(false);
        }
        let mut first = first.lock().expect("no thread panicked");
        if number < allowance.deciding_job.fetch_min(number, Relaxed) {
            *first = verdict;
        }
        Ok(true)
    };
    resources.workers.run_until(count, || (), decides)?;
    Ok(first.into_inner().expect("no thread panicked"))
}
