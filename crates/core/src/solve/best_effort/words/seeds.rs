//! The first words for a table.
//!
//! Short words fill its upper links. The lower links need words that move only a few cells, and
//! sifting alone would double their length at each link. But a power of a short word often moves few
//! cells, and its conjugates do the same to other cells.

use std::collections::HashSet;

use super::word::{Spellings, Word};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::Perm;
use crate::search::{hash, pack};

const SHORT_WORDS: usize = 4096;
/// So many of the powers have their conjugates made.
const POWERS: usize = 4;
/// The conjugates of one power take about this many bytes at most.
const BYTES_OF_CONJUGATES: usize = 4 << 20;
/// What a word takes besides its cells, in a list and in the set of those seen.
const BYTES_PER_WORD: usize = 96;

/// Hands `use_word` each seed.
pub(super) fn for_each_seed(
    spellings: &mut Spellings,
    resources: &Resources,
    mut use_word: impl FnMut(&mut Spellings, &Word) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let moves = spellings.moves();
    let inverses = spellings.inverses()?;
    let (short_words, _lease) = spread(
        spellings.empty(),
        SHORT_WORDS,
        moves.len(),
        resources,
        |word, index| spellings.product(word, &moves[index]),
    )?;
    for word in &short_words {
        use_word(spellings, word)?;
    }
    for (word, exponent) in smallest_powers(&short_words) {
        let power = spellings.power(word, exponent)?;
        let most = BYTES_OF_CONJUGATES / (power.perm.len() + BYTES_PER_WORD);
        let (conjugates, _lease) = spread(power, most, moves.len(), resources, |word, index| {
            let set_up = spellings.product(&inverses[index], word)?;
            spellings.product(&set_up, &moves[index])
        })?;
        for word in &conjugates {
            use_word(spellings, word)?;
        }
    }
    Ok(())
}

/// A breadth-first search, in which `child` makes a word from another and a move's index.
fn spread(
    root: Word,
    most: usize,
    move_count: usize,
    resources: &Resources,
    mut child: impl FnMut(&Word, usize) -> Result<Word, Stop>,
) -> Result<(Vec<Word>, Lease), Stop> {
    let key = |word: &Word| hash(&pack::<256>(&word.perm));
    let mut lease = resources.ledger.empty_lease();
    let mut seen = HashSet::from([key(&root)]);
    let mut words = vec![root];
    let mut parent = 0;
    while parent < words.len() && words.len() < most && parent * move_count < 4 * most {
        resources.clock.check()?;
        for move_index in 0..move_count {
            let word = child(&words[parent], move_index)?;
            if seen.insert(key(&word)) {
                lease.grow(word.perm.len() + BYTES_PER_WORD)?;
                words.push(word);
            }
        }
        parent += 1;
    }
    Ok((words, lease))
}

/// Words and exponents whose powers move few cells, for their length. No two move equally many.
fn smallest_powers(words: &[Word]) -> Vec<(&Word, u64)> {
    let mut powers = Vec::new();
    for word in words {
        for (exponent, moved) in powers_of(&word.perm) {
            // Each cell more makes a conjugate much less likely to fit a low link.
            let badness = word.length * exponent as f64 * (moved as f64).powi(6);
            powers.push((badness, moved, word, exponent));
        }
    }
    powers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut sizes = HashSet::new();
    powers.retain(|&(_, moved, ..)| sizes.insert(moved));
    let best = powers.into_iter().take(POWERS);
    best.map(|(_, _, word, exponent)| (word, exponent))
        .collect()
}

/// Exponents that put most cycles back, each with how many cells the power still moves.
fn powers_of(perm: &Perm) -> impl Iterator<Item = (u64, usize)> {
    let period = perm.period();
    let lengths: Vec<usize> = perm.cycles().iter().map(Vec::len).collect();
    let divisors = (2..=perm.len() as u64).filter(move |&divisor| period.is_multiple_of(divisor));
    divisors.map(move |divisor| {
        let exponent = period / divisor;
        let unfinished = lengths
            .iter()
            .filter(|&&length| !exponent.is_multiple_of(length as u64));
        (exponent, unfinished.sum())
    })
}
