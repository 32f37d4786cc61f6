//! A blocked Bloom filter: a set of hashes that may wrongly say yes, but never wrongly says no.
//!
//! A hash chooses one word, and four bits in it. Adding it sets those bits, and asking for it tests
//! them, so either touches memory once. Words and bits are worked out for many hashes at a time,
//! which the compiler does with vectors. The loop that reads the words is then short enough for many
//! of its cache misses to overlap.

use crate::perm::ones;
use crate::perm::vector::{Backend, vectorized};

/// Hashes whose words and bits are worked out together.
const AT_A_TIME: usize = 256;

/// Fibonacci hashing: the factor is 2⁶⁴ over the golden ratio, and the product's high bits depend on
/// all of the fingerprint.
#[inline(always)]
pub(super) fn hash_of(fingerprint: u64) -> u32 {
    (fingerprint.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

pub(super) struct Filter<'a> {
    words: &'a mut [u64],
    /// An odd number that mixes a hash. Filters with different ones make different mistakes.
    mixer: u32,
    backend: Backend,
}

impl<'a> Filter<'a> {
    /// An empty filter of about `bits` bits, or as many as `room` has.
    pub(super) fn new(room: &'a mut [u64], bits: usize, mixer: u32, backend: Backend) -> Self {
        let len = room.len().min(bits / 64 + 1);
        let words = &mut room[..len];
        words.fill(0);
        Self {
            words,
            mixer,
            backend,
        }
    }

    pub(super) fn add(&mut self, hashes: &[u32]) {
        let (words, mixer) = (&mut *self.words, self.mixer);
        vectorized!(self.backend, |_vector| {
            let mut probes = Probes::EMPTY;
            for hashes in hashes.chunks(AT_A_TIME) {
                for (word, bits) in probes.of(hashes, words.len(), mixer) {
                    words[word] |= bits;
                }
            }
        });
    }

    /// Calls `on_pass` with the place of each hash that may have been added.
    pub(super) fn for_each_passing(&self, hashes: &[u32], mut on_pass: impl FnMut(usize)) {
        let (words, mixer) = (&*self.words, self.mixer);
        vectorized!(self.backend, |_vector| {
            let mut probes = Probes::EMPTY;
            for (number, hashes) in hashes.chunks(AT_A_TIME).enumerate() {
                // The results go to fixed places, and are looked at afterwards. A branch or an
                // address that depended on one would hold up the reads that come after it.
                let mut has_passed = [0u8; AT_A_TIME];
                for (has_passed, (word, bits)) in
                    has_passed
                        .iter_mut()
                        .zip(probes.of(hashes, words.len(), mixer))
                {
                    *has_passed = u8::from(bits & !words[word] == 0);
                }
                for (part, flags) in has_passed.as_chunks::<64>().0.iter().enumerate() {
                    for place in ones(as_bits(flags)) {
                        on_pass(number * AT_A_TIME + 64 * part + place);
                    }
                }
            }
        });
    }
}

/// Bytes that are 0 or 1, as the bits of a word. The product brings eight of them into its top byte.
#[inline(always)]
fn as_bits(flags: &[u8; 64]) -> u64 {
    let mut bits = 0;
    for (number, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        let gathered = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits |= gathered << (8 * number);
    }
    bits
}

struct Probes {
    words: [u32; AT_A_TIME],
    bits: [u64; AT_A_TIME],
}

impl Probes {
    const EMPTY: Self = Self {
        words: [0; AT_A_TIME],
        bits: [0; AT_A_TIME],
    };

    /// For each hash: which of the filter's `words` it chooses, and its bits there.
    #[inline(always)]
    fn of(
        &mut self,
        hashes: &[u32],
        words: usize,
        mixer: u32,
    ) -> impl Iterator<Item = (usize, u64)> {
        let words = u64::from(words as u32);
        for ((word, bits), &hash) in self.words.iter_mut().zip(&mut self.bits).zip(hashes) {
            let mixed = u64::from(hash) * u64::from(mixer);
            *word = ((u64::from(mixed as u32) * words) >> 32) as u32;
            let bit = |shift: u32| 1 << ((mixed >> shift) % 64);
            *bits = bit(4) | bit(32) | bit(38) | bit(44);
        }
        let probes = self.words[..hashes.len()].iter().zip(&self.bits);
        probes.map(|(&word, &bits)| (word as usize, bits))
    }
}
