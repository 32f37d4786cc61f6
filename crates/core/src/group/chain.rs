//! Stabiliser chains (Sims): a group of any order, stored as a base and its transversals.
//!
//! Choose a cell, the *base point*. The cells to which the group can take it are its *orbit*. The
//! elements that fix it are a subgroup, its *stabiliser*. Keep one element for each cell of the
//! orbit: these represent the stabiliser's cosets, and are a *transversal*. Every element of the
//! group is one of them times an element of the stabiliser. The stabiliser is treated in the same
//! way, and so on down to the identity. The base points together are the *base*.
//!
//! Each group of the chain is a [`Link`]. Textbooks say "level", which here is a distance.
//!
//! The group's order is the product of the orbits' sizes. To *sift* a permutation is to divide it
//! by one element of each transversal in turn. It is in the group if the identity is left.
//!
//! On n cells a sift takes O(n²) steps, and the chain O(n³) bytes: 8 MiB for all permutations of
//! 256 cells. Sifting only divides, so a link stores only the inverses of its transversal. A chain
//! says nothing about distances. `docs/methods.md` works through an example.

use num_bigint::BigUint;

use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::{Perm, orbits};

/// One group of the chain: the orbit of its base point, and a transversal.
pub(crate) struct Link {
    /// The base point comes first.
    orbit: Vec<u8>,
    /// By cell: its index in the orbit.
    indices: Vec<Option<u8>>,
    /// By index in the orbit, end to end: an element that takes that cell to the base point.
    inverse_transversal: Vec<u8>,
    lease: Lease,
}

impl Link {
    /// The link for the group that these generate, or `None` if they move nothing.
    pub(super) fn new(generators: &[Perm], ledger: &Ledger) -> Result<Option<Self>, Stop> {
        let moved = generators.iter().flat_map(Perm::moved_cells);
        let Some(base) = moved.min() else {
            return Ok(None);
        };
        let cells = generators[0].len();
        let mut link = Self {
            orbit: vec![base as u8],
            indices: vec![None; cells],
            inverse_transversal: Perm::identity(cells).to_vec(),
            lease: ledger.lease(4 * cells)?,
        };
        link.indices[base] = Some(0);
        link.close_orbit(generators)?;
        Ok(Some(link))
    }

    /// Adds every cell that the generators can reach. After a failure the link is unusable.
    pub(super) fn close_orbit(&mut self, generators: &[Perm]) -> Result<(), Stop> {
        // For each new cell: the index that it was reached from, and by which generator.
        let mut arrivals = Vec::new();
        let mut index = 0;
        while index < self.orbit.len() {
            for generator in generators {
                let image = generator.image(self.cell_at(index));
                if self.indices[image].is_none() {
                    self.indices[image] = Some(self.orbit.len() as u8);
                    self.orbit.push(image as u8);
                    arrivals.push((index, generator));
                }
            }
            index += 1;
        }

        let bytes = arrivals.len() * self.cells();
        self.lease.grow(bytes)?;
        self.inverse_transversal.reserve_exact(bytes);
        for (index, generator) in arrivals {
            let inverse = generator.inverse().apply(self.inverse_element(index));
            self.inverse_transversal.extend(inverse);
        }
        Ok(())
    }

    pub(crate) fn cells(&self) -> usize {
        self.indices.len()
    }

    pub(crate) fn base(&self) -> usize {
        self.cell_at(0)
    }

    pub(crate) fn orbit_len(&self) -> usize {
        self.orbit.len()
    }

    pub(crate) fn cell_at(&self, index: usize) -> usize {
        self.orbit[index].into()
    }

    /// `None` if the cell is not in the orbit.
    pub(crate) fn index_of(&self, cell: usize) -> Option<usize> {
        self.indices[cell].map(usize::from)
    }

    /// The element of the transversal that takes the base point to the cell at this index.
    pub(crate) fn element(&self, index: usize) -> Perm {
        Perm::of(self.inverse_element(index)).inverse()
    }

    pub(crate) fn inverse_element(&self, index: usize) -> &[u8] {
        &self.inverse_transversal[index * self.cells()..][..self.cells()]
    }

    /// The index of a cell of the orbit to which these permutations cannot take the base point.
    fn index_not_reached_by(&self, generators: &[Perm]) -> Option<usize> {
        let mut orbits = orbits(self.cells(), generators).into_iter();
        let reached = orbits.find(|orbit| orbit.contains(&self.base()))?;
        (0..self.orbit_len()).find(|&index| !reached.contains(&self.cell_at(index)))
    }

    /// One step of a sift: divides `perm` so that it fixes the base point. It returns false if
    /// `perm` takes the base point out of the orbit.
    pub(super) fn divide(&self, perm: &mut [u8]) -> bool {
        let Some(index) = self.index_of(perm[self.base()].into()) else {
            return false;
        };
        // The element at index 0 is the identity.
        if index > 0 {
            let inverse = self.inverse_element(index);
            for image in perm {
                *image = inverse[usize::from(*image)];
            }
        }
        true
    }
}

/// Every element of the group is one element from each link, composed in order, in just one way.
pub(crate) struct Chain {
    pub(crate) links: Vec<Link>,
}

impl Chain {
    /// The number of elements.
    pub(crate) fn order(&self) -> BigUint {
        self.links.iter().map(Link::orbit_len).product()
    }

    /// The order: exact below 2^53, and infinite past the range of a float.
    pub(crate) fn order_as_float(&self) -> f64 {
        let orbit_sizes = self.links.iter().map(|link| link.orbit_len() as f64);
        orbit_sizes.product()
    }

    pub(crate) fn contains(&self, perm: &Perm) -> bool {
        sifts_through(&self.links, perm)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.links.iter().map(|link| link.lease.bytes()).sum()
    }

    /// A strong generating set, by link: each link's group is generated by its own few elements and
    /// those of the links below.
    pub(crate) fn strong_generators(&self) -> Vec<Vec<Perm>> {
        let mut all = Vec::new();
        let mut by_link = Vec::new();
        for link in self.links.iter().rev() {
            let from_below = all.len();
            while let Some(index) = link.index_not_reached_by(&all) {
                all.push(link.element(index));
            }
            by_link.push(all[from_below..].to_vec());
        }
        by_link.reverse();
        by_link
    }

    /// For each cell, the lowest cell of its orbit under the group of the links from `depth` down.
    /// There is a list for each depth, and a last one for the identity alone.
    pub(crate) fn orbit_leaders(&self, cells: usize) -> Vec<Vec<u8>> {
        let mut leaders = Perm::identity(cells).to_vec();
        let mut by_depth = vec![leaders.clone()];
        for link in self.links.iter().rev() {
            for element in link.inverse_transversal.chunks(cells) {
                for (cell, &image) in element.iter().enumerate() {
                    merge_orbits(&mut leaders, cell, image.into());
                }
            }
            by_depth.push(leaders.clone());
        }
        by_depth.reverse();
        by_depth
    }
}

fn merge_orbits(leaders: &mut [u8], cell: usize, other: usize) {
    let low = leaders[cell].min(leaders[other]);
    let high = leaders[cell].max(leaders[other]);
    if low != high {
        for leader in leaders.iter_mut().filter(|leader| **leader == high) {
            *leader = low;
        }
    }
}

/// Whether `perm` is a product of one element from each of these links.
pub(super) fn sifts_through(links: &[Link], perm: &[u8]) -> bool {
    let mut rest = perm.to_vec();
    links.iter().all(|link| link.divide(&mut rest)) && rest.is_sorted()
}
