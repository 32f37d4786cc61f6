//! What a puzzle makes of written moves: a sequence of the searched moves, or a scramble of any.

use std::collections::HashMap;

use super::syntax::parse;
use super::tree::{Item, Player, Turn, effect, turns};
use super::vocabulary::{Name, Vocabulary};
use crate::error::{Result, refuse};
use crate::perm::{MoveIndex, Perm};
use crate::puzzle::board::Board;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::moves::Move;
use crate::puzzle::sequence::Sequence;
use crate::puzzle::target::Target;
use crate::text::quoted;

/// A scramble is written out or undone move by move only if that takes no more than this many.
const MAX_SPELT_MOVES: usize = 1 << 20;

/// Any moves that a puzzle defines, searched or not, with powers and brackets.
///
/// ```
/// let puzzle = magicboard_core::Puzzle::magic_board();
/// let scramble = puzzle.parse_scramble("[A: B'] (C)2")?;
/// assert_eq!(scramble.apply(puzzle.start())?.to_string(), "2 5 6 1 / 7 4 3 8");
/// assert_eq!(scramble.undoing().unwrap().to_string(), "CCCCCCABA");
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scramble {
    puzzle: Puzzle,
    items: Vec<Item>,
}

/// A move, with what another reader of scrambles must know of its name.
pub(crate) struct NamedMove<'a> {
    pub(crate) name: &'a str,
    pub(crate) perm: &'a Perm,
    /// A name that a metric made is not defined, and takes no further power.
    pub(crate) is_defined: bool,
    /// Whether it must be written in its own case.
    pub(crate) is_face: bool,
}

impl Puzzle {
    /// Reads any of the moves that the puzzle defines, with any power or inverse: `R2`, `x'`. A group
    /// is `(R U)3`, a conjugate `[x: U]` and a commutator `[R, U]`. Brackets may be nested 100 deep.
    pub fn parse_scramble(&self, text: &str) -> Result<Scramble> {
        self.scramble_reader()(text, None)
    }

    /// Reads a sequence of the [searched moves](Self::move_names), with or without spaces. Lower
    /// case stands for upper where it cannot mean another move.
    pub fn parse_moves(&self, text: &str) -> Result<Sequence> {
        let known = self.known_moves();
        let mut indices = Vec::new();
        for item in parse(text, &self.vocabulary(), None)? {
            let Item::Turn(Turn {
                name_index,
                exponent,
            }) = item
            else {
                refuse!("a sequence has no brackets: only a scramble has");
            };
            if name_index >= self.moves.len() || exponent != 1 {
                let what = if exponent == 1 { "" } else { "this power of " };
                refuse!(
                    "{what}{} is not a searched move",
                    quoted(&known[name_index].name)
                );
            }
            indices.push(name_index);
        }
        Ok(self.sequence(indices))
    }

    /// A function that reads many scrambles, each perhaps from some line of a file.
    pub(in crate::puzzle) fn scramble_reader(
        &self,
    ) -> impl Fn(&str, Option<u64>) -> Result<Scramble> {
        let vocabulary = self.vocabulary();
        move |text, first_line| {
            Ok(Scramble {
                items: parse(text, &vocabulary, first_line)?,
                puzzle: self.clone(),
            })
        }
    }

    /// The searched moves, and then the rest of the defined ones.
    pub(crate) fn named_moves(&self) -> Vec<NamedMove<'_>> {
        let vocabulary = self.vocabulary();
        let moves = std::iter::zip(self.known_moves(), vocabulary.faces());
        moves
            .map(|(known, &is_face)| NamedMove {
                name: &known.name,
                perm: &known.perm,
                is_defined: self.source.defines(&known.name),
                is_face,
            })
            .collect()
    }

    /// Every move with a name: the searched ones, and then the rest of the defined ones.
    fn known_moves(&self) -> Vec<&Move> {
        let is_searched =
            |defined: &Move| self.moves.iter().any(|known| known.name == defined.name);
        let others = self
            .source
            .defined
            .iter()
            .filter(|defined| !is_searched(defined));
        self.moves.iter().chain(others).collect()
    }

    fn vocabulary(&self) -> Vocabulary<'_> {
        let mut names = Vec::new();
        for (index, known) in self.known_moves().into_iter().enumerate() {
            names.push(Name {
                text: &known.name,
                perm: Some(&known.perm),
                is_defined: self.source.defines(&known.name),
                is_searched: index < self.moves.len(),
            });
        }
        Vocabulary::new(names, self.source.dialect)
    }
}

impl Scramble {
    /// The board that the scramble makes of this one. It fails only on another puzzle's board.
    pub fn apply(&self, board: &Board) -> Result<Board> {
        let puzzle = &self.puzzle;
        puzzle.check_owns(board, None)?;
        let known = puzzle.known_moves();
        let perm = effect(&self.items, puzzle.cells(), &|index| &known[index].perm);
        Ok(puzzle.board(perm.apply(&board.cells)))
    }

    /// The scramble written out in searched moves, turn by turn. It fails on a turn that no searched
    /// move makes when repeated, such as a rotation, and past about a million moves.
    ///
    /// ```
    /// let scramble = magicboard_core::Puzzle::magic_board().parse_scramble("B' (AC)2")?;
    /// assert_eq!(scramble.written_out()?.to_string(), "BBBACAC");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn written_out(&self) -> Result<Sequence> {
        if let Some(moves) = self.spelt(1) {
            return Ok(moves);
        }
        let known = self.puzzle.known_moves();
        for turn in turns(&self.items) {
            let Move { name, perm } = known[turn.name_index];
            if spelling(perm, turn.exponent, &self.puzzle.moves).is_none() {
                refuse!("{} cannot be made with the allowed moves", quoted(name));
            }
        }
        refuse!("written out, the moves are past the limit of about a million")
    }

    /// Searched moves that undo the scramble, turn by turn. It is `None` if some turn has no searched
    /// move that undoes it when repeated, as a rotation has not, or past about a million moves.
    pub fn undoing(&self) -> Option<Sequence> {
        self.spelt(-1)
    }

    /// The [`undoing`](Self::undoing), if it leads from the scrambled board into the target.
    pub fn undoing_into(&self, scrambled: &Board, target: &Target) -> Option<Sequence> {
        let undoing = self.undoing()?;
        let unscrambled = self.puzzle.apply(scrambled, &undoing).ok()?;
        target.contains(&unscrambled).then_some(undoing)
    }

    /// Searched moves that play the scramble if `sign` is 1, and undo it if `sign` is -1.
    fn spelt(&self, sign: i64) -> Option<Sequence> {
        let known = self.puzzle.known_moves();
        let mut spellings = HashMap::new();
        let mut indices = Vec::new();
        let visit = |Turn {
                         name_index,
                         exponent,
                     }| {
            let spell = || spelling(&known[name_index].perm, exponent, &self.puzzle.moves);
            let (move_index, times) = (*spellings
                .entry((name_index, exponent))
                .or_insert_with(spell))?;
            let room = MAX_SPELT_MOVES - indices.len();
            let times = usize::try_from(times).ok().filter(|&times| times <= room)?;
            indices.extend(std::iter::repeat_n(move_index, times));
            Some(())
        };
        let steps_left = 2 * MAX_SPELT_MOVES;
        Player { steps_left, visit }.play(&self.items, sign)?;
        Some(self.puzzle.sequence(indices))
    }
}

/// A searched move, and how often to make it, for this power of `base`.
fn spelling(base: &Perm, exponent: i64, searched: &[Move]) -> Option<(MoveIndex, u64)> {
    let period = base.period();
    let forwards = exponent.rem_euclid(period as i64) as u64;
    if forwards == 0 {
        return Some((0, 0));
    }
    let ways = [
        (base.power(exponent), 1),
        (base.clone(), forwards),
        (base.inverse(), period - forwards),
    ];
    let possible = ways.into_iter().filter_map(|(perm, times)| {
        Some((searched.iter().position(|known| known.perm == perm)?, times))
    });
    possible.min_by_key(|&(_, times)| times)
}
