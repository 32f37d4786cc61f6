//! The sweep's layout for any group: boards are numbered by the stabiliser chain.
//!
//! A board stands for the element that takes each cell to where that cell's first tile now is.
//! Sifting that element gives a place in each link's orbit, and those are the digits of the board's
//! number. The digits of the upper links are its coset, and those of the lower links its bit.
//!
//! The lower links are a subgroup, and a move permutes a block's bits by multiplying with one of
//! its elements. So bits are moved one at a time, through the subgroup's multiplication table.

use super::layout::{Address, Edge, Layout, Plan, Setting, Source, count_ones, words};
use crate::budget::Pages;
use crate::error::Stop;
use crate::group::{Chain, Link};
use crate::perm::vector::{Backend, prefetch, vectorized};
use crate::perm::{Perm, Tile, ones, orbits};
use crate::puzzle::Puzzle;

/// The multiplication table grows as the square of the subgroup's order: to 8 MiB at this limit.
const LARGEST_SUBGROUP: usize = 2048;

pub(super) struct GeneralLayout {
    backend: Backend,
    start: Box<[Tile]>,
    moves: Vec<Perm>,
    /// The whole chain. The links from `first_lower` on are the subgroup.
    digits: Vec<Digit>,
    first_lower: usize,
    subgroup_order: usize,
    /// By two elements of the subgroup: the number of their product.
    products: Pages<u16>,
    /// By element of the subgroup: the number of its inverse.
    inverses: Vec<u16>,
}

/// A link of the chain, as one digit of an element's number.
struct Digit {
    base: usize,
    /// By cell: the digit's value when the base is taken there.
    values: Vec<Option<u8>>,
    /// By value: the transversal's element, and its inverse.
    elements: Vec<Perm>,
    inverses: Vec<Perm>,
}

impl Digit {
    fn of(link: &Link) -> Self {
        let elements: Vec<Perm> = (0..link.orbit_len()).map(|at| link.element(at)).collect();
        let value_at = |cell| link.place_of(cell).map(|place| place as u8);
        Self {
            base: link.base(),
            values: (0..link.cells()).map(value_at).collect(),
            inverses: elements.iter().map(Perm::inverse).collect(),
            elements,
        }
    }
}

/// The first link of the largest subgroup within the limit, and that subgroup's order.
fn choose_subgroup(chain: &Chain) -> (usize, usize) {
    let mut first_lower = chain.links.len();
    let mut order = 1;
    for link in chain.links.iter().rev() {
        if order * link.orbit_len() > LARGEST_SUBGROUP {
            break;
        }
        order *= link.orbit_len();
        first_lower -= 1;
    }
    (first_lower, order)
}

/// The element that has this number.
fn element_numbered(digits: &[Digit], mut number: usize, cells: usize) -> Perm {
    let mut element = Perm::identity(cells);
    for digit in digits.iter().rev() {
        let radix = digit.elements.len();
        element = digit.elements[number % radix].then(&element);
        number /= radix;
    }
    element
}

/// The number of `outer ∘ inner`. This is sifting, done on the images of the bases alone.
fn number_of_product(digits: &[Digit], outer: &Perm, inner: &Perm) -> usize {
    let mut images = [0; Puzzle::MAX_CELLS];
    let images = &mut images[..digits.len()];
    for (image, digit) in images.iter_mut().zip(digits) {
        *image = outer[inner.image(digit.base)];
    }
    let mut number = 0;
    for (depth, digit) in digits.iter().enumerate() {
        let value = digit.values[usize::from(images[depth])];
        let value = usize::from(value.expect("a product of elements is in the group"));
        let inverse = &digit.inverses[value];
        for image in &mut images[depth + 1..] {
            *image = inverse[usize::from(*image)];
        }
        number = number * digit.elements.len() + value;
    }
    number
}

impl GeneralLayout {
    /// The products of one element with each of the subgroup's.
    fn products_with(&self, element: usize) -> &[u16] {
        &self.products[element * self.subgroup_order..][..self.subgroup_order]
    }

    /// For each board of the source, sets its bit in the target.
    #[inline(always)]
    fn push_each_board(&self, target: &mut [u8], source: &Source) {
        let inverse = self.inverses[source.bit_permutation as usize];
        let target_bits = self.products_with(inverse.into());
        for (word, target_bits) in words(source.bits).zip(target_bits.chunks(64)) {
            for bit in ones(word) {
                let target_bit = target_bits[bit];
                target[usize::from(target_bit / 8)] |= 1 << (target_bit % 8);
            }
        }
    }

    /// For each board that the target lacks, copies its bit from the source.
    #[inline(always)]
    fn fill_each_gap(&self, target: &mut [u8], source: &Source) {
        let source_bits = self.products_with(source.bit_permutation as usize);
        let target_words = target.as_chunks_mut().0.iter_mut();
        for (bytes, source_bits) in target_words.zip(source_bits.chunks(64)) {
            let mut word = u64::from_le_bytes(*bytes);
            // The last word of a block may have bits to spare.
            let in_use = u64::MAX >> (64 - source_bits.len());
            for bit in ones(!word & in_use) {
                let source_bit = source_bits[bit];
                let is_set = (source.bits[usize::from(source_bit / 8)] >> (source_bit % 8)) & 1;
                word |= u64::from(is_set) << bit;
            }
            *bytes = word.to_le_bytes();
        }
    }
}

impl Layout for GeneralLayout {
    fn plan(_: &Puzzle, chain: &Chain) -> Plan {
        let (first_lower, order) = choose_subgroup(chain);
        let upper = chain.links[..first_lower].iter();
        let cosets = upper.map(|link| link.orbit_len() as f64).product();
        let block_bytes = order.div_ceil(64) * size_of::<u64>();
        Plan::in_one_wave(cosets, block_bytes, order * order * size_of::<u16>())
    }

    fn new(setting: &Setting) -> Result<Self, Stop> {
        let Setting {
            puzzle, resources, ..
        } = setting;
        let (first_lower, order) = choose_subgroup(setting.chain);
        let digits: Vec<Digit> = setting.chain.links.iter().map(Digit::of).collect();
        let lower = &digits[first_lower..];
        let subgroup: Vec<Perm> = (0..order)
            .map(|number| element_numbered(lower, number, puzzle.cells()))
            .collect();

        let mut products = Pages::zeroed(order * order, &resources.ledger)?;
        resources
            .workers
            .for_each_chunk(&mut products, order, |outer, row| {
                for (product, inner) in row.iter_mut().zip(&subgroup) {
                    *product = number_of_product(lower, &subgroup[outer], inner) as u16;
                }
                resources.clock.check()
            })?;
        let identity = Perm::identity(puzzle.cells());
        let inverses = subgroup
            .iter()
            .map(|element| number_of_product(lower, &element.inverse(), &identity) as u16)
            .collect();
        Ok(Self {
            backend: setting.backend,
            start: puzzle.start().cells.clone(),
            moves: puzzle.perms(),
            digits,
            first_lower,
            subgroup_order: order,
            products,
            inverses,
        })
    }

    fn start(&self) -> Address {
        Address { coset: 0, bit: 0 }
    }

    fn board_at(&self, address: Address) -> Box<[Tile]> {
        let number = address.coset * self.subgroup_order + address.bit;
        let destinations = element_numbered(&self.digits, number, self.start.len());
        destinations.inverse().apply(&self.start)
    }

    fn interchangeable_tiles(&self) -> Vec<Vec<Tile>> {
        let lower = self.digits[self.first_lower..].iter();
        let generators: Vec<Perm> = lower.flat_map(|digit| digit.elements.clone()).collect();
        let mut sets = Vec::new();
        for orbit in orbits(self.start.len(), &generators) {
            if orbit.len() > 1 {
                let mut tiles: Vec<Tile> = orbit.iter().map(|&cell| self.start[cell]).collect();
                tiles.sort_unstable();
                sets.push(tiles);
            }
        }
        sets
    }

    fn moves(&self) -> &[Perm] {
        &self.moves
    }

    fn edges(&self, coset: usize, moves: &[Perm], edges: &mut [Edge]) {
        let upper = &self.digits[..self.first_lower];
        let at_bit_0 = element_numbered(upper, coset, self.start.len());
        for (edge, gather) in edges.iter_mut().zip(moves) {
            // A gather says where each tile came from, so this is the board before the move.
            let before = number_of_product(&self.digits, gather, &at_bit_0);
            *edge = Edge {
                source_coset: (before / self.subgroup_order) as u32,
                bit_permutation: (before % self.subgroup_order) as u32,
            };
        }
    }

    /// Visits the source's boards or the target's gaps, whichever are fewer.
    fn pull(&self, target: &mut [u8], source: Source) {
        source.upcoming.iter().step_by(64).for_each(prefetch);
        vectorized!(self.backend, |_vector| {
            let gaps = self.subgroup_order - count_ones(target);
            if source.boards < gaps {
                self.push_each_board(target, &source);
            } else {
                self.fill_each_gap(target, &source);
            }
        });
    }
}
