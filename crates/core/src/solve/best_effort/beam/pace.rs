//! The width of each level of a run, which is the least or else fills a given time.

use std::time::Duration;

const NARROWEST: usize = 64;
/// The width is never planned as if less than this share of the path were left.
const LEAST_SHARE_LEFT: f64 = 0.06;
/// However many repeats there were, no more than five times the width is asked for.
const LEAST_NEW_SHARE: f64 = 0.2;

/// How wide a run is.
#[derive(Clone, Copy)]
pub(super) enum Width {
    Narrowest,
    /// Whatever ends it within this time, going by an earlier run.
    ToFill(Duration, Trial),
}

/// What a whole run has shown.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) levels: usize,
    pub(super) seconds_per_board: f64,
}

pub(super) struct Pace {
    plan: Width,
    width: usize,
    widest: usize,
    /// The share of the last level's good children that were new.
    new_share: f64,
    began: Duration,
    now: Duration,
    levels: usize,
    boards: usize,
}

impl Pace {
    pub(super) fn new(plan: Width, widest: usize, now: Duration) -> Self {
        let mut pace = Self {
            plan,
            width: 0,
            widest: widest.max(NARROWEST),
            new_share: 1.0,
            began: now,
            now,
            levels: 0,
            boards: 0,
        };
        pace.width = pace.next_width();
        pace
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// How many children should be good enough, for the width to be left after the repeats.
    pub(super) fn wanted(&self) -> usize {
        (self.width as f64 / self.new_share) as usize
    }

    pub(super) fn after_level(&mut self, passed: usize, kept: usize, now: Duration) {
        self.new_share = (kept as f64 / passed.max(1) as f64).max(LEAST_NEW_SHARE);
        self.levels += 1;
        self.boards += kept;
        self.now = now;
        self.width = self.next_width();
    }

    /// The run so far.
    pub(super) fn trial(&self) -> Trial {
        Trial {
            levels: self.levels,
            seconds_per_board: (self.now - self.began).as_secs_f64() / self.boards.max(1) as f64,
        }
    }

    fn next_width(&self) -> usize {
        let (time, earlier) = match self.plan {
            Width::Narrowest => return NARROWEST,
            Width::ToFill(time, earlier) => (time, earlier),
        };
        // The first levels are too small to show what a board costs.
        let is_measured = self.boards > 2 * self.width;
        let measure = if is_measured { self.trial() } else { earlier };
        let seconds_left = time.saturating_sub(self.now - self.began).as_secs_f64();
        let levels_left = earlier.levels.saturating_sub(self.levels) as f64;
        let levels_left = levels_left.max(earlier.levels as f64 * LEAST_SHARE_LEFT) + 1.0;
        let width = seconds_left / levels_left / measure.seconds_per_board;
        (width as usize).clamp(NARROWEST, self.widest)
    }
}
