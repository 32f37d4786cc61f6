//! What is quick to learn about all of a puzzle's boards, for the page to carry.

use serde::Serialize;

use crate::budget::Resources;
use crate::error::{Stop, if_affordable};
use crate::group::{Chain, ChainBuilder, Link, Size};
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::search::{Ball, learn_quickly, pack, with_width};

/// Building a large puzzle's chain may take as long as searching this many boards: about a second.
const BOARDS_FOR_CHAIN: f64 = 2e8;

/// The group of permutations that a puzzle's moves make.
pub enum GroupSummary {
    /// The group is small, and has been searched breadth first.
    Searched {
        /// The search tries each move on each permutation in turn. For each new permutation, this
        /// is how many tries had found nothing new since the last.
        misses: Vec<u32>,
        /// The boards at each distance from the start.
        counts: Vec<usize>,
    },
    /// The group is large. Its stabiliser chain tells whether a board can be reached.
    Chain(Vec<StrongGenerators>),
    /// The group is large, and tiles are identical or the chain would cost too much.
    Unknown,
}

/// One level of a stabiliser chain.
#[derive(Serialize)]
pub struct StrongGenerators {
    pub base: usize,
    pub generators: Vec<Vec<u8>>,
}

impl GroupSummary {
    /// A group is searched if it has at most `max_order` permutations.
    pub fn of(puzzle: &Puzzle, max_order: f64, resources: &Resources) -> Result<Self, Stop> {
        let mut builder = ChainBuilder::new(puzzle.perms());
        let size = builder.finish_unless_above(max_order, resources)?;
        if matches!(size, Size::Exactly(chain) if chain.order_as_float() <= max_order) {
            drop(builder);
            return with_width!(puzzle.cells(), |N| search::<N>(puzzle, resources));
        }
        if !puzzle.has_distinct_tiles() {
            return Ok(Self::Unknown);
        }
        let chain = if_affordable(builder.work(BOARDS_FOR_CHAIN, resources))?.flatten();
        Ok(chain.map_or(Self::Unknown, |chain| Self::Chain(levels(chain))))
    }
}

fn levels(chain: &Chain) -> Vec<StrongGenerators> {
    let level = |(link, generators): (&Link, Vec<Perm>)| StrongGenerators {
        base: link.base(),
        generators: generators.iter().map(|perm| perm.to_vec()).collect(),
    };
    let links = std::iter::zip(&chain.links, chain.strong_generators());
    links.map(level).collect()
}

fn search<const N: usize>(puzzle: &Puzzle, resources: &Resources) -> Result<GroupSummary, Stop> {
    let moves = learn_quickly::<N>(&puzzle.perms(), 0, Backend::fastest(), &resources.ledger)?;
    let whole_ball = |root: &[u8]| {
        let mut ball = Ball::new(pack(root), moves.clone(), &resources.ledger)?;
        while !ball.is_complete() {
            ball.grow(&resources.clock)?;
        }
        Ok::<_, Stop>(ball)
    };
    let misses = misses_between_finds(whole_ball(&Perm::identity(puzzle.cells()))?.tree());

    let boards = whole_ball(&puzzle.start().cells)?;
    let distances = 0..boards.radius();
    let counts = distances.map(|distance| boards.level(distance).0.len());
    Ok(GroupSummary::Searched {
        misses,
        counts: counts.collect(),
    })
}

/// `tries` says, for each try, whether it found a new permutation.
fn misses_between_finds(tries: impl Iterator<Item = bool>) -> Vec<u32> {
    let mut runs = Vec::new();
    let mut misses = 0;
    for is_new in tries {
        if is_new {
            runs.push(misses);
            misses = 0;
        } else {
            misses += 1;
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::budget::Budget;

    #[test]
    fn the_search_keeps_to_the_budget() {
        let resources = Resources::new(&Budget::default().timeout(Duration::ZERO));
        let summary = search::<16>(&Puzzle::magic_board(), &resources);
        assert_eq!(summary.err(), Some(Stop::Timeout));
    }
}
