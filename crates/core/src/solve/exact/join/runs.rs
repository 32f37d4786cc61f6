//! Finding a half's boards in one bucket, without making any.
//!
//! A bucket wants certain tiles in the key cells. A prefix has left those tiles in certain cells,
//! and the suffix must fetch them from there. That fixes the suffix's key, so the suffixes that take
//! this prefix into the bucket stand together in the sorted table. They are a [`Run`].
//!
//! Within a key, suffixes are grouped by their heads. The pruning automaton rejects some heads after
//! a given prefix, so a prefix has one run for each range of heads that may follow it.

use std::collections::HashMap;
use std::ops::Range;

use super::cells::Cells;
use super::prefixes::Prefixes;
use super::suffixes::Suffixes;
use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::vector::{Backend, vectorized};
use crate::search::AutomatonState;
use crate::solve::exact::any_ball::AnyBall;

/// Starting a run costs about as much as making this many boards. Where the forbidden heads between
/// two runs have fewer, it is quicker to make their boards too, in one longer run.
const FEWEST_BOARDS_TO_SKIP: usize = 6;

/// A prefix, and the places in the table of some suffixes that take it into one bucket.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) prefix: u32,
    pub(super) start: u32,
    pub(super) len: u32,
}

/// A prefix, and a range of heads that may follow it. It gives one run in each bucket.
#[derive(Clone, Copy)]
struct HeadRange {
    prefix: u32,
    first_head: u8,
    end_head: u8,
}

pub(super) struct RunFinder<'a> {
    backend: Backend,
    ranges: Vec<HeadRange>,
    /// By tile and then range: the cell where the prefix leaves that tile, as a digit of a key.
    digits: Vec<Vec<u8>>,
    /// By key cell: how far along `starts` its digit moves when it rises by one.
    strides: Vec<u32>,
    /// The table's [`Suffixes::starts`].
    starts: &'a [u32],
    _lease: Lease,
}

impl<'a> RunFinder<'a> {
    pub(super) fn new(
        prefixes: &Prefixes,
        ball: &dyn AnyBall,
        table: &'a Suffixes,
        cells: &Cells,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let key_cells = table.sorting.key_cells;
        let keys = cells.keys(key_cells) as usize;
        let mut lease = ledger.empty_lease();
        let ranges = head_ranges(prefixes, ball, table, keys, &mut lease)?;
        let mut digits = Vec::new();
        if key_cells > 0 {
            lease.grow(ranges.len() * prefixes.width)?;
            digits = digits_by_tile(&ranges, prefixes, cells);
        }
        let mut stride = keys * table.heads.len();
        let strides = cells.key_cells(key_cells).map(|(_, base)| {
            stride /= base;
            stride as u32
        });
        Ok(Self {
            backend: ball.backend(),
            ranges,
            digits,
            strides: strides.collect(),
            starts: &table.starts,
            _lease: lease,
        })
    }

    /// The most runs in a bucket.
    pub(super) fn most_runs(&self) -> usize {
        self.ranges.len()
    }

    /// Fills `runs` with those that bring these tiles to the key cells. `offsets` is scratch space.
    pub(super) fn find(&self, tiles: &[usize], offsets: &mut Vec<u32>, runs: &mut Vec<Run>) {
        offsets.clear();
        offsets.resize(self.ranges.len(), 0);
        self.add_key_offsets(tiles, offsets);

        let starts = self.starts;
        let run_of = |(range, &offset): (&HeadRange, &u32)| {
            let start = starts[offset as usize + usize::from(range.first_head)];
            let end = starts[offset as usize + usize::from(range.end_head)];
            Run {
                prefix: range.prefix,
                start,
                len: end - start,
            }
        };
        // Empty runs are dropped afterwards, so that the cache misses in `starts` can overlap.
        runs.clear();
        runs.extend(self.ranges.iter().zip(offsets.iter()).map(run_of));
        drop_empty(runs);
    }

    /// Adds to each range's offset where the entries of its key begin in `starts`.
    fn add_key_offsets(&self, tiles: &[usize], offsets: &mut [u32]) {
        let digit_lists = tiles.iter().map(|&tile| &self.digits[tile][..]);
        let terms = digit_lists.zip(&self.strides);
        vectorized!(self.backend, |_vector| {
            for (digits, &stride) in terms {
                for (offset, &digit) in offsets.iter_mut().zip(digits) {
                    *offset += u32::from(digit) * stride;
                }
            }
        });
    }
}

/// This is `retain` with no branch: an empty run is copied too, and then written over.
fn drop_empty(runs: &mut Vec<Run>) {
    let mut count = 0;
    for number in 0..runs.len() {
        let run = runs[number];
        runs[count] = run;
        count += usize::from(run.len > 0);
    }
    runs.truncate(count);
}

/// Every prefix's ranges, in the order of the prefixes.
fn head_ranges(
    prefixes: &Prefixes,
    ball: &dyn AnyBall,
    table: &Suffixes,
    keys: usize,
    lease: &mut Lease,
) -> Result<Vec<HeadRange>, Stop> {
    let levels = prefixes.levels.iter();
    let states = levels.flat_map(|level| ball.flat_level(level.length).1);
    let mut heads_by_state = HashMap::new();
    let mut ranges = Vec::new();
    for (prefix, &state) in (0..).zip(states) {
        let allowed = heads_by_state
            .entry(state)
            .or_insert_with(|| heads_after(state, ball, table, keys));
        for heads in allowed.iter() {
            let range = HeadRange {
                prefix,
                first_head: heads.start,
                end_head: heads.end,
            };
            lease.push(&mut ranges, range)?;
        }
    }
    Ok(ranges)
}

/// The ranges of heads that the automaton allows after a state, with short gaps closed.
fn heads_after(
    state: AutomatonState,
    ball: &dyn AnyBall,
    table: &Suffixes,
    keys: usize,
) -> Vec<Range<u8>> {
    let mut ranges: Vec<Range<u8>> = Vec::new();
    // The forbidden suffixes since the last range, over all the keys.
    let mut skipped = 0;
    for (number, head) in (0..).zip(&table.heads) {
        if !ball.allows(state, &head.moves) {
            skipped += head.suffixes;
            continue;
        }
        match ranges.last_mut() {
            Some(last) if skipped < FEWEST_BOARDS_TO_SKIP * keys => last.end = number + 1,
            _ => ranges.push(number..number + 1),
        }
        skipped = 0;
    }
    ranges
}

fn digits_by_tile(ranges: &[HeadRange], prefixes: &Prefixes, cells: &Cells) -> Vec<Vec<u8>> {
    let mut digits = vec![vec![0; ranges.len()]; cells.count()];
    for (number, range) in ranges.iter().enumerate() {
        let tiles = &prefixes.board(range.prefix)[..cells.count()];
        for (cell, &tile) in tiles.iter().enumerate() {
            digits[usize::from(tile)][number] = cells.place_in_orbit(cell);
        }
    }
    digits
}
