//! A budget in use: its parts side by side, so that a search can pass them on as one.

use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::ledger::Ledger;
use super::limits::{Budget, Progress, Reporter};
use super::workers::Workers;

/// What a piece of work may use.
pub struct Resources {
    /// Its time.
    pub clock: Clock,
    /// Its memory.
    pub ledger: Ledger,
    /// Its threads.
    pub workers: Workers,
    reporter: Option<Reporter>,
    /// For reports: see [`Progress::boards`].
    pub(crate) board_count: Option<f64>,
}

impl Resources {
    /// The budget's timeout runs from now.
    pub fn new(budget: &Budget) -> Self {
        Self::with_ledger(budget, Ledger::new(budget.memory))
    }

    /// The ledger takes the place of the budget's own limit on memory.
    pub(crate) fn with_ledger(budget: &Budget, ledger: Ledger) -> Self {
        Self {
            clock: Clock::start(budget),
            workers: Workers::new(budget.threads, &ledger),
            ledger,
            reporter: budget.reporter.clone(),
            board_count: None,
        }
    }

    /// Continues under another budget. Memory that is in use stays on the account.
    pub(crate) fn renew(&mut self, budget: &Budget) {
        self.ledger.set_budget(budget.memory);
        let renewed = Self::with_ledger(budget, self.ledger.clone());
        let old = std::mem::replace(self, renewed);
        self.workers.inherit(old.workers);
    }

    /// The same memory and threads, for one part of the work. It may have less time, and `convert`
    /// turns its reports into reports of the whole.
    pub(crate) fn part(
        &self,
        time: Option<Duration>,
        convert: impl Fn(Progress) -> Progress + Send + Sync + 'static,
    ) -> Self {
        let converting =
            |report: Reporter| -> Reporter { Arc::new(move |own| report(convert(own))) };
        Self {
            clock: time.map_or_else(|| self.clock.clone(), |time| self.clock.within(time)),
            ledger: self.ledger.clone(),
            workers: self.workers.clone(),
            reporter: self.reporter.clone().map(converting),
            board_count: None,
        }
    }

    /// The same resources, which may have less time.
    pub(crate) fn within(&self, time: Option<Duration>) -> Self {
        self.part(time, |progress| progress)
    }

    /// Reports only that a [`part`](Self::part) is still at work.
    pub(crate) fn tick(&self) {
        self.report(0, None);
    }

    /// Tells the caller how far the work has come: see [`Progress`].
    pub fn report(&self, reached: usize, fraction: Option<f64>) {
        self.send(Progress {
            fraction,
            ..self.progress(reached)
        });
    }

    /// Tells the caller that the work will not end within the memory budget.
    pub(crate) fn report_memory_needed(&self, bytes: f64) {
        self.send(Progress {
            memory_needed: Some(bytes),
            ..self.progress(0)
        });
    }

    /// Tells the caller what a store will take, and the distance at which its work begins.
    pub(crate) fn report_disk_needed(&self, reached: usize, bytes: u64) {
        self.send(Progress {
            disk_needed: Some(bytes as f64),
            ..self.progress(reached)
        });
    }

    fn progress(&self, reached: usize) -> Progress {
        Progress {
            reached,
            fraction: None,
            best: None,
            boards: self.board_count,
            memory_needed: None,
            disk_needed: None,
        }
    }

    fn send(&self, progress: Progress) {
        if let Some(report) = &self.reporter {
            report(progress);
        }
    }
}
