//! When the meet in the middle stores a level, and when it walks.

use crate::budget::Ledger;
use crate::search::Ball;

/// The sizes at which the method changes course. Tests shrink them to reach every path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A level this small is always stored.
    pub(crate) small_level: f64,
    /// Storing a board costs about this many boards of a walk.
    pub(crate) cost_to_store: f64,
    /// The sequences in one thread's job.
    pub(crate) job: f64,
    /// How many sequences the first automaton is learnt from.
    pub(crate) sample: usize,
    /// Once a shell has this many sequences, the automaton is learnt afresh from that many.
    pub(crate) relearning: &'static [(f64, usize)],
}

impl Tuning {
    pub(crate) const BEST: Self = Self {
        small_level: 4096.0,
        cost_to_store: 8.0,
        job: 16384.0,
        sample: 1 << 15,
        relearning: &[(4e6, 1 << 19), (2e8, 1 << 22)],
    };

    /// Whether a ball should store another level, when sequences of `length` are about to be walked.
    pub(super) fn is_worth_growing<const N: usize>(
        &self,
        ball: &Ball<N>,
        length: usize,
        ledger: &Ledger,
    ) -> bool {
        let next_level = sequences(ball, ball.radius() + 1);
        // A stored level spares the walk its repeats, and on a slowly growing puzzle its length.
        // Repeats show only past what the automaton has learnt, so a few are always assumed.
        let spared = sequences(ball, length) * ball.repeat_rate().max(0.02);
        // Memory goes much further in shells, unless they would be mostly repeats.
        let bytes = (ball.len() as f64 + next_level) * Ball::<N>::BYTES_PER_BOARD as f64;
        let is_greedy = ball.repeat_rate() < 0.1 && bytes > ledger.budget() as f64 / 24.0;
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
