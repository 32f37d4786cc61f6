//! Which bit of a row stands for which order of the five column tiles.
//!
//! A move may ask for any of 120 permutations of the 120 bits, and a CPU shuffles bytes, not bits.
//! So cosets are used again, within a row. Put four of the five positions at the corners of a
//! square, in the order 0, 2, 1, 3. Its eight symmetries, the dihedral group, split the 120 orders
//! into 15 cosets, and each coset gets one byte. A move then takes each byte whole to another byte,
//! and permutes its bits by a symmetry of the square, which is at most three fixed swaps.

use crate::perm::Perm;
use crate::perm::rank::unrank;
use crate::perm::vector::BitShuffle;

pub(super) const COLUMN_TILES: usize = 5;
pub(super) const ORDERS_OF_FIVE: usize = 120;

/// The symmetries that generate the eight. They act on a byte as the three swaps of a
/// [`BitShuffle`] do, in the same order.
const SYMMETRIES: [[u8; 5]; 3] = [[1, 0, 2, 3, 4], [2, 3, 0, 1, 4], [1, 0, 3, 2, 4]];
/// The sixteenth byte of a row is always 0, and stays where it is.
const SPARE_BYTE: u8 = 15;

/// By rank.
pub(super) fn orders_of_five() -> Vec<Perm> {
    let order = |rank| Perm::of(&unrank(rank, COLUMN_TILES));
    (0..ORDERS_OF_FIVE).map(order).collect()
}

/// The symmetries that lead from bit 0 of a byte to this bit: its binary digits, highest first.
fn symmetries_to(bit: usize) -> impl Iterator<Item = usize> {
    (0..3).filter(move |symmetry| bit & (0b100 >> symmetry) != 0)
}

/// The order that each bit of a row stands for.
pub(super) fn column_orders() -> Vec<Perm> {
    let mut orders = Vec::new();
    for representative in orders_of_five() {
        if orders.contains(&representative) {
            continue;
        }
        for bit in 0..8 {
            let mut order = representative.clone();
            for symmetry in symmetries_to(bit) {
                order = order.then(&Perm::of(&SYMMETRIES[symmetry]));
            }
            orders.push(order);
        }
    }
    orders
}

/// The shuffle that gives the bit for each order the value of the bit for `change ∘ order`.
pub(super) fn bit_shuffle(column_orders: &[Perm], change: &Perm) -> BitShuffle {
    let mut shuffle = BitShuffle {
        bytes: [SPARE_BYTE; 16],
        ..BitShuffle::default()
    };
    for (byte, representative) in column_orders.iter().step_by(8).enumerate() {
        let changed = change.then(representative);
        let source_bit = column_orders.iter().position(|order| *order == changed);
        let source_bit = source_bit.expect("every order has a bit");
        shuffle.bytes[byte] = (source_bit / 8) as u8;
        for symmetry in symmetries_to(source_bit % 8) {
            shuffle.swaps[symmetry][byte] = 0xff;
        }
    }
    shuffle
}
