//! Turning skeletons into answers for the board in hand, and choosing which are worth that work.

use std::sync::Arc;
use std::time::Duration;

use super::best::Best;
use super::cycles::{Finisher, Skeleton};
use super::rotations::Rotations;
use super::simplify::Simplifier;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};
use crate::solve::pieces::Pieces;

/// A path is worth going on with if it promises at most this many times the best length.
pub(super) const WORTH_TRYING: f64 = 1.15;
/// A skeleton that leaves more than this share of the misplaced pieces is no better than none.
const MOST_LEFT_MISPLACED: f64 = 0.85;

pub(super) struct Finishing {
    finisher: Finisher,
    rotations: Rotations,
    /// What the first answer took for each misplaced piece, if it was by 3-cycles.
    pub(super) moves_per_piece: Option<f64>,
    misplaced_at_start: usize,
    /// The skeleton that was finished in the fewest moves, and that number.
    skeleton: Option<(Skeleton, usize)>,
}

impl Finishing {
    pub(super) fn new(
        moves: &[Perm],
        pieces: &Pieces,
        simplifier: &Arc<Simplifier>,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        Ok(Self {
            finisher: Finisher::new(pieces.clone(), simplifier.clone(), moves, resources)?,
            rotations: Rotations::new(moves),
            moves_per_piece: None,
            misplaced_at_start: 0,
            skeleton: None,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.finisher.bytes()
    }

    /// Forgets the last board, and finishes the empty sequence. It says whether the target is in reach.
    pub(super) fn answer_first(
        &mut self,
        pieces: &Pieces,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<bool, Stop> {
        self.skeleton = None;
        self.moves_per_piece = None;
        self.misplaced_at_start = pieces.misplaced(&best.from, &best.to).count();
        let Some(moves) = self
            .finisher
            .solve([&best.from, &best.to], Duration::ZERO, resources)?
        else {
            return Ok(false);
        };
        let length = self.offer_reordered(moves, best, resources)?;
        if let Finisher::ByCycles(_) = self.finisher {
            self.moves_per_piece = Some(length as f64 / self.misplaced_at_start.max(1) as f64);
        }
        Ok(true)
    }

    /// Finishes the most promising of a beam's near misses, and gives the length that it comes to.
    /// That is only an estimate if there is none, or if it is too long to be worth finding out.
    pub(super) fn finish_best_of(
        &mut self,
        near_misses: Vec<Vec<MoveIndex>>,
        time: Duration,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<usize, Stop> {
        let most_moves = WORTH_TRYING * best.length() as f64;
        let (Finisher::ByCycles(cycles), Some(moves_per_piece)) =
            (&mut self.finisher, self.moves_per_piece)
        else {
            return Ok(most_moves as usize);
        };
        let mut skeletons = Vec::new();
        for path in near_misses {
            resources.clock.check()?;
            skeletons.extend(cycles.settle_quotient(path, [&best.from, &best.to], resources)?);
        }
        let estimate =
            |it: &Skeleton| it.moves.len() as f64 + moves_per_piece * it.misplaced as f64;
        let Some(skeleton) = skeletons.into_iter().min_by_key(|it| estimate(it) as usize) else {
            return Ok(most_moves as usize);
        };
        // Estimates err alike on skeletons that are alike, so the best one corrects them.
        let correction = self
            .skeleton
            .as_ref()
            .map_or(1.0, |(known, length)| *length as f64 / estimate(known));
        let expected = correction * estimate(&skeleton);
        let most_misplaced = MOST_LEFT_MISPLACED * self.misplaced_at_start as f64;
        if expected > most_moves || skeleton.misplaced as f64 > most_misplaced {
            return Ok(expected.max(most_moves) as usize);
        }
        let moves = cycles.mend(skeleton.clone(), &best.to, time, resources)?;
        let length = self.offer_reordered(moves, best, resources)?;
        if self
            .skeleton
            .as_ref()
            .is_none_or(|&(_, known)| length < known)
        {
            self.skeleton = Some((skeleton, length));
        }
        Ok(length)
    }

    /// Finishes the best skeleton once more, with other 3-cycles and shorter words.
    pub(super) fn finish_again(
        &mut self,
        time: Duration,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<usize, Stop> {
        self.finisher.improve(resources)?;
        let moves = match (&mut self.finisher, &self.skeleton) {
            (Finisher::ByCycles(cycles), Some((skeleton, _))) => {
                cycles.mend(skeleton.clone(), &best.to, time, resources)?
            }
            (finisher, _) => {
                let moves = finisher.solve([&best.from, &best.to], time, resources)?;
                moves.expect("there has been an answer")
            }
        };
        self.offer_reordered(moves, best, resources)
    }

    /// Gives the length. The moves count as they are if there is no time or memory to reorder them.
    pub(super) fn offer_reordered(
        &self,
        moves: Vec<MoveIndex>,
        best: &mut Best,
        resources: &Resources,
    ) -> Result<usize, Stop> {
        let length = best.offer(&moves)?;
        let reordered = self.rotations.reordered(moves, resources);
        Ok(reordered.and_then(|it| best.offer(&it)).unwrap_or(length))
    }
}
