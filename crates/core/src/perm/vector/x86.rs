//! The backends for x86-64.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::operations::{BitShuffle, Lane, SWAPS, Vector, WIDE_BYTES, gather_in_parts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let has_bit_tricks = is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        (is_x86_feature_detected!("avx2") && has_bit_tricks).then_some(Self(()))
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn lookup(self, table: Lane, indices: Lane) -> Lane {
        // The shuffle gives 0 where an index has its top bit set, as 0x70 makes of 16 or more.
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            cast(_mm_shuffle_epi8(
                cast(table),
                _mm_adds_epu8(cast(indices), _mm_set1_epi8(0x70)),
            ))
        }
    }

    #[inline(always)]
    fn gather<const N: usize>(self, board: &[u8; N], indices: &[u8; N]) -> [u8; N] {
        if N != 32 {
            return gather_in_parts(self, board, indices);
        }
        let board: __m256i = pod_read_unaligned(board);
        let indices: __m256i = pod_read_unaligned(indices);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let low = _mm256_shuffle_epi8(_mm256_permute2x128_si256::<0x00>(board, board), indices);
            let high =
                _mm256_shuffle_epi8(_mm256_permute2x128_si256::<0x11>(board, board), indices);
            // The blend looks at each byte's top bit, so the bit for 16 is shifted there.
            cast(_mm256_blendv_epi8(
                low,
                high,
                _mm256_slli_epi16::<3>(indices),
            ))
        }
    }

    #[inline(always)]
    fn gather_wide<const N: usize>(
        self,
        board: &[u8; N],
        indices: &[u8; WIDE_BYTES],
    ) -> [u8; WIDE_BYTES] {
        let halves: [__m256i; 2] = cast(*indices);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let mut result = [_mm256_setzero_si256(); 2];
            for (lane_number, lane) in board.as_chunks::<16>().0.iter().enumerate() {
                let table = _mm256_broadcastsi128_si256(cast(*lane));
                let lane_start = _mm256_set1_epi8((16 * lane_number) as i8);
                for (result, indices) in result.iter_mut().zip(halves) {
                    // As in `lookup`, an index into any other lane gives 0.
                    let within_lane = _mm256_xor_si256(indices, lane_start);
                    let within_lane = _mm256_adds_epu8(within_lane, _mm256_set1_epi8(0x70));
                    *result = _mm256_or_si256(*result, _mm256_shuffle_epi8(table, within_lane));
                }
            }
            cast(result)
        }
    }

    #[inline(always)]
    fn test_bits(self, bytes: &[u8; WIDE_BYTES], masks: &[u8; WIDE_BYTES]) -> u64 {
        let bytes: [__m256i; 2] = cast(*bytes);
        let masks: [__m256i; 2] = cast(*masks);
        let mut clear_bits = [0; 2];
        for half in 0..2 {
            // SAFETY: `self` proves that the CPU has AVX2.
            clear_bits[half] = unsafe {
                let chosen = _mm256_and_si256(bytes[half], masks[half]);
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(chosen, _mm256_setzero_si256()))
            };
        }
        !cast::<[i32; 2], u64>(clear_bits)
    }

    #[inline(always)]
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle) {
        let masks = shuffle.exchange_masks();
        for (targets, sources) in targets
            .as_chunks_mut::<2>()
            .0
            .iter_mut()
            .zip(sources.as_chunks::<2>().0)
        {
            // SAFETY: `self` proves that the CPU has AVX2.
            unsafe {
                let pair = _mm256_set_m128i(cast(*sources[1]), cast(*sources[0]));
                let mut bits =
                    _mm256_shuffle_epi8(pair, _mm256_broadcastsi128_si256(cast(shuffle.bytes)));
                for (mask, distance) in masks.into_iter().zip([4, 2, 1]) {
                    // Two bits are exchanged by flipping both wherever they differ.
                    let mask = _mm256_broadcastsi128_si256(cast(mask));
                    let distance = _mm_cvtsi32_si128(distance);
                    let upper = _mm256_srl_epi64(bits, distance);
                    let differing = _mm256_and_si256(_mm256_xor_si256(upper, bits), mask);
                    bits = _mm256_xor_si256(bits, differing);
                    bits = _mm256_xor_si256(bits, _mm256_sll_epi64(differing, distance));
                }
                *targets = cast(_mm256_or_si256(cast(*targets), bits));
            }
        }
    }
}

/// AVX-512 with its byte permutations, population count and GFNI.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        Avx2::detect().filter(|_| has_all).map(Self)
    }
}

impl Vector for Avx512 {
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(
            enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vpopcntdq,gfni"
        )]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn lookup(self, table: Lane, indices: Lane) -> Lane {
        self.0.lookup(table, indices)
    }

    #[inline(always)]
    fn gather<const N: usize>(self, board: &[u8; N], indices: &[u8; N]) -> [u8; N] {
        #[inline(always)]
        fn read<T: bytemuck::Pod>(bytes: &[u8]) -> T {
            pod_read_unaligned(bytes)
        }
        // SAFETY: `self` proves that the CPU has AVX-512 VBMI and VL.
        unsafe {
            match N {
                16 => cast(_mm_permutexvar_epi8(read(indices), read(board))),
                32 => cast(_mm256_permutexvar_epi8(read(indices), read(board))),
                64 => cast(_mm512_permutexvar_epi8(read(indices), read(board))),
                _ => gather_in_parts(self, board, indices),
            }
        }
    }

    #[inline(always)]
    fn gather_wide<const N: usize>(
        self,
        board: &[u8; N],
        indices: &[u8; WIDE_BYTES],
    ) -> [u8; WIDE_BYTES] {
        if N > WIDE_BYTES {
            return self.0.gather_wide(board, indices);
        }
        let mut table = [0; WIDE_BYTES];
        table[..N].copy_from_slice(board);
        // SAFETY: `self` proves that the CPU has AVX-512 VBMI.
        unsafe { cast(_mm512_permutexvar_epi8(cast(*indices), cast(table))) }
    }

    #[inline(always)]
    fn test_bits(self, bytes: &[u8; WIDE_BYTES], masks: &[u8; WIDE_BYTES]) -> u64 {
        // SAFETY: `self` proves that the CPU has AVX-512 BW.
        unsafe { _mm512_test_epi8_mask(cast(*bytes), cast(*masks)) }
    }

    #[inline(always)]
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle) {
        // SAFETY: `self` proves that the CPU has AVX-512 BW and GFNI.
        unsafe {
            let low = _mm256_set_m128i(cast(*sources[1]), cast(*sources[0]));
            let high = _mm256_set_m128i(cast(*sources[3]), cast(*sources[2]));
            let rows = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
            let mut bits = _mm512_shuffle_epi8(rows, _mm512_broadcast_i32x4(cast(shuffle.bytes)));
            for (applies, matrix) in shuffle.swaps.into_iter().zip(SWAP_MATRICES) {
                let applies = _mm512_movepi8_mask(_mm512_broadcast_i32x4(cast(applies)));
                bits = _mm512_mask_gf2p8affine_epi64_epi8::<0>(
                    bits,
                    applies,
                    bits,
                    _mm512_set1_epi64(matrix),
                );
            }
            *targets = cast(_mm512_or_si512(cast(*targets), bits));
        }
    }
}

const SWAP_MATRICES: [i64; 3] = [
    bit_matrix(SWAPS[0]),
    bit_matrix(SWAPS[1]),
    bit_matrix(SWAPS[2]),
];

/// A gather of bits as GFNI takes it: a byte for each bit of the result, the lowest bit's first.
const fn bit_matrix(sources: [u8; 8]) -> i64 {
    let mut matrix = 0;
    let mut bit = 0;
    while bit < 8 {
        matrix = (matrix << 8) | (1 << sources[bit]);
        bit += 1;
    }
    matrix
}

#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch is only a hint.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast()) }
}
