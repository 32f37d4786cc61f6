//! How the moves carry a pair of tiles from class to class.
//!
//! Rotations are taken to be free, and the classes are those that they make. On a ring of 100 cells
//! that leaves 99 classes of 9,900 pairs.

use super::pairs::{Class, IGNORED, PairClasses};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::{Perm, moving_cells};
use crate::solve::best_effort::rotations::Rotations;

/// Squaring a matrix of this many rows takes about a twentieth of a second.
const MOST_CLASSES: usize = 1024;

pub(super) struct PairGraph {
    pub(super) classes: PairClasses,
    /// By the class that a pair is in and the class that it goes to: the chance of that in one step.
    pub(super) chances: Vec<f32>,
    /// By class: the chance that a pair is in it after a very long walk.
    pub(super) shares: Vec<f32>,
    pub(super) lease: Lease,
}

impl PairGraph {
    /// `None` if there are too many classes of pairs, or if every move is a rotation.
    pub(super) fn new(moves: &[Perm], resources: &Resources) -> Result<Option<Self>, Stop> {
        let cells = moves[0].len();
        let moving = moving_cells(cells, moves);
        let mut lease = resources
            .ledger
            .lease(cells * cells * 4 * size_of::<Class>())?;
        let (rotations, others) = Rotations::new(moves).split(moves);
        let classes = PairClasses::under(&rotations, &moving, cells);
        let count = classes.count();
        if others.is_empty() || count > MOST_CLASSES {
            return Ok(None);
        }
        lease.grow(count * count * size_of::<f32>())?;
        Ok(Some(Self {
            chances: one_step(&classes, &others),
            shares: shares_when_mixed(&classes, &PairClasses::under(moves, &moving, cells)),
            classes,
            lease,
        }))
    }
}

/// By class: the chance that a pair is in it after a very long walk, given that it can get there.
fn shares_when_mixed(classes: &PairClasses, orbits: &PairClasses) -> Vec<f32> {
    let mut shares = vec![1.0; classes.count()];
    for (class, share) in shares.iter_mut().enumerate().skip(IGNORED + 1) {
        let [first, second] = classes.example(class);
        let orbit = &orbits.members[orbits.of(first, second)];
        *share = classes.members[class].len() as f32 / orbit.len() as f32;
    }
    shares
}

/// The chance that one step takes a pair from each class to each. A step is any rotation, and then
/// one of `moves` or none. Without that chance to rest, a walk might swing to and fro for ever.
fn one_step(classes: &PairClasses, moves: &[Perm]) -> Vec<f32> {
    let count = classes.count();
    let mut destinations: Vec<Perm> = moves.iter().map(Perm::inverse).collect();
    destinations.push(Perm::identity(moves[0].len()));
    let mut chances = vec![0.0; count * count];
    for (class, pairs) in classes.members.iter().enumerate() {
        let each = 1.0 / (pairs.len() * destinations.len()) as f32;
        for pair in pairs {
            for destination in &destinations {
                let [first, second] = pair.map(|cell| destination.image(cell.into()));
                chances[class * count + classes.of(first, second)] += each;
            }
        }
    }
    chances
}
