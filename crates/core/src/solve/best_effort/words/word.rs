//! Words: permutations that know how they were made.
//!
//! A product records only which two words it came from. So a word of a million moves takes no more
//! room than one of two, and only the final answer is ever written out.

use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};

/// A word's place in a [`Spellings`].
type Spelling = usize;

#[derive(Clone)]
pub(super) struct Word {
    pub(super) perm: Perm,
    /// How many moves it has, which may be beyond any integer.
    pub(super) length: f64,
    spelling: Spelling,
}

/// How every word was made. The first are the moves themselves, and the next is the empty word.
pub(super) struct Spellings {
    moves: Vec<Perm>,
    /// For each later word, its two factors.
    products: Vec<[Spelling; 2]>,
    lease: Lease,
}

impl Spellings {
    pub(super) fn new(moves: &[Perm], ledger: &Ledger) -> Self {
        Self {
            moves: moves.into(),
            products: Vec::new(),
            lease: ledger.empty_lease(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    pub(super) fn empty(&self) -> Word {
        Word {
            perm: Perm::identity(self.moves[0].len()),
            length: 0.0,
            spelling: self.moves.len(),
        }
    }

    pub(super) fn moves(&self) -> Vec<Word> {
        let word_of = |(spelling, perm): (MoveIndex, &Perm)| Word {
            perm: perm.clone(),
            length: 1.0,
            spelling,
        };
        self.moves.iter().enumerate().map(word_of).collect()
    }

    /// For each move: another that undoes it, or else itself as often as that takes.
    pub(super) fn inverses(&mut self) -> Result<Vec<Word>, Stop> {
        let moves = self.moves();
        let mut inverse_of = |word: &Word| {
            let inverse = word.perm.inverse();
            match moves.iter().find(|other| other.perm == inverse) {
                Some(other) => Ok(other.clone()),
                None => self.power(word, word.perm.period() - 1),
            }
        };
        moves.iter().map(&mut inverse_of).collect()
    }

    /// `first` and then `second`.
    pub(super) fn product(&mut self, first: &Word, second: &Word) -> Result<Word, Stop> {
        self.lease
            .push(&mut self.products, [first.spelling, second.spelling])?;
        Ok(Word {
            perm: first.perm.then(&second.perm),
            length: first.length + second.length,
            spelling: self.moves.len() + self.products.len(),
        })
    }

    /// By repeated squaring.
    pub(super) fn power(&mut self, word: &Word, exponent: u64) -> Result<Word, Stop> {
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
    pub(super) fn mark(&self) -> usize {
        self.products.len()
    }

    /// Forgets the products since a mark. Their words must not be used again.
    pub(super) fn forget_since(&mut self, mark: usize) {
        self.products.truncate(mark);
    }

    /// It fails with [`Stop::Memory`] if the moves would not fit the budget.
    pub(super) fn write_out(&self, word: &Word) -> Result<Vec<MoveIndex>, Stop> {
        let length = word.length as usize;
        let _lease = self
            .lease
            .ledger()
            .lease(length.saturating_mul(size_of::<MoveIndex>()))?;
        let mut moves = Vec::with_capacity(length);
        let empty = self.moves.len();
        let mut waiting = vec![word.spelling];
        while let Some(spelling) = waiting.pop() {
            if spelling < empty {
                moves.push(spelling);
            } else if spelling > empty {
                let [first, second] = self.products[spelling - empty - 1];
                waiting.extend([second, first]);
            }
        }
        Ok(moves)
    }
}
