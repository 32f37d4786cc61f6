//! The count of misplaced pieces, or Hamming distance. It sees only one move ahead, but it is the
//! very measure of what 3-cycles will have left to do.
//!
//! A run of one move keeps the lowest count that it has had. Otherwise a long ring could never be
//! turned far, past boards that look a little worse. On two rings of 100 that saves two moves in three.

use super::{Child, Heuristic, Parents, Score, Standing};
use crate::perm::vector::vectorized;
use crate::perm::{Perm, Tile};
use crate::search::pack;
use crate::solve::pieces::Pieces;

pub(crate) struct Misplaced<const N: usize> {
    target: [u8; N],
    /// By move: the board that it takes to the target. A child differs from the target just as its
    /// parent differs from this.
    before_target: Vec<[u8; N]>,
    /// By cell: 1 for one cell of each piece, and otherwise 0.
    weights: [u8; N],
}

impl<const N: usize> Misplaced<N> {
    /// The boards must be [`Pieces::renamed`].
    pub(crate) fn new(target: &[Tile], moves: &[Perm], pieces: &Pieces) -> Self {
        let mut weights = [0; N];
        pieces.leaders().for_each(|cell| weights[cell] = 1);
        let before = |perm: &Perm| pack(&perm.inverse().apply(target));
        Self {
            target: pack(target),
            before_target: moves.iter().map(before).collect(),
            weights,
        }
    }

    #[inline(always)]
    pub(crate) fn count(&self, board: &[u8; N]) -> Score {
        self.differences(board, &self.target)
    }

    /// Sums of bytes make the best vector code, and half a board's sum always fits one.
    #[inline(always)]
    fn differences(&self, board: &[u8; N], other: &[u8; N]) -> Score {
        let mut total = 0;
        for first in (0..N).step_by(128) {
            let mut sum = 0u8;
            for cell in first..N.min(first + 128) {
                sum = sum.wrapping_add(u8::from(board[cell] != other[cell]) & self.weights[cell]);
            }
            total += Score::from(sum);
        }
        total
    }
}

impl<const N: usize> Heuristic<N> for Misplaced<N> {
    fn standing(&self, board: &[u8; N]) -> Standing {
        Standing::at_start(self.count(board))
    }

    fn score_children(&self, parents: Parents<N>, children: &mut Vec<Child>) {
        vectorized!(parents.moves.backend, |_vector| {
            parents.keep_good_children(
                children,
                #[inline(always)]
                |board, parent, move_index| {
                    let count = self.differences(board, &self.before_target[move_index]);
                    let memo = move_index as u16 + 1;
                    let is_repeat = memo == parent.memo;
                    let score = if is_repeat {
                        count.min(parent.score)
                    } else {
                        count
                    };
                    Standing {
                        score,
                        memo,
                        ..parent
                    }
                },
            );
        });
    }
}
