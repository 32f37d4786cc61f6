//! Sequences from text.
//!
//! A word may be several names run together, and is accepted if it can be cut into names in exactly
//! one way. To count the ways, go from left to right: each name that fits at an offset carries the
//! ways of reaching that offset on to the name's end.

use super::definition::Puzzle;
use super::moves::Move;
use super::sequence::Sequence;
use crate::error::{Result, refuse};
use crate::perm::MoveIndex;
use crate::text::{quoted, shortened, words};

/// A message lists at most this many characters of the moves' names.
const MAX_LISTED_CHARS: usize = 200;

impl Puzzle {
    /// Reads moves, with or without spaces. Lower case stands for upper where that is unambiguous.
    pub fn parse_moves(&self, text: &str) -> Result<Sequence> {
        let mut indices = Vec::new();
        for word in words(text) {
            indices.extend(parse_word(&self.moves, word.as_bytes())?);
        }
        Ok(self.sequence(indices))
    }
}

/// How names are compared.
#[derive(Clone, Copy)]
enum Case {
    Exact,
    Ignored,
}

impl Case {
    fn starts_with(self, text: &[u8], name: &str) -> bool {
        let Some(beginning) = text.get(..name.len()) else {
            return false;
        };
        match self {
            Self::Exact => beginning == name.as_bytes(),
            Self::Ignored => beginning.eq_ignore_ascii_case(name.as_bytes()),
        }
    }
}

/// What came of cutting a word into names.
enum Reading {
    Unique(Vec<MoveIndex>),
    Ambiguous,
    /// Names cover the word as far as this offset, and no further.
    StuckAt(usize),
}

/// In how many ways a beginning of the word can be cut into names.
#[derive(Clone, Copy, PartialEq)]
enum Ways {
    None,
    /// The beginning is empty, so it needs no names.
    Empty,
    /// There is one way, which ends with this move.
    One(MoveIndex),
    Several,
}

/// Reads one name, or several run together if they can be told apart in only one way.
fn parse_word(moves: &[Move], word: &[u8]) -> Result<Vec<MoveIndex>> {
    // The exact case goes first, because `R` and `r` may be different moves.
    let reading = match read_word(moves, word, Case::Exact) {
        Reading::StuckAt(_) => read_word(moves, word, Case::Ignored),
        exact => exact,
    };
    match reading {
        Reading::Unique(indices) => Ok(indices),
        Reading::Ambiguous => refuse!(
            "{} can be read in two ways: use the exact names, with spaces",
            quoted(word)
        ),
        Reading::StuckAt(offset) => {
            let names: Vec<&str> = moves.iter().map(|known| known.name.as_str()).collect();
            refuse!(
                "no move fits {}; the moves are {}",
                quoted(&word[offset..]),
                shortened(names.join(" "), MAX_LISTED_CHARS)
            )
        }
    }
}

fn read_word(moves: &[Move], word: &[u8], case: Case) -> Reading {
    // A whole name wins, or a move `UR` could never be written in a puzzle that has `U` and `R`.
    if let Some(move_index) = only_move_named(moves, word, case) {
        return Reading::Unique(vec![move_index]);
    }
    let ways = count_ways(moves, word, case);
    match ways[word.len()] {
        Ways::Empty | Ways::One(_) => Reading::Unique(walk_back(moves, &ways)),
        Ways::Several => Reading::Ambiguous,
        Ways::None => {
            let furthest = ways.iter().rposition(|&ways| ways != Ways::None);
            Reading::StuckAt(furthest.expect("offset 0 is always reached"))
        }
    }
}

/// The move whose name is the whole word, if there is exactly one.
fn only_move_named(moves: &[Move], word: &[u8], case: Case) -> Option<MoveIndex> {
    let mut matches = (0..moves.len()).filter(|&move_index| {
        let name = &moves[move_index].name;
        name.len() == word.len() && case.starts_with(word, name)
    });
    let first = matches.next()?;
    matches.next().is_none().then_some(first)
}

/// For each offset, up to the word's length, the ways to cut the word before it into names.
fn count_ways(moves: &[Move], word: &[u8], case: Case) -> Vec<Ways> {
    let mut ways = vec![Ways::None; word.len() + 1];
    ways[0] = Ways::Empty;
    for offset in 0..word.len() {
        if ways[offset] == Ways::None {
            continue;
        }
        for (move_index, Move { name, .. }) in moves.iter().enumerate() {
            if !case.starts_with(&word[offset..], name) {
                continue;
            }
            let end = offset + name.len();
            let is_only_way = ways[end] == Ways::None && ways[offset] != Ways::Several;
            ways[end] = if is_only_way {
                Ways::One(move_index)
            } else {
                Ways::Several
            };
        }
    }
    ways
}

/// The moves of a word that can be cut in one way, found from the last to the first.
fn walk_back(moves: &[Move], ways: &[Ways]) -> Vec<MoveIndex> {
    let mut indices = Vec::new();
    let mut end = ways.len() - 1;
    while end > 0 {
        let Ways::One(move_index) = ways[end] else {
            unreachable!("each offset along the only way is itself reached in one way");
        };
        indices.push(move_index);
        end -= moves[move_index].name.len();
    }
    indices.reverse();
    indices
}
