//! The group of twists of a piece, such as the three of a cube's corner, by its multiplication table.

use indexmap::IndexSet;

/// Twist 0 is none.
pub(super) struct Twists {
    /// By one twist and the next: what they come to.
    pub(super) products: Vec<Vec<usize>>,
    /// The twists that 3-cycles can give to one piece alone: the commutators. Where twists commute,
    /// as on any cube, that is none.
    pub(super) free: Vec<usize>,
}

impl Twists {
    pub(super) fn new(products: Vec<Vec<usize>>) -> Self {
        let all = 0..products.len();
        let commutator = |(a, b): (usize, usize)| {
            let undoes_order = |&it: &usize| products[products[b][a]][it] == products[a][b];
            all.clone().find(undoes_order)
        };
        let pairs = all.clone().flat_map(|a| all.clone().map(move |b| (a, b)));
        let commutators: Vec<usize> = pairs.filter_map(commutator).collect();
        let mut twists = Self {
            products,
            free: vec![0],
        };
        twists.free = twists.free_with(&commutators);
        twists
    }

    /// The subgroup that the free twists and these make.
    pub(super) fn free_with(&self, others: &[usize]) -> Vec<usize> {
        let mut members: IndexSet<usize> = self.free.iter().copied().collect();
        let mut done = 0;
        while let Some(&member) = members.get_index(done) {
            members.extend(others.iter().map(|&other| self.products[member][other]));
            done += 1;
        }
        members.into_iter().collect()
    }

    /// The lowest twist that differs from this one only by a member of the subgroup.
    pub(super) fn modulo(&self, twist: usize, subgroup: &[usize]) -> usize {
        let alike = subgroup.iter().map(|&it| self.products[twist][it]);
        alike.fold(twist, usize::min)
    }
}
