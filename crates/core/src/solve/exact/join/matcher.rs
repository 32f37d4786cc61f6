//! Finding the boards that both sides of a bucket have. Each step leaves far fewer for the next:
//!
//! 1. The smaller side's hashes are kept, and put in a Bloom filter.
//! 2. The larger side's are tested against it. About one in two hundred passes by chance.
//! 3. Those that pass are put in a second filter, against which the kept hashes are tested, and then
//!    the other way round. Nearly all that is left has the same fingerprint on both sides.
//! 4. Those boards are made whole and compared, so a hash never decides anything.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::batches::Batches;
use super::filter::Filter;
use super::half::{Half, Route};
use super::runs::Run;
use crate::budget::Clock;
use crate::error::Stop;
use crate::perm::vector::Backend;

/// Arbitrary odd numbers, which make the two filters' mistakes independent.
const FIRST_MIXER: u32 = 0x85eb_ca6b;
const SECOND_MIXER: u32 = 0xc2b2_ae35;
/// The size of the first filter.
const BITS_PER_KEPT: usize = 18;
/// The size of the second.
const BITS_PER_CANDIDATE: usize = 128;
/// For each board that is kept: its hash, its bits in the filters, and its share of the candidates.
pub(super) const BYTES_PER_BOARD_IN_A_FILTER: usize =
    4 + 4 + 2 * (size_of::<Candidate>() + size_of::<Whole>());
/// Fingerprints are given up once the boards made whole outnumber `FREE_WHOLE_BOARDS`, plus one for
/// each `BOARDS_PER_WHOLE` boards of the pass so far.
const FREE_WHOLE_BOARDS: u64 = 4096;
const BOARDS_PER_WHOLE: u64 = 32;
const BATCHES_PER_CHECK: u32 = 256;
/// How many boards are fetched together before they are made whole.
const WHOLE_BOARDS_AT_A_TIME: usize = 64;

/// Two routes to one middle board. The least match is on the first shortest sequence: the fields
/// compare the length first, and then the moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match {
    /// Only this part of a path's length varies within a pass.
    pub(super) far_prefix_length: usize,
    pub(super) near: Route,
}

/// What all the threads of a pass share.
pub(super) struct Shared<'a> {
    clock: &'a Clock,
    /// The most boards in the first filter. A side with more is taken in parts.
    filter_capacity: usize,
    boards: AtomicU64,
    whole_boards: AtomicU64,
    has_too_many_collisions: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(super) fn new(clock: &'a Clock, filter_capacity: usize) -> Self {
        Self {
            clock,
            filter_capacity,
            boards: AtomicU64::new(0),
            whole_boards: AtomicU64::new(0),
            has_too_many_collisions: AtomicBool::new(false),
        }
    }

    /// Whether so many fingerprints are equal that hashing whole boards would be quicker. Once this
    /// is true every matcher returns early, and what the pass has found must not be used.
    pub(super) fn has_too_many_collisions(&self) -> bool {
        self.has_too_many_collisions.load(Relaxed)
    }

    fn count_collisions(&self, count: u64) {
        let whole_boards = self.whole_boards.fetch_add(count, Relaxed) + count;
        if whole_boards > FREE_WHOLE_BOARDS + self.boards.load(Relaxed) / BOARDS_PER_WHOLE {
            self.has_too_many_collisions.store(true, Relaxed);
        }
    }
}

/// A board that may be on both sides.
#[derive(Clone, Copy)]
struct Candidate {
    hash: u32,
    /// Its place among its side's boards.
    position: u64,
}

/// A candidate that has been made whole: the hash of all its cells, and its route.
type Whole = (u64, Route);

#[derive(Default)]
pub(super) struct Buffers {
    kept: Vec<u32>,
    first_filter: Vec<u64>,
    second_filter: Vec<u64>,
    passed: Vec<Candidate>,
}

impl Buffers {
    /// How many boards can be kept.
    pub(super) fn capacity(&self) -> usize {
        self.kept.len()
    }

    pub(super) fn resize(&mut self, capacity: usize) {
        // The old buffers go first, so that the two sets never take memory together.
        *self = Self::default();
        self.kept = vec![0; capacity];
        self.first_filter = vec![0; capacity * BITS_PER_KEPT / 64 + 1];
        self.second_filter = vec![0; capacity / 8 + 64];
    }
}

/// A half's boards in one bucket.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    half: &'a Half<'a>,
    runs: &'a [Run],
    boards: u64,
}

impl<'a> Side<'a> {
    pub(super) fn new(half: &'a Half, runs: &'a [Run]) -> Self {
        let boards = runs.iter().map(|run| u64::from(run.len)).sum();
        Self { half, runs, boards }
    }

    /// Fills `kept` with the hashes of its boards from position `first` on.
    fn keep_hashes(&self, first: u64, kept: &mut [u32]) {
        let mut position = 0;
        let mut batches = Batches::new(self.half, self.runs);
        while let Some(hashes) = batches.next_batch() {
            let start = position.max(first);
            let end = (position + hashes.len() as u64).min(first + kept.len() as u64);
            if start < end {
                let part = &hashes[(start - position) as usize..(end - position) as usize];
                kept[(start - first) as usize..][..part.len()].copy_from_slice(part);
            }
            position += hashes.len() as u64;
        }
    }

    /// The result is sorted by hash.
    fn make_whole(&self, candidates: &[Candidate]) -> Vec<Whole> {
        let positions = candidates.iter().map(|candidate| candidate.position);
        let routes = self.half.routes(self.runs, positions);
        let mut whole: Vec<Whole> = routes.map(|route| (0, route)).collect();
        for batch in whole.chunks_mut(WHOLE_BOARDS_AT_A_TIME) {
            for &(_, route) in batch.iter() {
                self.half.prefetch(route);
            }
            for (hash, route) in batch {
                *hash = self.half.whole_hash(*route);
            }
        }
        whole.sort_unstable();
        whole
    }
}

pub(super) struct Matcher<'a> {
    shared: &'a Shared<'a>,
    smaller: Side<'a>,
    larger: Side<'a>,
    is_near_smaller: bool,
    /// The least match so far.
    least: Option<Match>,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(near: Side<'a>, far: Side<'a>, shared: &'a Shared) -> Self {
        shared.boards.fetch_add(near.boards + far.boards, Relaxed);
        let is_near_smaller = near.boards < far.boards;
        let [smaller, larger] = match is_near_smaller {
            true => [near, far],
            false => [far, near],
        };
        Self {
            shared,
            smaller,
            larger,
            is_near_smaller,
            least: None,
        }
    }

    /// The capacity that its buffers need.
    pub(super) fn boards_to_keep(&self) -> usize {
        self.shared
            .filter_capacity
            .min(self.smaller.boards as usize)
    }

    pub(super) fn least_match(mut self, buffers: &mut Buffers) -> Result<Option<Match>, Stop> {
        for first_kept in (0..self.smaller.boards).step_by(self.shared.filter_capacity) {
            if self.shared.has_too_many_collisions() {
                break;
            }
            self.match_part(first_kept, buffers)?;
        }
        Ok(self.least)
    }

    /// Steps 1 and 2, for as many of the smaller side's boards from `first_kept` on as can be kept.
    fn match_part(&mut self, first_kept: u64, buffers: &mut Buffers) -> Result<(), Stop> {
        let (shared, larger) = (self.shared, self.larger);
        shared.clock.check()?;
        let left = (self.smaller.boards - first_kept) as usize;
        let kept = &mut buffers.kept[..left.min(shared.filter_capacity)];
        self.smaller.keep_hashes(first_kept, kept);
        let bits = kept.len() * BITS_PER_KEPT;
        let backend = larger.half.backend;
        let mut filter = Filter::new(&mut buffers.first_filter, bits, FIRST_MIXER, backend);
        filter.add(kept);

        let passed = &mut buffers.passed;
        let mut position = 0;
        let mut batches_done = 0;
        let mut batches = Batches::new(larger.half, larger.runs);
        while let Some(hashes) = batches.next_batch() {
            if batches_done % BATCHES_PER_CHECK == 0 {
                shared.clock.check()?;
            }
            batches_done += 1;
            add_passing(&filter, hashes, position, passed);
            position += hashes.len() as u64;
            // Candidates are dealt with before they outgrow the memory that was leased for them.
            if passed.len() > kept.len() / 2 || position == larger.boards {
                self.narrow_down(kept, first_kept, passed, &mut buffers.second_filter)?;
                passed.clear();
                if shared.has_too_many_collisions() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Step 3, and then step 4. `passed` are the larger side's candidates.
    fn narrow_down(
        &mut self,
        kept: &[u32],
        first_kept: u64,
        passed: &[Candidate],
        room: &mut [u64],
    ) -> Result<(), Stop> {
        if passed.is_empty() {
            return Ok(());
        }
        let half = self.smaller.half;
        let mut of_smaller = Vec::new();
        let filter = filter_of(passed, room, half.backend);
        add_passing(&filter, kept, first_kept, &mut of_smaller);

        let mut of_larger = Vec::new();
        let filter = filter_of(&of_smaller, room, half.backend);
        add_passing(&filter, &hashes_of(passed), 0, &mut of_larger);
        // Those positions are in `passed`, which has the positions in the side.
        for candidate in &mut of_larger {
            *candidate = passed[candidate.position as usize];
        }

        if !half.table.sorting.hashes_whole_boards {
            let count = of_smaller.len() + of_larger.len();
            self.shared.count_collisions(count as u64);
            if self.shared.has_too_many_collisions() {
                return Ok(());
            }
        }
        self.shared.clock.check()?;
        let smaller = (half, &self.smaller.make_whole(&of_smaller)[..]);
        let larger = (self.larger.half, &self.larger.make_whole(&of_larger)[..]);
        match self.is_near_smaller {
            true => self.compare(smaller, larger),
            false => self.compare(larger, smaller),
        }
        Ok(())
    }

    /// Step 4: a merge of two lists that are sorted by hash.
    fn compare(
        &mut self,
        (near, near_boards): (&Half, &[Whole]),
        (far, mut far_boards): (&Half, &[Whole]),
    ) {
        for &(hash, near_route) in near_boards {
            while far_boards.first().is_some_and(|&(other, _)| other < hash) {
                far_boards = &far_boards[1..];
            }
            let with_equal_hash = far_boards.iter().take_while(|&&(other, _)| other == hash);
            for &(_, far_route) in with_equal_hash {
                let found = Match {
                    far_prefix_length: far.prefixes.length_of(far_route.prefix),
                    near: near_route,
                };
                if self.least.is_none_or(|least| found < least)
                    && far.tiles(far_route).eq(near.tiles(near_route))
                {
                    self.least = Some(found);
                }
            }
        }
    }
}

fn filter_of<'a>(candidates: &[Candidate], room: &'a mut [u64], backend: Backend) -> Filter<'a> {
    let bits = candidates.len() * BITS_PER_CANDIDATE;
    let mut filter = Filter::new(room, bits, SECOND_MIXER, backend);
    filter.add(&hashes_of(candidates));
    filter
}

fn hashes_of(candidates: &[Candidate]) -> Vec<u32> {
    candidates.iter().map(|candidate| candidate.hash).collect()
}

/// Adds to `passed` each hash that passes the filter. The hashes' positions begin at `first`.
fn add_passing(filter: &Filter, hashes: &[u32], first: u64, passed: &mut Vec<Candidate>) {
    filter.for_each_passing(hashes, |place| {
        passed.push(Candidate {
            hash: hashes[place],
            position: first + place as u64,
        });
    });
}
