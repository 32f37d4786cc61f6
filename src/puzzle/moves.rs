//! A move, and the rules for a list of them.

use super::limits::check_move_count;
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::{MAX_TOKEN_BYTES, quoted, words};

/// A permutation of the cells, with a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) name: String,
    pub(super) perm: Perm,
}

/// Adds a move, if its name is legal and new and there is room.
pub(super) fn push_move(moves: &mut Vec<Move>, name: &str, perm: Perm) -> Result<()> {
    let name = checked_name(name)?;
    if moves.iter().any(|known| known.name == name) {
        refuse!("two moves are named {}", quoted(name));
    }
    check_move_count(moves.len() as u64 + 1)?;
    moves.push(Move { name, perm });
    Ok(())
}

/// The name as it will be read when someone types it: `Ｂ’` becomes `B'`.
fn checked_name(name: &str) -> Result<String> {
    let is_legal = |c: char| c.is_alphanumeric() || c == '_' || c == '\'';
    if let [word] = &words(name)[..]
        && word.chars().all(is_legal)
        && word.len() <= MAX_TOKEN_BYTES
    {
        return Ok(word.clone());
    }
    refuse!(
        "{} is not a move name: use letters, digits, _ and '",
        quoted(name)
    )
}
