//! The first words for a table.
//!
//! Short words fill its upper links. The lower links need words that move only a few cells, and
//! sifting alone would double their length at each link. But a power of a short word often moves few
//! cells, and its conjugates do the same to other cells.

use std::collections::{HashSet, VecDeque};

use super::reversible::Reversible;
use super::word::{Spellings, Word};
use crate::budget::Resources;
use crate::error::Stop;

/// This many of the powers have their conjugates made.
const POWERS: usize = 4;
/// Of each power.
const CONJUGATES: usize = 8192;
const BYTES_BESIDES_CELLS: usize = 192;

/// Hands `use_word` each seed.
pub(super) fn for_each_seed(
    spellings: &mut Spellings,
    resources: &Resources,
    mut use_word: impl FnMut(&mut Spellings, &Word) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let moves = Reversible::moves(spellings, &resources.clock)?;
    let short_words = Reversible::short_words(&moves, spellings)?;
    // Each is a badness, the number of cells that it moves, a word and an exponent.
    let mut powers = Vec::new();
    for short in &short_words {
        use_word(spellings, &short.word)?;
        for (exponent, moved) in short.word.powers() {
            // Each cell more makes a conjugate much less likely to fit a low link.
            let badness = short.word.length * exponent as f64 * (moved as f64).powi(6);
            powers.push((badness, moved, short, exponent));
        }
    }
    powers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut sizes = HashSet::new();
    powers.retain(|&(_, moved, ..)| sizes.insert(moved));
    for (_, _, short, exponent) in powers.into_iter().take(POWERS) {
        // A breadth-first search. A conjugate is in the queue with its inverse, and among those seen.
        let mut queue = VecDeque::from([short.power(exponent, spellings)?]);
        let mut seen = HashSet::new();
        let _lease = resources
            .ledger
            .lease(CONJUGATES * (3 * short.word.perm.len() + BYTES_BESIDES_CELLS))?;
        while let Some(parent) = queue.pop_front().filter(|_| seen.len() < CONJUGATES) {
            resources.clock.check()?;
            for set_up in &moves {
                let mark = spellings.mark();
                let conjugate = parent.conjugate(set_up, spellings)?;
                if seen.insert(conjugate.word.perm.clone()) {
                    use_word(spellings, &conjugate.word)?;
                    queue.push_back(conjugate);
                } else {
                    spellings.forget_since(mark);
                }
            }
        }
    }
    Ok(())
}
