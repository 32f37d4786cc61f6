//! What is known around the target: a ball that is searched with inverse moves, and Bloom-filtered
//! levels past its edge.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bloom_level::BloomLevel;
use super::walk::{Jobs, Seeds, Walker};
use crate::budget::Resources;
use crate::error::{Stop, if_affordable};
use crate::search::{Ball, MoveSet, after};
use crate::solve::exact::any_ball::{bytes_of, sequences};
use crate::solve::exact::tuning::Tuning;

pub(crate) struct FarSide<const N: usize> {
    pub(crate) ball: Ball<N>,
    /// The levels past the ball, nearest first. One that was skipped is `None`, but never the last.
    filters: VecDeque<Option<BloomLevel>>,
}

impl<const N: usize> FarSide<N> {
    pub(super) fn new(ball: Ball<N>) -> Self {
        Self {
            ball,
            filters: VecDeque::new(),
        }
    }

    /// Forgets everything, and begins again around these targets.
    pub(super) fn restart(&mut self, roots: &[[u8; N]], resources: &Resources) -> Result<(), Stop> {
        self.filters.clear();
        self.ball.restart(roots, resources)
    }

    /// The greatest distance from the target that it knows about.
    pub(crate) fn reach(&self) -> usize {
        self.ball.radius() + self.filters.len()
    }

    pub(super) fn bytes(&self) -> usize {
        let filters = self.filters.iter().flatten();
        bytes_of(&self.ball) + filters.map(BloomLevel::bytes).sum::<usize>()
    }

    /// Lends the ball out to be grown, and drops the filters that it has then overtaken.
    pub(crate) fn with_ball<T>(&mut self, work: impl FnOnce(&mut Ball<N>) -> T) -> T {
        let radius = self.ball.radius();
        let result = work(&mut self.ball);
        let overtaken = self.filters.len().min(self.ball.radius() - radius);
        self.filters.drain(..overtaken);
        result
    }

    /// How far to reach next. Where levels grow slowly, only one in two or three is worth a filter.
    pub(super) fn next_reach(&self) -> usize {
        let grows_fivefold = |&levels: &usize| self.ball.branching().powi(levels as i32) >= 5.0;
        self.reach() + (1..3).find(grows_fivefold).unwrap_or(3)
    }

    /// About how many sequences from the target have this length, which is at least the reach.
    pub(super) fn sequences_at(&self, distance: usize) -> f64 {
        match self.filters.back() {
            Some(Some(filter)) => {
                let further = (distance - self.reach()) as i32;
                filter.boards * self.ball.branching().powi(further)
            }
            _ => sequences(&self.ball, distance),
        }
    }

    /// Reaches out to `wanted`, or as far as the memory allows. `length` is for reports of progress.
    pub(super) fn extend(
        &mut self,
        wanted: usize,
        length: usize,
        tuning: &Tuning,
        resources: &Resources,
    ) -> Result<(), Stop> {
        while tuning.is_worth_growing(&self.ball, wanted, &resources.ledger)
            && if_affordable(self.ball.grow(&resources.clock))?.is_some()
        {
            self.filters.pop_front();
        }
        if self.ball.is_complete() {
            return Ok(());
        }
        for distance in (self.reach() + 1..=wanted).rev() {
            let filter = self.new_filter(distance, length, tuning, resources);
            if let Some(filter) = if_affordable(filter)? {
                let skipped = distance - self.reach() - 1;
                self.filters.extend((0..skipped).map(|_| None));
                self.filters.push_back(Some(filter));
                break;
            }
        }
        Ok(())
    }

    fn new_filter(
        &self,
        distance: usize,
        length: usize,
        tuning: &Tuning,
        resources: &Resources,
    ) -> Result<BloomLevel, Stop> {
        let expected = self.sequences_at(distance);
        let mut filter = BloomLevel::new(expected, &resources.ledger)?;
        let fill = filter.filler(self.ball.moves.backend);
        let filled = AtomicUsize::new(0);
        let jobs = Jobs {
            seeds: Seeds::new(self.ball.level(self.ball.radius())),
            count: expected / tuning.job,
            length,
        };
        let past_ball = distance - self.ball.radius();
        jobs.first_success(resources, &|walker, seeds| {
            walker.walk(&self.ball.moves, seeds, past_ball, 0, &mut |batch, _| {
                fill(&batch.boards[..batch.len]);
                filled.fetch_add(batch.len, Relaxed);
                ControlFlow::Continue(())
            })
        })?;
        drop(fill);
        filter.boards = filled.into_inner() as f64;
        Ok(filter)
    }

    /// Whether some seed reaches the target in `length` of `moves`, given that none does in fewer.
    pub(super) fn is_reached(
        &self,
        walker: &mut Walker<N>,
        moves: &MoveSet<N>,
        seeds: Seeds<N>,
        length: usize,
    ) -> Result<bool, Stop> {
        // The last `inside` moves are a lookup in the ball, and the rest are walked.
        let inside = length.min(self.ball.radius());
        // Each move of an answer asks this of one board, so that case has a short cut.
        if let [board] = seeds.boards
            && length == inside
        {
            return Ok(self
                .ball
                .holds_any(&[after(&seeds.renaming, board)], inside));
        }
        let filters = &self.filters;
        walker.walk(
            moves,
            seeds,
            length - inside,
            filters.len(),
            &mut |batch, outside| {
                if outside == 0 {
                    if self.ball.holds_any(&batch.boards[..batch.len], inside) {
                        return ControlFlow::Break(());
                    }
                } else if let Some(level) = &filters[outside - 1] {
                    level.filter(moves.backend, batch);
                }
                ControlFlow::Continue(())
            },
        )
    }
}
