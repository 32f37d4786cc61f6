//! The lap bound as a heuristic: how far must the window still shift each tile round its ring?
//!
//! The tiles are held still, as in `rotations.rs`. The bound's best lift says in which frame the run
//! will end, and so gives each tile a fixed home and a direction. A tile costs by its shift, and a
//! little more in the wrong row, which the bound itself ignores. Where the window only swaps two
//! neighbours, the score is the number of crossings instead.
//!
//! Identical tiles have no lift. Each then goes by its nearest home, in the frame that suits them best.

use super::{Child, Heuristic, Parents, Score, Standing};
use crate::perm::{Perm, Tile};
use crate::solve::best_effort::rotations::{Frame, Rotations};
use crate::solve::exact::RingPlanner;

/// A shift costs its length to this power, so that the furthest tiles do not wait for a lap of their own.
const POWER: f64 = 1.5;
/// Costs are whole numbers, with this many to a shift of one column.
const COST_PER_COLUMN: f64 = 16.0;
/// With none, answers on 2×12 are a quarter longer. From one to two columns there is little to choose.
const COST_OF_WRONG_ROW: Score = 32;

pub(super) struct Shifts {
    rings: RingPlanner,
    rotations: Rotations,
    /// By move: each cell that it changes, and where that cell's tile goes. A rotation has none.
    changes: Vec<Vec<[usize; 2]>>,
    target: Box<[Tile]>,
    has_distinct_tiles: bool,
    /// By still cell and then tile.
    costs: Vec<[Score; 256]>,
}

impl Shifts {
    /// It is `None` unless the puzzle has rings. A target of distinct tiles must be the identity.
    pub(super) fn new(target: &[Tile], moves: &[Perm]) -> Option<Self> {
        let rings = RingPlanner::of(moves)?;
        let rotations = Rotations::new(moves);
        let changes_of = |(move_index, perm): (usize, &Perm)| {
            let cells = perm
                .moved_cells()
                .filter(|_| !rotations.contains(move_index));
            cells.map(|cell| [perm.image(cell), cell]).collect()
        };
        Some(Self {
            changes: moves.iter().enumerate().map(changes_of).collect(),
            rings,
            rotations,
            has_distinct_tiles: *target == *Perm::identity(target.len()),
            target: target.into(),
            costs: Vec::new(),
        })
    }

    /// The row and column of a cell of the rings.
    fn place_of(&self, cell: usize) -> [usize; 2] {
        let place = self.rings.cells().iter().position(|&it| it == cell);
        let place = place.expect("a rotation keeps to the rings");
        [place / self.rings.columns(), place % self.rings.columns()]
    }

    /// The costs for a run that ends in this frame, with each shift within half a lap of the middle one.
    fn set_costs(&mut self, last_frame: Frame, middle_shift: i32) {
        let lap = self.rings.columns() as i32;
        let least = middle_shift - (lap - 1) / 2;
        let cost_by_columns: Vec<Score> = (0..lap)
            .map(|ahead| {
                let shift = least + (ahead - least).rem_euclid(lap);
                (COST_PER_COLUMN * f64::from(shift.abs()).powf(POWER)) as Score
            })
            .collect();
        self.costs = vec![[Score::MAX; 256]; self.target.len()];
        for &home in self.rings.cells() {
            let tile = usize::from(self.target[home]);
            let [home_row, home_column] =
                self.place_of(self.rotations.still_cells(last_frame).image(home));
            for (row, cells) in self.rings.cells().chunks(lap as usize).enumerate() {
                for (column, &cell) in cells.iter().enumerate() {
                    let ahead = (home_column + lap as usize - column) % lap as usize;
                    let cost =
                        cost_by_columns[ahead] + Score::from(row != home_row) * COST_OF_WRONG_ROW;
                    self.costs[cell][tile] = self.costs[cell][tile].min(cost);
                }
            }
        }
    }

    fn score(&self, board: &[Tile]) -> Score {
        let cells = self.rings.cells().iter();
        cells
            .map(|&cell| self.costs[cell][usize::from(board[cell])])
            .sum()
    }
}

impl<const N: usize> Heuristic<N> for Shifts {
    fn set_start(&mut self, start: &[u8; N]) {
        let start = &start[..self.target.len()];
        let plan = self
            .has_distinct_tiles
            .then(|| self.rings.plan(start))
            .flatten();
        let turns_of = |frame| {
            self.place_of(
                self.rotations
                    .still_cells(frame)
                    .image(self.rings.cells()[0]),
            )[1]
        };
        let mut frames: Vec<Frame> = self.rotations.frames().collect();
        frames.retain(|&frame| {
            plan.as_ref()
                .is_none_or(|plan| turns_of(frame) == plan.turns)
        });
        let middle_shift = plan.map_or(0, |plan| plan.middle_shift);
        let best_frame = frames.into_iter().min_by_key(|&frame| {
            self.set_costs(frame, middle_shift);
            self.score(start)
        });
        self.set_costs(best_frame.unwrap_or(0), middle_shift);
    }

    fn standing(&self, board: &[u8; N]) -> Standing {
        Standing::at_start(self.score(board))
    }

    fn score_children(&self, parents: Parents<N>, children: &mut Vec<Child>) {
        let counts_crossings = self.has_distinct_tiles && self.rings.counts_crossings();
        parents.keep_good_children(children, |board, parent, move_index| {
            let still = self.rotations.still_cells(parent.memo.into());
            let change_at = |&[source, destination]: &[usize; 2]| {
                let cost_in = |cell| self.costs[still.image(cell)][usize::from(board[source])];
                cost_in(destination) - cost_in(source)
            };
            let change: Score = self.changes[move_index].iter().map(change_at).sum();
            Standing {
                // Under any power above 1, a swap lowers the cost just when it undoes a crossing.
                score: parent.score
                    + if counts_crossings {
                        change.signum()
                    } else {
                        change
                    },
                memo: self.rotations.after(parent.memo.into(), move_index) as u16,
                ..parent
            }
        });
    }
}
