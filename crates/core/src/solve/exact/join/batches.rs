//! The join's hot loop: hashing the boards of a list of runs, a batch at a time.
//!
//! ```text
//! for each run:
//!     for each of its suffixes:
//!         hash the fingerprint of (the board after the run's prefix, and then that suffix)
//! ```
//!
//! A *fingerprint* is a board's tiles in eight chosen cells. The table keeps only those eight entries
//! of each suffix, so one 64-byte shuffle of the prefix's board makes eight fingerprints at once.

use super::cells::FINGERPRINT_CELLS;
use super::filter::hash_of;
use super::half::Half;
use super::runs::Run;
use super::suffixes::STEP_BYTES;
use crate::perm::vector::{Vector, WIDE_BYTES, prefetch, vectorized};
use crate::search::{hash, with_width};

/// Boards in a batch, at least. There are fewer than twice this, which the first-level cache holds.
const BATCH: usize = 1024;
/// How many runs ahead of their use suffixes are fetched.
const RUNS_AHEAD: usize = 8;
/// How many steps of a run are fetched ahead.
const MOST_STEPS_FETCHED: usize = 6;
const FINGERPRINTS_PER_STEP: usize = STEP_BYTES / FINGERPRINT_CELLS;
const FINGERPRINTS_PER_SHUFFLE: usize = WIDE_BYTES / FINGERPRINT_CELLS;

/// Gives the hashes of the runs' boards, in order.
pub(super) struct Batches<'a> {
    half: &'a Half<'a>,
    runs: &'a [Run],
    cursor: Cursor,
    fingerprints: [u64; 2 * BATCH + FINGERPRINTS_PER_STEP],
    hashes: [u32; 2 * BATCH],
}

/// The next board to make.
#[derive(Clone, Copy, Default)]
struct Cursor {
    run: usize,
    /// How many of that run's boards have been made.
    done: usize,
}

impl<'a> Batches<'a> {
    #[inline(always)]
    pub(super) fn new(half: &'a Half, runs: &'a [Run]) -> Self {
        Self {
            half,
            runs,
            cursor: Cursor::default(),
            fingerprints: [0; _],
            hashes: [0; _],
        }
    }

    pub(super) fn next_batch(&mut self) -> Option<&[u32]> {
        if self.cursor.run == self.runs.len() {
            return None;
        }
        let count = with_width!(self.half.prefixes.width, |N| self.refill::<N>());
        Some(&self.hashes[..count])
    }

    fn refill<const N: usize>(&mut self) -> usize {
        let (half, runs) = (self.half, self.runs);
        let cursor = &mut self.cursor;
        let fingerprints = &mut self.fingerprints;
        let hashes = &mut self.hashes;
        vectorized!(half.backend, |vector| {
            let count = fill::<N>(vector, half, runs, cursor, fingerprints);
            for (hash, &fingerprint) in hashes.iter_mut().zip(&fingerprints[..count]) {
                *hash = hash_of(fingerprint);
            }
            count
        })
    }
}

/// Makes at least a batch of fingerprints, unless the runs end first, and says how many.
#[inline(always)]
fn fill<const N: usize>(
    vector: impl Vector,
    half: &Half,
    runs: &[Run],
    cursor: &mut Cursor,
    fingerprints: &mut [u64],
) -> usize {
    let boards = half.prefixes.boards.as_chunks::<N>().0;
    let gathers = &half.table.gathers[..];
    let is_whole = half.table.sorting.hashes_whole_boards;
    let suffix_bytes = if is_whole { N } else { FINGERPRINT_CELLS };
    let Cursor {
        run: mut number,
        mut done,
    } = *cursor;
    let mut count = 0;
    while count < BATCH && number < runs.len() {
        if let Some(ahead) = runs.get(number + RUNS_AHEAD) {
            let suffixes = &gathers[ahead.start as usize * suffix_bytes..];
            prefetch_start(suffixes, ahead.len as usize * suffix_bytes);
            prefetch(&boards[ahead.prefix as usize]);
        }
        let run = runs[number];
        let len = (run.len as usize - done).min(BATCH);
        let board = &boards[run.prefix as usize];
        let suffixes = &gathers[(run.start as usize + done) * suffix_bytes..];
        if is_whole {
            hash_whole_boards(vector, board, suffixes, &mut fingerprints[count..][..len]);
        } else {
            gather_fingerprints(vector, *board, suffixes, len, &mut fingerprints[count..]);
        }
        count += len;
        done += len;
        if done == run.len as usize {
            number += 1;
            done = 0;
        }
    }
    *cursor = Cursor { run: number, done };
    count
}

/// Fetches the first steps of a run that is `bytes` long.
#[inline(always)]
fn prefetch_start(suffixes: &[u8], bytes: usize) {
    let steps = bytes.div_ceil(STEP_BYTES).min(MOST_STEPS_FETCHED);
    for step in suffixes.as_chunks::<STEP_BYTES>().0.iter().take(steps) {
        step.iter().step_by(WIDE_BYTES).for_each(prefetch);
    }
}

/// Makes `len` fingerprints, in whole steps. What the last step makes past them is of no use, and
/// the next run writes over it.
#[inline(always)]
fn gather_fingerprints<const N: usize>(
    vector: impl Vector,
    board: [u8; N],
    suffixes: &[u8],
    len: usize,
    fingerprints: &mut [u64],
) {
    let steps = fingerprints.as_chunks_mut::<FINGERPRINTS_PER_STEP>().0;
    let steps = &mut steps[..len.div_ceil(FINGERPRINTS_PER_STEP)];
    for (step, suffixes) in steps.iter_mut().zip(suffixes.as_chunks::<STEP_BYTES>().0) {
        let eights = step.as_chunks_mut::<FINGERPRINTS_PER_SHUFFLE>().0;
        for (eight, suffixes) in eights.iter_mut().zip(suffixes.as_chunks().0) {
            *eight = bytemuck::cast(vector.gather_wide(&board, suffixes));
        }
    }
}

/// Where eight cells are too often equal, a hash of the whole board is its fingerprint.
#[inline(always)]
fn hash_whole_boards<const N: usize>(
    vector: impl Vector,
    board: &[u8; N],
    suffixes: &[u8],
    fingerprints: &mut [u64],
) {
    for (fingerprint, suffix) in fingerprints.iter_mut().zip(suffixes.as_chunks().0) {
        *fingerprint = hash(&vector.gather(board, suffix));
    }
}
