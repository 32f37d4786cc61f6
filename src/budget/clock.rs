//! Whether work may go on: the timeout, and the caller's flag to cancel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::limits::Budget;
use crate::error::Stop;

pub(crate) struct Clock {
    deadline: Option<Instant>,
    cancel: Arc<AtomicBool>,
    /// Remembered, so that every thread stops even if the caller clears the flag again.
    was_cancelled: AtomicBool,
}

impl Clock {
    /// The budget's timeout runs from now.
    pub(crate) fn start(budget: &Budget) -> Self {
        // A timeout too long to add to the present time is as good as none.
        let deadline = budget
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            deadline,
            cancel: budget.cancel.clone(),
            was_cancelled: AtomicBool::new(false),
        }
    }

    /// Fails if the work must stop. Once it has failed, it always does.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.cancel.load(Relaxed) || self.was_cancelled.load(Relaxed) {
            self.was_cancelled.store(true, Relaxed);
            return Err(Stop::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Timeout),
            _ => Ok(()),
        }
    }
}
