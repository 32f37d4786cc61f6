//! Many boards of one puzzle, end to end in one array.

use super::board::Board;
use super::definition::Puzzle;
use super::notation::as_tile;
use crate::error::{Result, Stop};
use crate::perm::Tile;

/// A tile whose number is below this is found by one lookup in a table.
const TABULATED_NUMBERS: usize = 1 << 16;

/// Boards of one puzzle, at one byte for each cell. It is meant for millions of them.
///
/// ```
/// use magicboard_core::{BoardList, Puzzle};
///
/// let puzzle = Puzzle::magic_board();
/// let mut boards = BoardList::new(&puzzle);
/// boards.push(puzzle.start())?;
/// boards.push_array(&[5, 8, 7, 6, 4, 1, 2, 3])?;
/// assert!(boards.push_array(&[5, 5, 7, 6, 4, 1, 2, 3]).is_err());
/// assert_eq!(boards.len(), 2);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardList {
    puzzle: Puzzle,
    /// The boards, end to end.
    tiles: Vec<Tile>,
    /// By the number that stands for it in an array.
    tile_by_number: Vec<Option<Tile>>,
    /// By tile: how many the board being read has not yet used. It is kept to save an allocation.
    unused: Vec<usize>,
}

impl BoardList {
    /// An empty list.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut tile_by_number = Vec::new();
        for (tile, &number) in puzzle.notation().numbers.iter().enumerate() {
            if number < TABULATED_NUMBERS {
                tile_by_number.resize(tile_by_number.len().max(number + 1), None);
                tile_by_number[number] = Some(as_tile(tile));
            }
        }
        Self {
            puzzle: puzzle.clone(),
            tiles: Vec::new(),
            tile_by_number,
            unused: puzzle.notation().supply.clone(),
        }
    }

    /// Adds a board. It refuses another puzzle's.
    pub fn push(&mut self, board: &Board) -> Result<()> {
        self.puzzle.check_owns(board, None)?;
        self.make_room()?;
        self.tiles.extend_from_slice(&board.cells);
        Ok(())
    }

    /// Adds the board that [`Puzzle::board_from_array`] gives, but faster. After a refusal the list
    /// is as it was.
    pub fn push_array(&mut self, array: &[usize]) -> Result<()> {
        self.make_room()?;
        let old_len = self.tiles.len();
        if self.push_by_table(array).is_none() {
            // The general reader says what is wrong, or else knows a number that the table lacks.
            self.tiles.truncate(old_len);
            self.push(&self.puzzle.board_from_array(array)?)?;
        }
        Ok(())
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.tiles.len() / self.puzzle.cells()
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// The board at this position, from 0.
    pub fn get(&self, position: usize) -> Option<Board> {
        let tiles = self.iter().nth(position)?;
        Some(self.puzzle.board(tiles))
    }

    /// The tiles of each board.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks_exact(self.puzzle.cells())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tiles.len()
    }

    pub(crate) fn check_belongs_to(&self, puzzle: &Puzzle) -> Result<()> {
        puzzle.check_owns(self.puzzle.start(), None)
    }

    /// Rust aborts when an ordinary allocation fails, and a list may be as long as a user likes.
    fn make_room(&mut self) -> Result<(), Stop> {
        let reserved = self.tiles.try_reserve(self.puzzle.cells());
        reserved.map_err(|_| Stop::MemoryRefused)
    }

    /// Gives up at the first doubt, and may leave part of a board behind.
    fn push_by_table(&mut self, array: &[usize]) -> Option<()> {
        if array.len() != self.puzzle.cells() {
            return None;
        }
        let notation = self.puzzle.notation();
        let old_len = self.tiles.len();
        self.tiles.resize(old_len + array.len(), 0);
        let board = &mut self.tiles[old_len..];
        self.unused.copy_from_slice(&notation.supply);
        for row in &notation.rows {
            for cell in row.cells.clone() {
                board[cell] = (*self.tile_by_number.get(array[cell])?)?;
                let tile = usize::from(board[cell]);
                self.unused[tile] = self.unused[tile].checked_sub(1)?;
                if !row.tiles.contains(&tile) {
                    return None;
                }
            }
            let is_whole = |piece: &[Tile]| notation.piece(row, piece[0]).eq(piece.iter().copied());
            let mut pieces = board[row.cells.clone()].chunks(row.orientations);
            if row.orientations > 1 && !pieces.all(is_whole) {
                return None;
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::PuzzleBuilder;
    use crate::testing::{any_puzzle, seeded};

    fn check_agreement(puzzle: &Puzzle, array: &[usize]) {
        let mut list = BoardList::new(puzzle);
        let pushed = list.push_array(array).map_err(|error| error.to_string());
        let expected = puzzle.board_from_array(array).map_err(|it| it.to_string());
        assert_eq!(pushed.map(|()| list.get(0).unwrap()), expected);
        assert_eq!(list.bytes(), expected.map_or(0, |_| array.len()));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn an_array_is_read_as_the_puzzle_reads_it(puzzle in any_puzzle(), [a, b]: [usize; 2]) {
            let start = puzzle.start().to_array();
            prop_assert!(BoardList::new(&puzzle).push_by_table(&start).is_some());
            let [a, b] = [a % start.len(), b % start.len()];
            let [mut swapped, mut repeated, mut stray] = [(); 3].map(|()| start.clone());
            swapped.swap(a, b);
            repeated[a] = start[b];
            stray[a] = usize::MAX;
            for array in [&start[..], &start[1..], &swapped, &repeated, &stray] {
                check_agreement(&puzzle, array);
            }
        }
    }

    #[test]
    fn a_tile_may_have_a_number_past_the_table() {
        let mut builder = PuzzleBuilder::new(&[1, TABULATED_NUMBERS]).unwrap();
        builder.add_move("X", &[1, 0]).unwrap();
        check_agreement(&builder.build().unwrap(), &[TABULATED_NUMBERS, 1]);
    }
}
