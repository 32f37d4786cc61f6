//! A heuristic with one horizon: how many moves would each pair need, if the other tiles did not matter?
//!
//! A walk's cost grows with the square of that distance, which hurries the farthest tiles home and
//! leaves the rest for later. This cost grows more slowly than the distance, so it pays to finish
//! with a tile while it is at hand. That gives shorter paths, though more beams get stuck.

use std::collections::VecDeque;

use super::graph::PairGraph;
use super::odds::{LEAST_ODDS, Odds};
use super::pairs::Class;
use crate::budget::Resources;
use crate::error::Stop;

/// A pair's cost is its distance to this power. From 0.55 to 1 there is little to choose.
const POWER: f32 = 0.8;

pub(super) fn odds_by_distance(graph: PairGraph, resources: &Resources) -> Result<Odds, Stop> {
    let count = graph.classes.count();
    // Room for the lists of steps, and for the distances.
    let _lease = resources
        .ledger
        .lease(2 * count * count * size_of::<usize>())?;
    let steps_in = |row: &[f32]| (0..count).filter(|&next| row[next] > 0.0).collect();
    let steps: Vec<Vec<Class>> = graph.chances.chunks(count).map(steps_in).collect();
    let mut distances = Vec::with_capacity(count * count);
    for class in 0..count {
        resources.clock.check()?;
        distances.extend(distances_from(class, &steps));
    }

    // The farthest pairs get the least odds, as do those that can never get there.
    let farthest = distances.iter().flatten().copied().fold(1, u16::max);
    let odds_at = |distance: Option<u16>| {
        let share = f32::from(distance.unwrap_or(farthest)) / f32::from(farthest);
        LEAST_ODDS.powf(share.powf(POWER))
    };
    Ok(Odds {
        by_horizon: vec![distances.into_iter().map(odds_at).collect()],
        classes: graph.classes,
        _lease: graph.lease,
    })
}

/// A breadth-first search over the classes.
fn distances_from(start: Class, steps: &[Vec<Class>]) -> Vec<Option<u16>> {
    let mut distances = vec![None; steps.len()];
    distances[start] = Some(0);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((class, distance)) = queue.pop_front() {
        for &next in &steps[class] {
            if distances[next].is_none() {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
