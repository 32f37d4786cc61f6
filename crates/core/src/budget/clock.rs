//! Whether work may go on: the timeout, and the caller's flag to cancel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::limits::Budget;
use crate::error::Stop;

/// A budget's timeout and its flag to cancel, from the moment that work began.
#[derive(Clone)]
pub struct Clock {
    started: Instant,
    /// Counted from `started`.
    deadline: Option<Duration>,
    cancel: Arc<AtomicBool>,
    /// Remembered, so that every thread stops even if the caller clears the flag again.
    was_cancelled: Arc<AtomicBool>,
    /// A simulated clock for tests: each reading takes a microsecond, and nothing else takes any
    /// time. A timeout then limits the work done, which is the same on every machine.
    #[cfg(test)]
    pub(crate) readings: Option<Arc<std::sync::atomic::AtomicU64>>,
}

impl Clock {
    /// The budget's timeout runs from now.
    pub fn start(budget: &Budget) -> Self {
        Self {
            started: Instant::now(),
            deadline: budget.timeout,
            cancel: budget.cancel.clone(),
            was_cancelled: Arc::default(),
            #[cfg(test)]
            readings: None,
        }
    }

    /// The same clock, which also stops after this much more time.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let end = self.elapsed().saturating_add(time);
        Self {
            deadline: Some(self.deadline.map_or(end, |deadline| deadline.min(end))),
            ..self.clone()
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        #[cfg(test)]
        if let Some(readings) = &self.readings {
            return Duration::from_micros(readings.fetch_add(1, Relaxed));
        }
        self.started.elapsed()
    }

    /// `None` if there is no timeout.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_sub(self.elapsed()))
    }

    /// Fails if the work must stop. Once it has failed, it always does.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.load(Relaxed) || self.was_cancelled.load(Relaxed) {
            self.was_cancelled.store(true, Relaxed);
            return Err(Stop::Cancelled);
        }
        match self.time_left() {
            Some(Duration::ZERO) => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }
}
