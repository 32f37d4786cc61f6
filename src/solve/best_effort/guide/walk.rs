//! A guide that needs no training: how likely is a random walk to carry each pair of tiles home?
//!
//! Follow two tiles while T random moves are made. The chance that they go from some two cells to
//! some other two is an entry of the T-th power of a small matrix, so it is known exactly. A pair's
//! cost is −log of the chance that it ends at home.
//!
//! - A short walk sees detail and a long one sees far, so there is a *rung* for each T = 1, 2, 4, …
//!   until the walk has forgotten where it began. Each matrix is the square of the last.
//! - Some moves only turn the board, as A and B do on the Magic Board. These *rotations* are taken
//!   to be free, and the walk is on the classes of pairs that they make. On a ring of 100 cells that
//!   leaves 99 classes of 9,900 pairs.

use std::collections::HashMap;

use super::pairs::{Class, IGNORED, PairClasses};
use super::score::{Costs, Guide, MOST_COSTS};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::vector::{Backend, vectorized};
use crate::perm::{Perm, Tile};

/// Squaring a matrix of this many rows takes about a twentieth of a second.
const MOST_CLASSES: usize = 1024;
/// Moves count as rotations while they carry a pair to no more than this many pairs for each cell.
const MOST_PAIRS_PER_CELL: usize = 4;
const MOST_RUNGS: usize = 24;
/// The walk is mixed once no pair is this much likelier to be where it began than anywhere else.
const MIXED: f32 = 1.5;
/// The share of a rung's odds that comes from the rung above.
const TAIL: f32 = 0.2;
/// No pair is taken to be less likely than this, beside its chance in a random board.
const LEAST_ODDS: f32 = 1e-6;
/// Costs are whole numbers, with this many to a factor of e.
const COST_PER_NAT: f32 = 1024.0;
/// Smaller chances are dropped, since products of them would be slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-15;

pub(crate) struct Walk {
    classes: PairClasses,
    /// By rung, then by the class that a pair is in and the class that it goes to: how many times
    /// likelier that is than in a random board.
    odds: Vec<Vec<f32>>,
    _lease: Lease,
}

impl Walk {
    /// `None` if there are too many classes of pairs, or if every move is a rotation.
    pub(crate) fn new(moves: &[Perm], resources: &Resources) -> Result<Option<Self>, Stop> {
        let cells = moves[0].len();
        let is_moved = |&cell: &usize| moves.iter().any(|perm| perm.image(cell) != cell);
        let moving: Vec<usize> = (0..cells).filter(is_moved).collect();
        let mut lease = resources
            .ledger
            .lease(cells * cells * 4 * size_of::<Class>())?;
        let (rotations, others) = split_off_rotations(moves, &moving, resources)?;
        let classes = PairClasses::under(&rotations, &moving, cells);
        let count = classes.count();
        if others.is_empty() || count > MOST_CLASSES {
            return Ok(None);
        }

        let matrix_bytes = count * count * size_of::<f32>();
        let _two_powers = resources.ledger.lease(2 * matrix_bytes)?;
        let shares = shares_when_mixed(&classes, &PairClasses::under(moves, &moving, cells));
        let mut chances = one_step(&classes, &others);
        let mut odds = Vec::new();
        while odds.len() < MOST_RUNGS {
            let twice_as_long = squared(&chances, count, resources)?;
            // A rung stands for every length from its own to the next.
            let blend = chances
                .iter()
                .zip(&twice_as_long)
                .map(|(a, b)| (a + b) / 2.0);
            lease.grow(matrix_bytes)?;
            let rung: Vec<f32> = blend
                .zip(shares.iter().cycle())
                .map(|(chance, share)| chance / share)
                .collect();
            let is_mixed = (0..count).all(|class| rung[class * count + class] < MIXED);
            odds.push(rung);
            if is_mixed {
                break;
            }
            chances = twice_as_long;
        }
        add_tails(&mut odds);
        Ok(Some(Self {
            classes,
            odds,
            _lease: lease,
        }))
    }

    pub(crate) fn guide_toward(
        &self,
        target: &[Tile],
        moves: &[Perm],
        resources: &Resources,
    ) -> Result<Guide, Stop> {
        let (kinds, homes) = self.kinds_of_tiles(target);
        let entries = self.classes.count() * homes.len();
        if entries > MOST_COSTS {
            return Err(Stop::Memory);
        }
        let tables = resources
            .ledger
            .lease(self.odds.len() * entries * size_of::<i16>())?;
        let mut by_rung = Vec::new();
        for odds in &self.odds {
            resources.clock.check()?;
            by_rung.push(self.costs(odds, &homes));
        }
        // The guide pays for them from here on.
        drop(tables);
        let costs = Costs {
            kinds,
            kind_count: homes.len(),
            by_rung,
        };
        Guide::new(
            costs,
            |first, second| self.classes.of(first, second),
            moves,
            resources,
        )
    }

    /// Two tiles' *homes* are the classes of the pairs that hold them in the target: one, unless
    /// tiles are identical. Those with the same homes are of one kind. This gives each two tiles'
    /// kind, and each kind's homes.
    fn kinds_of_tiles(&self, target: &[Tile]) -> (Vec<[u16; 256]>, Vec<Vec<Class>>) {
        let mut cells_of = vec![Vec::new(); 256];
        for (cell, &tile) in target.iter().enumerate() {
            cells_of[usize::from(tile)].push(cell);
        }
        let tiles = || {
            cells_of
                .iter()
                .enumerate()
                .filter(|(_, cells)| !cells.is_empty())
        };
        let mut kinds = vec![[0; 256]; 256];
        let mut homes_by_kind = Vec::new();
        let mut known = HashMap::new();
        for (first_tile, first_cells) in tiles() {
            for (second_tile, second_cells) in tiles() {
                let mut homes = Vec::new();
                for &first in first_cells {
                    homes.extend(
                        second_cells
                            .iter()
                            .map(|&second| self.classes.of(first, second)),
                    );
                }
                homes.retain(|&class| class != IGNORED);
                homes.sort_unstable();
                kinds[first_tile][second_tile] = *known.entry(homes).or_insert_with_key(|homes| {
                    homes_by_kind.push(homes.clone());
                    (homes_by_kind.len() - 1) as u16
                });
            }
        }
        (kinds, homes_by_kind)
    }

    /// By class and then kind. The logarithms are of odds and not of chances, so that the scores of
    /// one board on different rungs can be compared.
    fn costs(&self, odds: &[f32], homes_by_kind: &[Vec<Class>]) -> Vec<i16> {
        let count = self.classes.count();
        let mirrored: Vec<Class> = (0..count)
            .map(|class| {
                if class == IGNORED {
                    class
                } else {
                    self.classes.mirrored(class)
                }
            })
            .collect();
        let mut costs = vec![0; homes_by_kind.len()];
        for class in IGNORED + 1..count {
            for homes in homes_by_kind {
                // The two ways round differ only by rounding, which this evens out.
                let both_ways = |&home: &Class| {
                    odds[class * count + home] + odds[mirrored[class] * count + mirrored[home]]
                };
                let total: f64 = homes.iter().map(both_ways).map(f64::from).sum();
                let mean = total as f32 / (2 * homes.len().max(1)) as f32;
                let nats = -mean.clamp(LEAST_ODDS, 1.0 / LEAST_ODDS).ln() - LEAST_ODDS.ln();
                costs.push((nats * COST_PER_NAT) as i16);
            }
        }
        costs
    }
}

/// Mixes a little of each rung into the one below. A tile that is stranded far from home then still
/// feels a pull, where a short walk alone would give it no chance anywhere near.
fn add_tails(odds: &mut [Vec<f32>]) {
    for rung in (1..odds.len()).rev() {
        let (below, above) = odds.split_at_mut(rung);
        for (lower, upper) in below[rung - 1].iter_mut().zip(&above[0]) {
            *lower = (1.0 - TAIL) * *lower + TAIL * upper;
        }
    }
}

/// The rotations, and the other moves. A rotation moves every cell that ever moves.
fn split_off_rotations(
    moves: &[Perm],
    moving: &[usize],
    resources: &Resources,
) -> Result<(Vec<Perm>, Vec<Perm>), Stop> {
    let are_rotations = |perms: &[Perm]| {
        let classes = PairClasses::under(perms, moving, moves[0].len());
        let most_pairs = MOST_PAIRS_PER_CELL * moving.len();
        classes
            .members
            .iter()
            .all(|pairs| pairs.len() <= most_pairs)
    };
    let mut rotations = Vec::new();
    let mut others = Vec::new();
    for perm in moves {
        resources.clock.check()?;
        rotations.push(perm.clone());
        if perm.moved_cells().count() < moving.len() || !are_rotations(&rotations) {
            others.extend(rotations.pop());
        }
    }
    Ok((rotations, others))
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

fn squared(matrix: &[f32], size: usize, resources: &Resources) -> Result<Vec<f32>, Stop> {
    const ROWS_PER_JOB: usize = 64;
    let backend = Backend::fastest();
    let mut square = vec![0.0; size * size];
    let fill = |job: usize, rows: &mut [f32]| {
        resources.clock.check()?;
        let factors = matrix.chunks(size).skip(job * ROWS_PER_JOB);
        vectorized!(backend, |_vector| {
            for (row, factors) in rows.chunks_mut(size).zip(factors) {
                for (&factor, other_row) in factors.iter().zip(matrix.chunks(size)) {
                    if factor > NEGLIGIBLE {
                        for (sum, chance) in row.iter_mut().zip(other_row) {
                            *sum += factor * chance;
                        }
                    }
                }
                for chance in row.iter_mut().filter(|chance| **chance < NEGLIGIBLE) {
                    *chance = 0.0;
                }
            }
        });
        Ok(())
    };
    resources
        .workers
        .for_each_chunk(&mut square, ROWS_PER_JOB * size, fill)?;
    Ok(square)
}
