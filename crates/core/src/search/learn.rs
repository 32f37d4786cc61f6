//! Learning the automaton from a small breadth-first search.
//!
//! The search shows which short sequences are first and shortest: call those *good*. A *rule* is a
//! sequence that is not good, though it is without its first move and without its last. A search
//! must skip every sequence that holds a rule.
//!
//! Finding any of many words in a text is what the Aho–Corasick automaton does. Its states are the
//! beginnings of the rules, and after some moves it is in the longest ending that begins a rule.
//! Forgetting a rule is always safe: it only leaves a few more sequences to try.

use std::sync::Arc;

use super::automaton::{Automaton, AutomatonState};
use super::ball::Ball;
use super::move_set::MoveSet;
use super::packed::pack;
use crate::budget::{Budget, Clock, Ledger};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm};

/// Puzzles that grow slowly gain nothing from longer rules.
const LONGEST_RULE: usize = 64;
/// This keeps the automaton in the cache. Rules that do not fit are forgotten.
const MOST_TRANSITIONS: usize = 1 << 16;
/// Boards of this many bytes in all take about a millisecond to search.
const QUICK_SAMPLE_BYTES: usize = 1 << 19;

/// The moves, with an automaton learnt from about `sample` sequences.
pub(crate) fn learn<const N: usize>(
    gathers: &[[u8; N]],
    sample: usize,
    backend: Backend,
    clock: &Clock,
    ledger: &Ledger,
) -> Result<Arc<MoveSet<N>>, Stop> {
    let automaton = learn_automaton(gathers, sample, backend, clock, ledger)?;
    MoveSet::new(gathers, automaton, backend, ledger).map(Arc::new)
}

/// As [`learn`], from a sample so small that any budget has the time and the memory for it.
pub(crate) fn learn_quickly<const N: usize>(
    moves: &[Perm],
    sample: usize,
    backend: Backend,
    ledger: &Ledger,
) -> Result<Arc<MoveSet<N>>, Stop> {
    let gathers: Vec<[u8; N]> = moves.iter().map(|perm| pack(perm)).collect();
    let sample = sample.min(QUICK_SAMPLE_BYTES / N);
    let endless = Clock::start(&Budget::default());
    let automaton = learn_automaton(&gathers, sample, backend, &endless, &Ledger::unlimited())?;
    MoveSet::new(&gathers, automaton, backend, ledger).map(Arc::new)
}

fn learn_automaton<const N: usize>(
    gathers: &[[u8; N]],
    sample: usize,
    backend: Backend,
    clock: &Clock,
    ledger: &Ledger,
) -> Result<Automaton, Stop> {
    let move_count = gathers.len();
    let unpruned = MoveSet::new(
        gathers,
        Automaton::allowing_all(move_count),
        backend,
        ledger,
    )?;
    let mut ball = Ball::new(pack(&[]), Arc::new(unpruned), ledger)?;
    ball.grow(clock)?;
    while ball.len() * move_count < sample && ball.radius() < LONGEST_RULE && !ball.is_complete() {
        ball.grow(clock)?;
    }
    // The trie has four bytes for each sequence tried, and about sixteen for each good one.
    let _lease = ledger.lease(4 * sample + 16 * ball.len())?;
    let trie = Trie::new(move_count, ball.len(), &mut ball.tree());
    Ok(Automaton::new(move_count, &trie.transitions()))
}

/// A good sequence, numbered as its board is in the ball.
type Good = u32;
const EMPTY: Good = 0;
const NOT_GOOD: Good = Good::MAX;

/// The good sequences, and how they follow from each other.
struct Trie {
    move_count: usize,
    /// By sequence and move: the longer sequence.
    extensions: Vec<Good>,
    /// By sequence.
    without_first_move: Vec<Good>,
    without_last_move: Vec<Good>,
    begins_a_rule: Vec<bool>,
    state_count: usize,
}

impl Trie {
    /// `tree` is the [`Ball::tree`] of a ball of `boards` boards.
    fn new(move_count: usize, boards: usize, tree: &mut dyn Iterator<Item = bool>) -> Self {
        let mut trie = Self {
            move_count,
            extensions: Vec::new(),
            without_first_move: vec![EMPTY],
            without_last_move: vec![EMPTY],
            begins_a_rule: vec![false; boards],
            state_count: 1,
        };
        trie.begins_a_rule[EMPTY as usize] = true;
        for sequence in 0..boards as Good {
            for (move_index, is_good) in tree.take(move_count).enumerate() {
                trie.extend(sequence, move_index, is_good);
            }
        }
        trie
    }

    fn extension(&self, sequence: Good, move_index: MoveIndex) -> Good {
        self.extensions[sequence as usize * self.move_count + move_index]
    }

    /// Records a sequence with one more move. Shorter ones have all been recorded.
    fn extend(&mut self, sequence: Good, move_index: MoveIndex, is_good: bool) {
        let without_first = match sequence {
            EMPTY => EMPTY,
            _ => self.extension(self.without_first_move[sequence as usize], move_index),
        };
        if is_good {
            self.extensions.push(self.without_first_move.len() as Good);
            self.without_first_move.push(without_first);
            self.without_last_move.push(sequence);
            return;
        }
        self.extensions.push(NOT_GOOD);
        let is_rule = without_first != NOT_GOOD;
        if is_rule && self.state_count * self.move_count.max(2) < MOST_TRANSITIONS {
            self.mark_beginnings(sequence);
        }
    }

    /// Makes states of a sequence and of all its beginnings.
    fn mark_beginnings(&mut self, mut sequence: Good) {
        while !self.begins_a_rule[sequence as usize] {
            self.begins_a_rule[sequence as usize] = true;
            self.state_count += 1;
            sequence = self.without_last_move[sequence as usize];
        }
    }

    /// The next state for each state and move.
    fn transitions(&self) -> Vec<AutomatonState> {
        let mut state_after = Vec::new();
        let mut sequence_of_state = Vec::new();
        for (sequence, &begins_a_rule) in self.begins_a_rule.iter().enumerate() {
            if begins_a_rule {
                state_after.push(AutomatonState(sequence_of_state.len() as u16));
                sequence_of_state.push(sequence as Good);
            } else {
                state_after.push(state_after[self.without_first_move[sequence] as usize]);
            }
        }
        let mut transitions = Vec::new();
        for sequence in sequence_of_state {
            for move_index in 0..self.move_count {
                transitions.push(match self.extension(sequence, move_index) {
                    NOT_GOOD => AutomatonState::FORBIDDEN,
                    longer => state_after[longer as usize],
                });
            }
        }
        transitions
    }
}
