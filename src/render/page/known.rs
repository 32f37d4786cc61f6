//! What a page knows beyond the puzzle itself. `answers/known.js` reads it.

use serde::Serialize;

use crate::budget::Resources;
use crate::error::{Stop, if_affordable};
use crate::group::{ChainBuilder, Link, Size};
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::{Puzzle, Sequence};
use crate::search::{Ball, learn_quickly, pack, with_width};

/// The page's table takes about a byte for each permutation that the moves can make.
const MOST_PERMUTATIONS: f64 = 50_000.0;
/// Building a large puzzle's chain may take as long as searching this many boards: about a second.
const BOARDS_FOR_CHAIN: f64 = 2e8;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Known<'a> {
    /// Every permutation, in the order of its first shortest sequence: see [`tree_as_text`].
    tree: Option<String>,
    /// With the tree: the boards at each distance.
    counts: Option<Vec<usize>>,
    /// Without the tree: the one answer, and its bound if it may not be the shortest.
    answer: Option<&'a [usize]>,
    at_least: Option<usize>,
    /// Without the tree, and with distinct tiles: what tells whether a board can be reached.
    chain: Option<Vec<PageLink>>,
}

#[derive(Serialize)]
struct PageLink {
    base: usize,
    generators: Vec<Vec<u8>>,
}

impl<'a> Known<'a> {
    pub(super) fn about(
        puzzle: &Puzzle,
        answer: Option<&'a Sequence>,
        at_least: Option<usize>,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let mut builder = ChainBuilder::new(puzzle.perms());
        let size = builder.finish_unless_above(MOST_PERMUTATIONS, resources)?;
        if matches!(size, Size::Exactly(chain) if chain.order_as_float() <= MOST_PERMUTATIONS) {
            drop(builder);
            return with_width!(puzzle.cells(), |N| every_answer::<N>(puzzle, resources));
        }
        let chain = match puzzle.has_distinct_tiles() {
            true => if_affordable(builder.work(BOARDS_FOR_CHAIN, resources))?.flatten(),
            false => None,
        };
        let links = chain.map(|chain| {
            let links = std::iter::zip(&chain.links, chain.strong_generators());
            let page_link = |(link, generators): (&Link, Vec<Perm>)| PageLink {
                base: link.base(),
                generators: generators.iter().map(|perm| perm.to_vec()).collect(),
            };
            links.map(page_link).collect()
        });
        Ok(Self {
            answer: answer.map(Sequence::indices),
            at_least,
            chain: links,
            ..Self::default()
        })
    }

    /// How many numbers it holds.
    pub(super) fn numbers(&self) -> usize {
        let generators = self
            .chain
            .iter()
            .flatten()
            .flat_map(|link| &link.generators);
        generators.map(Vec::len).sum::<usize>()
            + self.answer.map_or(0, <[usize]>::len)
            + self.counts.as_ref().map_or(0, Vec::len)
    }
}

fn every_answer<const N: usize>(
    puzzle: &Puzzle,
    resources: &Resources,
) -> Result<Known<'static>, Stop> {
    let moves = learn_quickly::<N>(&puzzle.perms(), 0, Backend::fastest(), &resources.ledger)?;
    let whole_ball = |root: &[u8]| {
        let mut ball = Ball::new(pack(root), moves.clone(), &resources.ledger)?;
        while !ball.is_complete() {
            ball.grow(&resources.clock)?;
        }
        Ok::<_, Stop>(ball)
    };
    let permutations = whole_ball(&Perm::identity(puzzle.cells()))?;
    let tree = tree_as_text(&permutations);
    drop(permutations);

    let boards = whole_ball(&puzzle.start().cells)?;
    let distances = 0..boards.radius();
    let counts = distances.map(|distance| boards.level(distance).0.len());
    Ok(Known {
        tree: Some(tree),
        counts: Some(counts.collect()),
        ..Known::default()
    })
}

/// A search tries each move on each permutation in turn. For each new permutation, this says how many
/// tries had found nothing new since the last: a letter from A for 0 to 25, after the number of 26s.
fn tree_as_text<const N: usize>(ball: &Ball<N>) -> String {
    const LETTERS: u32 = 26;
    let mut text = String::new();
    let mut misses = 0;
    for is_new in ball.tree() {
        if !is_new {
            misses += 1;
            continue;
        }
        if misses >= LETTERS {
            text += &(misses / LETTERS).to_string();
        }
        text.push(char::from(b'A' + (misses % LETTERS) as u8));
        misses = 0;
    }
    text
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::budget::Budget;

    #[test]
    fn the_table_of_answers_keeps_to_the_budget() {
        let resources = Resources::new(&Budget::default().timeout(Duration::ZERO));
        let answers = every_answer::<16>(&Puzzle::magic_board(), &resources);
        assert_eq!(answers.err(), Some(Stop::Timeout));
    }
}
