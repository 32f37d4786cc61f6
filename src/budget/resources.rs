//! A budget in use: its parts side by side, so that a search can pass them on as one.

use super::clock::Clock;
use super::ledger::Ledger;
use super::limits::{Budget, Progress, Reporter};
use super::workers::Workers;

pub(crate) struct Resources {
    pub(crate) clock: Clock,
    pub(crate) ledger: Ledger,
    pub(crate) workers: Workers,
    reporter: Option<Reporter>,
}

impl Resources {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self::with_ledger(budget, Ledger::new(budget.memory))
    }

    /// The ledger takes the place of the budget's own limit on memory.
    pub(crate) fn with_ledger(budget: &Budget, ledger: Ledger) -> Self {
        Self {
            clock: Clock::start(budget),
            workers: Workers::new(budget.threads, &ledger),
            ledger,
            reporter: budget.reporter.clone(),
        }
    }

    /// Goes on under another budget. Memory that is in use stays on the account.
    pub(crate) fn renew(&mut self, budget: &Budget) {
        self.ledger.set_budget(budget.memory);
        let renewed = Self::with_ledger(budget, self.ledger.clone());
        let old = std::mem::replace(self, renewed);
        self.workers.inherit(old.workers);
    }

    /// Tells the caller how far the work has come: see [`Progress`].
    pub(crate) fn report(&self, reached: usize, fraction: Option<f64>) {
        if let Some(report) = &self.reporter {
            report(Progress { reached, fraction });
        }
    }
}
