//! Moves derived from the listed ones: inverses and powers.

use std::collections::HashSet;

use super::definition::Puzzle;
use super::limits::check_move_count;
use super::moves::{Move, push_move};
use crate::error::{Result, refuse};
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
    /// The same puzzle under another metric. Derived moves follow their base move by rising
    /// exponent; one that equals a listed move or an earlier derived one is dropped.
    ///
    /// ```
    /// use magicboard::{Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_metric(Metric::Powers)?;
    /// assert!(puzzle.move_names().eq(["A", "B", "B2", "B'", "C", "C2", "C'"]));
    /// # Ok::<(), magicboard::Error>(())
    /// ```
    pub fn with_metric(self, metric: Metric) -> Result<Self> {
        match moves_under(metric, &self.listed) {
            Ok(moves) => Ok(Self {
                moves: moves.into(),
                ..self
            }),
            Err(error) => refuse!("with the moves that the metric derives, {error}"),
        }
    }
}

/// Each listed move, followed by the new moves that the metric derives from it.
fn moves_under(metric: Metric, listed: &[Move]) -> Result<Vec<Move>> {
    let mut known: HashSet<Perm> = listed.iter().map(|base| base.perm.clone()).collect();
    let mut moves = Vec::new();
    for base in listed {
        let derived = match metric {
            Metric::Given => Vec::new(),
            Metric::Inverses => vec![inverse_of(base)],
            Metric::Powers => powers_of(base)?,
        };
        push_move(&mut moves, &base.name, base.perm.clone())?;
        for Move { name, perm } in derived {
            let is_new = known.insert(perm.clone());
            if is_new {
                push_move(&mut moves, &name, perm)?;
            }
        }
    }
    Ok(moves)
}

fn inverse_of(base: &Move) -> Move {
    Move {
        name: format!("{}'", base.name),
        perm: base.perm.inverse(),
    }
}

/// The powers of a move, from its square to its inverse.
fn powers_of(base: &Move) -> Result<Vec<Move>> {
    let period = base.perm.period();
    // A period can be in the trillions, so it is checked before any power is made.
    check_move_count(period - 1)?;
    let mut powers = Vec::new();
    let mut power = base.perm.clone();
    for exponent in 2..period {
        power = power.then(&base.perm);
        powers.push(Move {
            name: name_of_power(&base.name, exponent, period),
            perm: power.clone(),
        });
    }
    Ok(powers)
}

/// Names a power by the shorter way round. With period 6, the powers of `B` are `B2 B3 B2' B'`.
fn name_of_power(base: &str, exponent: u64, period: u64) -> String {
    let backwards = period - exponent;
    if backwards == 1 {
        format!("{base}'")
    } else if backwards < exponent {
        format!("{base}{backwards}'")
    } else {
        format!("{base}{exponent}")
    }
}
