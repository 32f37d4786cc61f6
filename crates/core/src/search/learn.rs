//! Learning the pruning automaton from a small breadth-first search, as in Taylor and Korf,
//! "Pruning Duplicate Nodes in Depth-First Search" (1993).
//!
//! The search shows which short sequences are canonical (see `automaton.rs`). A *forbidden word* is
//! a minimal sequence that is not: it becomes canonical without its first move, and also without
//! its last. A search may skip every sequence that contains one.
//!
//! The Aho–Corasick automaton finds any of many words in a text. Its states are the prefixes of the
//! words, and after some moves it is in the state for their longest suffix that is such a prefix.
//!
//! Time and memory are linear in the sequences sampled. A puzzle with many moves gets only short
//! words from its sample, and so prunes little. Leaving a word out is always safe: it only leaves
//! more sequences to try.

use std::sync::Arc;

use super::automaton::{Automaton, AutomatonState};
use super::ball::Ball;
use super::move_set::MoveSet;
use super::packed::pack;
use crate::budget::{Budget, Clock, Ledger};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm};

/// In moves. Puzzles that grow slowly gain nothing from longer forbidden words.
const LONGEST_WORD: usize = 64;
/// This keeps the automaton in the cache. Words that do not fit are left out.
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
    while ball.len() * move_count < sample && ball.radius() < LONGEST_WORD && !ball.is_complete() {
        ball.grow(clock)?;
    }
    // The trie has four bytes for each sequence tried, and about sixteen for each canonical one.
    let _lease = ledger.lease(4 * sample + 16 * ball.len())?;
    let trie = Trie::new(move_count, ball.len(), &mut ball.tree());
    Ok(Automaton::new(move_count, &trie.transitions()))
}

/// A canonical sequence, numbered as its board is in the ball.
type Node = u32;
const EMPTY: Node = 0;
const NOT_CANONICAL: Node = Node::MAX;

/// The trie of canonical sequences.
struct Trie {
    move_count: usize,
    /// By sequence and move: the longer sequence.
    extensions: Vec<Node>,
    /// By sequence: its suffix link.
    without_first_move: Vec<Node>,
    /// By sequence: its parent.
    without_last_move: Vec<Node>,
    /// By sequence: whether it is a prefix of a forbidden word.
    is_state: Vec<bool>,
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
            is_state: vec![false; boards],
            state_count: 1,
        };
        trie.is_state[EMPTY as usize] = true;
        for sequence in 0..boards as Node {
            for (move_index, is_canonical) in tree.take(move_count).enumerate() {
                trie.extend(sequence, move_index, is_canonical);
            }
        }
        trie
    }

    fn extension(&self, sequence: Node, move_index: MoveIndex) -> Node {
        self.extensions[sequence as usize * self.move_count + move_index]
    }

    /// Records a sequence with one more move. Shorter ones have all been recorded.
    fn extend(&mut self, sequence: Node, move_index: MoveIndex, is_canonical: bool) {
        let without_first = match sequence {
            EMPTY => EMPTY,
            _ => self.extension(self.without_first_move[sequence as usize], move_index),
        };
        if is_canonical {
            self.extensions.push(self.without_first_move.len() as Node);
            self.without_first_move.push(without_first);
            self.without_last_move.push(sequence);
            return;
        }
        self.extensions.push(NOT_CANONICAL);
        let is_forbidden_word = without_first != NOT_CANONICAL;
        if is_forbidden_word && self.state_count * self.move_count.max(2) < MOST_TRANSITIONS {
            self.add_states_for_prefixes(sequence);
        }
    }

    /// The sequence itself counts as one of its prefixes.
    fn add_states_for_prefixes(&mut self, mut sequence: Node) {
        while !self.is_state[sequence as usize] {
            self.is_state[sequence as usize] = true;
            self.state_count += 1;
            sequence = self.without_last_move[sequence as usize];
        }
    }

    /// The next state for each state and move.
    fn transitions(&self) -> Vec<AutomatonState> {
        let mut state_after = Vec::new();
        let mut sequence_of_state = Vec::new();
        for (sequence, &is_state) in self.is_state.iter().enumerate() {
            if is_state {
                state_after.push(AutomatonState(sequence_of_state.len() as u16));
                sequence_of_state.push(sequence as Node);
            } else {
                state_after.push(state_after[self.without_first_move[sequence] as usize]);
            }
        }
        let mut transitions = Vec::new();
        for sequence in sequence_of_state {
            for move_index in 0..self.move_count {
                transitions.push(match self.extension(sequence, move_index) {
                    NOT_CANONICAL => AutomatonState::FORBIDDEN,
                    longer => state_after[longer as usize],
                });
            }
        }
        transitions
    }
}
