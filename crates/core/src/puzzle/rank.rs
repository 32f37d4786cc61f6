//! Boards by their Cantor rank.

use num_bigint::BigUint;

use super::board::Board;
use super::definition::Puzzle;
use crate::error::{Result, refuse};
use crate::perm::rank;
use crate::text::{natural, quoted, words};

impl Puzzle {
    /// The board's Cantor rank: its place in dictionary order, from 0.
    ///
    /// ```
    /// use magicboard_core::{Order, Puzzle};
    ///
    /// let puzzle = Puzzle::magic_board().with_order(Order::Rows)?;
    /// assert_eq!(puzzle.rank(puzzle.start())?, 23u8.into());
    /// assert_eq!(&puzzle.unrank(&23u8.into())?, puzzle.start());
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn rank(&self, board: &Board) -> Result<BigUint> {
        self.check_owns(board, None)?;
        self.check_rankable()?;
        let in_reading_order = self.order.listing(self.cells()).apply(&board.cells);
        Ok(rank::rank(&in_reading_order))
    }

    /// The board with this Cantor rank.
    pub fn unrank(&self, rank: &BigUint) -> Result<Board> {
        self.check_rankable()?;
        let board_count = rank::factorial(self.cells());
        if *rank >= board_count {
            refuse!("ranks on this puzzle run from 0 to {}", board_count - 1u8);
        }
        let in_reading_order = rank::unrank_big(rank.clone(), self.cells());
        let in_row_order = self.order.listing(self.cells()).apply(&in_reading_order);
        Ok(self.board(in_row_order))
    }

    /// Reads a rank, and gives its board.
    pub fn parse_rank(&self, text: &str) -> Result<Board> {
        let digits = words(text).join(" ");
        // `BigUint` alone would also accept `+1` and `1_000`.
        if natural(&digits).is_none() {
            refuse!("a rank is a whole number from 0, not {}", quoted(text));
        }
        let rank = digits.parse().expect("a run of digits is a number");
        self.unrank(&rank)
    }

    /// Whether every order of the tiles is a board.
    pub(crate) fn is_rankable(&self) -> bool {
        self.has_distinct_tiles() && self.notation().is_one_plain_set()
    }

    fn check_rankable(&self) -> Result<()> {
        if !self.is_rankable() {
            refuse!("a rank needs one set of distinct tiles with no orientations");
        }
        Ok(())
    }
}
