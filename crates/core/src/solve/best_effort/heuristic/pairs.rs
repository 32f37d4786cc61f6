//! Classes of pairs of cells: two pairs are in one class if some moves carry one to the other.

use crate::perm::Perm;

/// A class of ordered pairs of cells, by its number.
pub(super) type Class = usize;

/// The class of the pairs that tell nothing, and cost nothing.
pub(super) const IGNORED: Class = 0;

pub(super) struct PairClasses {
    cells: usize,
    /// By first cell and then second.
    classes: Vec<Class>,
    /// By class.
    pub(super) members: Vec<Vec<[u8; 2]>>,
}

impl PairClasses {
    /// The orbits of `moves` on the pairs of two different `moving` cells. Other pairs are ignored.
    pub(super) fn under(moves: &[Perm], moving: &[usize], cells: usize) -> Self {
        let mut found = Self {
            cells,
            classes: vec![IGNORED; cells * cells],
            members: vec![Vec::new()],
        };
        for &first in moving {
            for &second in moving {
                if first != second && found.of(first, second) == IGNORED {
                    found.add_orbit([first, second], moves);
                }
            }
        }
        found
    }

    fn add_orbit(&mut self, pair: [usize; 2], moves: &[Perm]) {
        let class = self.members.len();
        let mut members = Vec::new();
        let mut waiting = vec![pair];
        self.classes[pair[0] * self.cells + pair[1]] = class;
        while let Some(pair) = waiting.pop() {
            members.push(pair.map(|cell| cell as u8));
            for perm in moves {
                let [first, second] = pair.map(|cell| perm.image(cell));
                if self.of(first, second) == IGNORED {
                    self.classes[first * self.cells + second] = class;
                    waiting.push([first, second]);
                }
            }
        }
        self.members.push(members);
    }

    pub(super) fn of(&self, first: usize, second: usize) -> Class {
        self.classes[first * self.cells + second]
    }

    /// How many there are, with the ignored one.
    pub(super) fn count(&self) -> usize {
        self.members.len()
    }

    /// Any one pair of a class that is not ignored.
    pub(super) fn example(&self, class: Class) -> [usize; 2] {
        self.members[class][0].map(usize::from)
    }

    /// The class of the same pairs, each taken the other way round.
    pub(super) fn mirrored(&self, class: Class) -> Class {
        let [first, second] = self.example(class);
        self.of(second, first)
    }
}
