//! The boards that a beam has lately held, roughly.
//!
//! A hash chooses a word, which holds sixteen bits of each of the last four hashes to choose it. So
//! old boards are forgotten, and now and then a new one is taken for old. Either costs a beam little.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::perm::vector::prefetch;
use crate::search::scale;

#[derive(Clone, Copy)]
pub(super) struct Seen<'a>(pub(super) &'a [AtomicU64]);

impl Seen<'_> {
    #[inline(always)]
    pub(super) fn fetch(self, hash: u64) {
        prefetch(&self.0[scale(hash, self.0.len())]);
    }

    /// Adds a board, and says whether it was new. A race between threads can only lose an entry.
    #[inline(always)]
    pub(super) fn add(self, hash: u64) -> bool {
        let place = &self.0[scale(hash, self.0.len())];
        let word = place.load(Relaxed);
        // An empty entry is 0, so no tag is.
        let tag = (hash as u16).max(1);
        let tags: [u16; 4] = bytemuck::cast(word);
        let is_new = tags.iter().fold(true, |is_new, &old| is_new & (old != tag));
        place.store(
            if is_new {
                (word << 16) | u64::from(tag)
            } else {
                word
            },
            Relaxed,
        );
        is_new
    }
}
