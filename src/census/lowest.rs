//! The few lowest of a stream of boards.

use std::collections::BinaryHeap;

use crate::puzzle::{Board, Puzzle};

pub(super) struct Lowest {
    wanted: usize,
    kept: BinaryHeap<Box<[u8]>>,
}

impl Lowest {
    pub(super) fn new(wanted: usize) -> Self {
        Self {
            wanted,
            kept: BinaryHeap::new(),
        }
    }

    /// The memory for one level's boards and the next one's.
    pub(super) fn bytes(wanted: usize, boards: f64, cells: usize) -> f64 {
        (wanted as f64).min(boards) * 2.0 * (cells + 48) as f64
    }

    pub(super) fn would_keep(&self, board: &[u8]) -> bool {
        self.kept.len() < self.wanted || self.kept.peek().is_some_and(|highest| board < &**highest)
    }

    pub(super) fn offer(&mut self, board: &[u8]) {
        if self.would_keep(board) {
            if self.kept.len() == self.wanted {
                self.kept.pop();
            }
            self.kept.push(board.into());
        }
    }

    pub(super) fn into_boards(self, puzzle: &Puzzle) -> Vec<Board> {
        self.kept
            .into_sorted_vec()
            .into_iter()
            .map(|cells| puzzle.board(cells))
            .collect()
    }
}
