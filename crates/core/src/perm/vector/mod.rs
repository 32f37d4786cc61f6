//! Vector code, chosen at run time. Holding a backend's value proves that the CPU can run it.

#[cfg(target_arch = "aarch64")]
mod neon;
mod operations;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use operations::{BitShuffle, Lane, Vector, WIDE_BYTES};

/// An instruction set that this CPU has.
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
            .expect("the portable backend runs anywhere")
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

/// Starts to bring `item` into the second-level cache, which can have more misses under way than
/// the first.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "aarch64")]
    neon::prefetch(item);
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(item);
    let _ = item;
}

#[cfg(test)]
mod tests {
    use proptest::array::{uniform3, uniform4, uniform16};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::operations::SWAPS;
    use super::*;
    use crate::testing::{any_perm, seeded};

    /// Without this, the tests below could pass on ARM with only the portable backend.
    #[cfg(target_arch = "aarch64")]
    #[test]
    fn arm_uses_neon() {
        assert!(matches!(Backend::fastest(), Backend::Neon(_)));
    }

    fn check_gather<const N: usize>(backend: Backend, board: &[u8], indices: &[u8]) {
        let board: [u8; N] = std::array::from_fn(|cell| board[cell]);
        let indices: [u8; N] = std::array::from_fn(|cell| (indices[cell] as usize % N) as u8);
        let expected = indices.map(|index| board[index as usize]);
        let found = vectorized!(backend, |vector| vector.gather(&board, &indices));
        assert_eq!(found, expected, "{backend:?}");

        let indices: [u8; WIDE_BYTES] = std::array::from_fn(|at| indices[at * 7 % N]);
        let found = vectorized!(backend, |vector| vector.gather_wide(&board, &indices));
        assert_eq!(
            found,
            indices.map(|index| board[index as usize]),
            "{backend:?}"
        );
    }

    fn shuffled_bit_by_bit(source: &Lane, shuffle: &BitShuffle) -> Lane {
        std::array::from_fn(|at| {
            let mut byte = source[shuffle.bytes[at] as usize];
            for swap in (0..3).filter(|&swap| shuffle.swaps[swap][at] != 0) {
                byte = (0..8)
                    .map(|bit| (byte >> SWAPS[swap][bit] & 1) << bit)
                    .sum();
            }
            byte
        })
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_backend_gathers_as_indexing_does(
            board in vec(any::<u8>(), 256),
            indices in vec(any::<u8>(), 256),
        ) {
            for backend in Backend::available() {
                check_gather::<16>(backend, &board, &indices);
                check_gather::<32>(backend, &board, &indices);
                check_gather::<64>(backend, &board, &indices);
                check_gather::<128>(backend, &board, &indices);
                check_gather::<256>(backend, &board, &indices);
            }
        }

        #[test]
        fn every_backend_tests_bits_as_a_loop_does(
            bytes in vec(any::<u8>(), WIDE_BYTES),
            shifts in vec(0..=8u32, WIDE_BYTES),
        ) {
            let bytes: &[u8; WIDE_BYTES] = &bytes.try_into().unwrap();
            let masks = &std::array::from_fn(|at| 1u8.unbounded_shl(shifts[at]));
            let bit_at = |at: usize| u64::from(bytes[at] & masks[at] != 0) << at;
            let expected: u64 = (0..WIDE_BYTES).map(bit_at).sum();
            for backend in Backend::available() {
                let found = vectorized!(backend, |vector| vector.test_bits(bytes, masks));
                prop_assert_eq!(found, expected, "{:?}", backend);
            }
        }

        #[test]
        fn every_backend_shuffles_bits_as_a_bit_by_bit_loop_does(
            bytes in any_perm(16),
            swaps in uniform3(uniform16(prop_oneof![Just(0u8), Just(0xff)])),
            sources in uniform4(any::<Lane>()),
            targets in uniform4(any::<Lane>()),
        ) {
            let shuffle = &BitShuffle { bytes: bytes[..].try_into().unwrap(), swaps };
            let expected: [Lane; 4] = std::array::from_fn(|row| {
                let shuffled = shuffled_bit_by_bit(&sources[row], shuffle);
                std::array::from_fn(|at| targets[row][at] | shuffled[at])
            });
            for backend in Backend::available() {
                let mut found = targets;
                let ored = &mut found;
                let sources = sources.each_ref();
                vectorized!(backend, |vector| vector.or_shuffled(ored, sources, shuffle));
                prop_assert_eq!(found, expected, "{:?}", backend);
            }
        }
    }
}
