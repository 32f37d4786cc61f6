//! A level past the edge of a ball, as a Bloom filter. Every answer is confirmed in the ball.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::{Ledger, Pages};
use crate::error::Stop;
use crate::perm::vector::{Backend, prefetch, vectorized};
use crate::search::{Batch, hash};
use crate::solve::exact::bloom::{BITS_PER_BOARD, FEWEST_BITS_PER_BOARD, bits_of, word_of};

/// How many boards ahead of its use a word is fetched.
const LOOKAHEAD: usize = 64;

pub(super) struct BloomLevel {
    words: Pages<u64>,
    /// How many boards it was given, repeats included.
    pub(super) boards: f64,
}

impl BloomLevel {
    pub(super) fn new(boards: f64, ledger: &Ledger) -> Result<Self, Stop> {
        // Some memory is left for the balls, and for counting sequences.
        let bytes = (boards * BITS_PER_BOARD / 8.0).min(ledger.room_for_tables() as f64 * 0.9);
        if bytes * 8.0 < boards * FEWEST_BITS_PER_BOARD {
            return Err(Stop::Memory);
        }
        Ok(Self {
            words: Pages::zeroed(bytes as usize / 8 + 1, ledger)?,
            boards,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// A function that adds boards, and that several threads may call at once.
    pub(super) fn filler<const N: usize>(
        &mut self,
        backend: Backend,
    ) -> impl Fn(&[[u8; N]]) + Sync {
        let words: &[AtomicU64] = self.words.as_atomic();
        move |boards| {
            vectorized!(backend, |_vector| probe(words, boards, |_, word, bits| {
                word.fetch_or(bits, Relaxed);
            }))
        }
    }

    /// Drops the boards that are certainly not in this level.
    pub(super) fn filter<const N: usize>(&self, backend: Backend, batch: &mut Batch<N>) {
        let words = &self.words[..];
        let boards = &batch.boards[..batch.len];
        let passed = vectorized!(backend, |_vector| {
            let mut passed = Vec::new();
            probe(words, boards, |index, word, bits| {
                if word & bits == bits {
                    passed.push(index);
                }
            });
            passed
        });
        batch.len = passed.len();
        for (kept, index) in passed.into_iter().enumerate() {
            batch.boards[kept] = batch.boards[index];
            batch.states[kept] = batch.states[index];
        }
    }
}

/// Calls `with` on each board's index, its word, and its four bits in that word.
#[inline(always)]
fn probe<W, const N: usize>(words: &[W], boards: &[[u8; N]], mut with: impl FnMut(usize, &W, u64)) {
    let mut hashes = [0; LOOKAHEAD];
    let lead = LOOKAHEAD.min(boards.len());
    for ahead in 0..boards.len() + lead {
        if let Some(index) = ahead.checked_sub(lead) {
            let hash = hashes[index % LOOKAHEAD];
            with(index, word_of(words, hash), bits_of(hash));
        }
        if let Some(board) = boards.get(ahead) {
            let hash = hash(board);
            prefetch(word_of(words, hash));
            hashes[ahead % LOOKAHEAD] = hash;
        }
    }
}
