//! The neighbour bound as a guide: a board's score is its number of gaps.

use super::pairs::IGNORED;
use super::score::{Costs, Guide};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{Perm, Tile};
use crate::solve::exact::Neighbours;

const NEIGHBOURS: usize = IGNORED + 1;

pub(super) fn guide_by_gaps(
    neighbours: &Neighbours,
    moves: &[Perm],
    target: &[Tile],
    resources: &Resources,
) -> Result<Guide, Stop> {
    // Two tiles are of kind 1 if they would be a gap, and otherwise of kind 0.
    let mut kinds = vec![[1; 256]; 256];
    let mut is_pair = vec![vec![false; target.len()]; target.len()];
    for pair in &neighbours.pairs {
        let [first, second] = pair.map(usize::from);
        for (first, second) in [(first, second), (second, first)] {
            is_pair[first][second] = true;
            kinds[usize::from(target[first])][usize::from(target[second])] = 0;
        }
    }
    let costs = Costs {
        kinds,
        kind_count: 2,
        by_rung: vec![vec![0, 0, 0, 1]],
    };
    let class_of = |first: usize, second: usize| match is_pair[first][second] {
        true => NEIGHBOURS,
        false => IGNORED,
    };
    Guide::new(costs, class_of, moves, resources)
}
