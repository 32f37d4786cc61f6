//! Moves, and sequences of them.

use std::fmt;
use std::sync::Arc;

use super::{Board, Puzzle};
use crate::error::{Result, refuse};
use crate::perm::Perm;
use crate::text::{MAX_TOKEN_BYTES, quoted, shortened, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) name: String,
    pub(crate) perm: Perm,
}

/// Adds a move, if its name is legal and new and there is room.
pub(super) fn push(moves: &mut Vec<Move>, name: &str, perm: Perm) -> Result<()> {
    let is_legal = |name: &str| {
        name.chars()
            .all(|c| c.is_alphanumeric() || c == '_' || c == '\'')
    };
    let name = match &words(name)[..] {
        [name] if is_legal(name) && name.len() <= MAX_TOKEN_BYTES => name.clone(),
        _ => refuse!(
            "{} is not a move name: use letters, digits, _ and '",
            quoted(name)
        ),
    };
    if moves.iter().any(|known| known.name == name) {
        refuse!("two moves are named {}", quoted(name));
    }
    check_count(moves.len() as u64 + 1)?;
    moves.push(Move { name, perm });
    Ok(())
}

pub(super) fn check_count(moves: u64) -> Result<()> {
    if moves > Puzzle::MAX_MOVES as u64 {
        refuse!(
            "the puzzle has more than the limit of {} moves",
            Puzzle::MAX_MOVES
        );
    }
    Ok(())
}

/// Reads one name, or several run together if they can be told apart in only one way.
pub(super) fn parse_word(moves: &[Move], word: &str) -> Result<Vec<usize>> {
    let mut stuck_at = 0;
    for is_same in [<[u8]>::eq, <[u8]>::eq_ignore_ascii_case] {
        let fits = |at: usize, step: &usize| {
            let name = moves[*step].name.as_bytes();
            word.as_bytes()
                .get(at..at + name.len())
                .is_some_and(|part| is_same(part, name))
        };
        let whole: Vec<_> = (0..moves.len())
            .filter(|step| moves[*step].name.len() == word.len() && fits(0, step))
            .collect();
        if whole.len() == 1 {
            return Ok(whole);
        }
        // For each offset: in how many ways names end there, and the last name of one of them.
        let mut ways = vec![(0u8, 0); word.len() + 1];
        ways[0].0 = 1;
        for at in 0..word.len() {
            if ways[at].0 > 0 {
                stuck_at = at;
                for step in (0..moves.len()).filter(|step| fits(at, step)) {
                    let end = at + moves[step].name.len();
                    ways[end] = (ways[end].0.saturating_add(ways[at].0), step);
                }
            }
        }
        match ways[word.len()].0 {
            0 => {}
            1 => {
                let (mut steps, mut end) = (Vec::new(), word.len());
                while end > 0 {
                    end -= moves[*steps.push_mut(ways[end].1)].name.len();
                }
                steps.reverse();
                return Ok(steps);
            }
            _ => refuse!(
                "{} can be read in two ways: use the exact names, with spaces",
                quoted(word)
            ),
        }
    }
    let names = shortened(
        moves
            .iter()
            .map(|step| &*step.name)
            .collect::<Vec<_>>()
            .join(" "),
        200,
    );
    refuse!(
        "no move fits {}; the moves are {names}",
        quoted(&word.as_bytes()[stuck_at..])
    )
}

/// One move along a way, for drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move's name.
    pub name: String,
    /// The board after it.
    pub board: Board,
    /// For each of the board's [rows](Board::rows), which tiles have just moved or turned.
    pub moved: Vec<Vec<bool>>,
}

/// Moves in order. It prints as `BCAB` where each of the puzzle's moves has a name of one character,
/// and otherwise with spaces.
#[derive(Clone, PartialEq, Eq)]
pub struct Sequence {
    pub(super) moves: Arc<[Move]>,
    pub(crate) indices: Vec<crate::perm::MoveIndex>,
}

impl Sequence {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The name of each move.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.indices.iter().map(|&step| &*self.moves[step].name)
    }

    pub(super) fn perms(&self) -> impl Iterator<Item = &Perm> {
        self.indices.iter().map(|&step| &self.moves[step].perm)
    }

    pub(crate) fn applied_to(&self, cells: &[u8]) -> Box<[u8]> {
        self.perms()
            .fold(cells.into(), |cells, perm| perm.apply(&cells))
    }

    pub(crate) fn is_compact(&self) -> bool {
        self.moves.iter().all(|step| step.name.chars().count() == 1)
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut text, is_compact) = (String::with_capacity(self.len()), self.is_compact());
        for name in self.names() {
            if !is_compact && !text.is_empty() {
                text.push(' ');
            }
            name.chars().for_each(|c| text.push(c));
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sequence({self})")
    }
}
