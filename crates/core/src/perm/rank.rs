//! Lexicographic ranking of permutations (the Cantor expansion): a permutation's place in
//! dictionary order, from 0.
//!
//! For each tile, count the later tiles that are smaller. These counts, the *Lehmer code*, are the
//! digits of the rank in the factorial base. For `2 0 3 1` they are 2, 0, 1, 0, so the rank is
//! 2·3! + 0·2! + 1·1! + 0·0! = 13.
//!
//! Ranking and unranking n tiles take O(n²) steps, which is too slow for an inner loop.
//! [`EightRanker`] ranks eight tiles in two table lookups.

use std::ops::{Add, Mul};

use num_bigint::BigUint;

/// For each item, how many later items are smaller.
fn lehmer_code(items: &[u8]) -> impl Iterator<Item = usize> {
    (0..items.len()).map(|place| {
        let later = items[place + 1..].iter();
        later.filter(|&&item| item < items[place]).count()
    })
}

/// The permutation that has this Lehmer code, which is given last digit first.
fn from_reversed_code(digits: &[usize]) -> Vec<u8> {
    let mut unused: Vec<u8> = (0..digits.len()).map(|item| item as u8).collect();
    let first_to_last = digits.iter().rev();
    first_to_last.map(|&digit| unused.remove(digit)).collect()
}

/// The rank of distinct items by their relative order, in any type that is wide enough.
pub(crate) fn rank<T>(items: &[u8]) -> T
where
    T: Default + Mul<usize, Output = T> + Add<usize, Output = T>,
{
    // Horner's rule: the first digit is multiplied by (n − 1)!, the next by (n − 2)!, and so on.
    let mut rank = T::default();
    for (place, digit) in lehmer_code(items).enumerate() {
        rank = rank * (items.len() - place) + digit;
    }
    rank
}

/// The permutation of `0..cells` with this rank, which must be below `cells!`.
pub fn unrank(mut rank: usize, cells: usize) -> Vec<u8> {
    let mut digits = Vec::with_capacity(cells);
    for base in 1..=cells {
        digits.push(rank % base);
        rank /= base;
    }
    from_reversed_code(&digits)
}

/// As [`unrank`], at any size.
pub(crate) fn unrank_big(mut rank: BigUint, cells: usize) -> Vec<u8> {
    let mut digits = Vec::with_capacity(cells);
    for base in 1..=cells {
        digits.push(usize::try_from(&rank % base).expect("a remainder is below its base"));
        rank /= base;
    }
    from_reversed_code(&digits)
}

pub(crate) fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

/// The permutation's parity: whether it has an odd number of inversions.
pub(crate) fn is_odd(items: &[u8]) -> bool {
    lehmer_code(items).sum::<usize>() % 2 == 1
}

/// The number of permutations of eight tiles.
pub const EIGHT_FACTORIAL: usize = 40_320;

/// Four tiles of three bits each.
const HALF_BITS: usize = 12;
const HALVES: usize = 1 << HALF_BITS;
/// A rank fits 16 bits. An entry of the tables has the set of its tiles above them.
const SET_SHIFT: u32 = 16;
const ALL_EIGHT: u32 = 0xff << SET_SHIFT;

/// Ranks eight tiles in two lookups.
///
/// A smaller tile that does not come earlier must come later. So the first four digits of the
/// Lehmer code depend only on the first four tiles, and the last four only on the last four.
pub struct EightRanker {
    /// For four packed tiles: what they add to the rank as the first half, and as the second.
    shares: Box<[[u32; 2]; HALVES]>,
}

impl EightRanker {
    /// Fills the two tables.
    pub fn new() -> Self {
        let mut shares: Box<[[u32; 2]; HALVES]> = bytemuck::zeroed_box();
        for (packed, share) in shares.iter_mut().enumerate() {
            let tiles = [0, 3, 6, 9].map(|shift| (packed as u32 >> shift) & 7);
            let set: u32 = tiles.iter().fold(0, |set, tile| set | (1 << tile));
            if set.count_ones() == 4 {
                let both = [share_as_first_half(tiles), share_as_second_half(tiles)];
                *share = both.map(|share| (set << SET_SHIFT) | share);
            }
        }
        Self { shares }
    }

    /// Eight tiles as octal digits, the first one lowest.
    pub fn pack(tiles: &[u8; 8]) -> u32 {
        let last_first = tiles.iter().rev();
        last_first.fold(0, |packed, &tile| (packed << 3) | u32::from(tile))
    }

    /// The rank of packed tiles: [`EIGHT_FACTORIAL`] or more if a tile repeats.
    #[inline]
    pub fn rank(&self, packed: u32) -> usize {
        let first_half = packed as usize % HALVES;
        let second_half = (packed as usize >> HALF_BITS) % HALVES;
        let sum = self.shares[first_half][0] + self.shares[second_half][1];
        // The two sets add up to all eight tiles only if no tile is in both.
        (sum ^ ALL_EIGHT) as usize
    }
}

impl Default for EightRanker {
    fn default() -> Self {
        Self::new()
    }
}

fn below(tile: u32, other: u32) -> u32 {
    u32::from(tile < other)
}

/// Tile t has t smaller tiles in all, so its Lehmer digit is t less the smaller ones before it.
fn share_as_first_half([a, b, c, d]: [u32; 4]) -> u32 {
    a * 5040
        + (b - below(a, b)) * 720
        + (c - below(a, c) - below(b, c)) * 120
        + (d - below(a, d) - below(b, d) - below(c, d)) * 24
}

fn share_as_second_half([a, b, c, d]: [u32; 4]) -> u32 {
    let first = below(b, a) + below(c, a) + below(d, a);
    let second = below(c, b) + below(d, b);
    let third = below(d, c);
    first * 6 + second * 2 + third
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_perm, seeded};

    #[test]
    fn ranks_follow_dictionary_order() {
        let all: Vec<_> = (0..720).map(|index| unrank(index, 6)).collect();
        assert!(all.is_sorted_by(|a, b| a < b));
        for (index, tiles) in all.iter().enumerate() {
            assert_eq!(rank::<usize>(tiles), index);
        }
        assert_eq!(rank::<usize>(&[2, 0, 3, 1]), 13);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn unrank_undoes_rank_at_any_size(perm in (1..=256usize).prop_flat_map(any_perm)) {
            prop_assert_eq!(unrank_big(rank(&perm), perm.len()), perm.to_vec());
        }
    }

    #[test]
    fn the_lookup_equals_the_definition_on_every_list_of_eight() {
        let ranker = EightRanker::new();
        for index in 0..EIGHT_FACTORIAL {
            let packed = EightRanker::pack(&unrank(index, 8).try_into().unwrap());
            assert_eq!(ranker.rank(packed), index);
        }
        let accepted = (0..1 << 24).filter(|&packed| ranker.rank(packed) < EIGHT_FACTORIAL);
        assert_eq!(accepted.count(), EIGHT_FACTORIAL);
    }
}
