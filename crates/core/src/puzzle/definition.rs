//! What a puzzle is. Other files in this folder add methods to it, one topic in each.

use std::sync::Arc;

use super::board::Board;
use super::layout::Layout;
use super::limits;
use super::moves::{Dialect, Move};
use super::notation::Notation;
use super::order::Order;
use super::sequence::Sequence;
use super::start::PieceSet;
use crate::error::{Result, refuse};
use crate::perm::{MoveIndex, Perm, Tile};

/// A start board and a list of one-way moves, whose order breaks ties. Cloning is cheap.
///
/// Get one [by name](Self::named), [from a file](Self::load), or from arrays with a
/// [`PuzzleBuilder`](crate::PuzzleBuilder).
///
/// ```
/// use magicboard_core::Puzzle;
///
/// let puzzle = Puzzle::magic_board();
/// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("AB")?)?;
/// assert_eq!(board.to_string(), "5 8 7 6 / 4 1 2 3");
/// assert_eq!(board, puzzle.parse_board("5 8 7 6 3 2 1 4")?); // read clockwise
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) name: Arc<str>,
    pub(super) start: Board,
    /// The words of a TOML file's `start`, if tidying changed them. A page's links may have these.
    pub(crate) untidied_start: Option<Arc<str>>,
    pub(super) order: Order,
    pub(super) source: Arc<Source>,
    /// The start again, if the puzzle has sets of pieces.
    pub(super) sets: Arc<[PieceSet]>,
    /// The moves from which a metric derives the rest.
    pub(super) listed: Arc<[Power]>,
    /// The moves that are searched: the listed ones and the derived ones.
    pub(super) moves: Arc<[Move]>,
    /// Whether their names are printed with no spaces between them.
    pub(super) is_compact: bool,
}

/// What a puzzle's file or builder said, whichever moves are searched.
#[derive(Clone, Debug)]
pub(super) struct Source {
    /// Every move that has a name of its own, rotations included.
    pub(super) defined: Vec<Move>,
    /// The turns of the whole puzzle that leave a target as good as it was, as on a cube.
    pub(super) rotations: Vec<Perm>,
    pub(super) dialect: Dialect,
    pub(super) layout: Layout,
    pub(super) warnings: Vec<String>,
}

/// A power of a defined move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Power {
    /// The move's place among the defined ones.
    pub(super) base: usize,
    pub(super) exponent: u64,
}

impl Source {
    pub(super) fn defines(&self, name: &str) -> bool {
        self.defined.iter().any(|known| known.name == name)
    }

    pub(super) fn perm_of(&self, power: Power) -> Perm {
        self.defined[power.base].perm.power(power.exponent as i64)
    }
}

impl Puzzle {
    /// The most cells a puzzle may have. A piece with m orientations takes m cells.
    pub const MAX_CELLS: usize = limits::MAX_CELLS;
    /// The most moves a puzzle may have, derived ones included.
    pub const MAX_MOVES: usize = limits::MAX_MOVES;

    /// What the puzzle is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board that distances are measured from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The names of the moves that are searched, in the order that breaks ties.
    pub fn move_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.moves.iter().map(|known| known.name.as_str())
    }

    /// What in the puzzle's file was probably not meant, though it could be read.
    pub fn warnings(&self) -> &[String] {
        &self.source.warnings
    }

    /// How a board without `/` is read, and how tiles are listed for a rank.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The same puzzle, read in another order. Clockwise needs two equal rows.
    pub fn with_order(self, order: Order) -> Result<Self> {
        self.notation().check_order(order)?;
        Ok(Self { order, ..self })
    }

    /// The board that `moves` make of `board`.
    pub fn apply(&self, board: &Board, moves: &Sequence) -> Result<Board> {
        self.check_owns(board, Some(moves))?;
        Ok(self.board(moves.applied_to(&board.cells)))
    }

    /// The number of cells.
    pub(crate) fn cells(&self) -> usize {
        self.start.cells.len()
    }

    pub(crate) fn notation(&self) -> &Notation {
        &self.start.notation
    }

    /// What each move does, in the order that breaks ties.
    pub(crate) fn perms(&self) -> Vec<Perm> {
        self.moves.iter().map(|known| known.perm.clone()).collect()
    }

    /// Turns of the whole puzzle that generate all its orientations. Most puzzles have none.
    pub(crate) fn rotations(&self) -> &[Perm] {
        &self.source.rotations
    }

    /// The name of a row's set, which may be empty, if the puzzle has sets of pieces.
    pub(crate) fn set_name(&self, row: usize) -> Option<&str> {
        self.sets.get(row).map(|set| set.name.as_str())
    }

    /// Whether a sequence is printed with no spaces between its moves.
    pub(crate) fn is_compact(&self) -> bool {
        self.is_compact
    }

    /// Whether no two tiles are identical.
    pub fn has_distinct_tiles(&self) -> bool {
        self.notation().has_distinct_tiles()
    }

    /// A board of this puzzle. The caller vouches for the tiles.
    pub(crate) fn board(&self, cells: impl Into<Box<[Tile]>>) -> Board {
        Board {
            notation: self.start.notation.clone(),
            cells: cells.into(),
        }
    }

    /// The same puzzle with another start. The caller vouches for the tiles.
    pub(crate) fn starting_at(&self, cells: &[Tile]) -> Self {
        Self {
            start: self.board(cells),
            ..self.clone()
        }
    }

    /// The same puzzle, with each searched move doing something else under its old name.
    pub(crate) fn with_gathers(&self, gathers: &[Perm]) -> Self {
        let mut moves = self.moves.to_vec();
        for (known, gather) in moves.iter_mut().zip(gathers) {
            known.perm = gather.clone();
        }
        let listed = (0..moves.len()).map(|base| Power { base, exponent: 1 });
        Self {
            listed: listed.collect(),
            moves: moves.as_slice().into(),
            source: Arc::new(Source {
                defined: moves,
                rotations: Vec::new(),
                dialect: self.source.dialect,
                layout: self.source.layout.clone(),
                warnings: Vec::new(),
            }),
            ..self.clone()
        }
    }

    /// A sequence of this puzzle's moves. The caller vouches for the indices.
    pub(crate) fn sequence(&self, indices: Vec<MoveIndex>) -> Sequence {
        Sequence {
            moves: self.moves.clone(),
            is_compact: self.is_compact,
            indices,
        }
    }

    /// Refuses another puzzle's board or moves, whose numbers would mean something else here.
    pub(crate) fn check_owns(&self, board: &Board, moves: Option<&Sequence>) -> Result<()> {
        if board.notation != self.start.notation {
            refuse!("the board belongs to another puzzle");
        }
        if let Some(sequence) = moves {
            // The list is nearly always shared, which saves comparing it move by move.
            let is_shared = Arc::ptr_eq(&sequence.moves, &self.moves);
            if !is_shared && sequence.moves != self.moves {
                refuse!("the moves belong to another puzzle");
            }
        }
        Ok(())
    }
}
