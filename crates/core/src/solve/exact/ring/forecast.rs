//! How large the two sides of a lift's search will be, and so where they should meet.
//!
//! Any two limits will do that add up to more than the slack. One side is often much thinner than
//! the other, so each is extrapolated from its size under a lower limit. That is known from the
//! length before, or else is counted.

use std::collections::HashMap;
use std::sync::Mutex;

use super::lift::Lift;
use super::side::End;
use crate::error::Stop;

/// How many times larger one idle move makes a side, until that is measured.
const FIRST_FACTOR: f64 = 10.0;
/// On the Magic Board the factor falls toward this, and keeps about `EXCESS_KEPT` of its excess each time.
const LEAST_FACTOR: f64 = 3.0;
const EXCESS_KEPT: f64 = 0.8;
/// The first counts can differ a thousandfold, but later ones do not. Without this cap the next
/// count would look too dear to make, and the other side would be given nearly all the work.
const MOST_FACTOR: f64 = 12.0;
/// A side is counted further while it has fewer boards than this, since small counts say little.
const FEW_BOARDS: f64 = 100.0;
/// Otherwise a count must be no larger than this share of the search.
const SHARE_FOR_A_COUNT: f64 = 0.025;
/// A board of the far side costs this many of the near side, which only reads the filter and ends
/// early at the last length.
const COST_OF_A_FAR_BOARD: f64 = 1.3;

/// A side's limit, and how many boards it has under that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Half {
    pub(super) limit: usize,
    pub(super) boards: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) near: Half,
    pub(super) far: Half,
}

impl Split {
    pub(super) fn boards(&self) -> f64 {
        self.near.boards + self.far.boards
    }
}

/// How one side grows with its limit.
#[derive(Clone, Copy, Debug)]
struct Growth {
    known: Half,
    /// How many times more boards the last idle move gave.
    factor: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// By [`End`].
    sides: [Growth; 2],
    /// What a move wastes if it does no work.
    idle: usize,
}

/// Counts one side's boards, of which there should be about so many.
pub(super) type Counter<'a> = dyn FnMut(End, Half) -> Result<f64, Stop> + 'a;

/// The last forecast for each lift of one board.
#[derive(Default)]
pub(super) struct History(Mutex<HashMap<Lift, Forecast>>);

impl History {
    pub(super) fn len(&self) -> usize {
        self.0.lock().expect("no thread panicked").len()
    }

    pub(super) fn get(&self, lift: &Lift) -> Option<Forecast> {
        self.0
            .lock()
            .expect("no thread panicked")
            .get(lift)
            .copied()
    }

    pub(super) fn insert(&self, lift: &Lift, forecast: Forecast) {
        let mut forecasts = self.0.lock().expect("no thread panicked");
        forecasts.insert(lift.clone(), forecast);
    }
}

impl Forecast {
    /// Counts the boards that waste nothing.
    pub(super) fn new(idle: usize, count: &mut Counter) -> Result<Self, Stop> {
        let mut growth_of = |end| {
            let guess = Half {
                limit: 1,
                boards: FEW_BOARDS,
            };
            let boards = count(end, guess)?;
            Ok::<_, Stop>(Growth {
                known: Half { boards, ..guess },
                factor: FIRST_FACTOR,
            })
        };
        let sides = [growth_of(End::Near)?, growth_of(End::Far)?];
        Ok(Self { sides, idle })
    }

    /// Counts the thinner side under a higher limit, again and again, while that is cheap beside
    /// the search.
    pub(super) fn refine(&mut self, slack: usize, count: &mut Counter) -> Result<(), Stop> {
        loop {
            let split = self.split(slack, f64::INFINITY);
            let [near, far] = self.sides;
            let (end, side, planned) = match near.known.boards < far.known.boards {
                true => (End::Near, near, split.near),
                false => (End::Far, far, split.far),
            };
            let next = side.at(side.known.limit + self.idle, self.idle).known;
            let is_rough = side.known.boards < FEW_BOARDS && next.limit <= planned.limit;
            let is_cheap = next.boards < SHARE_FOR_A_COUNT * split.boards();
            if next.limit > slack || !(is_rough || is_cheap) {
                return Ok(());
            }
            self.learn(end, next.limit, count(end, next)?);
        }
    }

    /// Takes note of a side's true size under a limit.
    pub(super) fn learn(&mut self, end: End, limit: usize, boards: f64) {
        let found = Half { limit, boards };
        let side = &mut self.sides[end as usize];
        if found.limit == 0 {
            return;
        }
        let expected = side.at(found.limit, self.idle);
        // The error is put down to the factor, and spread over the idle moves since the last size.
        let further = found.limit.saturating_sub(side.known.limit);
        let error = found.boards / expected.known.boards;
        let correction = match further {
            0 => 1.0,
            _ if further <= self.idle => error,
            _ => error.powf(self.idle as f64 / further as f64),
        };
        *side = Growth {
            known: found,
            factor: (expected.factor * correction).clamp(LEAST_FACTOR, MOST_FACTOR),
        };
    }

    /// The cheapest split whose far side has no more boards than `most_stored`.
    pub(super) fn split(&self, slack: usize, most_stored: f64) -> Split {
        let [near, far] = self.sides;
        let split_at = |far_limit: usize| Split {
            near: near.at(slack + 1 - far_limit, self.idle).known,
            far: far.at(far_limit, self.idle).known,
        };
        let cost = |split: &Split| split.near.boards + COST_OF_A_FAR_BOARD * split.far.boards;
        // The near side keeps a limit of at least 1, which lets it leave its root.
        let splits = (0..=slack).map(split_at);
        let affordable = splits.filter(|split| split.far.boards <= most_stored);
        let best = affordable.min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.expect("a far side with a limit of 0 is empty")
    }
}

impl Growth {
    /// What is expected under another limit.
    fn at(&self, limit: usize, idle: usize) -> Self {
        let (mut boards, mut factor) = (self.known.boards, self.factor);
        if limit == 0 {
            boards = 0.0;
        }
        let distance = limit.abs_diff(self.known.limit);
        for done in (0..distance).step_by(idle) {
            let fraction = (distance - done).min(idle) as f64 / idle as f64;
            if limit < self.known.limit {
                boards /= 1.0 + fraction * (factor - 1.0);
            } else {
                factor -= fraction * (1.0 - EXCESS_KEPT) * (factor - LEAST_FACTOR);
                boards *= 1.0 + fraction * (factor - 1.0);
            }
        }
        let known = Half { limit, boards };
        Self { known, factor }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both sides double for each unit of their limits, and the far one is 16 times the near one.
    fn lopsided(slack: usize) -> Forecast {
        let mut count = |end, half: Half| {
            let near = 2f64.powi(half.limit as i32);
            Ok(if end == End::Far { 16.0 * near } else { near })
        };
        let mut forecast = Forecast::new(2, &mut count).unwrap();
        forecast.refine(slack, &mut count).unwrap();
        forecast
    }

    #[test]
    fn the_thinner_side_gets_the_higher_limit() {
        let Split { near, far } = lopsided(29).split(29, f64::INFINITY);
        assert_eq!(near.limit + far.limit, 30);
        assert!((12..=13).contains(&far.limit), "{far:?}");
    }

    #[test]
    fn a_leap_in_the_first_counts_does_not_decide_the_split() {
        let mut count = |end, half: Half| {
            let boards = 500.0 * 2f64.powi(half.limit as i32);
            let is_before_the_leap = end == End::Near && half.limit < 3;
            Ok(if is_before_the_leap { 1.0 } else { boards })
        };
        let mut forecast = Forecast::new(2, &mut count).unwrap();
        forecast.refine(23, &mut count).unwrap();
        let Split { far, .. } = forecast.split(23, f64::INFINITY);
        assert!((11..=13).contains(&far.limit), "{far:?}");
    }

    #[test]
    fn less_memory_moves_the_split_toward_the_target() {
        let forecast = lopsided(29);
        let limits = [1e9, 5000.0, 0.0].map(|most_stored| {
            let Split { near, far } = forecast.split(29, most_stored);
            assert!(far.boards <= most_stored && near.limit + far.limit == 30);
            far.limit
        });
        assert!(limits[0] > limits[1] && limits[1] > limits[2], "{limits:?}");
    }
}
