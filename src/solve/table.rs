//! The full table: breadth-first search over Cantor ranks, for up to eight distinct tiles.

use std::ops::RangeInclusive;

use super::{Method, Miss};
use crate::perm::Perm;
use crate::perm::rank::{EIGHT_FACTORIAL, EightRanker};
use crate::search::pack;

/// How a board was first reached.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Arrival {
    parent_rank: u16,
    /// The move plus 1, or 0 while the board is unseen.
    step: u16,
}

/// First shortest sequences from the identity. It grows only as far as it is asked.
pub(crate) struct Table {
    ranker: EightRanker,
    /// For each move and each pair of cells: where the move puts the two tiles there.
    movers: Vec<[[u32; 64]; 4]>,
    arrivals: Vec<Arrival>,
    queue: Vec<u32>,
    queued: usize,
    expanded: usize,
}

impl Table {
    pub(crate) const MAX_CELLS: usize = 8;

    pub(crate) fn new(moves: &[Perm]) -> Self {
        let mover = |perm: &Perm| {
            let targets: [u8; 8] = pack(&perm.inverse());
            let place = |cell: usize, tile: usize| (tile as u32) << (3 * targets[cell]);
            std::array::from_fn(|pair| {
                std::array::from_fn(|tiles| {
                    place(2 * pair, tiles % 8) | place(2 * pair + 1, tiles / 8)
                })
            })
        };
        let mut table = Self {
            ranker: EightRanker::new(),
            movers: moves.iter().map(mover).collect(),
            arrivals: bytemuck::zeroed_vec(EIGHT_FACTORIAL),
            queue: vec![0; EIGHT_FACTORIAL + 1],
            queued: 1,
            expanded: 0,
        };
        table.queue[0] = EightRanker::pack(&pack(&[]));
        table.arrivals[0].step = u16::MAX;
        table
    }

    /// The first shortest sequence between two boards, if there is one.
    pub(crate) fn path(&mut self, from: &[u8], to: &[u8]) -> Option<Vec<usize>> {
        let mut first_cells = [0; 8];
        (0..)
            .zip(from)
            .for_each(|(cell, &tile)| first_cells[usize::from(tile)] = cell);
        let relabelled = std::array::from_fn(|cell| {
            to.get(cell)
                .map_or(cell as u8, |&tile| first_cells[usize::from(tile)])
        });
        let mut rank = self.ranker.rank(EightRanker::pack(&relabelled));
        while self.arrivals[rank].step == 0 {
            if self.expanded == self.queued {
                return None;
            }
            self.expand_next();
        }
        let mut steps = Vec::with_capacity(32);
        while rank != 0 {
            steps.push(usize::from(self.arrivals[rank].step - 1));
            rank = self.arrivals[rank].parent_rank.into();
        }
        steps.reverse();
        Some(steps)
    }

    fn expand_next(&mut self) {
        let board = self.queue[self.expanded];
        let parent_rank = self.ranker.rank(board) as u16;
        for (step, mover) in (1..).zip(&self.movers) {
            let child = (0..4).fold(0, |child, pair| {
                child | mover[pair][board as usize >> (6 * pair) & 63]
            });
            let arrival = &mut self.arrivals[self.ranker.rank(child)];
            // Whether a board is new is close to a coin toss, so this has no branch.
            let is_new = arrival.step == 0;
            *arrival =
                std::hint::select_unpredictable(is_new, Arrival { parent_rank, step }, *arrival);
            self.queue[self.queued] = child;
            self.queued += usize::from(is_new);
        }
        self.expanded += 1;
    }
}

impl Method for Table {
    fn first(
        &mut self,
        from: &[u8],
        to: &[u8],
        lengths: RangeInclusive<usize>,
    ) -> Result<Vec<usize>, Miss> {
        let steps = self.path(from, to).ok_or(Miss::Unreachable)?;
        if steps.len() <= *lengths.end() {
            Ok(steps)
        } else {
            Err(Miss::TooFar)
        }
    }
}
