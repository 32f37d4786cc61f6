//! The suffixes of a half: one level of a ball, sorted by key with a counting sort.
//!
//! A suffix's *key* says from which cells it fills the key cells. It is a number with one digit for
//! each key cell: the place of the source cell in their orbit.
//!
//! The sort is stable, so within a key the suffixes stay in the order of their moves. Those with the
//! same first few moves, or *head*, are therefore together, and `runs.rs` can skip a head as a whole.

use super::cells::{Cells, FINGERPRINT_CELLS};
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::WIDE_BYTES;
use crate::solve::exact::any_ball::AnyBall;

/// A run is read this many bytes at a time. The CPU seldom predicts where a run ends, and longer
/// steps leave it fewer branches to mispredict.
pub(super) const STEP_BYTES: usize = 4 * WIDE_BYTES;
/// More heads than this would cut runs too short, unless they are single moves.
const MOST_HEADS: usize = 20;
const MOST_SINGLE_MOVE_HEADS: usize = 64;
/// In moves.
const LONGEST_HEAD: usize = 4;
const SUFFIXES_PER_CHECK: usize = 1 << 16;

/// What a table is made for. It serves any pass that asks for the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sorting {
    /// How many moves a suffix has.
    pub(super) length: usize,
    /// How many key cells there are.
    pub(super) key_cells: usize,
    pub(super) hashes_whole_boards: bool,
}

pub(super) struct Head {
    pub(super) moves: Vec<MoveIndex>,
    /// How many suffixes begin with those moves.
    pub(super) suffixes: usize,
}

pub(super) struct Suffixes {
    pub(super) sorting: Sorting,
    pub(super) heads: Vec<Head>,
    /// By key and then head: where its suffixes begin. One more entry ends the last.
    pub(super) starts: Pages<u32>,
    /// Each suffix's entries for the fingerprint's cells, or all of them if whole boards are hashed.
    /// Padding follows the last, so that a whole step can be read anywhere.
    pub(super) gathers: Pages<u8>,
    /// Each suffix's place in its level.
    pub(super) origins: Pages<u32>,
}

/// How many bytes of `gathers` a suffix takes.
pub(super) fn gather_bytes(ball: &dyn AnyBall, hashes_whole_boards: bool) -> usize {
    match hashes_whole_boards {
        true => ball.width(),
        false => FINGERPRINT_CELLS,
    }
}

impl Suffixes {
    pub(super) fn new(
        ball: &dyn AnyBall,
        sorting: Sorting,
        cells: &Cells,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let Resources { clock, ledger, .. } = resources;
        let width = ball.width();
        let (level, _) = ball.flat_level(sorting.length);
        let count = level.len() / width;
        let heads = heads_of(ball, sorting.length);
        let group_count = cells.keys(sorting.key_cells) as usize * heads.len();
        let bytes = count * gather_bytes(ball, sorting.hashes_whole_boards);
        let mut starts = Pages::<u32>::zeroed(group_count + 2, ledger)?;
        let mut gathers = Pages::<u8>::zeroed(bytes + STEP_BYTES, ledger)?;
        let mut origins = Pages::<u32>::zeroed(count + 1, ledger)?;

        // Each suffix with its group, which is its key and then its head.
        let digits: Vec<(usize, usize)> = cells.key_cells(sorting.key_cells).collect();
        let grouped = || {
            let head_of_each = (heads.iter().enumerate())
                .flat_map(|(number, head)| std::iter::repeat_n(number, head.suffixes));
            let suffixes = level.chunks_exact(width);
            suffixes.zip(head_of_each).map(|(suffix, head)| {
                let mut key = 0;
                for &(cell, base) in &digits {
                    key = key * base + usize::from(cells.place_in_orbit(suffix[cell].into()));
                }
                (suffix, key * heads.len() + head)
            })
        };

        // Group g is counted at g + 2, so that the running sum leaves its start at g + 1. Filling
        // the group advances that entry to its end, which is the start of group g + 1.
        let counts = &mut starts[..];
        for (_, group) in grouped() {
            counts[group + 2] += 1;
        }
        for place in 1..counts.len() {
            counts[place] += counts[place - 1];
        }
        let fingerprint_cells = cells.fingerprint_cells(sorting.key_cells);
        let (sorted, sorted_origins) = (&mut gathers[..], &mut origins[..]);
        for (origin, (suffix, group)) in grouped().enumerate() {
            if origin % SUFFIXES_PER_CHECK == 0 {
                clock.check()?;
            }
            let place = counts[group + 1] as usize;
            counts[group + 1] += 1;
            sorted_origins[place] = origin as u32;
            if sorting.hashes_whole_boards {
                sorted[place * width..][..width].copy_from_slice(suffix);
            } else {
                sorted.as_chunks_mut().0[place] = fingerprint_cells.map(|cell| suffix[cell]);
            }
        }
        Ok(Self {
            sorting,
            heads,
            starts,
            gathers,
            origins,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.gathers.len() + size_of_val(&self.starts[..]) + size_of_val(&self.origins[..])
    }
}

/// The heads of one level, in order. They are as long as they can be without being too many.
fn heads_of(ball: &dyn AnyBall, length: usize) -> Vec<Head> {
    let level_len = |distance| ball.flat_level(distance).1.len();
    let has_few = |&moves: &usize| match moves {
        1 => level_len(moves) <= MOST_SINGLE_MOVE_HEADS,
        _ => level_len(moves) <= MOST_HEADS,
    };
    let head_length = (1..=length.min(LONGEST_HEAD)).take_while(has_few).count();
    let head_at = |place| ball.sequence_to(length, place)[..head_length].to_vec();

    let mut heads = Vec::new();
    let mut start = 0;
    while start < level_len(length) {
        let moves = head_at(start);
        // A level is in the order of its sequences, so a binary search finds where a head ends.
        let (mut end, mut beyond) = (start + 1, level_len(length));
        while end < beyond {
            let middle = end.midpoint(beyond);
            match head_at(middle) == moves {
                true => end = middle + 1,
                false => beyond = middle,
            }
        }
        let suffixes = end - start;
        heads.push(Head { moves, suffixes });
        start = end;
    }
    heads
}
