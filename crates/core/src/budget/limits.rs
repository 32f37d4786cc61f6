//! The limits that a caller sets on a search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(super) type Reporter = Arc<dyn Fn(Progress) + Send + Sync>;

/// What a search may use. By default: every core, three quarters of the free memory, and any time.
///
/// ```
/// use std::time::Duration;
///
/// let budget = magicboard_core::Budget::default()
///     .memory(512 << 20)
///     .timeout(Duration::from_secs(60));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    pub(super) threads: Option<usize>,
    pub(super) memory: Option<u64>,
    pub(super) timeout: Option<Duration>,
    pub(super) cancel: Arc<AtomicBool>,
    pub(super) reporter: Option<Reporter>,
}

impl Budget {
    /// Uses this many threads, from 1 to 256, or fewer if memory is short or the system refuses
    /// them. No result depends on it.
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: Some(threads.clamp(1, 256)),
            ..self
        }
    }

    /// Keeps to this many bytes, within 10% plus 16 MiB.
    pub fn memory(self, bytes: u64) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    /// Stops this long after the budget is handed over, to a solver or to a single call.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Stops once `cancel` is true. Another thread or a signal handler may set it. A solver then
    /// stays stopped until it is [given a budget again](crate::Solver::set_budget).
    pub fn cancel_on(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..self }
    }

    /// Calls `report` as the work goes on: often, and from any thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self {
            reporter: Some(Arc::new(report)),
            ..self
        }
    }
}

/// How far the work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The sequence length or distance being searched: every shorter one is finished. In a stress
    /// test, the boards covered.
    pub reached: usize,
    /// From 0 to 1, where it is known: the share done of a solver's current pass, or of a whole
    /// best effort, census or test.
    pub fraction: Option<f64>,
    /// In a best effort, the length of the shortest sequence so far.
    pub best: Option<usize>,
    /// In an exact search, about how many boards the puzzle has, once that is known.
    pub boards: Option<f64>,
    /// About how many bytes a whole census needs, if that is more than the budget and it goes on
    /// all the same. It is reported once, as soon as it is known. For distances, it is reported
    /// only if a store on disk would be quicker than the solver that goes on.
    pub memory_needed: Option<f64>,
    /// The most bytes that a store on disk will take. It is reported once, before the work begins.
    pub disk_needed: Option<f64>,
}
