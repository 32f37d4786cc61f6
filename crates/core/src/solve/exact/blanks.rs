//! Breadth-first search back from patterns with blanks.
//!
//! ```text
//! level 0 = the patterns
//! until the start fits a pattern of the last level:
//!     the next level = the new patterns that inverse moves make of the last
//! from the start, take the first move that fits the level before, again and again
//! ```
//!
//! A board cannot be looked up among patterns by its hash, so each level is read from end to end, and
//! there is no meeting in the middle. This is the last resort, for patterns that fit too many boards
//! to list. A pattern that many boards fit is usually near. It stops when the memory is full.

use std::ops::RangeInclusive;

use super::any_ball::bytes_of;
use super::method::{Answer, Method, Stopped};
use crate::budget::{Ledger, Resources};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::search::{Ball, after, learn_quickly, pack};

/// The tile that stands for a blank. Only a puzzle of 256 distinct tiles has a real one of this
/// number, and its patterns never come here.
pub(crate) const BLANK: Tile = Tile::MAX;

pub(super) struct Blanks<const N: usize> {
    moves: Vec<[u8; N]>,
    /// The patterns that the ball is around, end to end.
    targets: Vec<Tile>,
    ball: Ball<N>,
}

impl<const N: usize> Blanks<N> {
    pub(super) fn new(moves: &[Perm], ledger: &Ledger) -> Result<Self, Stop> {
        let inverses: Vec<Perm> = moves.iter().map(Perm::inverse).collect();
        let inverses = learn_quickly(&inverses, usize::MAX, Backend::fastest(), ledger)?;
        Ok(Self {
            moves: moves.iter().map(|perm| pack(perm)).collect(),
            targets: Vec::new(),
            ball: Ball::new(pack(&[]), inverses, ledger)?,
        })
    }

    fn aim(&mut self, to: &[Tile], cells: usize, resources: &Resources) -> Result<(), Stop> {
        if self.targets != to {
            self.targets.clear();
            let roots: Vec<[u8; N]> = to.chunks(cells).map(pack).collect();
            self.ball.restart(&roots, resources)?;
            self.targets.extend(to);
        }
        Ok(())
    }

    fn fits_level(&self, board: &[u8; N], distance: usize) -> bool {
        let fits = |(&wanted, &tile): (&Tile, &Tile)| wanted == BLANK || wanted == tile;
        let (patterns, _) = self.ball.level(distance);
        let mut patterns = patterns.iter();
        patterns.any(|pattern| pattern.iter().zip(board).all(fits))
    }

    fn descend(
        &self,
        mut board: [u8; N],
        distance: usize,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let mut moves = Vec::new();
        for moves_left in (0..distance).rev() {
            for (move_index, gather) in self.moves.iter().enumerate() {
                resources.clock.check()?;
                let child = after(&board, gather);
                if self.fits_level(&child, moves_left) {
                    moves.push(move_index);
                    board = child;
                    break;
                }
            }
        }
        Ok(moves)
    }
}

impl<const N: usize> Method for Blanks<N> {
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer, Stopped> {
        // No level is skipped on the caller's word, since going down needs the true distance.
        let answer = self.distance(from, to, 0..=*lengths.end(), resources)?;
        answer.try_map(|distance| {
            let moves = self.descend(pack(from), distance, resources);
            moves.map_err(Stopped::at(distance))
        })
    }

    fn distance(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        resources: &Resources,
    ) -> Result<Answer<usize>, Stopped> {
        let aimed = self.aim(to, from.len(), resources);
        aimed.map_err(Stopped::at(*lengths.start()))?;
        let board = pack(from);
        for distance in lengths.clone() {
            resources.report(distance, None);
            resources.clock.check().map_err(Stopped::at(distance))?;
            while self.ball.radius() < distance && !self.ball.is_complete() {
                let grown = self.ball.grow(&resources.clock);
                grown.map_err(Stopped::at(distance))?;
            }
            if self.ball.is_complete() && distance >= self.ball.radius() {
                return Ok(Answer::Unreachable);
            }
            if self.fits_level(&board, distance) {
                return Ok(Answer::Found(distance));
            }
        }
        let at_least = lengths.end() + 1;
        Ok(Answer::TooFar { at_least })
    }

    /// The proofs of reachability need whole boards.
    fn cost(&self, _length: usize) -> Option<f64> {
        None
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.ball)
    }
}
