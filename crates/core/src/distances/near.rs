//! Distances from a *ball*: a breadth-first search that stores every board within some radius.
//!
//! It serves any puzzle and needs no setting up, so it is the quickest method for boards near the
//! start. A ball remembers each board's distance, so the list is read only once, however many
//! levels there are.

use super::choose::Search;
use super::labels::{Labels, Rest, label_of};
use crate::error::{Stop, if_affordable};
use crate::perm::vector::Backend;
use crate::search::{Ball, learn_quickly, pack, with_width};

/// How far the ball may grow.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// It grows while it is expected to stay within this many boards.
    pub(super) boards: f64,
    /// It also grows while its last level has fewer boards than this.
    pub(super) thin_level: usize,
}

impl Allowance {
    fn allows_next_level<const N: usize>(&self, ball: &Ball<N>) -> bool {
        let expected = ball.len() as f64 + ball.expected_level(ball.radius() + 1);
        expected <= self.boards || ball.last_level_len() < self.thin_level
    }
}

impl Search<'_> {
    pub(super) fn label_near(&self, labels: &mut Labels, allowed: Allowance) -> Result<Rest, Stop> {
        let result = with_width!(self.puzzle.cells(), |N| {
            self.label_by_ball::<N>(labels, allowed)
        });
        Ok(if_affordable(result)?.unwrap_or(Rest::Unknown))
    }

    fn label_by_ball<const N: usize>(
        &self,
        labels: &mut Labels,
        allowed: Allowance,
    ) -> Result<Rest, Stop> {
        let ledger = &self.resources.ledger;
        let moves = learn_quickly(&self.puzzle.perms(), usize::MAX, Backend::fastest(), ledger)?;
        let mut ball = Ball::<N>::new(pack(&self.puzzle.start().cells), moves, ledger)?;
        // Once the ball has stopped growing, this says why.
        let mut ending = None;
        for (board, value) in labels.open() {
            let board = pack(board);
            let mut distance = ball.distance_to(&board);
            while distance.is_none() && ending.is_none() {
                ending = self.grow(&mut ball, allowed).transpose();
                distance = ball.distance_to(&board);
            }
            if let Some(distance) = distance {
                *value = label_of(distance);
            }
        }
        ending.unwrap_or(Ok(Rest::Unreachable))
    }

    /// Adds a level, or else says what is known of the boards outside the ball.
    fn grow<const N: usize>(
        &self,
        ball: &mut Ball<N>,
        allowed: Allowance,
    ) -> Result<Option<Rest>, Stop> {
        if ball.is_complete() {
            return Ok(Some(Rest::Unreachable));
        }
        if self.max_moves == Some(ball.radius()) {
            return Ok(Some(Rest::PastLimit));
        }
        if !allowed.allows_next_level(ball) {
            return Ok(Some(Rest::Unknown));
        }
        self.resources.report(ball.radius() + 1, None);
        ball.grow(&self.resources.clock)?;
        Ok(None)
    }
}
