//! A blocked Bloom filter: a set of hashes in a byte or two each, where boards would take dozens.
//!
//! A hash sets four bits of one word. The filter may claim a hash that it was never given, but never
//! denies one that it was. So it only saves work, and every answer is confirmed on whole boards.

use crate::search::scale;

/// At this size about one hash in a hundred is a false positive.
pub(super) const BITS_PER_BOARD: f64 = 12.0;
/// At this size, which is used when memory is short, it is about one in nine.
pub(super) const FEWEST_BITS_PER_BOARD: f64 = 5.0;

/// The word that holds a hash.
#[inline(always)]
pub(super) fn word_of<Word>(words: &[Word], hash: u64) -> &Word {
    &words[scale(hash, words.len())]
}

/// The bits of its word that a hash sets.
#[inline(always)]
pub(super) fn bits_of(hash: u64) -> u64 {
    let bit = |shift: u32| 1 << (hash >> shift & 63);
    bit(0) | bit(6) | bit(12) | bit(18)
}
