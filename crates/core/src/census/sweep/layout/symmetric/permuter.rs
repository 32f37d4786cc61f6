//! Permuting a block of the symmetric layout: each row comes from one other, with its bits shuffled.

use super::columns::{ORDERS_OF_FIVE, bit_shuffle, orders_of_five};
use crate::census::sweep::layout::{Permuter, Source};
use crate::perm::Perm;
use crate::perm::rank::rank;
use crate::perm::vector::{Backend, BitShuffle, Lane, prefetch, vectorized};

const ROW_RANK_UNIT: usize = 256;

/// An edge's number for changing the orders of the row tiles and the column tiles, given by rank.
pub(super) fn bit_permutation(row_rank: usize, column_rank: usize) -> u32 {
    (row_rank * ROW_RANK_UNIT + column_rank) as u32
}

pub(super) struct RowShuffler {
    backend: Backend,
    /// By the rank of an order of five tiles: the source of each row, and the shuffle of the bits.
    row_sources: Vec<[u8; ORDERS_OF_FIVE]>,
    bit_shuffles: Vec<BitShuffle>,
}

impl RowShuffler {
    pub(super) fn new(column_orders: &[Perm], backend: Backend) -> Self {
        // The first 24 orders of five are those of the last four, so this serves four tiles too.
        let orders = orders_of_five();
        let sources_under = |change: &Perm| {
            std::array::from_fn(|row| rank::<usize>(&change.then(&orders[row])) as u8)
        };
        let shuffle_under = |change: &Perm| bit_shuffle(column_orders, change);
        Self {
            backend,
            row_sources: orders.iter().map(sources_under).collect(),
            bit_shuffles: orders.iter().map(shuffle_under).collect(),
        }
    }
}

impl Permuter for RowShuffler {
    fn or_permuted(&self, target: &mut [u8], source: Source) {
        let row_rank = source.bit_permutation as usize / ROW_RANK_UNIT;
        let column_rank = source.bit_permutation as usize % ROW_RANK_UNIT;
        let shuffle = &self.bit_shuffles[column_rank];
        let rows: &[Lane] = source.bits.as_chunks().0;
        // Four rows are one cache line.
        let target_lines: &mut [[Lane; 4]] = bytemuck::cast_slice_mut(target);
        let source_lines = rows.as_chunks::<4>().0;
        let row_sources = self.row_sources[row_rank].as_chunks::<4>().0;
        vectorized!(self.backend, |vector| {
            // With its own copy, the loop can keep the shuffle in registers.
            let shuffle = shuffle.clone();
            let lines = target_lines.iter_mut().zip(source_lines).zip(row_sources);
            for (line, ((targets, same_rows), row_sources)) in lines.enumerate() {
                if let Some(byte) = source.upcoming.get(64 * line) {
                    prefetch(byte);
                }
                // Most moves keep the order of the row tiles or the column tiles, or of both.
                if source.bit_permutation == 0 {
                    let bytes = targets.as_flattened_mut().iter_mut();
                    for (byte, more) in bytes.zip(same_rows.as_flattened()) {
                        *byte |= more;
                    }
                } else if row_rank == 0 {
                    vector.or_shuffled(targets, same_rows.each_ref(), &shuffle);
                } else {
                    let other_rows = row_sources.map(|row| &rows[usize::from(row)]);
                    vector.or_shuffled(targets, other_rows, &shuffle);
                }
            }
        });
    }
}
