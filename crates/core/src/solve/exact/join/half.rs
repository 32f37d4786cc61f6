//! One half of a way, as prefixes times suffixes, and the making of its boards in one bucket.
//!
//! The board after a prefix is `P`, and after a suffix `Q` as well it has `P[Q[c]]` in cell c. So
//! one vector shuffle of `P`, by the print cells' entries of eight suffixes, gives eight prints.

use std::collections::HashMap;

use super::cells::{Cells, PRINT_CELLS};
use super::filter::hash_of;
use super::suffixes::{STEP_BYTES, Suffixes};
use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::vector::{Backend, Vector, WIDE_BYTES, prefetch, vectorized};
use crate::search::{AutomatonState, Ball, after, hash};

/// Starting a run costs about as much as making this many boards, so a smaller gap is not skipped.
const SMALLEST_GAP: usize = 6;
/// So many prints are made at a time, which the first-level cache holds.
const BATCH: usize = 1024;
/// A run's suffixes are fetched while the one this many before it is made.
const RUNS_AHEAD: usize = 8;
const MOST_STEPS_FETCHED: usize = 6;
const PRINTS_PER_STEP: usize = STEP_BYTES / PRINT_CELLS;
const PRINTS_PER_SHUFFLE: usize = WIDE_BYTES / PRINT_CELLS;

/// How a half's moves are divided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) prefix: usize,
    pub(crate) suffix: usize,
}

impl Shape {
    /// How far a ball must reach to hold both.
    pub(crate) fn radius(self) -> usize {
        self.prefix.max(self.suffix)
    }
}

/// A prefix, and a range of heads that may follow it.
#[derive(Clone, Copy)]
struct Strip {
    prefix: u32,
    first_head: u8,
    end_head: u8,
}

/// A prefix, and the places in the table of the suffixes that take it into one bucket.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    prefix: u32,
    start: u32,
    len: u32,
}

/// A sequence, by the places of its prefix and its suffix in their levels. Levels are in the order
/// of their sequences, so these compare as the sequences do.
pub(super) type Route = (u32, u32);

/// Two routes to one middle board. The least of these is on the first shortest sequence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Match {
    /// How many moves the far route's prefix has. All its suffixes are equally long.
    pub(super) far_prefix: usize,
    pub(super) near: Route,
}

pub(crate) struct Half<'a, const N: usize> {
    backend: Backend,
    /// The board after each prefix.
    boards: Vec<[u8; N]>,
    /// For each level of prefixes: its moves, and where it ends in `boards`.
    levels: Vec<(usize, usize)>,
    strips: Vec<Strip>,
    /// By tile and then strip: where the prefix has that tile, as a place in its orbit.
    places: Vec<Vec<u8>>,
    table: &'a Suffixes<N>,
    suffixes: &'a [[u8; N]],
    /// By key cell: what one more in its digit adds to a place in the table's `starts`.
    strides: Vec<u32>,
    _lease: Lease,
}

impl<'a, const N: usize> Half<'a, N> {
    /// The half that begins at `root`, with prefixes of each of these lengths.
    pub(crate) fn new(
        root: &[u8; N],
        perms: &'a Ball<N>,
        prefix_lengths: impl IntoIterator<Item = usize>,
        table: &'a Suffixes<N>,
        cells: &Cells,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let mut lease = ledger.empty_lease();
        let mut boards = Vec::new();
        let mut levels = Vec::new();
        for length in prefix_lengths {
            let prefixes = perms.level(length).0;
            lease.grow(size_of_val(prefixes))?;
            boards.reserve_exact(prefixes.len());
            boards.extend(prefixes.iter().map(|prefix| after(root, prefix)));
            levels.push((length, boards.len()));
        }
        let states = levels.iter().flat_map(|&(length, _)| perms.level(length).1);
        let keys = cells.keys(table.key_cells) as usize;
        let mut heads_by_state = HashMap::new();
        let mut strips = Vec::new();
        for (prefix, &state) in (0..).zip(states) {
            let heads = heads_by_state
                .entry(state)
                .or_insert_with(|| heads_after(state, perms, table, keys));
            for &(first_head, end_head) in heads.iter() {
                lease.push(
                    &mut strips,
                    Strip {
                        prefix,
                        first_head,
                        end_head,
                    },
                )?;
            }
        }

        let mut places = Vec::new();
        if table.key_cells > 0 {
            lease.grow(strips.len() * N)?;
            places = vec![vec![0; strips.len()]; cells.count()];
            for (number, strip) in strips.iter().enumerate() {
                let tiles = &boards[strip.prefix as usize][..cells.count()];
                for (cell, &tile) in tiles.iter().enumerate() {
                    places[usize::from(tile)][number] = cells.place_in_orbit(cell);
                }
            }
        }
        let mut stride = keys * table.heads.len();
        let strides = cells.key_cells(table.key_cells).map(|(_, base)| {
            stride /= base;
            stride as u32
        });
        Ok(Self {
            backend: perms.moves.backend,
            boards,
            levels,
            strips,
            places,
            table,
            suffixes: perms.level(table.length).0,
            strides: strides.collect(),
            _lease: lease,
        })
    }

    /// The most runs in a bucket.
    pub(super) fn most_runs(&self) -> usize {
        self.strips.len()
    }

    /// Finds the runs that bring these tiles to the key cells, and counts their boards.
    pub(super) fn find_runs(
        &self,
        tiles: &[usize],
        keys: &mut Vec<u32>,
        runs: &mut Vec<Run>,
    ) -> u64 {
        keys.clear();
        keys.resize(self.strips.len(), 0);
        let keys = &mut keys[..];
        let digits = tiles
            .iter()
            .map(|&tile| &self.places[tile][..])
            .zip(&self.strides);
        let summed = &mut *keys;
        vectorized!(self.backend, |_vector| {
            for (places, &stride) in digits {
                for (key, &place) in summed.iter_mut().zip(places) {
                    *key += u32::from(place) * stride;
                }
            }
        });

        let starts = &self.table.starts[..];
        // Empty runs are dropped afterwards, so that the waits for `starts` can overlap.
        runs.clear();
        runs.extend(self.strips.iter().zip(keys.iter()).map(|(strip, &key)| {
            let start = starts[key as usize + usize::from(strip.first_head)];
            let len = starts[key as usize + usize::from(strip.end_head)] - start;
            Run {
                prefix: strip.prefix,
                start,
                len,
            }
        }));
        let mut count = 0;
        for number in 0..runs.len() {
            // An empty run is copied too, and then written over, which saves a branch.
            let run = runs[number];
            runs[count] = run;
            count += usize::from(run.len > 0);
        }
        runs.truncate(count);
        runs.iter().map(|run| u64::from(run.len)).sum()
    }

    /// Hands `use_batch` the hashes of the runs' boards, in order and a batch at a time.
    pub(super) fn for_each_batch<E>(
        &self,
        runs: &[Run],
        mut use_batch: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut prints = [0; 2 * BATCH + PRINTS_PER_STEP];
        let mut hashes = [0; 2 * BATCH];
        let mut at = Cursor::default();
        while at.run < runs.len() {
            let prints = &mut prints;
            let batch = &mut hashes;
            let cursor = &mut at;
            let count = vectorized!(self.backend, |vector| {
                let count = self.fill(vector, runs, cursor, prints);
                for (hash, &print) in batch.iter_mut().zip(&prints[..count]) {
                    *hash = hash_of(print);
                }
                count
            });
            use_batch(&hashes[..count])?;
        }
        Ok(())
    }

    /// Makes at least a batch of prints, unless the runs end first.
    #[inline(always)]
    fn fill(
        &self,
        vector: impl Vector,
        runs: &[Run],
        at: &mut Cursor,
        prints: &mut [u64],
    ) -> usize {
        let gathers = &self.table.gathers[..];
        let width = if self.table.is_whole { N } else { PRINT_CELLS };
        let Cursor {
            run: mut number,
            mut done,
        } = *at;
        let mut count = 0;
        while count < BATCH && number < runs.len() {
            if let Some(ahead) = runs.get(number + RUNS_AHEAD) {
                let bytes = &gathers[ahead.start as usize * width..];
                let steps = (ahead.len as usize * width)
                    .div_ceil(STEP_BYTES)
                    .min(MOST_STEPS_FETCHED);
                for step in bytes.as_chunks::<STEP_BYTES>().0.iter().take(steps) {
                    step.iter().step_by(WIDE_BYTES).for_each(prefetch);
                }
                prefetch(&self.boards[ahead.prefix as usize]);
            }
            let run = runs[number];
            let len = (run.len as usize - done).min(BATCH);
            let board = &self.boards[run.prefix as usize];
            let suffixes = &gathers[(run.start as usize + done) * width..];
            if self.table.is_whole {
                for (print, suffix) in prints[count..][..len]
                    .iter_mut()
                    .zip(suffixes.as_chunks().0)
                {
                    *print = hash(&vector.gather(board, suffix));
                }
            } else {
                // The last step goes past the run, and the next run writes over what it made.
                let steps = prints[count..].as_chunks_mut::<PRINTS_PER_STEP>().0;
                let steps = &mut steps[..len.div_ceil(PRINTS_PER_STEP)];
                let board = *board;
                for (prints, suffixes) in steps.iter_mut().zip(suffixes.as_chunks::<STEP_BYTES>().0)
                {
                    let eights = prints.as_chunks_mut::<PRINTS_PER_SHUFFLE>().0;
                    for (eight, suffixes) in eights.iter_mut().zip(suffixes.as_chunks().0) {
                        *eight = bytemuck::cast(vector.gather_wide(&board, suffixes));
                    }
                }
            }
            count += len;
            done += len;
            if done == run.len as usize {
                number += 1;
                done = 0;
            }
        }
        *at = Cursor { run: number, done };
        count
    }

    /// The route of each board at these rising positions among the runs' boards.
    pub(super) fn routes(
        &self,
        runs: &[Run],
        positions: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = Route> {
        let mut number = 0;
        let mut passed = 0;
        positions.map(move |position| {
            while position >= passed + u64::from(runs[number].len) {
                passed += u64::from(runs[number].len);
                number += 1;
            }
            let run = runs[number];
            let place = run.start as usize + (position - passed) as usize;
            (run.prefix, self.table.origins[place])
        })
    }

    pub(super) fn board(&self, (prefix, suffix): Route) -> [u8; N] {
        let prefix = &self.boards[prefix as usize];
        let suffix = &self.suffixes[suffix as usize];
        vectorized!(self.backend, |vector| vector.gather(prefix, suffix))
    }

    pub(super) fn prefix_length(&self, (prefix, _): Route) -> usize {
        let level = self
            .levels
            .partition_point(|&(_, end)| end <= prefix as usize);
        self.levels[level].0
    }

    pub(super) fn fetch(&self, (_, suffix): Route) {
        prefetch(&self.suffixes[suffix as usize]);
    }

    pub(super) fn is_whole(&self) -> bool {
        self.table.is_whole
    }
}

/// How far a list of runs has been made: whole runs, and boards of the next.
#[derive(Clone, Copy, Default)]
struct Cursor {
    run: usize,
    done: usize,
}

/// The ranges of heads that the automaton allows after a state. The others make only boards that
/// are made anyway, or are nearer.
fn heads_after<const N: usize>(
    state: AutomatonState,
    perms: &Ball<N>,
    table: &Suffixes<N>,
    keys: usize,
) -> Vec<(u8, u8)> {
    let automaton = &perms.moves.automaton;
    let mut ranges: Vec<(u8, u8)> = Vec::new();
    let mut skipped = 0;
    for (head, (moves, count)) in (0..).zip(&table.heads) {
        if moves
            .iter()
            .try_fold(state, |state, &next| automaton.after(state, next))
            .is_none()
        {
            skipped += count;
            continue;
        }
        match ranges.last_mut() {
            Some((_, end)) if skipped < SMALLEST_GAP * keys => *end = head + 1,
            _ => ranges.push((head, head + 1)),
        }
        skipped = 0;
    }
    ranges
}
