//! Memory accounting. Whatever grows with the input takes a [`Lease`] before it allocates.
//!
//! A budget is kept to within 10% plus 16 MiB. Tables, which can use any amount, size themselves to
//! the budget proper. Part of the margin is a *reserve* for what a search cannot do without, such
//! as its buffers and its answer, so that full tables slow a search but do not stop it. The rest of
//! the margin is for the program itself.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::free_memory::{free_memory, system_has_room};
use crate::error::Stop;

const MIB: u64 = 1 << 20;
/// Tables may have this much, however small the budget.
const LEAST_FOR_TABLES: u64 = 4 * MIB;
/// The reserve is this, plus a twentieth of the budget. The program itself takes about 4 MiB.
const LEAST_RESERVE: u64 = 10 * MIB;
/// A list up to this size may be in the reserve, whatever it is for.
const NEGLIGIBLE_BYTES: usize = 4096;
/// What the system must still have after a lease, so that results can still be returned.
const HEADROOM: u64 = 2 * MIB;
/// The free memory that is assumed if the system does not report it.
const ASSUMED_FREE: u64 = 1024 * MIB;

/// Clones share one account.
#[derive(Clone)]
pub struct Ledger(Arc<Account>);

struct Account {
    used: AtomicU64,
    asked_for: RwLock<Option<u64>>,
    default_budget: OnceLock<u64>,
    least_for_tables: u64,
}

impl Ledger {
    /// With no budget, it is three quarters of the free memory.
    pub(crate) fn new(budget: Option<u64>) -> Self {
        Self::with_floor(budget, LEAST_FOR_TABLES)
    }

    /// An account with no limit, for work whose size is small and fixed.
    pub fn unlimited() -> Self {
        Self::new(Some(u64::MAX))
    }

    /// Tests lower the floor, to starve the tables of a small puzzle.
    pub(crate) fn with_floor(budget: Option<u64>, least_for_tables: u64) -> Self {
        Self(Arc::new(Account {
            used: AtomicU64::new(0),
            asked_for: RwLock::new(budget),
            default_budget: OnceLock::new(),
            least_for_tables,
        }))
    }

    /// Leases that exist stay, even if they do not fit the new budget.
    pub(super) fn set_budget(&self, budget: Option<u64>) {
        let asked_for = self.0.asked_for.write();
        *asked_for.unwrap_or_else(PoisonError::into_inner) = budget;
    }

    pub(crate) fn budget(&self) -> u64 {
        let asked_for = self.0.asked_for.read();
        if let Some(budget) = *asked_for.unwrap_or_else(PoisonError::into_inner) {
            return budget;
        }
        let three_quarters = || free_memory().unwrap_or(ASSUMED_FREE) / 4 * 3;
        *self.0.default_budget.get_or_init(three_quarters)
    }

    /// What tables may take in all.
    pub(crate) fn table_limit(&self) -> u64 {
        self.budget().max(self.0.least_for_tables)
    }

    /// What one more table may take.
    pub(crate) fn room_for_tables(&self) -> u64 {
        self.table_limit().saturating_sub(self.0.used.load(Relaxed))
    }

    /// A lease of nothing, which can grow.
    pub fn empty_lease(&self) -> Lease {
        Lease {
            ledger: self.clone(),
            bytes: 0,
        }
    }

    /// Charges `bytes` to the account until the lease is dropped.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        let mut lease = self.empty_lease();
        lease.grow(bytes)?;
        Ok(lease)
    }

    fn has_reserve_for(&self, total: u64) -> bool {
        // Any budget allows this much, which spares a small job from asking the system.
        if total <= LEAST_RESERVE {
            return true;
        }
        let budget = self.budget();
        total <= budget.saturating_add(budget / 20 + LEAST_RESERVE)
    }

    fn charge(&self, bytes: u64) -> Result<(), Stop> {
        let used = &self.0.used;
        let added = |used: u64| {
            used.checked_add(bytes)
                .filter(|&total| self.has_reserve_for(total))
        };
        let before = used
            .fetch_update(Relaxed, Relaxed, added)
            .map_err(|_| Stop::Memory)?;
        // Rust aborts when an ordinary allocation fails. So each time the total passes another
        // mebibyte, a trial mapping is made first, whose failure can be returned as an error.
        let passes_a_mebibyte = (before + bytes) / MIB > before / MIB;
        if passes_a_mebibyte && !system_has_room(bytes.saturating_add(HEADROOM)) {
            used.fetch_sub(bytes, Relaxed);
            return Err(Stop::MemoryRefused);
        }
        Ok(())
    }
}

/// A share of the memory budget, returned when it is dropped.
pub struct Lease {
    ledger: Ledger,
    bytes: usize,
}

impl Lease {
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn grow(&mut self, more: usize) -> Result<(), Stop> {
        self.ledger.charge(more as u64)?;
        self.bytes += more;
        Ok(())
    }

    /// Makes the lease at least this large.
    pub fn grow_to(&mut self, bytes: usize) -> Result<(), Stop> {
        match bytes.checked_sub(self.bytes) {
            Some(more @ 1..) => self.grow(more),
            _ => Ok(()),
        }
    }

    /// Adds to a list that this lease pays for.
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if list.len() == list.capacity() {
            let more = (list.len() / 2).max(16);
            // While the list moves to a larger place, it is there twice.
            let _old_copy = self.ledger.lease(size_of_val(&list[..]))?;
            self.grow(more * size_of::<T>())?;
            list.try_reserve_exact(more)
                .map_err(|_| Stop::MemoryRefused)?;
        }
        list.push(item);
        Ok(())
    }

    /// As [`push`](Self::push), for a list that can grow without limit and so must not use up the
    /// reserve.
    pub(crate) fn push_to_table<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if self.bytes > NEGLIGIBLE_BYTES && self.ledger.room_for_tables() == 0 {
            return Err(Stop::Memory);
        }
        self.push(list, item)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ledger.0.used.fetch_sub(self.bytes as u64, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_may_use_the_reserve_but_not_pass_it() {
        let ledger = Ledger::new(Some(20 * MIB));
        let tables = ledger.lease(20 << 20).unwrap();
        assert_eq!(ledger.room_for_tables(), 0);
        let mut buffers = ledger.lease(11 << 20).unwrap();
        assert_eq!(buffers.grow(1), Err(Stop::Memory));
        drop(tables);
        assert_eq!(ledger.room_for_tables(), 9 * MIB);
    }

    #[test]
    fn a_refusal_by_the_system_is_told_apart_and_costs_nothing() {
        let ledger = Ledger::unlimited();
        assert_eq!(
            ledger.lease(usize::MAX / 2).err(),
            Some(Stop::MemoryRefused)
        );
        assert_eq!(ledger.room_for_tables(), u64::MAX);
    }
}
