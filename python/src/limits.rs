//! Running a search within limits, without the GIL, so that Ctrl-C can stop it.
//!
//! Python notices a signal only when its main thread asks. So the search has a thread of its own,
//! while the caller's thread waits and asks now and then.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use magicboard::Budget;
use pyo3::prelude::*;

use crate::arguments::{seconds_in, whole_number_in};
use crate::errors::{OrRaise, bad_input};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as the program's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Limits {
    budget: Budget,
    cancel: Arc<AtomicBool>,
    pub(crate) memory: Option<usize>,
}

impl Limits {
    /// From an object with the attributes `timeout`, `memory` and `threads`.
    pub(crate) fn read(limits: &Bound<PyAny>) -> PyResult<Self> {
        let cancel = Arc::<AtomicBool>::default();
        let mut budget = Budget::default().cancel_on(cancel.clone());
        if let Some(timeout) = seconds_in(limits, "timeout")? {
            budget = budget.timeout(timeout);
        }
        let memory = whole_number_in(limits, "memory");
        let memory = memory.map_err(|_| bad_input("memory must be in bytes, such as 2**30"))?;
        if let Some(bytes) = memory {
            budget = budget.memory(bytes as u64);
        }
        match whole_number_in(limits, "threads") {
            Ok(Some(0)) | Err(_) => return Err(bad_input("threads must be a whole number from 1")),
            Ok(Some(threads)) => budget = budget.threads(threads),
            Ok(None) => {}
        }
        Ok(Self {
            budget,
            cancel,
            memory,
        })
    }

    /// Logs the disk that a store in `folder` needs, once that is known.
    pub(crate) fn logging_disk(mut self, folder: &Path) -> Self {
        let folder = folder.display().to_string();
        self.budget = self.budget.on_progress(move |progress| {
            if let Some(bytes) = progress.disk_needed {
                let message = format!("the store {folder} needs up to {bytes} bytes of disk");
                Python::attach(|py| {
                    log(py, message).unwrap_or_else(|it| it.write_unraisable(py, None))
                });
            }
        });
        self
    }

    /// Work that makes many searches looks at the flag between them.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget, &AtomicBool) -> magicboard::Result<T> + Send,
    ) -> PyResult<T> {
        self.run_without_raising(py, work)?.or_raise()
    }

    /// The same, but whatever the work gives is returned as it is. A signal still raises.
    pub(crate) fn run_without_raising<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget, &AtomicBool) -> T + Send,
    ) -> PyResult<T> {
        let Self { budget, cancel, .. } = self;
        py.detach(|| {
            thread::scope(|scope| {
                // Nothing is ever sent. The channel closes when the work ends, even by a panic.
                let (is_working, has_ended) = mpsc::channel::<()>();
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = builder.spawn_scoped(scope, move || {
                    let _is_working = is_working;
                    work(budget, cancel)
                })?;
                let signals = wait_for_signals(&has_ended);
                cancel.store(signals.is_err(), Relaxed);
                let result = worker
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause));
                signals.and(Ok(result))
            })
        })
    }
}

fn log(py: Python, message: String) -> PyResult<()> {
    let logger = py
        .import("logging")?
        .call_method1("getLogger", ("magicboard",))?;
    logger.call_method1("info", (message,)).map(drop)
}

/// Waits until the channel closes, or a signal's handler raises an exception.
fn wait_for_signals(channel: &mpsc::Receiver<()>) -> PyResult<()> {
    while channel.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        Python::attach(|py| py.check_signals())?;
    }
    Ok(())
}
