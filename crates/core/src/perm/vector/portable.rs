//! The backend for any CPU.

use super::operations::{BitShuffle, Lane, Vector, WIDE_BYTES};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Vector for Portable {
    #[inline(always)]
    fn lookup(self, table: Lane, indices: Lane) -> Lane {
        indices.map(|index| table.get(usize::from(index)).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn gather<const N: usize>(self, board: &[u8; N], indices: &[u8; N]) -> [u8; N] {
        std::array::from_fn(|cell| board[usize::from(indices[cell]) % N])
    }

    #[inline(always)]
    fn gather_wide<const N: usize>(
        self,
        board: &[u8; N],
        indices: &[u8; WIDE_BYTES],
    ) -> [u8; WIDE_BYTES] {
        std::array::from_fn(|at| board[usize::from(indices[at]) % N])
    }

    #[inline(always)]
    fn or_shuffled(self, targets: &mut [Lane; 4], sources: [&Lane; 4], shuffle: &BitShuffle) {
        let masks: [[u64; 2]; 3] = bytemuck::cast(shuffle.exchange_masks());
        for (target, source) in targets.iter_mut().zip(sources) {
            let mut halves: [u64; 2] = bytemuck::cast(self.gather(source, &shuffle.bytes));
            for (mask, distance) in masks.iter().zip([4, 2, 1]) {
                for (half, mask) in halves.iter_mut().zip(mask) {
                    // Two bits are exchanged by flipping both wherever they differ.
                    let differing = ((*half >> distance) ^ *half) & mask;
                    *half ^= differing | (differing << distance);
                }
            }
            *target =
                (u128::from_ne_bytes(*target) | bytemuck::cast::<_, u128>(halves)).to_ne_bytes();
        }
    }
}
