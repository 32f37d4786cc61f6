//! Extending the far side: more of the ball, better grammars, and shells.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Meet;
use crate::search::{Ball, Stop};
use crate::solve::shell::Shell;
use crate::solve::tuning::{sequences, unless_full};
use crate::solve::walk::Seeds;

impl<const N: usize> Meet<N> {
    /// How far to deepen next. Where levels grow slowly, only one in two or three is worth a shell.
    fn next_reach(&self, length: usize) -> usize {
        let step = (1..3)
            .find(|&step| self.far.branching().powi(step as i32) >= 5.0)
            .unwrap_or(3);
        length.min(self.reach() + step)
    }

    /// About how many sequences a walk from the target has at a distance, from the present reach on.
    fn far_level(&self, distance: usize) -> f64 {
        match self.shells.back() {
            Some(Some(shell)) => {
                shell.boards * self.far.branching().powi((distance - self.reach()) as i32)
            }
            _ => sequences(&self.far, distance),
        }
    }

    /// Extends the far side's reach, if that is worth it for this length and there is room.
    pub(super) fn deepen(&mut self, length: usize) -> Result<bool, Stop> {
        let (reach, wanted) = (self.reach(), self.next_reach(length));
        let upcoming = sequences(&self.near, length.saturating_sub(reach));
        // Once the two sides span the puzzle a few times, the end is near: a large shell would come too late.
        let caution = if upcoming * self.far_level(reach) > 4.0 * self.boards {
            3.0
        } else {
            1.0
        };
        if wanted <= reach || self.walked + upcoming < caution * self.far_level(wanted) {
            return Ok(false);
        }
        self.relearn(self.far_level(wanted))?;
        while self.tuning.is_worth_growing(&self.far, wanted, &self.meter)
            && unless_full(self.far.grow(&self.meter))?
        {
            self.shells.pop_front();
        }
        for distance in (self.reach() + 1..=wanted).rev() {
            if self.far.is_complete() || unless_full(self.add_shell(distance, length))? {
                break;
            }
        }
        Ok(self.reach() > reach)
    }

    /// Learns longer rules, once the walks are so long that the repeats cost more than the lessons.
    fn relearn(&mut self, sequences: f64) -> Result<(), Stop> {
        let due = self
            .tuning
            .relearning
            .iter()
            .rfind(|&&(from, lessons)| sequences >= from && lessons > self.tuning.lessons);
        // A ball is grown again under its new grammar, which is too dear once it is large.
        if let Some(&(_, lessons)) =
            due.filter(|_| (self.near.len().max(self.far.len()) as f64) < sequences / 2.0)
        {
            self.tuning.lessons = lessons;
            let relearn = |ball: &mut Ball<N>| {
                unless_full(
                    ball.relearnt(lessons, &self.meter)
                        .map(|better| *ball = better),
                )
            };
            let (near, far) = self
                .meter
                .in_pool(|| rayon::join(|| relearn(&mut self.near), || relearn(&mut self.far)));
            near.and(far)?;
        }
        Ok(())
    }

    fn add_shell(&mut self, distance: usize, length: usize) -> Result<(), Stop> {
        let (expected, radius) = (self.far_level(distance), self.far.radius());
        let mut shell = Shell::new(expected, &self.meter)?;
        let (fill, filled) = (shell.filler(self.meter.backend), AtomicUsize::new(0));
        self.first_job(
            Seeds::new(self.far.level(radius)),
            expected,
            length,
            |walker, seeds| {
                walker.walk(
                    &self.far.grammar,
                    &self.meter,
                    seeds,
                    distance - radius,
                    0,
                    |batch, _| {
                        fill(&batch.boards[..batch.len]);
                        filled.fetch_add(batch.len, Relaxed);
                        ControlFlow::Continue(())
                    },
                )
            },
        )?;
        drop(fill);
        shell.boards = filled.into_inner() as f64;
        self.shells.resize_with(distance - radius - 1, || None);
        self.shells.push_back(Some(shell));
        Ok(())
    }
}
