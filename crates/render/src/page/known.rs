//! What a page knows beyond the puzzle itself. `answers/known.js` reads it.

use magicboard_core::internal::{GroupSummary, Resources, StrongGenerators};
use magicboard_core::{Outcome, Puzzle, Sequence, Stop};
use serde::Serialize;

/// The page's table takes about a byte for each permutation that the moves can make.
const MOST_PERMUTATIONS: f64 = 50_000.0;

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
    chain: Option<Vec<StrongGenerators>>,
}

impl<'a> Known<'a> {
    pub(super) fn about(
        puzzle: &Puzzle,
        outcome: Option<&'a Outcome>,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let chain = match GroupSummary::of(puzzle, MOST_PERMUTATIONS, resources)? {
            GroupSummary::Searched { misses, counts } => {
                return Ok(Self {
                    tree: Some(tree_as_text(&misses)),
                    counts: Some(counts),
                    ..Self::default()
                });
            }
            GroupSummary::Chain(chain) => Some(chain),
            GroupSummary::Unknown => None,
        };
        Ok(Self {
            answer: outcome.and_then(Outcome::moves).map(Sequence::indices),
            at_least: outcome.and_then(Outcome::at_least),
            chain,
            ..Self::default()
        })
    }

    /// How many numbers it holds.
    pub(super) fn numbers(&self) -> usize {
        let levels = self.chain.iter().flatten();
        let generators = levels.flat_map(|level| &level.generators);
        generators.map(Vec::len).sum::<usize>()
            + self.answer.map_or(0, <[usize]>::len)
            + self.counts.as_ref().map_or(0, Vec::len)
    }
}

/// Writes each count of misses as a letter, from A for 0 to Z for 25, after its number of 26s.
fn tree_as_text(misses: &[u32]) -> String {
    const LETTERS: u32 = 26;
    let mut text = String::new();
    for &count in misses {
        if count >= LETTERS {
            text += &(count / LETTERS).to_string();
        }
        text.push(char::from(b'A' + (count % LETTERS) as u8));
    }
    text
}
