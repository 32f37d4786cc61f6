//! The one way to make a puzzle. Families and file readers use it too, so all meet the same checks.

use std::sync::Arc;

use super::board::Board;
use super::definition::{Power, Puzzle, Source};
use super::derived::{Definition, Role, work_out};
use super::gather::check_gather;
use super::layout::{Layout, check_places, parse_colour};
use super::limits::{MAX_NAME_CHARS, check_move_count};
use super::moves::{Dialect, Move, checked_name, need_no_spaces};
use super::order::Order;
use super::read_board::BoardReader;
use super::start::{PieceSet, board_of_rows, board_of_sets, check_total_cells};
use crate::error::{Result, refuse};
use crate::perm::{Perm, Tile};
use crate::text::{quoted, shortened, words};

/// What a puzzle is called until it is given a name.
pub(super) const DEFAULT_NAME: &str = "puzzle";

/// Makes a [`Puzzle`] from arrays: a start board, and then the moves.
///
/// Cells are numbered from 0, row by row. Bad input gives [`Error::Invalid`](crate::Error::Invalid)
/// and leaves the builder as it was.
///
/// ```
/// use magicboard_core::{Budget, Outcome, PuzzleBuilder, Solver};
///
/// let mut builder = PuzzleBuilder::new(&[0, 0, 1])?;
/// builder.add_move("L", &[1, 2, 0])?;
/// builder.add_move("X", &[1, 0, 2])?;
/// let puzzle = builder.build()?;
///
/// let target = puzzle.board_from_array(&[1, 0, 0])?;
/// let mut solver = Solver::new(&puzzle, &Budget::default())?;
/// let Outcome::Solved(moves) = solver.solve(puzzle.start(), &target)? else { panic!() };
/// assert_eq!(moves.indices(), [0, 0]);
/// assert_eq!(puzzle.apply(puzzle.start(), &moves)?.to_array(), [1, 0, 0]);
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleBuilder {
    name: String,
    start: Board,
    sets: Vec<PieceSet>,
    order: Order,
    source: Source,
    /// The places, among the defined moves, of those that are searched.
    listed: Vec<usize>,
}

impl PuzzleBuilder {
    /// Begins with one row of numbered tiles, up to [`Puzzle::MAX_CELLS`] of them. The numbers need
    /// not begin at 0, and a repeated number means identical tiles.
    pub fn new(start: &[usize]) -> Result<Self> {
        Self::from_rows(&[start])
    }

    /// Begins with rows of numbered tiles. The rows may differ in length.
    ///
    /// ```
    /// let mut builder = magicboard_core::PuzzleBuilder::from_rows(&[[1, 2], [4, 3]])?;
    /// builder.add_move("A", &[2, 3, 0, 1])?;
    /// assert_eq!(builder.build()?.start().to_string(), "1 2 / 4 3");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[usize]>]) -> Result<Self> {
        // A huge array is refused before each of its numbers is given a name.
        check_total_cells(rows.iter().map(|row| row.as_ref().len()))?;
        let mut named_rows: Vec<Vec<String>> = Vec::new();
        for row in rows {
            named_rows.push(row.as_ref().iter().map(usize::to_string).collect());
        }
        Self::from_named_rows(&named_rows)
    }

    /// Begins with rows of named tiles. A repeated name means identical tiles. Each name must be
    /// one word of up to 1,024 bytes that [`Puzzle::parse_board`] reads back unchanged.
    ///
    /// ```
    /// let mut builder = magicboard_core::PuzzleBuilder::from_named_rows(&[["red", "red", "blue"]])?;
    /// builder.add_move("L", &[1, 2, 0])?;
    /// let puzzle = builder.build()?;
    /// assert!(puzzle.tile_names().eq(["red", "blue"]));
    /// assert_eq!(puzzle.start().to_array(), [0, 0, 1]);
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn from_named_rows<Name: AsRef<str>>(rows: &[impl AsRef<[Name]>]) -> Result<Self> {
        Ok(Self::starting_at(board_of_rows(rows)?))
    }

    /// Begins with sets of pieces, as in a `.tws` file. Each set is a row, and a piece with m
    /// orientations takes m cells in turn.
    ///
    /// To bring the piece whose cells begin at `from` to the cells that begin at `to`, adding
    /// `twist` to its orientation, a move has `gather[to + i] = from + (i + twist) % m` for each
    /// `i` below m.
    ///
    /// ```
    /// use magicboard_core::{PieceSet, PuzzleBuilder};
    ///
    /// let mut builder = PuzzleBuilder::from_sets(&[PieceSet::new(&[1, 2], 3)])?;
    /// builder.add_move("S", &[4, 5, 3, 0, 1, 2])?; // swaps the pieces, and twists one by 1
    /// let puzzle = builder.build()?;
    /// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("S")?)?;
    /// assert_eq!(board.to_string(), "2:1 1");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn from_sets(sets: &[PieceSet]) -> Result<Self> {
        Ok(Self {
            sets: sets.to_vec(),
            ..Self::starting_at(board_of_sets(sets)?)
        })
    }

    /// Names the puzzle, which is otherwise called `puzzle`. So that the name is safe to print,
    /// control codes become visible text such as `\x1b`, and it is cut after 100 characters.
    pub fn name(&mut self, name: &str) {
        self.name = shortened(name, MAX_NAME_CHARS);
    }

    /// Sets [`Puzzle::order`], which is otherwise [`Order::Rows`]. Clockwise needs two equal rows.
    /// This affects text and ranks only: arrays and gathers are always in row order.
    pub(super) fn order(&mut self, order: Order) -> Result<()> {
        self.start.notation.check_order(order)?;
        self.order = order;
        Ok(())
    }

    /// Adds a one-way move, under which `after[i] = before[gather[i]]`. Ties between answers go to
    /// the move that was added first. A puzzle may have up to [`Puzzle::MAX_MOVES`].
    ///
    /// The name must be new, and made of letters, digits, `_` and `'`. The gather must list each
    /// cell once. With [sets](Self::from_sets), it must keep each piece whole and in its set.
    pub fn add_move(&mut self, name: &str, gather: &[usize]) -> Result<()> {
        self.define(name, gather, Role::Searched)
    }

    /// Says where to draw each cell, in row order, or with [sets](Self::from_sets) each piece.
    ///
    /// A place is `[x, y]`, with x to the right and y down, each from −256 to 256. A tile is a square
    /// of side 1, and no two may overlap.
    ///
    /// ```
    /// let mut builder = magicboard_core::PuzzleBuilder::new(&[1, 2, 3])?;
    /// builder.places(&[[0.5, 0.0], [1.0, 1.0], [0.0, 1.0]])?; // a triangle
    /// assert!(builder.places(&[[0.0, 0.0], [0.5, 0.5], [2.0, 0.0]]).is_err());
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn places(&mut self, places: &[[f64; 2]]) -> Result<()> {
        check_places(places, self.start.notation.place_count())?;
        self.source.layout.places = Some(places.to_vec());
        Ok(())
    }

    /// Gives the tiles with this name a colour: `#rgb`, `#rrggbb`, or one of `white`, `yellow`,
    /// `orange`, `red`, `pink`, `purple`, `blue`, `cyan`, `green`, `brown`, `grey` and `black`.
    pub fn colour(&mut self, tile_name: &str, colour: &str) -> Result<()> {
        // The name is read as it would be in a board, where `Ａ` is `A`.
        let name = words(tile_name).join(" ");
        if !self.start.notation.names.contains(&name) {
            refuse!("{} has a colour, but is not a tile", quoted(tile_name));
        }
        let colour = parse_colour(colour)?;
        self.source.layout.colours.insert(name, colour);
        Ok(())
    }

    /// The puzzle so far, which needs at least one move. [`Puzzle::with_metric`] adds inverses or
    /// powers to it.
    pub fn build(&self) -> Result<Puzzle> {
        if !self.has_moves() {
            refuse!("the puzzle has no moves");
        }
        let defined = &self.source.defined;
        let moves: Arc<[Move]> = self
            .listed
            .iter()
            .map(|&base| defined[base].clone())
            .collect();
        let listed = self.listed.iter().map(|&base| Power { base, exponent: 1 });
        Ok(Puzzle {
            name: self.name.as_str().into(),
            start: self.start.clone(),
            untidied_start: None,
            order: self.order,
            source: Arc::new(self.source.clone()),
            sets: self.sets.as_slice().into(),
            listed: listed.collect(),
            is_compact: need_no_spaces(&moves, defined),
            moves,
        })
    }

    /// A puzzle for a search's own use. The caller vouches that it has moves, and is within the limits.
    pub(crate) fn unnamed(start: &[Tile], moves: &[Perm]) -> Puzzle {
        let numbers =
            |bytes: &[u8]| -> Vec<usize> { bytes.iter().map(|&byte| byte.into()).collect() };
        let build = || {
            let mut builder = Self::new(&numbers(start))?;
            for (number, perm) in moves.iter().enumerate() {
                builder.add_move(&format!("m{number}_"), &numbers(perm))?;
            }
            builder.build()
        };
        build().expect("the parts come from a valid puzzle")
    }

    /// Begins a puzzle whose moves are named as twsearch and KPuzzle name them.
    pub(super) fn for_cubers(sets: &[PieceSet]) -> Result<Self> {
        let mut builder = Self::from_sets(sets)?;
        builder.name_moves_as_cubers_do();
        Ok(builder)
    }

    /// From now on any word may name a move, and `r` is not `R`.
    pub(super) fn name_moves_as_cubers_do(&mut self) {
        self.source.dialect = Dialect::Cubing;
    }

    /// Defines a turn of the whole puzzle, which is not searched, and leaves a target as good as it was.
    pub(super) fn add_rotation(&mut self, name: &str, gather: &[usize]) -> Result<()> {
        self.define(name, gather, Role::Unsearched)?;
        let rotation = Perm::from_fn(gather.len(), |cell| gather[cell]);
        self.source.rotations.push(rotation);
        Ok(())
    }

    /// As [`add_move`](Self::add_move), for a move that need not be searched.
    pub(super) fn define(&mut self, name: &str, gather: &[usize], role: Role) -> Result<()> {
        if let Err(error) = check_gather(gather, &self.start) {
            refuse!("in the move {}, {error}", quoted(name));
        }
        let name = checked_name(name, self.source.dialect)?;
        self.push(name, Perm::from_fn(gather.len(), |cell| gather[cell]), role)
    }

    /// Adds moves that are written in terms of the moves so far, and of each other.
    pub(super) fn derive(&mut self, mut definitions: Vec<Definition>) -> Result<()> {
        for count in 0..definitions.len() {
            let (earlier, later) = definitions.split_at_mut(count);
            let Definition { name, line, .. } = &mut later[0];
            check_move_count(count as u64 + 1).map_err(|error| error.at(*line))?;
            *name = checked_name(name, self.source.dialect).map_err(|error| error.at(*line))?;
            if self.source.defines(name) || earlier.iter().any(|other| other.name == *name) {
                refuse!(*line => "two moves are named {}", quoted(name));
            }
        }
        let perms = work_out(&definitions, &self.source.defined, self.cell_count())?;
        for (
            Definition {
                name, role, line, ..
            },
            perm,
        ) in definitions.into_iter().zip(perms)
        {
            self.push(name, perm, role)
                .map_err(|error| error.at(line))?;
        }
        Ok(())
    }

    fn push(&mut self, name: String, perm: Perm, role: Role) -> Result<()> {
        let defined = &mut self.source.defined;
        if let Some(earlier) = defined.iter().position(|known| known.name == name) {
            // Some files repeat a rotation, and twsearch takes the first.
            if role == Role::Unsearched && !self.listed.contains(&earlier) {
                return Ok(());
            }
            refuse!("two moves are named {}", quoted(name));
        }
        let alike = [perm.clone(), perm.inverse()];
        let is_searched = match role {
            Role::Searched => true,
            Role::SearchedIfNew => !self
                .listed
                .iter()
                .any(|&base| alike.contains(&defined[base].perm)),
            Role::Unsearched => false,
        };
        // The searched moves and the others each have the whole limit.
        let unsearched = defined.len() - self.listed.len();
        check_move_count(
            1 + if is_searched {
                self.listed.len()
            } else {
                unsearched
            } as u64,
        )?;
        if is_searched {
            self.listed.push(defined.len());
        }
        defined.push(Move { name, perm });
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.source.warnings.push(warning);
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.listed.is_empty()
    }

    pub(super) fn cell_count(&self) -> usize {
        self.start.cells.len()
    }

    /// The gather that turns the start into a written board.
    pub(super) fn gather_from_board(&self, text: &str) -> Result<Vec<usize>> {
        BoardReader::new(&self.start, self.order).gather_to(text)
    }

    fn starting_at(start: Board) -> Self {
        Self {
            name: DEFAULT_NAME.to_string(),
            start,
            sets: Vec::new(),
            order: Order::Rows,
            source: Source {
                defined: Vec::new(),
                rotations: Vec::new(),
                dialect: Dialect::Plain,
                layout: Layout::default(),
                warnings: Vec::new(),
            },
            listed: Vec::new(),
        }
    }
}
