//! One level of a ball of permutations, sorted for the join.
//!
//! A suffix's *key* says from which cells it fills the key cells. Within a key, suffixes stay in the
//! order of their moves. So those with the same *head*, which is their first few moves, are together,
//! and a prefix can skip the heads that may not follow it.

use super::cells::{Cells, PRINT_CELLS};
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::WIDE_BYTES;
use crate::search::Ball;

/// A run is read this much at a time. The CPU seldom guesses where a run ends, and with longer steps
/// there are fewer places where it could.
pub(super) const STEP_BYTES: usize = 4 * WIDE_BYTES;
/// More heads than this would cut runs too short, unless they are single moves.
const MOST_HEADS: usize = 20;
const MOST_SINGLE_MOVE_HEADS: usize = 64;
const LONGEST_HEAD: usize = 4;
const SUFFIXES_PER_CHECK: usize = 1 << 16;

pub(crate) struct Suffixes<const N: usize> {
    pub(super) length: usize,
    pub(super) key_cells: usize,
    pub(super) is_whole: bool,
    /// Each head's moves, and how many suffixes have it.
    pub(super) heads: Vec<(Vec<MoveIndex>, usize)>,
    /// By key and then head: where its suffixes begin. One more entry ends the last.
    pub(super) starts: Pages<u32>,
    /// Each suffix, or if not `is_whole` only its entries for the print cells. Some bytes follow
    /// the last, so that a whole step can be read anywhere.
    pub(super) gathers: Pages<u8>,
    /// Each suffix's place in its level.
    pub(super) origins: Pages<u32>,
}

impl<const N: usize> Suffixes<N> {
    /// A counting sort.
    pub(crate) fn new(
        ball: &Ball<N>,
        length: usize,
        key_cells: usize,
        cells: &Cells,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let Resources { clock, ledger, .. } = resources;
        let level = ball.level(length).0;
        let heads = heads_of(ball, length);
        let width = if cells.hashes_whole_boards {
            N
        } else {
            PRINT_CELLS
        };
        let mut starts =
            Pages::<u32>::zeroed(cells.keys(key_cells) as usize * heads.len() + 2, ledger)?;
        let mut gathers = Pages::<u8>::zeroed(level.len() * width + STEP_BYTES, ledger)?;
        let mut origins = Pages::<u32>::zeroed(level.len() + 1, ledger)?;

        let digits: Vec<(usize, usize)> = cells.key_cells(key_cells).collect();
        let groups = || {
            let head_of_each = heads
                .iter()
                .enumerate()
                .flat_map(|(head, &(_, count))| std::iter::repeat_n(head, count));
            level.iter().zip(head_of_each).map(|(suffix, head)| {
                let mut key = 0;
                for &(cell, base) in &digits {
                    key = key * base + usize::from(cells.place_in_orbit(suffix[cell].into()));
                }
                key * heads.len() + head
            })
        };
        // Each count is kept two places on. Filling a group then moves its entry from its start to
        // its end, which leaves every start in its own place.
        let counts = &mut starts[..];
        for group in groups() {
            counts[group + 2] += 1;
        }
        for place in 1..counts.len() {
            counts[place] += counts[place - 1];
        }
        let print_cells = cells.print_cells(key_cells);
        let (sorted, places) = (&mut gathers[..], &mut origins[..]);
        for (origin, group) in groups().enumerate() {
            if origin % SUFFIXES_PER_CHECK == 0 {
                clock.check()?;
            }
            let place = counts[group + 1] as usize;
            counts[group + 1] += 1;
            places[place] = origin as u32;
            let suffix = &level[origin];
            match cells.hashes_whole_boards {
                true => sorted.as_chunks_mut().0[place] = *suffix,
                false => sorted.as_chunks_mut().0[place] = print_cells.map(|cell| suffix[cell]),
            }
        }
        Ok(Self {
            length,
            key_cells,
            is_whole: cells.hashes_whole_boards,
            heads,
            starts,
            gathers,
            origins,
        })
    }

    pub(crate) fn serves(&self, length: usize, key_cells: usize, cells: &Cells) -> bool {
        self.length == length
            && self.key_cells == key_cells
            && self.is_whole == cells.hashes_whole_boards
    }

    pub(crate) fn bytes(&self) -> usize {
        self.gathers.len() + size_of_val(&self.starts[..]) + size_of_val(&self.origins[..])
    }
}

/// A level is in the order of its sequences, so a binary search finds where each head ends.
fn heads_of<const N: usize>(ball: &Ball<N>, length: usize) -> Vec<(Vec<MoveIndex>, usize)> {
    let has_few = |&moves: &usize| {
        let most = if moves == 1 {
            MOST_SINGLE_MOVE_HEADS
        } else {
            MOST_HEADS
        };
        ball.level(moves).0.len() <= most
    };
    let head_length = (1..=length.min(LONGEST_HEAD)).take_while(has_few).count();
    let head_of = |board: &[u8; N]| ball.first_sequence(board)[..head_length].to_vec();
    let mut heads = Vec::new();
    let mut rest = ball.level(length).0;
    while let Some(first) = rest.first() {
        let head = head_of(first);
        let count = rest.partition_point(|board| head_of(board) == head);
        heads.push((head, count));
        rest = &rest[count..];
    }
    heads
}
