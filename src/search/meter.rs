//! A budget in use: the clock, the memory taken so far, and the threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Budget, Progress, Stop};
use crate::perm::vector::Backend;

pub(crate) struct Meter {
    pub(crate) backend: Backend,
    budget: Budget,
    deadline: Option<Instant>,
    was_cancelled: AtomicBool,
    memory: OnceLock<u64>,
    /// Memory that is allowed however small the budget.
    least_memory: u64,
    used: Arc<AtomicU64>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Meter {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self::with(budget, Backend::fastest(), 4 << 20)
    }

    pub(crate) fn with(budget: &Budget, backend: Backend, least_memory: u64) -> Self {
        Self {
            backend,
            budget: budget.clone(),
            deadline: budget
                .timeout
                .and_then(|timeout| Instant::now().checked_add(timeout)),
            was_cancelled: AtomicBool::new(false),
            memory: OnceLock::new(),
            least_memory,
            used: Arc::default(),
            pool: OnceLock::new(),
        }
    }

    /// Once this fails it always fails, so what it interrupts need not be left in working order.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.budget.cancel.load(Relaxed) || self.was_cancelled.load(Relaxed) {
            self.was_cancelled.store(true, Relaxed);
            Err(Stop::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, reached: usize, fraction: Option<f64>) {
        if let Some(report) = &self.budget.reporter {
            report(Progress { reached, fraction });
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        *self.memory.get_or_init(|| {
            self.budget
                .memory
                .unwrap_or_else(|| available_memory().unwrap_or(1 << 30) / 4 * 3)
        })
    }

    fn limit(&self) -> u64 {
        self.memory().max(self.least_memory)
    }

    pub(crate) fn free_memory(&self) -> u64 {
        self.limit() - self.used.load(Relaxed)
    }

    /// An empty lease, to be resized.
    pub(crate) fn lease(&self) -> Lease {
        Lease {
            used: self.used.clone(),
            bytes: 0,
        }
    }

    /// Makes a lease this large, if the budget allows.
    pub(crate) fn resize(&self, lease: &mut Lease, bytes: u64) -> Result<(), Stop> {
        let resized = |used: u64| {
            (used - lease.bytes)
                .checked_add(bytes)
                .filter(|&total| total <= self.limit())
        };
        self.used
            .fetch_update(Relaxed, Relaxed, resized)
            .map_err(|_| Stop::Memory)?;
        lease.bytes = bytes;
        Ok(())
    }

    pub(crate) fn threads(&self) -> usize {
        self.budget
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs `work` so that rayon's iterators inside it use the budget's threads.
    pub(crate) fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool.get_or_init(|| {
            ThreadPoolBuilder::new()
                .num_threads(self.threads())
                .build()
                .ok()
        }) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs a copy of `worker` on each of the budget's threads, and waits for them all.
    pub(crate) fn on_every_thread<E: Send>(
        &self,
        worker: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.in_pool(|| rayon::broadcast(|_| worker()))
            .into_iter()
            .collect()
    }

    /// The lowest of `0..jobs` that succeeds. Jobs are handed out in order, so little is done past it.
    pub(crate) fn first_success<S: Default, E: Send>(
        &self,
        jobs: usize,
        job: impl Fn(&mut S, usize) -> Result<bool, E> + Sync,
    ) -> Result<Option<usize>, E> {
        let (next, first) = (AtomicUsize::new(0), AtomicUsize::new(jobs));
        let worker = || {
            let mut scratch = S::default();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= first.load(Relaxed) {
                    return Ok(());
                }
                if job(&mut scratch, index)? {
                    first.fetch_min(index, Relaxed);
                }
            }
        };
        match jobs {
            0 | 1 => worker()?,
            _ => self.on_every_thread(worker)?,
        }
        Ok(Some(first.into_inner()).filter(|&first| first < jobs))
    }
}

/// A share of the memory budget, returned when it is dropped.
pub(crate) struct Lease {
    used: Arc<AtomicU64>,
    bytes: u64,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// What the machine has free, or what this process's container has if that is less.
fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let container = sysinfo::get_current_pid().ok().and_then(|pid| {
        let bare = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, bare);
        system.process(pid)?.cgroup_limits()
    });
    let in_container = container.map_or(u64::MAX, |limits| {
        limits.total_memory.saturating_sub(limits.rss)
    });
    Some(system.available_memory().min(in_container))
}
