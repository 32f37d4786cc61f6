//! A move, and the rules for a list of them.

use super::limits::check_move_count;
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::{MAX_TOKEN_BYTES, folded, quoted};

/// What groups written moves. A name that has one of these must be written between spaces.
pub(super) const PUNCTUATION: [char; 6] = ['(', ')', '[', ']', ',', ':'];

/// A permutation of the cells, with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) name: String,
    pub(super) perm: Perm,
}

/// Whose customs the names of a puzzle's moves follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Letters, digits, `_` and `'`.
    Plain,
    /// Those of twsearch and KPuzzle: any word is a name, and `r` is not `R`.
    Cubing,
}

/// Adds a move, if its name is new and there is room.
pub(super) fn push_move(moves: &mut Vec<Move>, name: String, perm: Perm) -> Result<()> {
    if moves.iter().any(|known| known.name == name) {
        refuse!("two moves are named {}", quoted(name));
    }
    check_move_count(moves.len() as u64 + 1)?;
    moves.push(Move { name, perm });
    Ok(())
}

/// The name as it will be read when someone types it: `Ｂ’` becomes `B'`.
pub(super) fn checked_name(written: &str, dialect: Dialect) -> Result<String> {
    let name = folded(written);
    let name = name.trim_matches([' ', ',']);
    let is_legal = |c: char| match dialect {
        Dialect::Plain => c.is_alphanumeric() || c == '_' || c == '\'',
        Dialect::Cubing => c != ' ',
    };
    if (1..=MAX_TOKEN_BYTES).contains(&name.len()) && name.chars().all(is_legal) {
        return Ok(name.to_string());
    }
    let advice = match dialect {
        Dialect::Plain => "use letters, digits, _ and '",
        Dialect::Cubing => "use one word of up to 1,024 bytes",
    };
    refuse!("{} is not a move name: {advice}", quoted(written))
}

/// Whether a sequence of the `searched` moves would read back as itself with no spaces in it.
pub(super) fn need_no_spaces(searched: &[Move], defined: &[Move]) -> bool {
    let is_one_letter = |name: &str| name.chars().count() == 1 && !name.contains(PUNCTUATION);
    if !searched.iter().all(|known| is_one_letter(&known.name)) {
        return false;
    }
    // With only U and R searched, `UR` would be taken for a move of that name.
    let letters: String = searched.iter().map(|known| known.name.as_str()).collect();
    let could_appear = |name: &str| name.chars().all(|letter| letters.contains(letter));
    !defined
        .iter()
        .any(|known| !is_one_letter(&known.name) && could_appear(&known.name))
}
