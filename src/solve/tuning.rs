//! When the meet in the middle stores a level, and when it walks.

use crate::search::{Ball, Meter, Stop};

/// The sizes at which the method changes gear. Tests shrink them to reach every path on small puzzles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// A level this small is always stored.
    pub(super) small_level: f64,
    /// Storing a board costs about this many steps of a walk.
    pub(super) cost_to_store: f64,
    /// The sequences in one thread's job.
    pub(super) job: f64,
    /// How many sequences the first grammar learns from.
    pub(super) lessons: usize,
    /// Once a shell has this many sequences, the grammar learns afresh from that many.
    pub(super) relearning: &'static [(f64, usize)],
}

impl Tuning {
    pub(super) const BEST: Self = Self {
        small_level: 4096.0,
        cost_to_store: 8.0,
        job: 16384.0,
        lessons: 1 << 15,
        relearning: &[(4e6, 1 << 19), (2e8, 1 << 22)],
    };

    /// Whether a ball should store another level, when sequences of `length` are about to be walked.
    pub(super) fn is_worth_growing<const N: usize>(
        &self,
        ball: &Ball<N>,
        length: usize,
        meter: &Meter,
    ) -> bool {
        let next_level = sequences(ball, ball.radius() + 1);
        // A stored level spares the walk its repeats, and on a slowly growing puzzle its length.
        // Repeats show only past what the grammar has learnt, so a few are always assumed.
        let spared = sequences(ball, length) * ball.repeat_rate().max(0.02);
        // Memory goes much further in shells, unless they would be mostly repeats.
        let bytes = (ball.len() as f64 + next_level) * Ball::<N>::BYTES_PER_BOARD as f64;
        let is_greedy = ball.repeat_rate() < 0.1 && bytes > meter.memory() as f64 / 24.0;
        let is_due = next_level < self.small_level
            || length > ball.radius() + 16
            || spared > self.cost_to_store * next_level && !is_greedy;
        ball.radius() < length && !ball.is_complete() && is_due
    }
}

/// About how many sequences of this length a walk from the ball's root would try.
pub(super) fn sequences<const N: usize>(ball: &Ball<N>, length: usize) -> f64 {
    let stored = length.min(ball.radius());
    ball.level(stored).0.len() as f64 * ball.branching().powf((length - stored) as f64)
}

/// Whether growth succeeded. A full memory is no reason to stop: the walks only get longer.
pub(super) fn unless_full(growth: Result<(), Stop>) -> Result<bool, Stop> {
    match growth {
        Err(Stop::Memory) => Ok(false),
        other => other.map(|()| true),
    }
}
