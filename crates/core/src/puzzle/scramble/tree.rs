//! Written moves, with their brackets kept as a tree.
//!
//! Nothing is written out in full. A power of a permutation is found from its cycles, so
//! `((R U)999)999` costs no more than `((R U)2)2`.

use crate::perm::Perm;

/// A power of one move. A negative exponent is a power of its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// The move's place among the names that the text was read with.
    pub(crate) name_index: usize,
    pub(crate) exponent: i64,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Turn(Turn),
    Group(Box<Group>),
}

/// A pair of brackets, and the power after them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(super) shape: Shape,
    pub(super) exponent: i64,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// `(A)` is A.
    Plain(Vec<Item>),
    /// `[A: B]` is A B A'.
    Conjugate(Vec<Item>, Vec<Item>),
    /// `[A, B]` is A B A' B'.
    Commutator(Vec<Item>, Vec<Item>),
}

/// What these items do to so many cells. `perm_of` gives the move that has a name's index.
pub(crate) fn effect<'a>(
    items: &[Item],
    cells: usize,
    perm_of: &impl Fn(usize) -> &'a Perm,
) -> Perm {
    let mut whole = Perm::identity(cells);
    for item in items {
        let part = match item {
            Item::Turn(turn) => perm_of(turn.name_index).power(turn.exponent),
            Item::Group(group) => effect_once(&group.shape, cells, perm_of).power(group.exponent),
        };
        whole = whole.then(&part);
    }
    whole
}

fn effect_once<'a>(shape: &Shape, cells: usize, perm_of: &impl Fn(usize) -> &'a Perm) -> Perm {
    let effect = |items| effect(items, cells, perm_of);
    match shape {
        Shape::Plain(items) => effect(items),
        Shape::Conjugate(a, b) => {
            let a = effect(a);
            a.then(&effect(b)).then(&a.inverse())
        }
        Shape::Commutator(a, b) => {
            let (a, b) = (effect(a), effect(b));
            a.then(&b).then(&a.inverse()).then(&b.inverse())
        }
    }
}

/// Each turn as it is written, once.
pub(crate) fn turns(items: &[Item]) -> Vec<Turn> {
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Turn(turn) => found.push(*turn),
            Item::Group(group) => match &group.shape {
                Shape::Plain(inside) => found.extend(turns(inside)),
                Shape::Conjugate(a, b) | Shape::Commutator(a, b) => {
                    found.extend(turns(a));
                    found.extend(turns(b));
                }
            },
        }
    }
    found
}

/// Goes through the turns in the order that they are played, for as long as that is not too much.
pub(super) struct Player<Visit> {
    /// Each item takes a step, and so does each time round a group, even if that is empty.
    pub(super) steps_left: usize,
    /// It gives `None` to give up.
    pub(super) visit: Visit,
}

impl<Visit: FnMut(Turn) -> Option<()>> Player<Visit> {
    /// Plays the items if `sign` is 1, and undoes them if it is -1.
    pub(super) fn play(&mut self, items: &[Item], sign: i64) -> Option<()> {
        for number in 0..items.len() {
            self.take_a_step()?;
            let place = if sign > 0 {
                number
            } else {
                items.len() - 1 - number
            };
            match &items[place] {
                Item::Turn(turn) => {
                    let exponent = sign * turn.exponent;
                    (self.visit)(Turn { exponent, ..*turn })?;
                }
                Item::Group(group) => {
                    for _ in 0..group.exponent.abs() {
                        self.take_a_step()?;
                        self.play_once(&group.shape, sign * group.exponent.signum())?;
                    }
                }
            }
        }
        Some(())
    }

    fn play_once(&mut self, shape: &Shape, sign: i64) -> Option<()> {
        let parts: &[(&[Item], i64)] = match shape {
            Shape::Plain(items) => &[(items, sign)],
            Shape::Conjugate(a, b) => &[(a, 1), (b, sign), (a, -1)],
            Shape::Commutator(a, b) if sign > 0 => &[(a, 1), (b, 1), (a, -1), (b, -1)],
            Shape::Commutator(a, b) => &[(b, 1), (a, 1), (b, -1), (a, -1)],
        };
        parts
            .iter()
            .try_for_each(|&(items, sign)| self.play(items, sign))
    }

    fn take_a_step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        Some(())
    }
}
