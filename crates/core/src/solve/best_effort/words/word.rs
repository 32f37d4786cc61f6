//! Words: permutations that know how they were made.
//!
//! A product records only which two words it came from. So a word of a million moves takes no more
//! room than one of two, and only the final answer is ever written out.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::budget::{Clock, Lease, Ledger};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};
use crate::solve::best_effort::best::MOVES_AT_ONCE;

/// Enough for any two moves of a 6×6×6, and for any ten of a puzzle that has two.
const SHORT_WORDS: usize = 2048;

/// A word's place in a [`Spellings`].
type Spelling = usize;

#[derive(Clone)]
pub(crate) struct Word {
    pub(crate) perm: Perm,
    /// How many moves it has, which may be beyond any integer.
    pub(crate) length: f64,
    spelling: Spelling,
}

impl Word {
    /// Exponents that put back one cycle, or all but a few, and 1. Each comes with the number of
    /// cells that its power still moves, which is never none.
    pub(crate) fn powers(&self) -> impl Iterator<Item = (u64, usize)> {
        let order = self.perm.period();
        let lengths: Vec<u64> = self.perm.cycle_lengths().collect();
        let longest = lengths.iter().copied().fold(1, u64::max);
        let divisors = (1..=longest).filter(|&it| order.is_multiple_of(it));
        let exponents: BTreeSet<u64> = divisors
            .flat_map(|it| [it, order / it])
            .filter(|&it| it < order)
            .collect();
        exponents.into_iter().map(move |exponent| {
            let unfinished = lengths.iter().filter(|&&it| !exponent.is_multiple_of(it));
            (exponent, unfinished.sum::<u64>() as usize)
        })
    }
}

/// How every word was made. The first are the moves themselves, and the next is the empty word.
pub(crate) struct Spellings {
    moves: Vec<Perm>,
    /// For each later word, its two factors.
    products: Vec<[Spelling; 2]>,
    lease: Lease,
}

impl Spellings {
    pub(crate) fn new(moves: &[Perm], ledger: &Ledger) -> Self {
        Self {
            moves: moves.into(),
            products: Vec::new(),
            lease: ledger.empty_lease(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    pub(crate) fn empty(&self) -> Word {
        Word {
            perm: Perm::identity(self.moves[0].len()),
            length: 0.0,
            spelling: self.moves.len(),
        }
    }

    pub(crate) fn moves(&self) -> Vec<Word> {
        let word_of = |(spelling, perm): (MoveIndex, &Perm)| Word {
            perm: perm.clone(),
            length: 1.0,
            spelling,
        };
        self.moves.iter().enumerate().map(word_of).collect()
    }

    /// The shortest words that do different things, in order after the empty one. Each is given as
    /// the number of an earlier word and one more move.
    pub(crate) fn short_words(&self) -> Vec<(usize, MoveIndex)> {
        let mut found = IndexSet::from([self.empty().perm]);
        let mut words = Vec::new();
        let pairs = (0..).flat_map(|parent| (0..self.moves.len()).map(move |it| (parent, it)));
        for (parent, move_index) in pairs.take(8 * SHORT_WORDS) {
            if parent == found.len() || words.len() == SHORT_WORDS {
                break;
            }
            if found.insert(found[parent].then(&self.moves[move_index])) {
                words.push((parent, move_index));
            }
        }
        words
    }

    /// `first` and then `second`.
    pub(crate) fn product(&mut self, first: &Word, second: &Word) -> Result<Word, Stop> {
        self.lease
            .push(&mut self.products, [first.spelling, second.spelling])?;
        Ok(Word {
            perm: first.perm.then(&second.perm),
            length: first.length + second.length,
            spelling: self.moves.len() + self.products.len(),
        })
    }

    /// By repeated squaring.
    pub(crate) fn power(&mut self, word: &Word, exponent: u64) -> Result<Word, Stop> {
        if exponent == 0 {
            return Ok(self.empty());
        }
        let root = self.power(word, exponent / 2)?;
        let square = self.product(&root, &root)?;
        match exponent % 2 {
            0 => Ok(square),
            _ => self.product(&square, word),
        }
    }

    /// How many products there are.
    pub(crate) fn mark(&self) -> usize {
        self.products.len()
    }

    /// Forgets the products since a mark. Their words must not be used again.
    pub(crate) fn forget_since(&mut self, mark: usize) {
        self.products.truncate(mark);
    }

    /// The lease pays for the moves, so this fails if they would not fit the budget.
    pub(crate) fn write_out(
        &self,
        word: &Word,
        lease: &mut Lease,
        clock: &Clock,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let length = word.length as usize;
        lease.grow(length.saturating_mul(size_of::<MoveIndex>()))?;
        let mut moves = Vec::with_capacity(length);
        let empty = self.moves.len();
        let mut waiting = vec![word.spelling];
        while let Some(spelling) = waiting.pop() {
            if spelling < empty {
                moves.push(spelling);
                if moves.len().is_multiple_of(MOVES_AT_ONCE) {
                    clock.check()?;
                }
            } else if spelling > empty {
                let [first, second] = self.products[spelling - empty - 1];
                waiting.extend([second, first]);
            }
        }
        Ok(moves)
    }
}
