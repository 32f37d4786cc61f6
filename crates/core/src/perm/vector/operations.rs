//! The few vector operations that the searches need. Each instruction set implements them.

/// Sixteen bytes: one row of a census block, or one piece of a board.
pub(crate) type Lane = [u8; 16];

/// The widest vector of any backend, and one cache line.
pub(crate) const WIDE_BYTES: usize = 64;

/// A permutation of a lane's bits: a shuffle of the bytes, then three swaps within each byte.
#[derive(Clone, Default)]
pub(crate) struct BitShuffle {
    /// The source of each byte.
    pub(crate) bytes: Lane,
    /// For each of [`SWAPS`], `0xff` in the bytes where it applies and 0 in the rest.
    pub(crate) swaps: [Lane; 3],
}

/// Three permutations of a byte's bits, as gathers. Applied in turn, each or not, they make the
/// eight ways in which the symmetries of a square act on themselves.
pub(crate) const SWAPS: [[u8; 8]; 3] = [
    [4, 5, 6, 7, 0, 1, 2, 3],
    [2, 3, 0, 1, 7, 6, 5, 4],
    [1, 0, 3, 2, 5, 4, 7, 6],
];

impl BitShuffle {
    /// The same swaps as three exchanges, of bits 4, 2 and 1 apart. A mask marks each lower bit.
    #[inline(always)]
    pub(super) fn exchange_masks(&self) -> [Lane; 3] {
        let [halves, pairs, neighbours] = self.swaps.map(u128::from_ne_bytes);
        let each_byte = |byte| u128::from_ne_bytes([byte; 16]);
        let four_apart = halves & each_byte(0x0f);
        let two_apart = pairs & each_byte(0x33);
        // The second swap also exchanges neighbours in the upper half, which the third may undo.
        let one_apart = (neighbours & each_byte(0x55)) ^ (pairs & each_byte(0x50));
        [four_apart, two_apart, one_apart].map(u128::to_ne_bytes)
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
        gather_in_parts(self, board, indices)
    }

    /// The same for a wide vector of indices, whatever the size of the board.
    #[inline(always)]
    fn gather_wide<const N: usize>(
        self,
        board: &[u8; N],
        indices: &[u8; WIDE_BYTES],
    ) -> [u8; WIDE_BYTES] {
        gather_by_lanes(self, board, indices)
    }

    /// A bit for each byte, set where the byte has the one bit of its mask. A mask may be 0 too.
    #[inline(always)]
    fn test_bits(self, bytes: &[u8; WIDE_BYTES], masks: &[u8; WIDE_BYTES]) -> u64 {
        const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let mut bits = 0;
        let words = std::iter::zip(bytes.as_chunks().0, masks.as_chunks().0);
        for (word_number, (&bytes, &masks)) in words.enumerate() {
            let chosen = u64::from_le_bytes(bytes) & u64::from_le_bytes(masks);
            // Adding 127 to a byte with one bit set carries that bit to the top.
            let flags = ((chosen + 127 * EACH_BYTE) >> 7) & EACH_BYTE;
            // This product has the flag of byte i at bit 56 + i.
            bits |= (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * word_number);
        }
        bits
    }

    /// ORs each source, shuffled, into its target.
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle);
}

/// A whole board's gather, made of wide ones if it is long enough.
#[inline(always)]
pub(super) fn gather_in_parts<const N: usize>(
    vector: impl Vector,
    board: &[u8; N],
    indices: &[u8; N],
) -> [u8; N] {
    if N < WIDE_BYTES {
        return gather_by_lanes(vector, board, indices);
    }
    let mut result = [0; N];
    let parts = result.as_chunks_mut::<WIDE_BYTES>().0;
    for (part, indices) in parts.iter_mut().zip(indices.as_chunks().0) {
        *part = vector.gather_wide(board, indices);
    }
    result
}

/// A gather made of sixteen-byte lookups: each lane of the result looks in each lane of the board.
#[inline(always)]
fn gather_by_lanes<const N: usize, const INDICES: usize>(
    vector: impl Vector,
    board: &[u8; N],
    indices: &[u8; INDICES],
) -> [u8; INDICES] {
    let mut result = [0; INDICES];
    let result_lanes = result.as_chunks_mut::<16>().0;
    for (result_lane, indices) in result_lanes.iter_mut().zip(indices.as_chunks::<16>().0) {
        for (lane_number, board_lane) in board.as_chunks::<16>().0.iter().enumerate() {
            // Only the indices that point into this lane come out below 16.
            let lane_start = (16 * lane_number) as u8;
            let within_lane = std::array::from_fn(|at| indices[at] ^ lane_start);
            let found = vector.lookup(*board_lane, within_lane);
            *result_lane = std::array::from_fn(|at| result_lane[at] | found[at]);
        }
    }
    result
}
