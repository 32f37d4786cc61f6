//! From a ball's first shortest sequences to the few states that a [`Grammar`](super::Grammar) needs.
//!
//! A *rule* is a sequence that is not first and shortest, though both of its parts one move shorter
//! are. Only the beginnings of rules are worth remembering, as in Aho–Corasick matching.

use super::Ball;
use super::grammar::{FORBIDDEN, Tail};

/// Keeps the grammar's tables in the cache. Rules that do not fit are not enforced.
const MOST_TRANSITIONS: usize = 1 << 16;
const NONE: u32 = u32::MAX;

/// Sequences are numbered as the ball's boards are.
pub(super) struct Lessons {
    moves: usize,
    /// By sequence and move: the longer sequence, if it is first and shortest.
    extended: Vec<u32>,
    without_first: Vec<u32>,
    without_last: Vec<u32>,
    begins_rule: Vec<bool>,
}

impl Lessons {
    pub(super) fn of<const N: usize>(ball: &Ball<N>) -> Self {
        let moves = ball.grammar.moves.len();
        let mut lessons = Self {
            moves,
            extended: Vec::new(),
            without_first: vec![0],
            without_last: vec![0],
            begins_rule: vec![false; ball.len()],
        };
        lessons.begins_rule[0] = true;
        let (mut states, mut sequence, mut step) = (1, 0, 0);
        for is_first in ball.tree() {
            let shorter = if sequence == 0 {
                0
            } else {
                lessons.extended[lessons.without_first[sequence] as usize * moves + step]
            };
            lessons.extended.push(if is_first {
                lessons.without_first.len() as u32
            } else {
                NONE
            });
            if is_first {
                lessons.without_first.push(shorter);
                lessons.without_last.push(sequence as u32);
            } else if shorter != NONE && states * moves.max(2) < MOST_TRANSITIONS {
                states += lessons.remember(sequence);
            }
            (sequence, step) = if step + 1 == moves {
                (sequence + 1, 0)
            } else {
                (sequence, step + 1)
            };
        }
        lessons
    }

    /// Marks a sequence and its beginnings, and returns how many were new.
    fn remember(&mut self, mut sequence: usize) -> usize {
        let mut added = 0;
        while !std::mem::replace(&mut self.begins_rule[sequence], true) {
            (sequence, added) = (self.without_last[sequence] as usize, added + 1);
        }
        added
    }

    /// The next tail for each tail and move. A sequence's tail is its longest ending that begins a rule.
    pub(super) fn transitions(&self) -> Vec<Tail> {
        let (mut tails, mut states): (Vec<Tail>, Vec<usize>) = (Vec::new(), Vec::new());
        for (sequence, &begins_rule) in self.begins_rule.iter().enumerate() {
            tails.push(if begins_rule {
                states.len() as Tail
            } else {
                tails[self.without_first[sequence] as usize]
            });
            states.extend(begins_rule.then_some(sequence));
        }
        let rows = states
            .iter()
            .flat_map(|state| &self.extended[state * self.moves..][..self.moves]);
        rows.map(|&next| {
            if next == NONE {
                FORBIDDEN
            } else {
                tails[next as usize]
            }
        })
        .collect()
    }
}
