//! Ranking a group's elements by its stabiliser chain. Sifting an element gives an index in each
//! link's orbit. Those are the mixed-radix digits of its number, the first link's highest.

use crate::group::Link;
use crate::perm::Perm;
use crate::puzzle::Puzzle;

/// A link of the chain, as one digit of an element's number.
pub(super) struct Digit {
    base: usize,
    /// By cell: the digit's value when the base point is taken there.
    values: Vec<Option<u8>>,
    /// By value: the transversal's element, and its inverse.
    pub(super) elements: Vec<Perm>,
    inverses: Vec<Perm>,
}

impl Digit {
    pub(super) fn of(link: &Link) -> Self {
        let elements: Vec<Perm> = (0..link.orbit_len()).map(|at| link.element(at)).collect();
        let value_at = |cell| link.index_of(cell).map(|index| index as u8);
        Self {
            base: link.base(),
            values: (0..link.cells()).map(value_at).collect(),
            inverses: elements.iter().map(Perm::inverse).collect(),
            elements,
        }
    }
}

/// The element that has this number.
pub(super) fn element_numbered(digits: &[Digit], mut number: usize, cells: usize) -> Perm {
    let mut element = Perm::identity(cells);
    for digit in digits.iter().rev() {
        let radix = digit.elements.len();
        element = digit.elements[number % radix].then(&element);
        number /= radix;
    }
    element
}

/// The number of `outer ∘ inner`. This is sifting, done on the images of the base points alone.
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
        number = number * digit.elements.len() + value;
    }
    number
}
