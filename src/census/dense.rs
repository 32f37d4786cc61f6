//! The layout for any group: boards numbered by the stabiliser chain, and moved a bit at a time.
//!
//! An element here says where each cell's first tile has gone. Its places in the upper links of the
//! chain give its coset, and those in the lower links its bit.

use rayon::prelude::*;

use super::sweep::{Edge, Layout, Plan, Source, count_ones, words};
use crate::perm::chain::{Chain, Link};
use crate::perm::vector::{Backend, prefetch, vectorized};
use crate::perm::{Perm, ones, orbits};
use crate::puzzle::Puzzle;

/// The subgroup's multiplication table grows as the square of this.
const MOST_BITS: usize = 2048;

pub(super) struct Dense {
    backend: Backend,
    start: Perm,
    moves: Vec<Perm>,
    links: Vec<Link>,
    /// The links from here down make the subgroup.
    split: usize,
    /// The subgroup's order, its multiplication table, and each element's inverse.
    bits: usize,
    products: Vec<u16>,
    inverses: Vec<u16>,
}

/// Where the chain splits, and the order of the subgroup below.
fn split(chain: &Chain) -> (usize, usize) {
    let (mut split, mut bits) = (chain.links.len(), 1);
    while split > 0 && bits * chain.links[split - 1].orbit.len() <= MOST_BITS {
        split -= 1;
        bits *= chain.links[split].orbit.len();
    }
    (split, bits)
}

/// The element with this number, in the mixed radix of the links' orbits.
fn element(links: &[Link], mut number: usize, cells: usize) -> Perm {
    links
        .iter()
        .rev()
        .fold(Perm::identity(cells), |lower, link| {
            let place = number % link.orbit.len();
            number /= link.orbit.len();
            link.carriers[place].0.then(&lower)
        })
}

/// The number of `outer ∘ inner`. It depends only on where the base cells go.
fn number_of(links: &[Link], outer: &Perm, inner: &Perm) -> usize {
    let mut images = [0; Puzzle::MAX_CELLS];
    let images = &mut images[..links.len()];
    images
        .iter_mut()
        .zip(links)
        .for_each(|(image, link)| *image = outer[inner.image(link.orbit[0])]);
    links.iter().enumerate().fold(0, |number, (depth, link)| {
        let place = usize::from(link.places[usize::from(images[depth])].unwrap_or(0));
        let undo = &link.carriers[place].1;
        images[depth + 1..]
            .iter_mut()
            .for_each(|image| *image = undo[usize::from(*image)]);
        number * link.orbit.len() + place
    })
}

impl Dense {
    fn row(&self, element: usize) -> &[u16] {
        &self.products[element * self.bits..][..self.bits]
    }
}

impl Layout for Dense {
    fn plan(_: &Puzzle, chain: &Chain) -> Plan {
        let (split, bits) = split(chain);
        let cosets = chain.links[..split]
            .iter()
            .map(|link| link.orbit.len() as f64)
            .product();
        let block_bytes = bits.div_ceil(64) * 8;
        Plan {
            cosets,
            block_bytes,
            wave: cosets,
            spare: cosets,
            table_bytes: 2 * bits * bits,
            order: Vec::new(),
        }
    }

    fn new(puzzle: &Puzzle, chain: &Chain, _: &Plan, backend: Backend) -> Self {
        let (split, bits) = split(chain);
        let (lower, identity) = (&chain.links[split..], Perm::identity(puzzle.cells()));
        let elements: Vec<Perm> = (0..bits)
            .map(|number| element(lower, number, puzzle.cells()))
            .collect();
        let mut products = vec![0; bits * bits];
        products
            .par_chunks_mut(bits)
            .zip(&elements)
            .for_each(|(row, outer)| {
                row.iter_mut()
                    .zip(&elements)
                    .for_each(|(product, inner)| *product = number_of(lower, outer, inner) as u16);
            });
        let inverses = elements
            .iter()
            .map(|element| number_of(lower, &element.inverse(), &identity) as u16)
            .collect();
        let (start, moves, links) = (
            Perm::of(&puzzle.start().cells),
            puzzle.perms(),
            chain.links.clone(),
        );
        Self {
            backend,
            start,
            moves,
            links,
            split,
            bits,
            products,
            inverses,
        }
    }

    fn start(&self) -> (usize, usize) {
        (0, 0)
    }

    fn board(&self, coset: usize, bit: usize) -> Box<[u8]> {
        element(&self.links, coset * self.bits + bit, self.start.len())
            .inverse()
            .apply(&self.start)
    }

    fn mobile_tiles(&self) -> Vec<Vec<u8>> {
        let generators = self
            .links
            .get(self.split)
            .map_or(&[][..], |link| &link.generators);
        let tiles_in = |orbit: Vec<usize>| {
            let mut tiles: Vec<u8> = orbit.iter().map(|&cell| self.start[cell]).collect();
            tiles.sort_unstable();
            tiles
        };
        orbits(self.start.len(), generators)
            .into_iter()
            .filter(|orbit| orbit.len() > 1)
            .map(tiles_in)
            .collect()
    }

    fn edges(&self, coset: usize, edges: &mut [Edge]) {
        let first = element(&self.links[..self.split], coset, self.start.len());
        for (edge, step) in edges.iter_mut().zip(&self.moves) {
            let number = number_of(&self.links, step, &first);
            *edge = Edge {
                source: (number / self.bits) as u32,
                twist: (number % self.bits) as u32,
            };
        }
    }

    /// Visits the source's boards or the target's gaps, whichever are fewer.
    fn pull(&self, target: &mut [u8], source: Source) {
        source.upcoming.iter().step_by(64).for_each(prefetch);
        vectorized!(self.backend, |_vector| {
            if source.boards < self.bits - count_ones(target) {
                let targets = self.row(self.inverses[source.twist as usize].into());
                for (word, targets) in words(source.bits).zip(targets.chunks(64)) {
                    for bit in ones(word) {
                        target[usize::from(targets[bit] / 8)] |= 1 << (targets[bit] % 8);
                    }
                }
            } else {
                for (bytes, sources) in target
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(self.row(source.twist as usize).chunks(64))
                {
                    let mut word = u64::from_le_bytes(*bytes);
                    for bit in ones(!word & u64::MAX >> (64 - sources.len())) {
                        word |= u64::from(
                            source.bits[usize::from(sources[bit] / 8)] >> (sources[bit] % 8) & 1,
                        ) << bit;
                    }
                    *bytes = word.to_le_bytes();
                }
            }
        });
    }
}
