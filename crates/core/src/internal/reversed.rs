//! A puzzle whose moves run backwards.

use crate::perm::Perm;
use crate::puzzle::Puzzle;

/// The puzzle with each move replaced by its inverse. The two share their boards, and a board's
/// distance from the start in one is its distance to the start in the other.
pub fn reversed(puzzle: &Puzzle) -> Puzzle {
    let inverses: Vec<Perm> = puzzle.perms().iter().map(Perm::inverse).collect();
    puzzle.with_gathers(&inverses)
}
