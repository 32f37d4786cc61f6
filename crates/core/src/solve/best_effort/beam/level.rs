//! Making one level of a beam from the last.
//!
//! The plain method scores every child, sorts them and keeps the best. Here a sample of the parents
//! shows what score is good enough, so that one pass can keep or drop each child at once. A child is
//! scored from its parent, and made only if it is kept.
//!
//! Children stay in the order of their parents and moves. So one bit for each parent and move, set
//! where the child was kept, is enough to find the way back.

use std::ops::Range;

use super::seen::Seen;
use crate::budget::{Lease, Ledger, Resources};
use crate::error::Stop;
use crate::perm::vector::vectorized;
use crate::perm::{MoveIndex, ones};
use crate::search::{AutomatonState, Ball, MoveSet, hash};
use crate::solve::best_effort::guide::{Guide, Scale, Score};

/// The cut is chosen so that about this many of the sample's children pass it.
const KEPT_OF_SAMPLE: usize = 512;
/// So many parents are taken at a time, so that their children's waits for memory overlap.
const BATCH: usize = 128;
/// A job has a multiple of this many parents, which gives it whole words of bits.
const JOB_STEP: usize = 512;
const LARGEST_JOB: usize = 16 * JOB_STEP;

/// A board's score, and the automaton's state there.
#[derive(Clone, Copy)]
struct Standing {
    score: Score,
    state: AutomatonState,
}

/// What one job added to a level.
struct Piece<const N: usize> {
    boards: Vec<[u8; N]>,
    standings: Vec<Standing>,
    lease: Lease,
}

pub(super) struct Level<const N: usize> {
    pieces: Vec<Piece<N>>,
    /// By piece: the position of its first board. One more entry ends the last.
    starts: Vec<usize>,
}

/// A bit for each parent and move.
pub(super) struct Arrivals(pub(super) Vec<u64>);

impl Arrivals {
    /// The parent's position, and the move, of the child at this position.
    pub(super) fn of(&self, mut position: usize, move_count: usize) -> (usize, MoveIndex) {
        for (number, &word) in self.0.iter().enumerate() {
            let count = word.count_ones() as usize;
            if position < count {
                let bit = 64 * number + ones(word).nth(position).expect("it has so many ones");
                return (bit / move_count, bit % move_count);
            }
            position -= count;
        }
        unreachable!("every child has a bit")
    }
}

impl<const N: usize> Level<N> {
    pub(super) const BYTES_PER_BOARD: usize = N + size_of::<Standing>();

    pub(super) fn only(board: &[u8; N], score: Score, ledger: &Ledger) -> Self {
        let state = AutomatonState::START;
        Self::of(vec![Piece {
            boards: vec![*board],
            standings: vec![Standing { score, state }],
            lease: ledger.empty_lease(),
        }])
    }

    fn of(pieces: Vec<Piece<N>>) -> Self {
        let mut starts = vec![0];
        for piece in &pieces {
            starts.push(starts[starts.len() - 1] + piece.boards.len());
        }
        Self { pieces, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.starts[self.pieces.len()]
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = &[u8; N]> {
        self.pieces.iter().flat_map(|piece| &piece.boards)
    }

    /// From this position to the end of its piece, or to `end`.
    fn stretch(&self, position: usize, end: usize) -> (&[[u8; N]], &[Standing]) {
        let number = self.starts.partition_point(|&start| start <= position) - 1;
        let start = self.starts[number];
        let places = position - start..end.min(self.starts[number + 1]) - start;
        let piece = &self.pieces[number];
        (&piece.boards[places.clone()], &piece.standings[places])
    }

    pub(super) fn score_again(
        &mut self,
        guide: &Guide,
        rung: usize,
        resources: &Resources,
    ) -> Result<(), Stop> {
        resources
            .workers
            .for_each_chunk(&mut self.pieces, 1, |_, piece| {
                let Piece {
                    boards, standings, ..
                } = &mut piece[0];
                for (standing, board) in standings.iter_mut().zip(boards) {
                    standing.score = guide.score(board, rung);
                }
                resources.clock.check()
            })
    }
}

/// What stays the same while a level is made.
pub(super) struct Step<'a, const N: usize> {
    pub(super) parents: &'a Level<N>,
    pub(super) moves: &'a MoveSet<N>,
    pub(super) scale: &'a Scale<'a>,
    pub(super) seen: Seen<'a>,
    pub(super) ball: &'a Ball<N>,
    /// Boards with higher scores are not looked for in the ball.
    pub(super) ball_score: Score,
}

pub(super) struct Made<const N: usize> {
    pub(super) level: Level<N>,
    pub(super) arrivals: Arrivals,
    /// The board with the lowest score, unless there are none.
    pub(super) leader: Option<(Score, [u8; N])>,
    /// How many children were good enough, repeats included.
    pub(super) passed: usize,
    pub(super) meets_ball: bool,
}

struct Job<const N: usize> {
    parents: Range<usize>,
    piece: Piece<N>,
    arrivals: Vec<u64>,
    leader: Option<(Score, [u8; N])>,
    passed: usize,
    meets_ball: bool,
}

/// A child that has not been made.
#[derive(Clone, Copy)]
struct Child {
    /// Its parent's place in the batch.
    parent: u16,
    move_index: u16,
    standing: Standing,
}

/// A score, and then some noise that breaks ties fairly.
type Rank = i64;

#[inline(always)]
fn rank_of(score: Score, parent: usize, move_index: MoveIndex) -> Rank {
    let noise = ((parent << 10 | move_index) as u32).wrapping_mul(0x9e37_79b9) >> 16;
    Rank::from(score) << 16 | Rank::from(noise)
}

impl<const N: usize> Step<'_, N> {
    /// Keeps about the `wanted` best children, less those that have been seen.
    pub(super) fn make(&self, wanted: usize, resources: &Resources) -> Result<Made<N>, Stop> {
        let cut = self.cut(wanted, &resources.ledger)?;
        let count = self.parents.len();
        let each = (count / (4 * resources.workers.count()) + 1).next_multiple_of(JOB_STEP);
        let each = each.min(LARGEST_JOB);
        let new_job = |first: usize| Job {
            parents: first..count.min(first + each),
            piece: Piece {
                boards: Vec::new(),
                standings: Vec::new(),
                lease: resources.ledger.empty_lease(),
            },
            arrivals: Vec::new(),
            leader: None,
            passed: 0,
            meets_ball: false,
        };
        let mut jobs: Vec<Job<N>> = (0..count).step_by(each).map(new_job).collect();
        resources.workers.for_each_chunk(&mut jobs, 1, |_, job| {
            resources.clock.check()?;
            self.run(&mut job[0], cut)
        })?;
        Ok(Made {
            arrivals: Arrivals(jobs.iter().flat_map(|job| &job.arrivals).copied().collect()),
            leader: jobs
                .iter()
                .filter_map(|job| job.leader)
                .min_by_key(|&(score, _)| score),
            passed: jobs.iter().map(|job| job.passed).sum(),
            meets_ball: jobs.iter().any(|job| job.meets_ball),
            level: Level::of(jobs.into_iter().map(|job| job.piece).collect()),
        })
    }

    /// The rank below which about `wanted` children are.
    fn cut(&self, wanted: usize, ledger: &Ledger) -> Result<Rank, Stop> {
        let count = self.parents.len();
        let stride = (wanted / KEPT_OF_SAMPLE).clamp(1, count);
        let most = count.div_ceil(stride) * self.moves.gathers.len();
        let _lease = ledger.lease(most * size_of::<Rank>())?;
        let mut ranks = Vec::with_capacity(most);
        for position in (0..count).step_by(stride) {
            let (boards, standings) = self.parents.stretch(position, position + 1);
            self.for_each_child(&boards[0], standings[0], |move_index, child| {
                ranks.push(rank_of(child.score, position, move_index));
            });
        }
        Ok(match wanted / stride {
            place if place < ranks.len() => *ranks.select_nth_unstable(place).1,
            _ => Rank::MAX,
        })
    }

    #[inline(always)]
    fn for_each_child(
        &self,
        board: &[u8; N],
        parent: Standing,
        mut visit: impl FnMut(MoveIndex, Standing),
    ) {
        for (move_index, state) in self.moves.automaton.allowed(parent.state) {
            let score = parent.score + self.scale.change(board, move_index);
            visit(move_index, Standing { score, state });
        }
    }

    fn run(&self, job: &mut Job<N>, cut: Rank) -> Result<(), Stop> {
        let move_count = self.moves.gathers.len();
        job.arrivals = vec![0; (job.parents.len() * move_count).div_ceil(64)];
        let mut children = Vec::new();
        let mut hashes = Vec::new();
        let mut position = job.parents.start;
        while position < job.parents.end {
            let end = job.parents.end.min(position + BATCH);
            let (boards, standings) = self.parents.stretch(position, end);
            children.clear();
            for (parent, (board, &standing)) in boards.iter().zip(standings).enumerate() {
                self.for_each_child(board, standing, |move_index, standing| {
                    if rank_of(standing.score, position + parent, move_index) < cut {
                        children.push(Child {
                            parent: parent as u16,
                            move_index: move_index as u16,
                            standing,
                        });
                    }
                });
            }
            job.passed += children.len();
            let first_new = job.piece.boards.len();
            job.piece.make_room(children.len(), job.parents.len())?;
            self.make_boards(boards, &children, &mut job.piece.boards, &mut hashes);
            self.drop_repeats(job, position, &children, &hashes);
            let new_standings = &job.piece.standings[first_new..];
            if new_standings
                .iter()
                .any(|standing| standing.score <= self.ball_score)
            {
                let new_boards = &job.piece.boards[first_new..];
                job.meets_ball |= self.ball.holds_any(new_boards, self.ball.radius());
            }
            position += boards.len();
        }
        let Piece {
            boards, standings, ..
        } = &job.piece;
        let lowest = standings
            .iter()
            .zip(boards)
            .min_by_key(|(standing, _)| standing.score);
        job.leader = lowest.map(|(standing, board)| (standing.score, *board));
        Ok(())
    }

    /// Adds the children to `boards`, and fetches their places among the boards seen.
    fn make_boards(
        &self,
        parents: &[[u8; N]],
        children: &[Child],
        boards: &mut Vec<[u8; N]>,
        hashes: &mut Vec<u64>,
    ) {
        let (gathers, seen) = (&self.moves.gathers[..], self.seen);
        hashes.clear();
        vectorized!(self.moves.backend, |vector| {
            for child in children {
                let parent = &parents[usize::from(child.parent)];
                let board = vector.gather(parent, &gathers[usize::from(child.move_index)]);
                let hash = hash(&board);
                seen.fetch(hash);
                hashes.push(hash);
                boards.push(board);
            }
        });
    }

    /// Of the boards just made from the parents at `position` on, keeps those that are new.
    fn drop_repeats(&self, job: &mut Job<N>, position: usize, children: &[Child], hashes: &[u64]) {
        let Piece {
            boards, standings, ..
        } = &mut job.piece;
        let first_made = standings.len();
        for (number, (child, &hash)) in children.iter().zip(hashes).enumerate() {
            if self.seen.add(hash) {
                boards[standings.len()] = boards[first_made + number];
                standings.push(child.standing);
                let parent = position - job.parents.start + usize::from(child.parent);
                let bit = parent * self.moves.gathers.len() + usize::from(child.move_index);
                job.arrivals[bit / 64] |= 1 << (bit % 64);
            }
        }
        boards.truncate(standings.len());
    }
}

impl<const N: usize> Piece<N> {
    /// For `more` boards. A piece usually ends up with about as many boards as it had `parents`.
    fn make_room(&mut self, more: usize, parents: usize) -> Result<(), Stop> {
        let len = self.boards.len();
        if len + more > self.boards.capacity() {
            let capacity = (len + more).max(parents) / 2 * 3 + 1;
            self.lease.grow_to(capacity * Level::<N>::BYTES_PER_BOARD)?;
            self.boards.reserve_exact(capacity - len);
            self.standings.reserve_exact(capacity - len);
        }
        Ok(())
    }
}
