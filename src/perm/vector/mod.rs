//! Vector code, chosen at run time. Holding a backend's value proves that the CPU can run it.

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Sixteen bytes: one row of a census tile, or one piece of a board.
pub(crate) type Lane = [u8; 16];

/// A permutation of a lane's bits: a shuffle of the bytes, then three swaps within each byte.
#[derive(Clone, Default)]
pub(crate) struct BitShuffle {
    /// The source of each byte.
    pub(crate) bytes: Lane,
    /// For each of [`SWAPS`], `0xff` in the bytes where it applies and 0 in the rest.
    pub(crate) swaps: [Lane; 3],
}

/// Three permutations of a byte's bits, as gathers. Applied in turn, each or not, they make the eight
/// ways in which the symmetries of a square act on themselves.
pub(crate) const SWAPS: [[u8; 8]; 3] = [
    [4, 5, 6, 7, 0, 1, 2, 3],
    [2, 3, 0, 1, 7, 6, 5, 4],
    [1, 0, 3, 2, 5, 4, 7, 6],
];

impl BitShuffle {
    /// The same swaps as three exchanges, of bits 4, 2 and 1 apart. A mask marks each lower bit.
    #[inline(always)]
    fn exchange_masks(&self) -> [Lane; 3] {
        let [halves, pairs, neighbours] = self.swaps.map(u128::from_ne_bytes);
        let each_byte = |byte| u128::from_ne_bytes([byte; 16]);
        let last = neighbours & each_byte(0x55) ^ pairs & each_byte(0x50);
        [halves & each_byte(0x0f), pairs & each_byte(0x33), last].map(u128::to_ne_bytes)
    }
}

/// What the searches need from an instruction set.
pub(crate) trait Vector: Copy {
    /// Runs `work`, compiled for this instruction set.
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// `table[index]` for each index, and 0 where it is 16 or more.
    fn lookup(self, table: Lane, indices: Lane) -> Lane;

    /// `board[index]` for each index, which must be below `N`, a power of two from 16.
    #[inline(always)]
    fn gather<const N: usize>(self, board: &[u8; N], indices: &[u8; N]) -> [u8; N] {
        gather_by_lanes(self, board, indices)
    }

    /// ORs each source, shuffled, into its target.
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle);
}

#[inline(always)]
fn gather_by_lanes<const N: usize>(
    vector: impl Vector,
    board: &[u8; N],
    indices: &[u8; N],
) -> [u8; N] {
    let mut after = [0; N];
    for (after, indices) in after
        .as_chunks_mut::<16>()
        .0
        .iter_mut()
        .zip(indices.as_chunks::<16>().0)
    {
        for (lane, table) in board.as_chunks::<16>().0.iter().enumerate() {
            let found = vector.lookup(
                *table,
                std::array::from_fn(|at| indices[at] ^ (16 * lane) as u8),
            );
            *after = std::array::from_fn(|at| after[at] | found[at]);
        }
    }
    after
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Portable(portable::Portable),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Backend {
    /// Every backend that this CPU can run, the fastest last.
    pub(crate) fn available() -> Vec<Self> {
        let candidates = [
            Some(Self::Portable(portable::Portable)),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
        ];
        candidates.into_iter().flatten().collect()
    }

    pub(crate) fn fastest() -> Self {
        Self::available()
            .pop()
            .unwrap_or(Self::Portable(portable::Portable))
    }
}

/// Compiles the body once for each backend, and runs the one for `$backend`.
macro_rules! vectorized {
    ($backend:expr, |$vector:ident| $body:expr) => {{
        use $crate::perm::vector::{Backend, Vector};
        match $backend {
            Backend::Portable($vector) => $vector.enable(
                #[inline(always)]
                move || $body,
            ),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($vector) => $vector.enable(
                #[inline(always)]
                move || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($vector) => $vector.enable(
                #[inline(always)]
                move || $body,
            ),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($vector) => $vector.enable(
                #[inline(always)]
                move || $body,
            ),
        }
    }};
}
pub(crate) use vectorized;

/// Starts to bring `item` into the second-level cache, which can have more misses under way than the first.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "aarch64")]
    neon::prefetch(item);
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(item);
    let _ = item;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeds, shuffled};

    fn check_gather<const N: usize>(backend: Backend, random: &mut fastrand::Rng) {
        let board: [u8; N] = std::array::from_fn(|_| random.u8(..));
        let indices: [u8; N] = std::array::from_fn(|_| random.usize(..N) as u8);
        let expected = indices.map(|index| board[index as usize]);
        assert_eq!(
            vectorized!(backend, |vector| vector.gather(&board, &indices)),
            expected,
            "{backend:?}"
        );
    }

    #[test]
    fn every_backend_gathers_as_indexing_does() {
        for (mut random, backend) in seeds(400).zip(Backend::available().into_iter().cycle()) {
            for check in [
                check_gather::<16>,
                check_gather::<32>,
                check_gather::<64>,
                check_gather::<128>,
                check_gather::<256>,
            ] {
                check(backend, &mut random);
            }
        }
    }

    #[test]
    fn every_backend_shuffles_bits_as_a_bit_by_bit_loop_does() {
        for (mut random, backend) in seeds(400).zip(Backend::available().into_iter().cycle()) {
            let shuffle = BitShuffle {
                bytes: shuffled(16, &mut random).try_into().unwrap(),
                swaps: [(); 3].map(|()| [(); 16].map(|()| if random.bool() { 0xff } else { 0 })),
            };
            let [sources, mut targets] =
                [(); 2].map(|()| [(); 4].map(|()| random.u128(..).to_ne_bytes()));
            let mut expected = targets;
            for (row, at) in (0..64).map(|index| (index / 16, index % 16)) {
                let mut byte = sources[row][shuffle.bytes[at] as usize];
                for swap in (0..3).filter(|&swap| shuffle.swaps[swap][at] != 0) {
                    byte = (0..8)
                        .map(|bit| (byte >> SWAPS[swap][bit] & 1) << bit)
                        .sum();
                }
                expected[row][at] |= byte;
            }
            let ored = &mut targets;
            vectorized!(backend, |vector| vector.or_shuffled(
                ored,
                sources.each_ref(),
                &shuffle
            ));
            assert_eq!(targets, expected, "{backend:?}");
        }
    }
}
