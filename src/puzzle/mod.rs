//! Boards, moves, families, notation and file formats.

mod board;
mod family;
mod file;
mod metric;
mod moves;
mod notation;
mod toml_file;
mod tws_file;

use std::sync::Arc;

use num_bigint::BigUint;

pub use board::Board;
pub use metric::Metric;
pub(crate) use moves::Move;
pub use moves::{Sequence, Step};
pub(crate) use notation::Notation;
pub use notation::Order;

use crate::error::{Result, refuse};
use crate::perm::{Perm, rank};
use crate::text::{Line, Tokens, decoded, natural, quoted, words};

/// A start board and a list of one-way moves, whose order breaks ties. Cloning is cheap.
///
/// ```
/// use magicboard::Puzzle;
///
/// let puzzle = Puzzle::magic_board();
/// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("AB")?)?;
/// assert_eq!(board.to_string(), "5 8 7 6 / 4 1 2 3");
/// assert_eq!(board, puzzle.parse_board("5 8 7 6 3 2 1 4")?); // read clockwise
/// # Ok::<(), magicboard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    name: Arc<str>,
    start: Board,
    order: Order,
    /// The moves as defined, from which a metric derives the rest.
    listed: Arc<[Move]>,
    moves: Arc<[Move]>,
}

impl Puzzle {
    /// The most cells a puzzle may have. A piece with m orientations takes m cells.
    pub const MAX_CELLS: usize = 256;
    /// The most moves a puzzle may have, derived ones included.
    pub const MAX_MOVES: usize = 1024;

    fn new(name: &str, start: Board, order: Order, moves: Vec<Move>) -> Self {
        let moves: Arc<[Move]> = moves.into();
        Self {
            name: name.into(),
            start,
            order,
            listed: moves.clone(),
            moves,
        }
    }

    /// What the puzzle is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The board that distances are measured from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The names of the moves, in the order that breaks ties.
    pub fn move_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.moves.iter().map(|step| &*step.name)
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

    /// Reads tiles separated by spaces or commas, with `/` between rows or else in [`order`](Self::order).
    pub fn parse_board(&self, text: &str) -> Result<Board> {
        self.board_from_words(&words(text))
    }

    /// Whether [`parse_board`](Self::parse_board) would read this text clockwise.
    pub fn reads_clockwise(&self, text: &str) -> bool {
        self.order == Order::Clockwise && !words(text).iter().any(|word| word == "/")
    }

    /// Reads a board from each line that is not blank, as the lines arrive. After a bad line it goes
    /// on; after a failed read, or a line above 1 MiB, it ends.
    pub fn read_boards(&self, input: impl std::io::Read) -> impl Iterator<Item = Result<Board>> {
        let mut tokens = Some(Tokens::new(decoded(input)));
        std::iter::from_fn(move || {
            let line = tokens
                .as_mut()?
                .next_line()
                .inspect_err(|_| tokens = None)
                .transpose()?;
            Some(line.and_then(|Line { number, words }| {
                self.board_from_words(&words?).map_err(|e| e.at(number))
            }))
        })
    }

    /// Reads moves, with or without spaces. Lower case stands for upper where that is unambiguous.
    pub fn parse_moves(&self, text: &str) -> Result<Sequence> {
        let steps: Result<Vec<_>> = words(text)
            .iter()
            .map(|word| moves::parse_word(&self.moves, word))
            .collect();
        Ok(self.sequence(steps?.concat()))
    }

    /// The board that `moves` make of `board`.
    pub fn apply(&self, board: &Board, moves: &Sequence) -> Result<Board> {
        self.check_owns(board, Some(moves))?;
        Ok(self.board(moves.applied_to(&board.cells)))
    }

    /// What each of `moves` does in turn, beginning with `board`.
    pub fn trace(&self, board: &Board, moves: &Sequence) -> Result<impl Iterator<Item = Step>> {
        self.check_owns(board, Some(moves))?;
        Ok(moves
            .names()
            .zip(moves.perms())
            .scan(board.clone(), |board, (name, perm)| {
                board.cells = perm.apply(&board.cells);
                let moved = board
                    .notation
                    .rows
                    .iter()
                    .map(|row| row.places().map(|cell| perm.image(cell) != cell).collect());
                Some(Step {
                    name: name.into(),
                    board: board.clone(),
                    moved: moved.collect(),
                })
            }))
    }

    /// The board's Cantor rank: its place in dictionary order, from 0.
    ///
    /// ```
    /// use magicboard::{Order, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_order(Order::Rows)?;
    /// assert_eq!(puzzle.rank(puzzle.start())?, 23u8.into());
    /// assert_eq!(&puzzle.unrank(&23u8.into())?, puzzle.start());
    /// # Ok::<(), magicboard::Error>(())
    /// ```
    pub fn rank(&self, board: &Board) -> Result<BigUint> {
        self.check_owns(board, None)?;
        self.check_rankable()?;
        Ok(rank::rank(
            &self.order.listing(self.cells()).apply(&board.cells),
        ))
    }

    /// The board with this Cantor rank.
    pub fn unrank(&self, rank: &BigUint) -> Result<Board> {
        self.check_rankable()?;
        let boards = rank::factorial(self.cells());
        if *rank >= boards {
            refuse!("ranks on this puzzle run from 0 to {}", boards - 1u8);
        }
        Ok(self.board(
            self.order
                .listing(self.cells())
                .apply(&rank::unrank_big(rank.clone(), self.cells())),
        ))
    }

    /// Reads a rank, and gives its board.
    pub fn parse_rank(&self, text: &str) -> Result<Board> {
        let digits = words(text).join(" ");
        match natural(&digits).and_then(|_| digits.parse().ok()) {
            Some(rank) => self.unrank(&rank),
            None => refuse!("a rank is a whole number from 0, not {}", quoted(text)),
        }
    }

    pub(crate) fn cells(&self) -> usize {
        self.start.cells.len()
    }

    pub(crate) fn notation(&self) -> &Notation {
        &self.start.notation
    }

    pub(crate) fn perms(&self) -> Vec<Perm> {
        self.moves.iter().map(|step| step.perm.clone()).collect()
    }

    pub(crate) fn has_distinct_tiles(&self) -> bool {
        self.notation().names.len() == self.cells()
    }

    /// Whether every order of the tiles is a board.
    pub(crate) fn is_rankable(&self) -> bool {
        self.has_distinct_tiles() && self.notation().is_one_plain_set()
    }

    pub(crate) fn board(&self, cells: impl Into<Box<[u8]>>) -> Board {
        Board {
            notation: self.start.notation.clone(),
            cells: cells.into(),
        }
    }

    pub(crate) fn starting_at(&self, cells: &[u8]) -> Self {
        Self {
            start: self.board(cells),
            ..self.clone()
        }
    }

    pub(crate) fn sequence(&self, indices: Vec<usize>) -> Sequence {
        Sequence {
            moves: self.moves.clone(),
            indices,
        }
    }

    pub(crate) fn check_owns(&self, board: &Board, moves: Option<&Sequence>) -> Result<()> {
        if board.notation != self.start.notation {
            refuse!("the board belongs to another puzzle");
        }
        if moves.is_some_and(|moves| {
            !Arc::ptr_eq(&moves.moves, &self.moves) && moves.moves != self.moves
        }) {
            refuse!("the moves belong to another puzzle");
        }
        Ok(())
    }

    fn check_rankable(&self) -> Result<()> {
        if !self.is_rankable() {
            refuse!("a rank needs one set of distinct tiles with no orientations");
        }
        Ok(())
    }

    fn board_from_words(&self, words: &[String]) -> Result<Board> {
        Ok(self.board(self.notation().parse(words, self.order)?))
    }
}
