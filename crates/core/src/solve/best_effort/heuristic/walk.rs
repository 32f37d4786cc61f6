//! A heuristic that needs no training: how likely is a random walk to carry each pair of tiles home?
//!
//! Follow two tiles while T random moves are made. The chance that they go from some two cells to
//! some other two is an entry of the T-th power of a small matrix, so it is known exactly.
//!
//! A short walk sees detail and a long one sees far, so there is a *horizon* for each T = 1, 2, 4, …
//! until the walk has forgotten where it began. Each matrix is the square of the last.

use super::graph::PairGraph;
use super::odds::Odds;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::vector::{Backend, vectorized};

const MOST_HORIZONS: usize = 24;
/// The walk is mixed once no pair is this much likelier to be where it began than anywhere else.
const MIXED: f32 = 1.5;
/// The share of a horizon's odds that comes from the horizon above.
const TAIL: f32 = 0.2;
/// Smaller chances are dropped, since products of them would be slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-15;

pub(super) fn odds_by_walking(graph: PairGraph, resources: &Resources) -> Result<Odds, Stop> {
    let PairGraph {
        classes,
        mut chances,
        shares,
        mut lease,
    } = graph;
    let count = classes.count();
    let matrix_bytes = size_of_val(&chances[..]);
    let _next_power = resources.ledger.lease(matrix_bytes)?;
    let mut odds = Vec::new();
    while odds.len() < MOST_HORIZONS {
        let twice_as_long = squared(&chances, count, resources)?;
        // A horizon stands for every length from its own to the next.
        let blend = chances
            .iter()
            .zip(&twice_as_long)
            .map(|(a, b)| (a + b) / 2.0);
        lease.grow(matrix_bytes)?;
        let horizon: Vec<f32> = blend
            .zip(shares.iter().cycle())
            .map(|(chance, share)| chance / share)
            .collect();
        let is_mixed = (0..count).all(|class| horizon[class * count + class] < MIXED);
        odds.push(horizon);
        if is_mixed {
            break;
        }
        chances = twice_as_long;
    }
    add_tails(&mut odds);
    Ok(Odds {
        classes,
        by_horizon: odds,
        _lease: lease,
    })
}

/// Mixes a little of each horizon into the one below. A tile that is stranded far from home then still
/// feels a pull, where a short walk alone would give it no chance anywhere near.
fn add_tails(odds: &mut [Vec<f32>]) {
    for horizon in (1..odds.len()).rev() {
        let (below, above) = odds.split_at_mut(horizon);
        for (lower, upper) in below[horizon - 1].iter_mut().zip(&above[0]) {
            *lower = (1.0 - TAIL) * *lower + TAIL * upper;
        }
    }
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
