//! A word together with one that undoes it, which conjugates and commutators need.
//!
//! Where moves are one-way, the inverse of a word w is a power: w made once less than its order.

use super::word::{Spellings, Word};
use crate::budget::Clock;
use crate::error::Stop;

/// Short words tried for all the moves together, at about a microsecond each.
const TRIES_TO_UNDO: usize = 1 << 17;

#[derive(Clone)]
pub(crate) struct Reversible {
    pub(crate) word: Word,
    pub(crate) inverse: Word,
}

impl Reversible {
    /// Each move m is undone by the short word w for which `m w` has the least order for its length:
    /// w itself, and then `m w` once less than that order.
    pub(crate) fn moves(spellings: &mut Spellings, clock: &Clock) -> Result<Vec<Self>, Stop> {
        let moves = spellings.moves();
        let mut short_words = vec![spellings.empty()];
        for (parent, move_index) in spellings.short_words() {
            short_words.push(spellings.product(&short_words[parent], &moves[move_index])?);
        }
        let tries = TRIES_TO_UNDO / moves.len();
        let mut reversible = Vec::new();
        for word in moves {
            clock.check()?;
            let undoes = word.perm.inverse();
            let round_trip =
                |rest: &&Word| word.perm.then(&rest.perm).period() as f64 * (rest.length + 1.0);
            let rest = match short_words.iter().find(|it| it.perm == undoes) {
                Some(known) => known,
                // Runs of one move merge and cancel, which is worth more than a shorter word.
                None if word.perm.period() <= word.perm.len() as u64 => &short_words[0],
                None => {
                    let costs = short_words
                        .iter()
                        .take(tries)
                        .map(|it| (round_trip(&it), it));
                    costs
                        .min_by(|a, b| a.0.total_cmp(&b.0))
                        .expect("there is the empty word")
                        .1
                }
            };
            let round = spellings.product(&word, rest)?;
            let other_rounds = spellings.power(&round, round.perm.period() - 1)?;
            let inverse = spellings.product(rest, &other_rounds)?;
            reversible.push(Self { word, inverse });
        }
        Ok(reversible)
    }

    /// The empty word, and then [`Spellings::short_words`].
    pub(crate) fn short_words(
        moves: &[Self],
        spellings: &mut Spellings,
    ) -> Result<Vec<Self>, Stop> {
        let mut words = vec![Self {
            word: spellings.empty(),
            inverse: spellings.empty(),
        }];
        for (parent, move_index) in spellings.short_words() {
            words.push(words[parent].then(&moves[move_index], spellings)?);
        }
        Ok(words)
    }

    pub(crate) fn both_lengths(&self) -> f64 {
        self.word.length + self.inverse.length
    }

    pub(crate) fn reversed(&self) -> Self {
        Self {
            word: self.inverse.clone(),
            inverse: self.word.clone(),
        }
    }

    pub(crate) fn then(&self, next: &Self, spellings: &mut Spellings) -> Result<Self, Stop> {
        Ok(Self {
            word: spellings.product(&self.word, &next.word)?,
            inverse: spellings.product(&next.inverse, &self.inverse)?,
        })
    }

    /// The set-up, this word, and the set-up undone.
    pub(crate) fn conjugate(&self, set_up: &Self, spellings: &mut Spellings) -> Result<Self, Stop> {
        set_up
            .then(self, spellings)?
            .then(&set_up.reversed(), spellings)
    }

    /// The exponent must be at most the word's order.
    pub(crate) fn power(&self, exponent: u64, spellings: &mut Spellings) -> Result<Self, Stop> {
        let left_of_order = self.word.perm.period() - exponent;
        let is_shorter_onward =
            left_of_order as f64 * self.word.length < exponent as f64 * self.inverse.length;
        Ok(Self {
            word: spellings.power(&self.word, exponent)?,
            inverse: match is_shorter_onward {
                true => spellings.power(&self.word, left_of_order)?,
                false => spellings.power(&self.inverse, exponent)?,
            },
        })
    }
}
