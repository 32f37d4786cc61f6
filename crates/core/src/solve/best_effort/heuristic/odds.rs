//! From how likely each pair is to get home, to a heuristic: a pair's cost is −log of its odds.

use std::collections::HashMap;

use super::pairs::{Class, IGNORED, PairClasses};
use super::score::{Costs, MOST_COSTS, PairSum};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::{Perm, Tile};

/// No pair is taken to be less likely than this, beside its chance in a random board.
pub(super) const LEAST_ODDS: f32 = 1e-6;
/// Costs are whole numbers, with this many to a factor of e.
const COST_PER_NAT: f32 = 1024.0;

/// What a heuristic is made from, whatever its target.
pub(super) struct Odds {
    pub(super) classes: PairClasses,
    /// By horizon, then by the class that a pair is in and the class that it goes to: how many times
    /// likelier that is than in a random board.
    pub(super) by_horizon: Vec<Vec<f32>>,
    pub(super) _lease: Lease,
}

impl Odds {
    pub(super) fn sum_toward(
        &self,
        target: &[Tile],
        moves: &[Perm],
        resources: &Resources,
    ) -> Result<PairSum, Stop> {
        let (kinds, homes) = self.kinds_of_tiles(target);
        let entries = self.classes.count() * homes.len();
        if entries > MOST_COSTS {
            return Err(Stop::Memory);
        }
        let tables = resources
            .ledger
            .lease(self.by_horizon.len() * entries * size_of::<i16>())?;
        let mut by_horizon = Vec::new();
        for odds in &self.by_horizon {
            resources.clock.check()?;
            by_horizon.push(self.costs(odds, &homes));
        }
        // The heuristic pays for them from here on.
        drop(tables);
        let costs = Costs {
            kinds,
            kind_count: homes.len(),
            by_horizon,
        };
        PairSum::new(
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
    /// one board on different horizons can be compared.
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
