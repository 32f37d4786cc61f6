//! Moves derived from the listed ones: inverses and powers.

use std::collections::HashSet;

use super::{Puzzle, moves};
use crate::error::{Error, Result};
use crate::perm::Perm;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Only the listed moves.
    Given,
    /// The listed moves and their inverses.
    Inverses,
    /// Every power of a listed move.
    Powers,
}

impl Puzzle {
    /// The same puzzle under another metric. Derived moves follow their base move by rising exponent;
    /// one that equals a listed move or an earlier derived one is dropped.
    ///
    /// ```
    /// use magicboard::{Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_metric(Metric::Powers)?;
    /// assert!(puzzle.move_names().eq(["A", "B", "B2", "B'", "C", "C2", "C'"]));
    /// # Ok::<(), magicboard::Error>(())
    /// ```
    pub fn with_metric(self, metric: Metric) -> Result<Self> {
        let blame =
            |error| Error::invalid(format!("with the moves that the metric derives, {error}"));
        Ok(Self {
            moves: self.derive_moves(metric).map_err(blame)?.into(),
            ..self
        })
    }

    fn derive_moves(&self, metric: Metric) -> Result<Vec<moves::Move>> {
        let mut known: HashSet<Perm> = self.listed.iter().map(|base| base.perm.clone()).collect();
        let mut all = Vec::new();
        for base in self.listed.iter() {
            let order = order_of(&base.perm);
            let derived = match metric {
                Metric::Inverses if order > 2 => vec![(order - 1, base.perm.inverse())],
                Metric::Powers => {
                    moves::check_count(order - 1)?;
                    let powers = std::iter::successors(Some(base.perm.clone()), |power| {
                        Some(power.then(&base.perm))
                    });
                    (2..order).zip(powers.skip(1)).collect()
                }
                _ => Vec::new(),
            };
            moves::push(&mut all, &base.name, base.perm.clone())?;
            for (exponent, perm) in derived
                .into_iter()
                .filter(|(_, perm)| known.insert(perm.clone()))
            {
                let name = match order - exponent {
                    1 => format!("{}'", base.name),
                    back if back < exponent => format!("{}{back}'", base.name),
                    _ => format!("{}{exponent}", base.name),
                };
                moves::push(&mut all, &name, perm)?;
            }
        }
        Ok(all)
    }
}

/// The least common multiple of the cycles' lengths, which on 256 cells is below 2^53.
fn order_of(perm: &Perm) -> u64 {
    perm.cycles()
        .iter()
        .map(|cycle| cycle.len() as u64)
        .fold(1, |order, length| {
            order
                * (1..length)
                    .find(|factor| (order * factor).is_multiple_of(length))
                    .unwrap_or(length)
        })
}
