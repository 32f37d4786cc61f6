//! Gaps as a heuristic: how many pairs of neighbouring cells hold tiles that are not neighbours in
//! the target? It suits moves that carry many tiles together, as with pancakes or the Masterball.

use super::score::{Costs, PairSum};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::exact::Neighbours;

/// A cube's faces make shorter cycles than this, which are no guide to what lies side by side.
const SHORTEST_RING: usize = 5;

/// A cell, and one that follows it.
type Pair = [usize; 2];

/// The pairs of the neighbour bound, each both ways round.
pub(super) fn in_rows(puzzle: &Puzzle) -> Vec<Pair> {
    let pairs = Neighbours::best_for(puzzle).pairs.into_iter();
    let both_ways = pairs.flat_map(|[a, b]| [[a, b], [b, a]]);
    both_ways.map(|pair| pair.map(usize::from)).collect()
}

/// Each cell of a move's long cycles, with the next one round. A ring runs in whichever direction
/// the moves carry more of its pairs to those of earlier rings.
pub(super) fn in_rings(moves: &[Perm]) -> Vec<Pair> {
    let cells = moves[0].len();
    let mut is_pair = vec![vec![false; cells]; cells];
    let mut is_covered = vec![false; cells];
    let mut pairs = Vec::new();
    for ring in moves.iter().flat_map(Perm::cycles) {
        if ring.len() < SHORTEST_RING || ring.iter().all(|&cell| is_covered[cell]) {
            continue;
        }
        let next_cells = ring.iter().cycle().skip(1);
        let forward: Vec<Pair> = ring.iter().zip(next_cells).map(|(&a, &b)| [a, b]).collect();
        let backward: Vec<Pair> = forward.iter().map(|&[a, b]| [b, a]).collect();
        let agreement = |own: &Vec<Pair>| -> usize {
            let carried_by = |perm: &Perm| {
                own.iter()
                    .filter(|&&[a, b]| is_pair[perm.image(a)][perm.image(b)])
                    .count()
            };
            moves.iter().map(carried_by).sum()
        };
        for [a, b] in std::cmp::max_by_key(backward, forward, agreement) {
            is_pair[a][b] = true;
            is_covered[a] = true;
            pairs.push([a, b]);
        }
    }
    pairs
}

pub(super) fn sum_of_gaps(
    pairs: &[Pair],
    moves: &[Perm],
    target: &[Tile],
    resources: &Resources,
) -> Result<PairSum, Stop> {
    // The class of two cells has one bit if the second follows the first, and another for the
    // reverse. The kind of two tiles has the same bits, for where they are in the target.
    let mut classes = vec![vec![0; target.len()]; target.len()];
    let mut kinds = vec![[0; 256]; 256];
    for &[a, b] in pairs {
        for (first, second, bit) in [(a, b, 1), (b, a, 2)] {
            classes[first][second] |= usize::from(bit);
            kinds[usize::from(target[first])][usize::from(target[second])] |= bit;
        }
    }
    let gaps_in = |class: u8| (0..4).map(move |kind: u8| (class & !kind).count_ones() as i16);
    let costs = Costs {
        kinds,
        kind_count: 4,
        by_horizon: vec![(0..4).flat_map(gaps_in).collect()],
    };
    PairSum::new(
        costs,
        |first, second| classes[first][second],
        moves,
        resources,
    )
}
