//! Which moves are searched: the chosen ones, and the inverses or powers that a metric derives.

use std::collections::HashSet;

use super::definition::{Power, Puzzle, Source};
use super::limits::check_move_count;
use super::moves::{Dialect, Move, need_no_spaces, push_move};
use super::scramble::{Item, Name, Turn, Vocabulary, parse};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::quoted;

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
    /// use magicboard_core::{Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_metric(Metric::Powers)?;
    /// assert!(puzzle.move_names().eq(["A", "B", "B2", "B'", "C", "C2", "C'"]));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn with_metric(self, metric: Metric) -> Result<Self> {
        match moves_under(metric, &self.listed, &self.source) {
            Ok(moves) => Ok(Self {
                is_compact: need_no_spaces(&moves, &self.source.defined),
                moves: moves.into(),
                ..self
            }),
            Err(error) => refuse!("with the moves that the metric derives, {error}"),
        }
    }

    /// The same puzzle with only these moves listed, under [`Metric::Given`]. Each may be any move
    /// that the puzzle defines, or a power of one. They keep the puzzle's own order, and a
    /// [scramble](Self::parse_scramble) may still use the others.
    ///
    /// ```
    /// use magicboard_core::{Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_moves("C, B2")?.with_metric(Metric::Inverses)?;
    /// assert!(puzzle.move_names().eq(["B2", "C", "C'"]));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn with_moves(self, list: &str) -> Result<Self> {
        let mut listed = Vec::new();
        for item in parse(list, &defined_names(&self.source), None)? {
            let Item::Turn(turn) = item else {
                refuse!("a list of moves has no brackets: write it as U,R2");
            };
            listed.push(power_for(turn, &self.source)?);
        }
        if listed.is_empty() {
            refuse!("the list of moves is empty");
        }
        listed.sort_unstable();
        listed.dedup();
        let listed = listed.into();
        Self { listed, ..self }.with_metric(Metric::Given)
    }
}

fn defined_names(source: &Source) -> Vocabulary<'_> {
    let names = source.defined.iter().map(|known| Name {
        text: &known.name,
        perm: Some(&known.perm),
        is_defined: true,
        is_searched: false,
    });
    Vocabulary::new(names.collect(), source.dialect)
}

fn power_for(turn: Turn, source: &Source) -> Result<Power> {
    let base = turn.name_index;
    if turn.exponent == 1 {
        return Ok(Power { base, exponent: 1 });
    }
    let Move { name, perm } = &source.defined[base];
    match turn.exponent.rem_euclid(perm.period() as i64) {
        0 => refuse!(
            "{} to the power {} moves nothing",
            quoted(name),
            turn.exponent
        ),
        exponent => Ok(Power {
            base,
            exponent: exponent as u64,
        }),
    }
}

/// Each listed move, followed by the new moves that the metric derives from it.
fn moves_under(metric: Metric, listed: &[Power], source: &Source) -> Result<Vec<Move>> {
    let mut known: HashSet<Perm> = listed.iter().map(|&power| source.perm_of(power)).collect();
    let mut moves = Vec::new();
    for &power in listed {
        push_move(&mut moves, name_of(power, source)?, source.perm_of(power))?;
        for derived in derived_from(power, metric, source)? {
            let perm = source.perm_of(derived);
            let is_new = known.insert(perm.clone());
            if is_new {
                push_move(&mut moves, name_of(derived, source)?, perm)?;
            }
        }
    }
    Ok(moves)
}

/// The inverse of a listed move, or its powers from its square to its inverse.
fn derived_from(listed: Power, metric: Metric, source: &Source) -> Result<Vec<Power>> {
    let period = source.perm_of(listed).period();
    let multiples = match metric {
        Metric::Given => 0..0,
        Metric::Inverses => (period - 1).max(2)..period,
        Metric::Powers => {
            // A period can be in the trillions, so it is checked before any power is made.
            check_move_count(period - 1)?;
            2..period
        }
    };
    let base_period = u128::from(source.defined[listed.base].perm.period());
    let multiple = |times: u64| {
        let exponent = u128::from(times) * u128::from(listed.exponent) % base_period;
        Power {
            exponent: exponent as u64,
            ..listed
        }
    };
    Ok(multiples.map(multiple).collect())
}

/// Names a power by the shorter way round. With period 6, the powers of `B` are `B2 B3 B2' B'`.
fn name_of(power: Power, source: &Source) -> Result<String> {
    let Move { name: base, perm } = &source.defined[power.base];
    let backwards = perm.period() - power.exponent;
    let ending = match power.exponent {
        1 => return Ok(base.clone()),
        _ if backwards == 1 => "'".to_string(),
        forwards if backwards < forwards => format!("{backwards}'"),
        forwards => forwards.to_string(),
    };
    let name = format!("{base}{ending}");
    let is_another = |other: &Move| other.name == name && other.perm != source.perm_of(power);
    match (source.defined.iter().any(is_another), source.dialect) {
        (false, _) => Ok(name),
        // The defined move keeps its name, and a scramble reads this one as the power that it is.
        (true, Dialect::Cubing) => Ok(format!("({base}){ending}")),
        (true, Dialect::Plain) => refuse!("two moves are named {}", quoted(name)),
    }
}
