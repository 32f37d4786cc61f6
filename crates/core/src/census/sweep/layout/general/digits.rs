//! Ranking a group's elements by a stabiliser chain. Sifting an element gives an index in each
//! link's orbit. Those are the mixed-radix digits of its number, the first link's highest.
//!
//! A group has many chains, and a store on disk needs the same numbers from every release. So the
//! chain here is the *canonical* one. Each base point is the lowest cell that its link moves, each
//! orbit is ascending, and each element of a transversal is the first in dictionary order of all
//! that take the base point to the same cell.

use std::collections::BTreeMap;

use crate::group::Chain;
use crate::perm::Perm;
use crate::puzzle::Puzzle;

/// A link of the chain, as one digit of an element's number.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Digit {
    base: usize,
    /// By cell: the digit's value when the base point is taken there.
    values: Vec<Option<u8>>,
    /// By value: the transversal's element, and its inverse.
    pub(super) elements: Vec<Perm>,
    inverses: Vec<Perm>,
}

impl Digit {
    pub(super) fn radix(&self) -> usize {
        self.elements.len()
    }
}

/// The canonical chain of the group that `chain` describes.
pub(super) fn canonical_digits(chain: &Chain, cells: usize) -> Vec<Digit> {
    let mut digits: Vec<Digit> = Vec::new();
    for (base, transversal) in transversals_by_lowest_cell(chain, cells).into_iter().rev() {
        let first_like = |element| first_of_coset(element, &digits);
        let elements: Vec<Perm> = transversal.into_values().map(first_like).collect();
        let mut values = vec![None; cells];
        for (value, element) in elements.iter().enumerate() {
            values[element.image(base)] = Some(value as u8);
        }
        let digit = Digit {
            base,
            values,
            inverses: elements.iter().map(Perm::inverse).collect(),
            elements,
        };
        digits.insert(0, digit);
    }
    digits
}

/// By cell, and then by its image: an element that takes it there and fixes every lower cell.
///
/// Random elements are sifted through this table, and one that finds a gap fills it. The table is
/// complete when it makes as many products as the group has elements.
fn transversals_by_lowest_cell(chain: &Chain, cells: usize) -> BTreeMap<usize, Transversal> {
    let mut table: BTreeMap<usize, Transversal> = BTreeMap::new();
    let mut random = fastrand::Rng::with_seed(0);
    let order = chain.order_as_float();
    while table.values().map(|it| it.len() as f64).product::<f64>() < order {
        let mut rest = Perm::identity(cells);
        for link in &chain.links {
            rest = rest.then(&link.element(random.usize(..link.orbit_len())));
        }
        while let Some(base) = { rest.moved_cells().next() } {
            let only_identity = || Transversal::from([(base, Perm::identity(cells))]);
            let transversal = table.entry(base).or_insert_with(only_identity);
            let element = transversal.entry(rest.image(base)).or_insert(rest.clone());
            rest = element.inverse().then(&rest);
        }
    }
    table
}

type Transversal = BTreeMap<usize, Perm>;

/// The first in dictionary order of `element ∘ h`, for h in the subgroup that has these digits.
fn first_of_coset(mut element: Perm, subgroup: &[Digit]) -> Perm {
    for digit in subgroup {
        let image_after = |inner: &&Perm| element[inner.image(digit.base)];
        let best = digit.elements.iter().min_by_key(image_after);
        element = element.then(best.expect("a transversal has the identity"));
    }
    element
}

/// The element that has this number.
pub(super) fn element_numbered(digits: &[Digit], mut number: usize, cells: usize) -> Perm {
    let mut element = Perm::identity(cells);
    for digit in digits.iter().rev() {
        element = digit.elements[number % digit.radix()].then(&element);
        number /= digit.radix();
    }
    element
}

/// The number of a permutation, or `None` if it is not in the group. Sifting uses it up.
pub(super) fn number_of(digits: &[Digit], perm: &mut [u8]) -> Option<usize> {
    let mut number = 0;
    for digit in digits {
        let value = usize::from(digit.values[usize::from(perm[digit.base])]?);
        let inverse = &digit.inverses[value];
        for image in &mut *perm {
            *image = inverse[usize::from(*image)];
        }
        number = number * digit.radix() + value;
    }
    perm.is_sorted().then_some(number)
}

/// The number of `outer ∘ inner`. Both are in the group, so only the base points need sifting.
pub(super) fn number_of_product(digits: &[Digit], outer: &Perm, inner: &Perm) -> usize {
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
        number = number * digit.radix() + value;
    }
    number
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::budget::{Budget, Resources};
    use crate::group::ChainBuilder;
    use crate::testing::{any_moves, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_digits_depend_on_the_group_and_not_on_its_generators(moves in any_moves(12)) {
            let digits_of = |moves: Vec<Perm>| {
                let resources = Resources::new(&Budget::default());
                canonical_digits(&ChainBuilder::new(moves).into_chain(&resources).unwrap(), 12)
            };
            let mut others: Vec<Perm> = moves.iter().rev().map(Perm::inverse).collect();
            others.insert(0, moves[0].then(&others[0]));
            let digits = digits_of(moves);
            prop_assert!(digits.is_sorted_by_key(|digit| digit.base));
            prop_assert_eq!(digits, digits_of(others));
        }
    }
}
