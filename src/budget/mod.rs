//! The limits that a caller sets on a search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) type Reporter = Arc<dyn Fn(Progress) + Send + Sync>;

/// What a search may use. By default: every core, three quarters of the available memory, and any time.
///
/// ```
/// use std::time::Duration;
///
/// let budget = magicboard::Budget::default().memory(512 << 20).timeout(Duration::from_secs(60));
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Arc<AtomicBool>,
    pub(crate) reporter: Option<Reporter>,
}

impl Budget {
    /// Uses this many threads, from 1 to 256. No result depends on it.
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

    /// Stops this long after the solver is made, or the count begins.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Stops for good once `cancel` is true. Another thread or a signal handler may set it.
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
    /// The sequence length or distance in hand, with every shorter one settled. In a stress test, the boards covered.
    pub reached: usize,
    /// From 0 to 1, where it is known: the share done of a solver's current pass, or of a whole census or test.
    pub fraction: Option<f64>,
}
