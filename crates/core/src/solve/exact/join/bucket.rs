//! Finding the boards that both halves have in one bucket. Each step leaves far fewer for the next:
//!
//! 1. The smaller half's hashes are kept, and put in a filter.
//! 2. The larger half's are tried against that. About one in two hundred passes by chance.
//! 3. Those are put in a second filter, which sifts the kept hashes, and these sift them in turn.
//!    What is left on each side nearly all has the same print as something on the other.
//! 4. Their whole boards are made and compared, so a hash never decides anything.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::filter::Filter;
use super::half::{Half, Match, Route, Run};
use crate::budget::{Clock, Lease, Ledger};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::search::hash;

/// Arbitrary odd numbers.
const FIRST_MIXER: u32 = 0x85eb_ca6b;
const SECOND_MIXER: u32 = 0xc2b2_ae35;
const BITS_PER_KEPT: usize = 18;
const BITS_PER_CANDIDATE: usize = 128;
/// For each board that a filter has room for: its hash and bits, and its share of the candidates.
pub(super) const BYTES_PER_KEPT: usize =
    4 + 4 + 2 * (size_of::<Candidate>() + size_of::<(u64, Route)>());
/// Prints are given up if more than one board in so many has to be made whole, past the first few.
const BOARDS_PER_WHOLE: u64 = 32;
const FREE_WHOLE_BOARDS: u64 = 4096;
const BATCHES_PER_CHECK: u32 = 256;

/// Why a join did not finish.
pub(crate) enum Failure {
    /// So many prints are alike that hashing whole boards would be quicker.
    PrintsAreAlike,
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What all the threads of a join share.
pub(super) struct Shared<'a, const N: usize> {
    pub(super) near: &'a Half<'a, N>,
    pub(super) far: &'a Half<'a, N>,
    pub(super) backend: Backend,
    pub(super) clock: &'a Clock,
    pub(super) most_kept: usize,
    pub(super) boards: AtomicU64,
    pub(super) whole_boards: AtomicU64,
}

/// A board that may be in both halves, by its position among its half's boards in the bucket.
#[derive(Clone, Copy)]
struct Candidate {
    hash: u32,
    position: u64,
}

/// One thread's buffers, which serve bucket after bucket.
pub(super) struct Worker {
    keys: Vec<u32>,
    near_runs: Vec<Run>,
    far_runs: Vec<Run>,
    buffers: Buffers,
    lease: Lease,
}

#[derive(Default)]
struct Buffers {
    kept: Vec<u32>,
    first_filter: Vec<u64>,
    second_filter: Vec<u64>,
    passed: Vec<Candidate>,
}

/// A half's boards in one bucket.
struct Side<'a, const N: usize> {
    half: &'a Half<'a, N>,
    runs: &'a [Run],
    boards: u64,
}

impl Worker {
    pub(super) fn new(ledger: &Ledger) -> Self {
        Self {
            keys: Vec::new(),
            near_runs: Vec::new(),
            far_runs: Vec::new(),
            buffers: Buffers::default(),
            lease: ledger.empty_lease(),
        }
    }

    /// The least match among the boards of this bucket.
    pub(super) fn first_match<const N: usize>(
        &mut self,
        shared: &Shared<N>,
        tiles: &[usize],
    ) -> Result<Option<Match>, Failure> {
        let has_a_tile_twice = (1..tiles.len()).any(|later| tiles[..later].contains(&tiles[later]));
        if has_a_tile_twice {
            return Ok(None);
        }
        let most_runs = shared.near.most_runs() + shared.far.most_runs();
        // A list that grows may be twice as long as it need be.
        let run_bytes = 2 * most_runs * (size_of::<Run>() + size_of::<u32>());
        self.lease
            .grow_to(run_bytes + self.buffers.kept.len() * BYTES_PER_KEPT)?;
        let far = Side::new(shared.far, tiles, &mut self.keys, &mut self.far_runs);
        if far.boards == 0 {
            return Ok(None);
        }
        let near = Side::new(shared.near, tiles, &mut self.keys, &mut self.near_runs);
        shared.boards.fetch_add(near.boards + far.boards, Relaxed);

        let keeps_near = near.boards < far.boards;
        let (smaller, larger) = if keeps_near {
            (&near, &far)
        } else {
            (&far, &near)
        };
        let room = shared.most_kept.min(smaller.boards as usize);
        if room > self.buffers.kept.len() {
            self.lease.grow_to(run_bytes + room * BYTES_PER_KEPT)?;
            self.buffers.make_room(room);
        }
        let mut search = Search {
            shared,
            smaller,
            larger,
            keeps_near,
            first: None,
        };
        for first_kept in (0..smaller.boards).step_by(shared.most_kept) {
            search.match_part(first_kept, &mut self.buffers)?;
        }
        Ok(search.first)
    }
}

impl Buffers {
    fn make_room(&mut self, boards: usize) {
        *self = Self::default();
        self.kept = vec![0; boards];
        self.first_filter = vec![0; boards * BITS_PER_KEPT / 64 + 1];
        self.second_filter = vec![0; boards / 8 + 64];
    }
}

impl<'a, const N: usize> Side<'a, N> {
    fn new(
        half: &'a Half<N>,
        tiles: &[usize],
        keys: &mut Vec<u32>,
        runs: &'a mut Vec<Run>,
    ) -> Self {
        let boards = half.find_runs(tiles, keys, runs);
        Self { half, runs, boards }
    }

    /// Fills `kept` with the hashes of its boards from position `first` on.
    fn keep_hashes(&self, first: u64, kept: &mut [u32], clock: &Clock) -> Result<(), Stop> {
        clock.check()?;
        let mut position = 0;
        self.half.for_each_batch(self.runs, |hashes| {
            let start = position.max(first);
            let end = (position + hashes.len() as u64).min(first + kept.len() as u64);
            if start < end {
                let part = &hashes[(start - position) as usize..(end - position) as usize];
                kept[(start - first) as usize..][..part.len()].copy_from_slice(part);
            }
            position += hashes.len() as u64;
            Ok(())
        })
    }

    /// The candidates' routes, each with the hash of its whole board, sorted.
    fn made_whole(&self, candidates: &[Candidate]) -> Vec<(u64, Route)> {
        let positions = candidates.iter().map(|candidate| candidate.position);
        let mut whole: Vec<_> = self
            .half
            .routes(self.runs, positions)
            .map(|route| (0, route))
            .collect();
        for batch in whole.chunks_mut(64) {
            for &(_, route) in batch.iter() {
                self.half.fetch(route);
            }
            for (whole_hash, route) in batch {
                *whole_hash = hash(&self.half.board(*route));
            }
        }
        whole.sort_unstable();
        whole
    }
}

struct Search<'a, const N: usize> {
    shared: &'a Shared<'a, N>,
    smaller: &'a Side<'a, N>,
    larger: &'a Side<'a, N>,
    /// Whether the smaller side is the near half's.
    keeps_near: bool,
    first: Option<Match>,
}

impl<const N: usize> Search<'_, N> {
    /// Steps 1 and 2, for as many of the smaller side's boards as a filter takes.
    fn match_part(&mut self, first_kept: u64, buffers: &mut Buffers) -> Result<(), Failure> {
        let Shared {
            backend,
            clock,
            most_kept,
            ..
        } = *self.shared;
        let kept = &mut buffers.kept[..most_kept.min((self.smaller.boards - first_kept) as usize)];
        self.smaller.keep_hashes(first_kept, kept, clock)?;
        let mut filter = Filter::new(
            &mut buffers.first_filter,
            kept.len() * BITS_PER_KEPT,
            FIRST_MIXER,
            backend,
        );
        filter.add(kept);

        let passed = &mut buffers.passed;
        let mut position = 0;
        let mut batches = 0;
        let larger = self.larger;
        larger.half.for_each_batch(larger.runs, |hashes| {
            if batches % BATCHES_PER_CHECK == 0 {
                clock.check()?;
            }
            batches += 1;
            sift(&filter, hashes, position, passed);
            position += hashes.len() as u64;
            if passed.len() > kept.len() / 2 || position == larger.boards {
                self.narrow_down(kept, first_kept, passed, &mut buffers.second_filter)?;
                passed.clear();
            }
            Ok(())
        })
    }

    /// Step 3.
    fn narrow_down(
        &mut self,
        kept: &[u32],
        first_kept: u64,
        passed: &[Candidate],
        room: &mut [u64],
    ) -> Result<(), Failure> {
        if passed.is_empty() {
            return Ok(());
        }
        let backend = self.shared.backend;
        let mut wanted = Vec::new();
        sift(
            &filter_of(passed, room, backend),
            kept,
            first_kept,
            &mut wanted,
        );
        let mut left = Vec::new();
        filter_of(&wanted, room, backend)
            .sift(&hashes_of(passed), |place| left.push(passed[place]));
        let passed = &left;

        let count = (wanted.len() + passed.len()) as u64;
        let whole_boards = self.shared.whole_boards.fetch_add(count, Relaxed) + count;
        let affordable = FREE_WHOLE_BOARDS + self.shared.boards.load(Relaxed) / BOARDS_PER_WHOLE;
        if whole_boards > affordable && !self.smaller.half.is_whole() {
            return Err(Failure::PrintsAreAlike);
        }
        self.shared.clock.check()?;
        let of_smaller = self.smaller.made_whole(&wanted);
        let of_larger = self.larger.made_whole(passed);
        match self.keeps_near {
            true => self.compare(&of_smaller, &of_larger),
            false => self.compare(&of_larger, &of_smaller),
        }
        Ok(())
    }

    /// Step 4. Both lists are sorted by hash.
    fn compare(&mut self, near: &[(u64, Route)], mut far: &[(u64, Route)]) {
        for &(whole_hash, route) in near {
            while far
                .first()
                .is_some_and(|&(other_hash, _)| other_hash < whole_hash)
            {
                far = &far[1..];
            }
            let alike = far
                .iter()
                .take_while(|&&(other_hash, _)| other_hash == whole_hash);
            for &(_, far_route) in alike {
                let found = Match {
                    far_prefix: self.shared.far.prefix_length(far_route),
                    near: route,
                };
                if self.first.is_none_or(|first| found < first)
                    && self.shared.far.board(far_route) == self.shared.near.board(route)
                {
                    self.first = Some(found);
                }
            }
        }
    }
}

fn filter_of<'a>(candidates: &[Candidate], room: &'a mut [u64], backend: Backend) -> Filter<'a> {
    let mut filter = Filter::new(
        room,
        candidates.len() * BITS_PER_CANDIDATE,
        SECOND_MIXER,
        backend,
    );
    filter.add(&hashes_of(candidates));
    filter
}

fn hashes_of(candidates: &[Candidate]) -> Vec<u32> {
    candidates.iter().map(|candidate| candidate.hash).collect()
}

/// Adds those of the hashes that pass the filter, whose positions begin at `first`.
fn sift(filter: &Filter, hashes: &[u32], first: u64, passed: &mut Vec<Candidate>) {
    filter.sift(hashes, |place| {
        passed.push(Candidate {
            hash: hashes[place],
            position: first + place as u64,
        });
    });
}
