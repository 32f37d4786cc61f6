//! Recognises rings in a puzzle's moves, and says what each move does to them.
//!
//! One move, the *turn*, must take every cell that ever moves one column round its ring, and all rings
//! must have one length. The rings are then laid side by side as rows, so that the other moves take
//! tiles across as few columns as possible.

use super::lift::distance;
use super::ranges::ShiftRanges;
use crate::perm::{MoveIndex, Perm, Tile, moving_cells};
use crate::puzzle::Puzzle;

/// On a shorter ring, one column forward is also one back.
const FEWEST_COLUMNS: usize = 3;
/// Each move is tried as the turn, which would be slow with very many.
const MOST_MOVES: usize = 16;

/// A move or a sequence, as it looks when the tiles are held still and the window travels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct RingMove {
    pub(super) gather: Perm,
    /// By cell: how many columns the tile that arrives there has gone forward. They sum to 0.
    pub(super) shifts: Vec<i32>,
    /// How many columns the window travels. One back counts as a lap less one.
    pub(super) turns: usize,
}

impl RingMove {
    pub(super) fn identity(cells: usize) -> Self {
        Self {
            gather: Perm::identity(cells),
            shifts: vec![0; cells],
            turns: 0,
        }
    }

    pub(super) fn then(&self, next: &Self) -> Self {
        let shift_of = |cell| self.shifts[next.gather.image(cell)] + next.shifts[cell];
        Self {
            gather: self.gather.then(&next.gather),
            shifts: (0..self.shifts.len()).map(shift_of).collect(),
            turns: self.turns + next.turns,
        }
    }

    /// The move undone. Its `turns` are those that it takes back.
    pub(super) fn inverse(&self) -> Self {
        let gather = self.gather.inverse();
        let shift_of = |cell| -self.shifts[gather.image(cell)];
        Self {
            shifts: (0..self.shifts.len()).map(shift_of).collect(),
            gather,
            turns: self.turns,
        }
    }
}

/// A puzzle as rings. Here cells are numbered by rows, and a turn takes column c to column c − 1.
#[derive(Clone)]
pub(super) struct Rings {
    pub(super) columns: usize,
    /// The puzzle's own number for each cell.
    pub(super) puzzle_cells: Vec<usize>,
    /// In the puzzle's order.
    pub(super) moves: Vec<RingMove>,
    /// The most columns by which the window can shift a tile without a turn.
    pub(super) widest_slot: usize,
}

impl Rings {
    /// The rings that promise the highest bound, if there are any. Tiles must be distinct,
    /// since only then does each have one place to go.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let moves = puzzle.perms();
        if !puzzle.has_distinct_tiles() || moves.len() > MOST_MOVES {
            return None;
        }
        let moving = moving_cells(puzzle.cells(), &moves).len();
        let turned_by = |turn: &Perm| {
            let mut rows = turn.cycles();
            rows.retain(|cycle| cycle.len() > 1);
            let columns = rows.first()?.len();
            let are_alike = rows.iter().all(|row| row.len() == columns);
            let are_rings =
                are_alike && columns >= FEWEST_COLUMNS && rows.len() * columns == moving;
            are_rings.then(|| Self::new(rows, &moves))?
        };
        let candidates = moves.iter().filter_map(turned_by);
        // The longer the rings and the less a move shifts, the higher the bound.
        let promise = |rings: &Self| rings.columns as f64 / rings.most_distance() as f64;
        candidates.max_by(|a, b| promise(a).total_cmp(&promise(b)))
    }

    /// It is `None` if the other moves can take a tile round without any turn.
    fn new(rows: Vec<Vec<usize>>, moves: &[Perm]) -> Option<Self> {
        let columns = rows[0].len();
        let puzzle_cells = side_by_side(rows, moves);
        let ring_move = |perm: &Perm| describe(perm.restricted_to(&puzzle_cells), columns);
        let moves: Vec<_> = moves.iter().map(ring_move).collect();
        Some(Self {
            widest_slot: ShiftRanges::without_turns(&moves)?.furthest_back(),
            moves,
            columns,
            puzzle_cells,
        })
    }

    pub(super) fn cells(&self) -> usize {
        self.puzzle_cells.len()
    }

    pub(super) fn is_one_way(&self) -> bool {
        self.moves.iter().all(|it| it.turns <= 1)
    }

    /// The moves that do not turn the rings.
    pub(super) fn window_moves(&self) -> impl Iterator<Item = (MoveIndex, &RingMove)> {
        self.moves
            .iter()
            .enumerate()
            .filter(|(_, it)| it.turns == 0)
    }

    pub(super) fn turning_moves(&self) -> impl Iterator<Item = (MoveIndex, &RingMove)> {
        self.moves.iter().enumerate().filter(|(_, it)| it.turns > 0)
    }

    /// Whether no move of the window shifts any tile of this column.
    pub(super) fn is_quiet(&self, column: usize) -> bool {
        let mut cells = (column..self.cells()).step_by(self.columns);
        cells.all(|cell| self.window_moves().all(|(_, it)| it.shifts[cell] == 0))
    }

    /// The most that one move adds to the tiles' [`distance`].
    pub(super) fn most_distance(&self) -> usize {
        let distances = self.moves.iter().map(|it| distance(&it.shifts));
        distances.fold(1, usize::max)
    }

    /// If there is one ring, and all that the window does is to swap two neighbours: those two
    /// cells, the one behind first.
    pub(super) fn swapped_cells(&self) -> Option<[usize; 2]> {
        let mut window_moves = self.window_moves();
        let (_, swap) = window_moves.next()?;
        let is_lone_swap = window_moves.next().is_none() && distance(&swap.shifts) == 2;
        let arrival = |shift| swap.shifts.iter().position(|&it| it == shift);
        let cells = [arrival(-1)?, arrival(1)?];
        (is_lone_swap && self.cells() == self.columns).then_some(cells)
    }

    /// For each cell, the cell where its tile belongs. `board` says the same in the puzzle's own
    /// numbers. It is `None` if a tile that never moves is in the wrong place.
    pub(super) fn homes(&self, board: &[Tile]) -> Option<Perm> {
        let mut is_fixed = vec![true; board.len()];
        for &cell in &self.puzzle_cells {
            is_fixed[cell] = false;
        }
        let board = Perm::of(board);
        let is_stuck = board.moved_cells().any(|cell| is_fixed[cell]);
        (!is_stuck).then(|| board.restricted_to(&self.puzzle_cells))
    }
}

/// The cells row by row, with each row turned to fit those before it.
fn side_by_side(mut rows: Vec<Vec<usize>>, moves: &[Perm]) -> Vec<usize> {
    let columns = rows[0].len();
    let mut column_of: Vec<Option<usize>> = vec![None; moves[0].len()];
    let both_ways: Vec<Perm> = moves
        .iter()
        .flat_map(|it| [it.clone(), it.inverse()])
        .collect();
    let mut cells = Vec::new();
    while !rows.is_empty() {
        // Each way for a tile between this row and an earlier one: its column here, and there.
        let links_of = |row: &Vec<usize>| {
            let links_at = |(column, &cell): (usize, &usize)| {
                let sources = both_ways.iter().map(move |perm| perm.image(cell));
                sources
                    .filter_map(|source| column_of[source])
                    .map(move |old| (column, old))
            };
            row.iter()
                .enumerate()
                .flat_map(links_at)
                .collect::<Vec<_>>()
        };
        let linked = rows.iter().position(|row| !links_of(row).is_empty());
        let mut row = rows.remove(linked.unwrap_or(0));
        let links = links_of(&row);
        let misfit = |&steps: &usize| {
            let gaps = links
                .iter()
                .map(|(new, old)| (new + steps + columns - old) % columns);
            gaps.map(|gap| gap.min(columns - gap)).sum::<usize>()
        };
        row.rotate_right((0..columns).min_by_key(misfit).unwrap_or(0));
        for (column, &cell) in row.iter().enumerate() {
            column_of[cell] = Some(column);
        }
        cells.extend(row);
    }
    cells
}

/// Tells a turn from a move of the window, and finds the window's shifts.
fn describe(gather: Perm, columns: usize) -> RingMove {
    let cells = 0..gather.len();
    let turns_by = |&steps: &usize| {
        let is_turned = |cell| gather.image(cell) % columns == (cell + steps) % columns;
        cells.clone().all(is_turned)
    };
    if let Some(turns) = [1, columns - 1].into_iter().find(turns_by) {
        return RingMove {
            turns,
            shifts: vec![0; gather.len()],
            gather,
        };
    }
    // A window may lie across the ends of the rows, so the rings are cut open wherever suits it.
    let shifts_if_cut = |steps: usize| -> Vec<i32> {
        let place = |cell: usize| ((cell + steps) % columns) as i32;
        let shift_of = |cell| place(cell) - place(gather.image(cell));
        cells.clone().map(shift_of).collect()
    };
    let shifts = (0..columns)
        .map(shifts_if_cut)
        .min_by_key(|it| distance(it));
    RingMove {
        shifts: shifts.expect("a ring has columns"),
        gather,
        turns: 0,
    }
}
