//! KPuzzle's definitions and patterns, as cubing.js and twips read them.
//!
//! KPuzzle calls a set an *orbit* and a board a *pattern*, and counts its pieces from 0. Each part
//! of a file is first kept as raw text, whose place in the file gives the line of any mistake.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::sets::{declare, gather_of, role_of};
use crate::error::{Error, Result, refuse};
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::derived::{Definition, Role};
use crate::puzzle::gather::check_permutation;
use crate::puzzle::limits::check_move_count;
use crate::puzzle::start::PieceSet;
use crate::text::{counted, quoted, shortened};

/// A message from the JSON parser is cut after this many characters.
const MAX_MESSAGE_CHARS: usize = 200;

/// A JSON object, in the order of the file.
type Object<'a> = IndexMap<String, &'a RawValue>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DefinitionFile<'a> {
    name: Option<String>,
    #[serde(borrow)]
    orbits: Vec<&'a RawValue>,
    default_pattern: &'a RawValue,
    moves: Object<'a>,
    derived_moves: Option<Object<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: u64,
    num_orientations: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrbitOfPattern {
    pieces: Vec<u16>,
    orientation: Option<Vec<usize>>,
    /// How many of each piece's orientations look different, where 0 means all.
    orientation_mod: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrbitOfMove {
    permutation: Vec<usize>,
    orientation_delta: Option<Vec<usize>>,
}

pub(super) fn parse_kpuzzle(text: &str, default_name: &str) -> Result<Puzzle> {
    let source = Source { text };
    let file: DefinitionFile = source.deserialize(text)?;
    let mut sets = Vec::new();
    for orbit in file.orbits {
        source.read(orbit, |orbit: Orbit| {
            declare(
                &mut sets,
                &orbit.orbit_name,
                orbit.num_pieces,
                orbit.num_orientations,
            )
        })?;
    }
    let mut builder = source.read(file.default_pattern, |orbits| {
        PuzzleBuilder::for_cubers(&source.read_orbits(orbits, &sets, set_in_pattern)?)
    })?;
    builder.name(file.name.as_deref().unwrap_or(default_name));

    for (name, body) in &file.moves {
        source.read(body, |orbits| {
            let gather = gather_of(&source.read_orbits(orbits, &sets, set_after_move)?);
            builder.define(name, &gather, role_in_kpuzzle(name, Role::Searched))
        })?;
    }
    let mut definitions = Vec::new();
    for (name, body) in file.derived_moves.unwrap_or_default() {
        // As in cubing.js, `moves` wins where both have a name.
        if file.moves.contains_key(&name) {
            continue;
        }
        let line = source.line_of(body.get());
        check_move_count(definitions.len() as u64 + 1).map_err(|error| error.at(line))?;
        definitions.push(Definition {
            text: source.deserialize(body.get())?,
            role: role_in_kpuzzle(&name, Role::SearchedIfNew),
            name,
            line,
        });
    }
    builder.derive(definitions)?;
    if !builder.has_moves() {
        refuse!(1 => "the file has no move that is not a rotation");
    }
    builder.build()
}

/// Unlike twsearch, cubing.js also names rotations after faces in lower case, as a pyraminx's `rv`.
fn role_in_kpuzzle(name: &str, usual: Role) -> Role {
    let is_a_face = |face: &str| !face.is_empty() && face.chars().all(|c| "udlrfb".contains(c));
    match name.strip_suffix('v') {
        Some(face) if is_a_face(face) => Role::Unsearched,
        _ => role_of(name, usual),
    }
}

/// The sets of a pattern. One that it leaves out is as at the puzzle's start.
pub(super) fn parse_pattern(text: &str, puzzle: &Puzzle) -> Result<Vec<PieceSet>> {
    if puzzle.sets.is_empty() {
        refuse!("a KPuzzle pattern needs a puzzle with sets of pieces");
    }
    let source = Source { text };
    source.read_orbits(source.deserialize(text)?, &puzzle.sets, set_in_pattern)
}

/// The file's text, to find the line of a part of it.
struct Source<'a> {
    text: &'a str,
}

impl<'a> Source<'a> {
    fn line_of(&self, part: &str) -> u64 {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let before = self.text[..offset].bytes();
        before.filter(|&byte| byte == b'\n').count() as u64 + 1
    }

    fn deserialize<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line = self.line_of(part) + error.line().saturating_sub(1) as u64;
            let message = error.to_string();
            let (cause, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
            Error::invalid(shortened(cause, MAX_MESSAGE_CHARS)).at(line)
        })
    }

    /// Gives a value to `reader`, and places any error at the value's line.
    fn read<T: Deserialize<'a>, U>(
        &self,
        value: &'a RawValue,
        reader: impl FnOnce(T) -> Result<U>,
    ) -> Result<U> {
        reader(self.deserialize(value.get())?).map_err(|error| error.at(self.line_of(value.get())))
    }

    /// The `defaults`, with each set that is named in `orbits` replaced by what `reader` makes of it.
    fn read_orbits<T: Deserialize<'a>>(
        &self,
        orbits: Object<'a>,
        defaults: &[PieceSet],
        reader: fn(T, &PieceSet) -> Result<PieceSet>,
    ) -> Result<Vec<PieceSet>> {
        let mut sets = defaults.to_vec();
        // cubing.js ignores an orbit that is not declared. But if a declared one is missing too, the
        // name is more likely a slip, or the file another puzzle's.
        let has_every_orbit = defaults.iter().all(|set| orbits.contains_key(&set.name));
        for (name, body) in orbits.into_iter().filter(|(name, _)| name != "$schema") {
            let Some(set) = sets.iter_mut().find(|set| set.name == name) else {
                if has_every_orbit {
                    continue;
                }
                let names: Vec<&str> = defaults.iter().map(|set| set.name.as_str()).collect();
                refuse!(self.line_of(body.get()) =>
                    "{} is not an orbit; the orbits are {}", quoted(name), quoted(names.join(" "))
                );
            };
            *set = self.read(body, |orbit| reader(orbit, set))?;
        }
        Ok(sets)
    }
}

fn set_in_pattern(orbit: OrbitOfPattern, old: &PieceSet) -> Result<PieceSet> {
    let pieces = orbit.pieces.into_iter().map(usize::from).collect();
    let mut set = set_with(old, ("pieces", pieces), ("orientation", orbit.orientation))?;
    let moduli = one_for_each(old, "orientationMod", orbit.orientation_mod)?;
    for (place, modulus) in moduli
        .into_iter()
        .enumerate()
        .filter(|&(_, modulus)| modulus > 0)
    {
        if !set.orientations.is_multiple_of(modulus) {
            refuse!(
                "an `orientationMod` of {modulus} does not divide {}",
                set.orientations
            );
        }
        set.looks[place] = modulus;
    }
    set.check()?;
    Ok(set)
}

fn set_after_move(orbit: OrbitOfMove, old: &PieceSet) -> Result<PieceSet> {
    if check_permutation(&orbit.permutation, old.pieces.len()).is_err() {
        refuse!(
            "`permutation` must have each number from 0 to {} once",
            old.pieces.len() - 1
        );
    }
    let set = set_with(
        old,
        ("permutation", orbit.permutation),
        ("orientationDelta", orbit.orientation_delta),
    )?;
    set.check()?;
    Ok(set)
}

/// A set like `old`, from two lists, each with its key.
fn set_with(
    old: &PieceSet,
    pieces: (&str, Vec<usize>),
    twists: (&str, Option<Vec<usize>>),
) -> Result<PieceSet> {
    let from_zero = one_for_each(old, pieces.0, Some(pieces.1))?;
    Ok(PieceSet {
        pieces: from_zero.iter().map(|piece| piece + 1).collect(),
        start_orientations: one_for_each(old, twists.0, twists.1)?,
        ..PieceSet::in_order(&old.name, from_zero.len(), old.orientations)
    })
}

/// A number for each piece of the set. A list that is left out is all zeros.
fn one_for_each(set: &PieceSet, key: &str, numbers: Option<Vec<usize>>) -> Result<Vec<usize>> {
    let count = set.pieces.len();
    let numbers = numbers.unwrap_or_else(|| vec![0; count]);
    if numbers.len() != count {
        refuse!(
            "`{key}` has {}, but the orbit {} has {}",
            counted(numbers.len(), "number"),
            quoted(&set.name),
            counted(count, "piece")
        );
    }
    Ok(numbers)
}
