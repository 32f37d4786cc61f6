//! The neighbour bound: Helmert's *gap heuristic* for pancakes (2010), extended to any puzzle.
//!
//! Take some pairs of cells, such as the neighbours in a row. A pair is a *gap* if its two tiles are
//! not such a pair in the target. A move carries most pairs to other pairs, and so can change only
//! the few that it breaks. If no move breaks more than k, a board with g gaps needs ⌈g / k⌉ moves.
//!
//! A pair may be one cell twice, which asks for that cell's own tile: the plate under the pancakes.
//!
//! Updating the count for a move takes 2k lookups. The bound is never above the number of pairs
//! over k, so it is of no use where paths are much longer than that, as on the Magic Board.

use std::sync::Arc;

use super::lower_bound::LowerBound;
use super::tuning::NS_PER_BROKEN_PAIR;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;

/// More targets than this leave few gaps, and are not worth reading for each board.
const MOST_TARGETS: usize = 256;

/// Two cells, the lower first.
type Pair = [u8; 2];

pub(crate) struct Neighbours {
    pub(crate) pairs: Vec<Pair>,
    /// The k above.
    most_broken: usize,
    /// k entries for each move: a pair that it breaks, and two cells whose tiles it makes a pair.
    changes: Vec<[Pair; 2]>,
}

impl Neighbours {
    /// The natural set of pairs that promises the highest bound under this puzzle's moves.
    pub(crate) fn best_for(puzzle: &Puzzle) -> Self {
        let moves = puzzle.perms();
        let candidates = natural_sets(puzzle)
            .into_iter()
            .map(|pairs| Self::new(pairs, &moves));
        let promise = |it: &Self| it.pairs.len() as f64 / it.most_broken as f64;
        let best = candidates.max_by(|a, b| promise(a).total_cmp(&promise(b)));
        best.expect("there is always a set")
    }

    fn new(mut pairs: Vec<Pair>, moves: &[Perm]) -> Self {
        pairs.sort_unstable();
        pairs.dedup();
        let mut by_move: Vec<Vec<[Pair; 2]>> = Vec::new();
        for gather in moves {
            let source =
                |pair: &Pair| ordered(gather[usize::from(pair[0])], gather[usize::from(pair[1])]);
            let mut sources: Vec<Pair> = pairs.iter().map(source).collect();
            sources.sort_unstable();
            let broken = pairs
                .iter()
                .filter(|pair| sources.binary_search(pair).is_err());
            let made = sources
                .iter()
                .filter(|source| pairs.binary_search(source).is_err());
            by_move.push(
                broken
                    .zip(made)
                    .map(|(&broken, &made)| [broken, made])
                    .collect(),
            );
        }
        let most_broken = by_move.iter().map(Vec::len).fold(1, usize::max);
        for changes in &mut by_move {
            // The padding breaks a pair and makes it again, which changes nothing.
            changes.resize(most_broken, [[0, 0]; 2]);
        }
        Self {
            pairs,
            most_broken,
            changes: by_move.concat(),
        }
    }

    /// With several targets, a pair is a gap only if it is one in each.
    pub(super) fn toward<'a>(
        self: &Arc<Self>,
        targets: impl ExactSizeIterator<Item = &'a [Tile]>,
    ) -> Gaps {
        let is_hopeless = targets.len() > MOST_TARGETS;
        let mut wanted = Box::new([[if is_hopeless { u64::MAX } else { 0 }; 4]; 256]);
        for target in targets.take_while(|_| !is_hopeless) {
            for pair in &self.pairs {
                let [a, b] = pair.map(|cell| usize::from(target[usize::from(cell)]));
                wanted[a][b / 64] |= 1 << (b % 64);
                wanted[b][a / 64] |= 1 << (a % 64);
            }
        }
        Gaps {
            neighbours: self.clone(),
            wanted,
        }
    }
}

fn ordered(a: u8, b: u8) -> Pair {
    [a.min(b), a.max(b)]
}

/// Four sets of the neighbours in each row: as they are, closed into a ring, and with a plate under
/// either end.
fn natural_sets(puzzle: &Puzzle) -> Vec<Vec<Pair>> {
    let closings: [fn(u8, u8) -> Option<Pair>; 4] = [
        |_, _| None,
        |first, last| Some([first, last]),
        |first, _| Some([first, first]),
        |_, last| Some([last, last]),
    ];
    let with_closing = |closing: fn(u8, u8) -> Option<Pair>| {
        let mut pairs = Vec::new();
        for row in &puzzle.notation().rows {
            let first = row.cells.start as u8;
            let last = (row.cells.end - 1) as u8;
            pairs.extend((first..last).map(|cell| [cell, cell + 1]));
            pairs.extend(closing(first, last));
        }
        pairs
    };
    closings.map(with_closing).into()
}

/// Counts the gaps of boards against some targets.
pub(super) struct Gaps {
    neighbours: Arc<Neighbours>,
    /// A bit for each two tiles, set if they are a pair in a target.
    wanted: Box<[[u64; 4]; 256]>,
}

impl Gaps {
    /// 1 if these two tiles would be a gap, and otherwise 0.
    #[inline(always)]
    fn gap_between(&self, a: Tile, b: Tile) -> usize {
        let (a, b) = (usize::from(a), usize::from(b));
        (!self.wanted[a][b / 64] >> (b % 64)) as usize & 1
    }

    #[inline(always)]
    fn gap_at<const N: usize>(&self, board: &[u8; N], [a, b]: Pair) -> usize {
        // Every cell is below N. Saying so spares the bounds checks.
        self.gap_between(board[usize::from(a) % N], board[usize::from(b) % N])
    }
}

impl LowerBound for Gaps {
    /// The number of gaps.
    type State = usize;

    fn state_of(&self, board: &[Tile]) -> usize {
        let gap_at =
            |&[a, b]: &Pair| self.gap_between(board[usize::from(a)], board[usize::from(b)]);
        self.neighbours.pairs.iter().map(gap_at).sum()
    }

    #[inline(always)]
    fn after<const N: usize>(
        &self,
        board: &[u8; N],
        mut gaps: usize,
        move_index: MoveIndex,
    ) -> usize {
        let each = self.neighbours.most_broken;
        for &[broken, made] in &self.neighbours.changes[move_index * each..][..each] {
            gaps = gaps + self.gap_at(board, made) - self.gap_at(board, broken);
        }
        gaps
    }

    fn moves_needed(&self, gaps: usize) -> usize {
        gaps.div_ceil(self.neighbours.most_broken)
    }

    #[inline(always)]
    fn is_within(&self, gaps: usize, moves: usize) -> bool {
        gaps <= moves * self.neighbours.most_broken
    }

    fn nanoseconds_per_move(&self) -> f64 {
        NS_PER_BROKEN_PAIR * self.neighbours.most_broken as f64
    }
}
