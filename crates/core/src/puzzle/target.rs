//! A set of boards, any of which will do as the end of a path.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

use super::board::Board;
use super::definition::Puzzle;
use super::pattern::{Pattern, fits, whole};
use super::start::board_of_rows;
use crate::error::{Result, refuse};
use crate::perm::{Perm, Tile, orbits};

/// Each is stored, at two bytes for a cell.
const MAX_PATTERNS: usize = 10_000;

/// The tile in each cell, or `None` for a blank.
pub(crate) type Cells = Box<[Option<Tile>]>;

/// A set of boards, any of which will do as the end of a path. Cloning is cheap.
///
/// ```
/// use magicboard_core::{Budget, Puzzle, Query, Solver};
///
/// let puzzle = Puzzle::magic_board();
/// let pattern = puzzle.parse_pattern("58??/????")?;
/// let target = puzzle.target([pattern], Some("B"))?;
/// let mut solver = Solver::new(&puzzle, &Budget::default())?;
/// let outcome = solver.answer(&Query::to_set(puzzle.start(), &target))?;
/// assert_eq!(outcome.moves().unwrap().to_string(), "A");
/// # Ok::<(), magicboard_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Target(Arc<Members>);

#[derive(PartialEq, Eq)]
struct Members {
    first: Pattern,
    /// Those that were given, and all that free moves and rotations make of them.
    patterns: Vec<Cells>,
}

impl Puzzle {
    /// Every board that fits one of the patterns, or that the `free` moves make of one that does.
    /// Those are listed as for [`with_moves`](Self::with_moves), and need not be searched.
    ///
    /// It fails if that makes more than 10,000 patterns.
    pub fn target(
        &self,
        given: impl IntoIterator<Item = Pattern>,
        free: Option<&str>,
    ) -> Result<Target> {
        let given: Vec<Pattern> = given.into_iter().collect();
        let Some(first) = given.first().cloned() else {
            refuse!("a target needs at least one board");
        };
        given
            .iter()
            .try_for_each(|it| self.check_owns_pattern(it))?;
        let free_moves = match free {
            Some(list) => self.clone().with_moves(list)?.perms(),
            None => Vec::new(),
        };
        let given = given.into_iter().map(|pattern| pattern.cells);
        let freed = closure(given.collect(), &free_moves)?;
        let centres = self.centres();
        let shows_orientation = |cells: &Cells| {
            let differs = |&centre: &usize| cells[centre] != cells[centres[0]];
            centres.is_empty() || centres.iter().any(differs)
        };
        let (turning, as_held): (_, Vec<_>) = freed.into_iter().partition(shows_orientation);
        let mut patterns = closure(turning, self.rotations())?;
        patterns.extend(as_held);
        Ok(Target(Arc::new(Members { first, patterns })))
    }

    /// The cells on the axes of the puzzle's rotations, such as the centres of a 3×3×3 cube.
    ///
    /// A pattern that has them all blank, or all alike, is not rotated. If it were, the edges of one
    /// face would count as solved round the centre of any other.
    fn centres(&self) -> Vec<usize> {
        let rotations = self.rotations();
        if rotations.is_empty() {
            return Vec::new();
        }
        let is_on_axis = |&cell: &usize| rotations.iter().any(|it| it.image(cell) == cell);
        let mut orbits = orbits(self.cells(), rotations);
        orbits.retain(|orbit| orbit.iter().any(is_on_axis));
        orbits.concat()
    }

    pub(crate) fn check_owns_target(&self, target: &Target) -> Result<()> {
        self.check_owns_pattern(&target.0.first)
    }

    fn check_owns_pattern(&self, pattern: &Pattern) -> Result<()> {
        if pattern.notation != self.start.notation {
            refuse!("the target belongs to another puzzle");
        }
        Ok(())
    }

    /// The same rows and moves with other tiles, for a search's own use. Each tile must be below the
    /// number of different ones.
    pub(crate) fn with_tiles(&self, tiles: &[Tile]) -> Self {
        let names_in = |cells: &[Tile]| cells.iter().map(Tile::to_string).collect();
        let rows = self.notation().rows.iter();
        let rows: Vec<Vec<String>> = rows.map(|it| names_in(&tiles[it.cells.clone()])).collect();
        Self {
            start: board_of_rows(&rows).expect("the rows are those of a valid puzzle"),
            sets: Arc::default(),
            ..self.clone()
        }
    }
}

impl Target {
    /// Whether the board is one of the set.
    pub fn contains(&self, board: &Board) -> bool {
        board.notation == self.0.first.notation && self.admits(&board.cells)
    }

    pub(crate) fn admits(&self, board: &[Tile]) -> bool {
        self.patterns().any(|pattern| fits(pattern, board))
    }

    pub(crate) fn patterns(&self) -> impl ExactSizeIterator<Item = &Cells> {
        self.0.patterns.iter()
    }

    /// Its tiles, if it is just one board.
    pub(crate) fn only_board(&self) -> Option<Box<[Tile]>> {
        match &self.0.patterns[..] {
            [only] => whole(only),
            _ => None,
        }
    }

    /// The first pattern that it was made from.
    pub fn first(&self) -> &Pattern {
        &self.0.first
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let others = self.patterns().len() - 1;
        write!(f, "Target({} and {others} more)", self.first())
    }
}

/// The patterns, and all that the moves make of them, by breadth-first search.
fn closure(patterns: Vec<Cells>, moves: &[Perm]) -> Result<Vec<Cells>> {
    // Each board of a batch is a target, and is not worth hashing.
    if patterns.len() == 1 && moves.is_empty() {
        return Ok(patterns);
    }
    let mut patterns = IndexSet::<Cells>::from_iter(patterns);
    let mut expanded = 0;
    while let Some(parent) = patterns.get_index(expanded).cloned() {
        for perm in moves {
            patterns.insert(perm.iter().map(|&from| parent[usize::from(from)]).collect());
        }
        if patterns.len() > MAX_PATTERNS {
            refuse!(
                "the free moves make more than the limit of 10,000 targets: use ? for any tile"
            );
        }
        expanded += 1;
    }
    Ok(patterns.into_iter().collect())
}
