//! Making one level of a beam from the last.
//!
//! The plain method scores every child, sorts them and keeps the best. Here a sample of the parents
//! shows what score is good enough, so that one pass can keep or drop each child at once. A child is
//! scored from its parent, and made only if it is kept.

use std::ops::Range;

use super::history::Arrivals;
use super::seen::Seen;
use crate::budget::{Lease, Ledger, Resources};
use crate::error::Stop;
use crate::perm::vector::vectorized;
use crate::search::{Ball, MoveSet, hash};
use crate::solve::best_effort::heuristic::{
    Child, Heuristic, Misplaced, Parents, Rank, Score, Standing,
};

/// The cut is chosen so that about this many of the sample's children pass it.
const KEPT_OF_SAMPLE: usize = 512;
/// Parents are taken in batches of this size, so that their children's waits for memory overlap.
const BATCH: usize = 128;
/// A job has a multiple of this many parents. Fewer would not pay for waking a thread.
const JOB_STEP: usize = 512;
const LARGEST_JOB: usize = 16 * JOB_STEP;
/// Neighbours in a level are close kin, so only the best of each such group is a near miss.
const BOARDS_PER_NEAR_MISS: usize = 32;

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

impl<const N: usize> Level<N> {
    pub(super) const BYTES_PER_BOARD: usize = N + size_of::<Standing>();

    pub(super) fn only(board: &[u8; N], standing: Standing, ledger: &Ledger) -> Self {
        Self::of(vec![Piece {
            boards: vec![*board],
            standings: vec![standing],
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
    fn slice(&self, position: usize, end: usize) -> (&[[u8; N]], &[Standing]) {
        let number = self.starts.partition_point(|&start| start <= position) - 1;
        let start = self.starts[number];
        let places = position - start..end.min(self.starts[number + 1]) - start;
        let piece = &self.pieces[number];
        (&piece.boards[places.clone()], &piece.standings[places])
    }

    pub(super) fn score_again(
        &mut self,
        heuristic: &dyn Heuristic<N>,
        resources: &Resources,
    ) -> Result<(), Stop> {
        resources
            .workers
            .for_each_chunk(&mut self.pieces, 1, |_, piece| {
                let Piece {
                    boards, standings, ..
                } = &mut piece[0];
                for (standing, board) in standings.iter_mut().zip(boards) {
                    standing.score = heuristic.standing(board).score;
                }
                resources.clock.check()
            })
    }
}

/// What stays the same while a level is made.
pub(super) struct Step<'a, const N: usize> {
    pub(super) parents: &'a Level<N>,
    pub(super) moves: &'a MoveSet<N>,
    pub(super) heuristic: &'a dyn Heuristic<N>,
    pub(super) misplaced: &'a Misplaced<N>,
    pub(super) seen: Seen<'a>,
    pub(super) ball: &'a Ball<N>,
}

pub(super) struct Made<const N: usize> {
    pub(super) level: Level<N>,
    pub(super) arrivals: Vec<Arrivals>,
    /// The board with the lowest score, unless there are none.
    pub(super) leader: Option<(Score, [u8; N])>,
    /// How many children were good enough, repeats included.
    pub(super) passed: usize,
    pub(super) meets_ball: bool,
    /// Some boards with few misplaced pieces: that number, and the board's position.
    pub(super) near_misses: Vec<(Score, usize)>,
}

struct Job<const N: usize> {
    parents: Range<usize>,
    piece: Piece<N>,
    arrivals: Vec<u64>,
    leader: Option<(Score, [u8; N])>,
    passed: usize,
    meets_ball: bool,
    near_misses: Vec<(Score, usize)>,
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
            near_misses: Vec::new(),
        };
        let mut jobs: Vec<Job<N>> = (0..count).step_by(each).map(new_job).collect();
        resources.workers.for_each_chunk(&mut jobs, 1, |_, job| {
            resources.clock.check()?;
            self.run(&mut job[0], cut)
        })?;
        let mut near_misses = Vec::new();
        let mut arrivals = Vec::with_capacity(jobs.len());
        let mut start = 0;
        for job in &mut jobs {
            arrivals.push(Arrivals {
                first_parent: job.parents.start,
                first_child: start,
                bits: std::mem::take(&mut job.arrivals),
            });
            near_misses.extend(
                job.near_misses
                    .iter()
                    .map(|&(count, place)| (count, start + place)),
            );
            start += job.piece.boards.len();
        }
        Ok(Made {
            near_misses,
            arrivals,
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
        let _lease = ledger.lease(most * size_of::<Child>())?;
        let mut children = Vec::with_capacity(most);
        for position in (0..count).step_by(stride) {
            let parents = self.batch(position..position + 1, Rank::MAX);
            self.heuristic.score_children(parents, &mut children);
        }
        Ok(match wanted / stride {
            place if place < children.len() => children
                .select_nth_unstable_by_key(place, Child::rank)
                .1
                .rank(),
            _ => Rank::MAX,
        })
    }

    /// The parents at these positions, or as many of them as are in one piece.
    fn batch(&self, positions: Range<usize>, cut: Rank) -> Parents<'_, N> {
        let (boards, standings) = self.parents.slice(positions.start, positions.end);
        Parents {
            first_position: positions.start,
            boards,
            standings,
            moves: self.moves,
            cut,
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
            let parents = self.batch(position..end, cut);
            let boards = parents.boards;
            children.clear();
            self.heuristic.score_children(parents, &mut children);
            job.passed += children.len();
            let first_new = job.piece.boards.len();
            job.piece.make_room(children.len(), job.parents.len())?;
            self.make_boards(boards, &children, &mut job.piece.boards, &mut hashes);
            self.drop_repeats(job, position, &children, &hashes);
            let new_boards = &job.piece.boards[first_new..];
            job.meets_ball |= self.ball.holds_any(new_boards, self.ball.radius());
            position += boards.len();
        }
        let Piece {
            boards, standings, ..
        } = &job.piece;
        let lowest = standings
            .iter()
            .zip(boards)
            .min_by_key(|(standing, _)| standing.score);
        for (number, group) in boards.chunks(BOARDS_PER_NEAR_MISS).enumerate() {
            let counts = group.iter().map(|board| self.misplaced.count(board));
            job.near_misses
                .extend(counts.zip(number * BOARDS_PER_NEAR_MISS..).min());
        }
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
