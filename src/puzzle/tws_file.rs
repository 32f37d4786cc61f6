//! The ksolve puzzle format, as twsearch reads it.

use super::notation::{PieceSet, check_cells};
use super::{Notation, Order, Puzzle, moves};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::{counted, natural, quoted, shortened, words};

/// A line's number, and its words.
type Line = (u64, Vec<String>);

struct Set {
    name: String,
    count: usize,
    orientations: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Solved,
    Move,
}

pub(super) fn parse(text: &str, default_name: &str) -> Result<Puzzle> {
    let uncommented = text
        .lines()
        .map(|line| words(line.split('#').next().unwrap_or_default()));
    let mut lines = (1..)
        .zip(uncommented)
        .filter(|(_, words)| !words.is_empty());
    let (mut name, mut sets, mut start, mut list) =
        (default_name.to_string(), Vec::new(), None, Vec::new());
    let mut last_line = 1;
    while let Some((line, words)) = lines.next() {
        last_line = line;
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["Name", _, ..] => name = shortened(words[1..].join(" "), 100),
            ["Set", ..] if start.is_some() => {
                refuse!(line => "every `Set` must come before `Solved`")
            }
            ["Set", name, count, orientations] => {
                push_set(&mut sets, name, count, orientations).map_err(|error| error.at(line))?;
            }
            ["Solved"] if sets.is_empty() => refuse!(line => "`Solved` needs a `Set` before it"),
            ["Solved"] if start.is_some() => refuse!(line => "`Solved` is given twice"),
            ["Solved"] => {
                start = Some(Notation::board_of_sets(&block(
                    &mut lines,
                    line,
                    &sets,
                    Block::Solved,
                )?))
            }
            ["Move", _] if start.is_none() => {
                refuse!(line => "`Solved` must come before the first `Move`")
            }
            ["Move", name] => {
                let perm = permutation(&block(&mut lines, line, &sets, Block::Move)?);
                if !is_rotation(name) {
                    moves::push(&mut list, name, perm).map_err(|error| error.at(line))?;
                }
            }
            ["Name" | "Set" | "Solved" | "Move", ..] => {
                refuse!(line => "expected `Name NAME`, `Set NAME COUNT ORIENTATIONS`, `Solved` or `Move NAME`")
            }
            _ => refuse!(line => "the keyword {} is not supported", quoted(&words[0])),
        }
    }
    match start {
        None => refuse!(last_line => "the file has no `Solved` block"),
        Some(_) if list.is_empty() => {
            refuse!(last_line => "the file has no `Move` block that is not a rotation")
        }
        Some(start) => Ok(Puzzle::new(&name, start, Order::Rows, list)),
    }
}

fn push_set(sets: &mut Vec<Set>, name: &str, count: &str, orientations: &str) -> Result<()> {
    let size = |word| match natural(word) {
        Some(size @ 1..) => Ok(size.min(Puzzle::MAX_CELLS as u64 + 1) as usize),
        _ => refuse!("{} is not a count from 1", quoted(word)),
    };
    if sets.iter().any(|set| set.name == name) {
        refuse!("two sets are named {}", quoted(name));
    }
    sets.push(Set {
        name: name.into(),
        count: size(count)?,
        orientations: size(orientations)?,
    });
    check_cells(sets.iter().map(|set| set.count * set.orientations).sum())
}

/// Reads up to `End`. A set that is left out has its pieces in order.
fn block(
    lines: &mut impl Iterator<Item = Line>,
    opening: u64,
    sets: &[Set],
    kind: Block,
) -> Result<Vec<PieceSet>> {
    let in_order = |set: &Set| PieceSet {
        orientations: set.orientations,
        pieces: (1..=set.count).map(|n| (n, 0)).collect(),
    };
    let mut rows: Vec<PieceSet> = sets.iter().map(in_order).collect();
    let mut is_given = vec![false; sets.len()];
    // The set being read, and how many lines of numbers it has had.
    let mut current: Option<(usize, usize)> = None;
    for (line, words) in lines {
        let named = sets.iter().position(|set| words == [&*set.name]);
        let is_numbers = named.is_none()
            && words[0].starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c));
        match (current, named) {
            (Some((set, seen @ 0..2)), _) if is_numbers => {
                read_numbers(&mut rows[set], &words, seen == 1, kind)
                    .map_err(|error| error.at(line))?;
                current = Some((set, seen + 1));
            }
            _ if is_numbers => refuse!(line => "expected a set's name or `End`, not more numbers"),
            (Some((set, 0)), _) => {
                refuse!(line => "the set {} has no line of numbers", quoted(&sets[set].name))
            }
            _ if words == ["End"] => return Ok(rows),
            (_, Some(set)) if is_given[set] => {
                refuse!(line => "the set {} is given twice", quoted(&words[0]))
            }
            (_, Some(set)) => (current, is_given[set]) = (Some((set, 0)), true),
            _ => refuse!(line => "expected a set's name or `End`, not {}", quoted(words.join(" "))),
        }
    }
    refuse!(opening => "this block has no `End`")
}

fn read_numbers(
    row: &mut PieceSet,
    words: &[String],
    are_orientations: bool,
    kind: Block,
) -> Result<()> {
    let count = row.pieces.len();
    if words.len() != count {
        refuse!(
            "the line has {}, but the set has {}",
            counted(words.len(), "number"),
            counted(count, "piece")
        );
    }
    let (what, range) = match kind {
        _ if are_orientations => ("an orientation", 0..=row.orientations as u64 - 1),
        Block::Move => ("a piece", 1..=count as u64),
        Block::Solved => ("a piece", 1..=Puzzle::MAX_CELLS as u64),
    };
    for (at, word) in words.iter().enumerate() {
        let number = match natural(word).filter(|number| range.contains(number)) {
            Some(number) => number as usize,
            None if word == "?" => refuse!("the wildcard `?` is not supported"),
            None => refuse!(
                "{} is not {what} from {} to {}",
                quoted(word),
                range.start(),
                range.end()
            ),
        };
        if are_orientations {
            row.pieces[at].1 = number;
        } else if kind == Block::Move && row.pieces[..at].iter().any(|piece| piece.0 == number) {
            refuse!("piece {number} appears twice in a move");
        } else {
            row.pieces[at].0 = number;
        }
    }
    Ok(())
}

/// A move as a permutation of cells. The format gives each twist at the place that the piece leaves.
fn permutation(rows: &[PieceSet]) -> Perm {
    let mut sources = Vec::new();
    for PieceSet {
        orientations: sides,
        pieces,
    } in rows
    {
        let first = sources.len();
        for &(number, _) in pieces {
            let twist = pieces[number - 1].1;
            sources.extend(
                (0..*sides).map(|side| first + (number - 1) * sides + (side + twist) % sides),
            );
        }
    }
    Perm::from_fn(sources.len(), |cell| sources[cell])
}

/// Whether the move turns the whole puzzle, by twsearch's naming rule.
fn is_rotation(name: &str) -> bool {
    let is_face =
        |face: &str| !face.is_empty() && face.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    matches!(
        name.strip_suffix(['2', '\'']).unwrap_or(name),
        "x" | "y" | "z"
    ) || name.strip_suffix('v').is_some_and(is_face)
}
