//! The heuristics that guide a beam. The lower a board's score, the nearer the target seems.
//!
//! - `misplaced.rs` counts the pieces that are not home, and `shifts.rs` how far round rings they are.
//! - The others add up a cost for each pair of tiles, in `score.rs`. Those costs come from `walk.rs`,
//!   `distances.rs` and `gaps.rs`.
//! - `pairs.rs` puts pairs of cells in classes, and `graph.rs` follows a pair from class to class.
//! - `odds.rs` turns what `walk.rs` and `distances.rs` know of classes into costs toward a target.
//! - `children.rs` is the loop in which each of them scores a beam's next level.

mod children;
mod distances;
mod gaps;
mod graph;
mod misplaced;
mod odds;
mod pairs;
mod score;
mod shifts;
mod walk;

pub(super) use children::{Child, Parents, Rank, Standing};
pub(super) use misplaced::Misplaced;

use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::Puzzle;
use crate::solve::pieces::Pieces;
use graph::PairGraph;
use shifts::Shifts;

pub(super) type Score = i32;

pub(super) trait Heuristic<const N: usize>: Send + Sync {
    /// The runs that follow begin at this board.
    fn set_start(&mut self, _start: &[u8; N]) {}

    /// Scores a board from nothing, as if a run began there.
    fn standing(&self, board: &[u8; N]) -> Standing;

    /// Adds the children that are good enough. Each is scored from its parent, without being made.
    fn score_children(&self, parents: Parents<N>, children: &mut Vec<Child>);

    /// How many lengths of walk it can score for, from the shortest up. Most have only one.
    fn horizons(&self) -> usize {
        1
    }

    fn set_horizon(&mut self, _horizon: usize) {}

    /// Whether the horizon below this one explains the board better.
    fn is_likelier_below(&self, _board: &[u8; N], _horizon: usize) -> bool {
        false
    }

    /// The memory of its tables.
    fn bytes(&self) -> usize {
        0
    }
}

/// Each is the best on some puzzles. They are listed from the quickest to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Misplaced,
    Shifts,
    Gaps,
    RingGaps,
    Distances,
    Walk,
}

impl Kind {
    pub(crate) const ALL: [Self; 6] = [
        Self::Misplaced,
        Self::Shifts,
        Self::Gaps,
        Self::RingGaps,
        Self::Distances,
        Self::Walk,
    ];

    /// It is `None` if the puzzle has no heuristic of this kind.
    pub(super) fn toward<const N: usize>(
        self,
        target: &[Tile],
        puzzle: &Puzzle,
        pieces: &Pieces,
        resources: &Resources,
    ) -> Result<Option<Box<dyn Heuristic<N>>>, Stop> {
        resources.clock.check()?;
        let moves = puzzle.perms();
        let sum = match self {
            Self::Misplaced => return Ok(Some(Box::new(Misplaced::new(target, &moves, pieces)))),
            Self::Shifts => return Ok(Shifts::new(target, &moves).map(|it| Box::new(it) as _)),
            Self::Gaps => gaps::sum_of_gaps(&gaps::in_rows(puzzle), &moves, target, resources)?,
            Self::RingGaps => match gaps::in_rings(&moves) {
                pairs if pairs.is_empty() => return Ok(None),
                pairs => gaps::sum_of_gaps(&pairs, &moves, target, resources)?,
            },
            Self::Distances | Self::Walk => {
                let Some(graph) = PairGraph::new(&moves, resources)? else {
                    return Ok(None);
                };
                let odds = match self {
                    Self::Walk => walk::odds_by_walking(graph, resources)?,
                    _ => distances::odds_by_distance(graph, resources)?,
                };
                odds.sum_toward(target, &moves, resources)?
            }
        };
        Ok(Some(Box::new(sum)))
    }
}
