//! The kinds of guide, and making one for each target.

use super::distances::odds_by_distance;
use super::gaps::guide_by_gaps;
use super::graph::PairGraph;
use super::odds::Odds;
use super::score::Guide;
use super::walk::odds_by_walking;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::exact::Neighbours;

/// What a guide goes by. Each is the best on some puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guidance {
    Walk,
    Distances,
    Gaps,
}

impl Guidance {
    pub(crate) const ALL: [Self; 3] = [Self::Walk, Self::Distances, Self::Gaps];
}

pub(crate) struct GuideMaker {
    moves: Vec<Perm>,
    source: Source,
}

enum Source {
    Odds(Odds),
    Neighbours(Neighbours),
}

impl GuideMaker {
    /// `None` if the puzzle has no guide of this kind.
    pub(crate) fn new(
        puzzle: &Puzzle,
        guidance: Guidance,
        resources: &Resources,
    ) -> Result<Option<Self>, Stop> {
        let moves = puzzle.perms();
        let odds_by = match guidance {
            Guidance::Walk => odds_by_walking,
            Guidance::Distances => odds_by_distance,
            Guidance::Gaps => {
                let source = Source::Neighbours(Neighbours::best_for(puzzle));
                return Ok(Some(Self { moves, source }));
            }
        };
        let Some(graph) = PairGraph::new(&moves, resources)? else {
            return Ok(None);
        };
        let source = Source::Odds(odds_by(graph, resources)?);
        Ok(Some(Self { moves, source }))
    }

    pub(crate) fn toward(&self, target: &[Tile], resources: &Resources) -> Result<Guide, Stop> {
        match &self.source {
            Source::Odds(odds) => odds.guide_toward(target, &self.moves, resources),
            Source::Neighbours(neighbours) => {
                guide_by_gaps(neighbours, &self.moves, target, resources)
            }
        }
    }
}
