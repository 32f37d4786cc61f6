//! Two bits for each rank, which several threads may set at once.
//!
//! | even bit | odd bit | the board is                  |
//! | -------- | ------- | ----------------------------- |
//! | 0        | 0       | not yet seen                  |
//! | 1        | 0       | in the open even level        |
//! | 0        | 1       | in the open odd level         |
//! | 1        | 1       | in an earlier, closed level   |
//!
//! The two *open* levels are the last finished one and the one being made. For each of them, a
//! *summary* has a bit for each cache line of marks, set if the level has a board there. So a thin
//! level is read without a look at most of the marks.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::perm::ones;

/// The low half of a word has the even bits of this many ranks, and the high half their odd bits.
const RANKS_PER_WORD: u64 = 32;
const WORDS_PER_LINE: usize = 8;
const RANKS_PER_LINE: u64 = RANKS_PER_WORD * WORDS_PER_LINE as u64;
/// A *section* is the lines of one word of a summary.
const LINES_PER_SECTION: usize = 64;
pub(super) const RANKS_PER_SECTION: u64 = RANKS_PER_LINE * LINES_PER_SECTION as u64;
/// A section's marks, and its word in each summary.
pub(super) const WORDS_PER_SECTION: usize = WORDS_PER_LINE * LINES_PER_SECTION + 2;

pub(super) struct Marks<'a> {
    words: &'a [AtomicU64],
    /// For the even level and the odd one.
    summaries: [&'a [AtomicU64]; 2],
}

impl<'a> Marks<'a> {
    /// `memory` is zeros, for a whole number of sections.
    pub(super) fn new(memory: &'a [AtomicU64]) -> Self {
        let sections = memory.len() / WORDS_PER_SECTION;
        let (words, summaries) = memory.split_at(memory.len() - 2 * sections);
        Self {
            words,
            summaries: summaries.split_at(sections).into(),
        }
    }

    pub(super) fn sections(&self) -> usize {
        self.summaries[0].len()
    }

    #[inline(always)]
    pub(super) fn is_seen(&self, rank: u64) -> bool {
        let word = self.words[(rank / RANKS_PER_WORD) as usize].load(Relaxed);
        (half(word, 0) | half(word, 1)) >> (rank % RANKS_PER_WORD) & 1 == 1
    }

    /// Puts a board that is in no finished level in the one being made. Says whether it is new
    /// there.
    #[inline(always)]
    pub(super) fn mark(&self, rank: u64, distance: usize) -> bool {
        let line = (rank / RANKS_PER_LINE) as usize;
        let summary = &self.summaries[distance % 2][line / LINES_PER_SECTION];
        let line_bit = 1 << (line % LINES_PER_SECTION);
        // A load is much cheaper than an atomic write to a cache line that other threads use.
        if summary.load(Relaxed) & line_bit == 0 {
            summary.fetch_or(line_bit, Relaxed);
        }
        let bit = 1 << (rank % RANKS_PER_WORD + shift_of(distance));
        self.words[(rank / RANKS_PER_WORD) as usize].fetch_or(bit, Relaxed) & bit == 0
    }

    /// Adds to `ranks`, in order, those of one section that are in the open level at `distance`.
    #[inline(always)]
    pub(super) fn read(&self, section: usize, distance: usize, ranks: &mut Vec<u64>) {
        for line in self.lines_of(section, distance) {
            for pair in words_of(line).step_by(2) {
                let [low, high] = [pair, pair + 1].map(|word| self.level_in(word, distance));
                let first_rank = pair as u64 * RANKS_PER_WORD;
                let bits = low | high << RANKS_PER_WORD;
                ranks.extend(ones(bits).map(|bit| first_rank + bit as u64));
            }
        }
    }

    /// Closes the open level at `distance`, in one section. No thread may be marking meanwhile.
    pub(super) fn close(&self, section: usize, distance: usize) {
        for line in self.lines_of(section, distance) {
            for word in &self.words[words_of(line)] {
                let old = word.load(Relaxed);
                word.store(old | half(old, distance) << shift_of(distance + 1), Relaxed);
            }
        }
        self.summaries[distance % 2][section].store(0, Relaxed);
    }

    #[inline(always)]
    fn lines_of(&self, section: usize, distance: usize) -> impl Iterator<Item = usize> {
        let summary = self.summaries[distance % 2][section].load(Relaxed);
        ones(summary).map(move |line| section * LINES_PER_SECTION + line)
    }

    /// A bit for each rank of the word that is in the level.
    #[inline(always)]
    fn level_in(&self, word: usize, distance: usize) -> u64 {
        let word = self.words[word].load(Relaxed);
        half(word, distance) & !half(word, distance + 1)
    }
}

fn words_of(line: usize) -> Range<usize> {
    line * WORDS_PER_LINE..(line + 1) * WORDS_PER_LINE
}

/// Where in a word the bits of this distance's parity begin.
fn shift_of(distance: usize) -> u64 {
    distance as u64 % 2 * RANKS_PER_WORD
}

fn half(word: u64, distance: usize) -> u64 {
    word >> shift_of(distance) & u64::from(u32::MAX)
}
