//! Cantor ranks: a permutation's place in dictionary order, from 0.

use num_bigint::BigUint;

/// For each item, how many later items are smaller: the digits of the rank, in the factorial base.
fn digits(items: &[u8]) -> impl Iterator<Item = usize> {
    (0..items.len()).map(|at| {
        items[at + 1..]
            .iter()
            .filter(|&&later| later < items[at])
            .count()
    })
}

/// The permutation that has these digits, given last first.
fn from_digits(cells: usize, mut next_digit: impl FnMut(usize) -> usize) -> Vec<u8> {
    let digits: Vec<usize> = (1..=cells).map(&mut next_digit).collect();
    let mut unused: Vec<u8> = (0..cells).map(|item| item as u8).collect();
    digits
        .iter()
        .rev()
        .map(|&digit| unused.remove(digit))
        .collect()
}

/// The rank of distinct items by their relative order, in any type that is wide enough.
pub(crate) fn rank<T>(items: &[u8]) -> T
where
    T: Default + std::ops::Mul<usize, Output = T> + std::ops::Add<usize, Output = T>,
{
    digits(items)
        .zip((1..=items.len()).rev())
        .fold(T::default(), |rank, (digit, base)| rank * base + digit)
}

/// The permutation of `0..cells` with this rank, which must be below `cells!`.
pub(crate) fn unrank(mut rank: usize, cells: usize) -> Vec<u8> {
    from_digits(cells, |base| {
        let digit = rank % base;
        rank /= base;
        digit
    })
}

/// As [`unrank`], at any size.
pub(crate) fn unrank_big(mut rank: BigUint, cells: usize) -> Vec<u8> {
    from_digits(cells, |base| {
        let digit = usize::try_from(&rank % base).unwrap_or(0);
        rank /= base;
        digit
    })
}

pub(crate) fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

pub(crate) fn is_odd(items: &[u8]) -> bool {
    digits(items).sum::<usize>() % 2 == 1
}

/// The number of permutations of eight tiles.
pub(crate) const EIGHT_FACTORIAL: usize = 40_320;

/// Ranks eight tiles in two lookups. The first four digits of a rank depend only on the first four
/// tiles, and the last four only on the order of the rest.
pub(crate) struct EightRanker {
    /// For four octal digits: their share of the rank as a first and as a second half. Above bit 16
    /// is the set of tiles, so that a sum shows whether all eight are there.
    halves: Box<[[u32; 2]; 4096]>,
}

impl EightRanker {
    pub(crate) fn new() -> Self {
        let mut halves: Box<[[u32; 2]; 4096]> = bytemuck::zeroed_box();
        for (code, half) in halves.iter_mut().enumerate() {
            let [a, b, c, d] = [0, 3, 6, 9].map(|shift| code as u32 >> shift & 7);
            let set: u32 = 1 << a | 1 << b | 1 << c | 1 << d;
            let less = |x, y| u32::from(x < y);
            let first = a * 5040
                + (b - less(a, b)) * 720
                + c.saturating_sub(less(a, c) + less(b, c)) * 120
                + d.saturating_sub(less(a, d) + less(b, d) + less(c, d)) * 24;
            let second = (less(b, a) + less(c, a) + less(d, a)) * 6
                + (less(c, b) + less(d, b)) * 2
                + less(d, c);
            if set.count_ones() == 4 {
                *half = [set << 16 | first, set << 16 | second];
            }
        }
        Self { halves }
    }

    /// Eight tiles as octal digits, the first one lowest.
    pub(crate) fn pack(tiles: &[u8; 8]) -> u32 {
        tiles
            .iter()
            .rev()
            .fold(0, |code, &tile| code << 3 | u32::from(tile))
    }

    /// The rank of packed tiles: [`EIGHT_FACTORIAL`] or more if a tile repeats.
    #[inline]
    pub(crate) fn rank(&self, packed: u32) -> usize {
        let sum = self.halves[packed as usize & 0o7777][0]
            + self.halves[packed as usize >> 12 & 0o7777][1];
        (sum ^ 0xff << 16) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeds, shuffled};

    #[test]
    fn ranks_follow_dictionary_order() {
        let all: Vec<_> = (0..720).map(|index| unrank(index, 6)).collect();
        assert!(all.is_sorted_by(|a, b| a < b));
        assert!(
            all.iter()
                .enumerate()
                .all(|(index, tiles)| rank::<usize>(tiles) == index)
        );
    }

    #[test]
    fn unrank_undoes_rank_at_any_size() {
        for mut random in seeds(100) {
            let tiles = shuffled(random.usize(1..=256), &mut random);
            assert_eq!(unrank_big(rank(&tiles), tiles.len()), tiles);
        }
    }

    #[test]
    fn the_lookup_equals_the_definition_on_every_list_of_eight() {
        let ranker = EightRanker::new();
        for index in 0..EIGHT_FACTORIAL {
            assert_eq!(
                ranker.rank(EightRanker::pack(&unrank(index, 8).try_into().unwrap())),
                index
            );
        }
        assert_eq!(
            (0..1 << 24)
                .filter(|&packed| ranker.rank(packed) < EIGHT_FACTORIAL)
                .count(),
            EIGHT_FACTORIAL
        );
    }
}
