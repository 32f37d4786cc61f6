//! The one place that decides which tables give way when memory is short.
//!
//! Tables are kept from one board to the next, and any of them can be made again. Each [`Holder`]
//! says what it has and can release it, but never chooses to. Code that is about to need memory
//! states its [`Need`], and [`make_room`] applies the policy.
//!
//! A search can do without its tables, and is only slower. Without a proof that a board is
//! unreachable it might never end. So the search's tables go first, and the chains go only when they
//! have no more to tell.

use crate::budget::Ledger;

/// Chains below this many bytes are always kept for the next board.
const NEGLIGIBLE_CHAINS: usize = 1 << 20;

/// A kind of table, as the policy tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A join's sorted suffixes, which are quick to make again.
    Suffixes,
    /// All the tables of an exact search, suffixes included. They grow to fill any budget.
    Search,
    /// The stabiliser chains that tell whether a board is reachable.
    Chains,
    /// What a best effort has learnt about the puzzle: its heuristics, stages and words.
    BestEffort,
}

/// Something that keeps tables.
pub(crate) trait Holder {
    /// About how much memory its finished tables of this kind take.
    fn bytes(&self, kind: Kind) -> usize;

    /// Drops its tables of this kind. It still works afterwards, and makes them again if need be.
    fn release(&mut self, kind: Kind);
}

/// One that is made when it is first needed.
impl<T: Holder> Holder for Option<T> {
    fn bytes(&self, kind: Kind) -> usize {
        self.as_ref().map_or(0, |holder| holder.bytes(kind))
    }

    fn release(&mut self, kind: Kind) {
        self.iter_mut().for_each(|holder| holder.release(kind));
    }
}

/// Why memory may be wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Need {
    /// The budget has been replaced. Tables could take `old_limit` bytes under the last one.
    NewBudget { old_limit: u64 },
    /// The next tool of a best effort is about to run.
    NextTool,
    /// The next search has tables of its own, and will not use these.
    OtherEngine,
    /// The tool that gives a best effort its first sequence did not fit.
    FirstAnswer,
    /// A stabiliser chain did not fit.
    Chain,
    /// A chain did not fit even after [`Need::Chain`], so the search goes on without it.
    SearchWithoutChains,
    /// Every reachable board is about to be listed.
    Listing,
    /// The proofs have given their answer, and only the search is left to do.
    SearchAfterProof,
    /// A join is about to grow its balls, after which it will want longer suffixes.
    LargerBalls,
    /// A join was stopped, and whatever runs next may need its memory.
    JoinStopped,
}

/// Releases what the policy says that this need is worth.
pub(crate) fn make_room(need: Need, holders: &mut [&mut dyn Holder], ledger: &Ledger) {
    for &kind in kinds_to_release(need, holders, ledger) {
        for holder in holders.iter_mut() {
            holder.release(kind);
        }
    }
}

fn kinds_to_release(need: Need, holders: &[&mut dyn Holder], ledger: &Ledger) -> &'static [Kind] {
    // The ledger is asked only where it matters, since its first answer may mean reading files.
    let is_full_after_shrinking =
        |old_limit| ledger.table_limit() < old_limit && ledger.room_for_tables() == 0;
    let is_a_third_taken = || ledger.room_for_tables() < ledger.table_limit() / 3 * 2;
    let are_chains_large = || {
        let bytes: usize = holders.iter().map(|it| it.bytes(Kind::Chains)).sum();
        bytes >= NEGLIGIBLE_CHAINS && bytes as u64 > ledger.table_limit() / 4
    };
    match need {
        Need::NewBudget { old_limit } if is_full_after_shrinking(old_limit) => {
            &[Kind::Search, Kind::Chains, Kind::BestEffort]
        }
        Need::NextTool | Need::OtherEngine if is_a_third_taken() => &[Kind::Search],
        // The search needs the memory more than the next board needs the chains.
        Need::SearchAfterProof if are_chains_large() => &[Kind::Chains],
        Need::NewBudget { .. } | Need::NextTool | Need::OtherEngine | Need::SearchAfterProof => &[],
        Need::FirstAnswer => &[Kind::Search, Kind::BestEffort],
        Need::Chain => &[Kind::Search],
        Need::SearchWithoutChains => &[Kind::Chains],
        Need::Listing => &[Kind::Search, Kind::Chains],
        Need::LargerBalls | Need::JoinStopped => &[Kind::Suffixes],
    }
}

#[cfg(test)]
mod tests {
    use super::Kind::*;
    use super::*;
    use crate::budget::Lease;

    const MIB: usize = 1 << 20;

    /// One table, which is only a lease.
    struct Fake(Kind, Option<Lease>);

    impl Holder for Fake {
        fn bytes(&self, kind: Kind) -> usize {
            let lease = self.1.as_ref().filter(|_| kind == self.0);
            lease.map_or(0, Lease::bytes)
        }

        fn release(&mut self, kind: Kind) {
            self.1.take_if(|_| kind == self.0);
        }
    }

    /// The kinds that are left after a need, when each had `bytes_each` of the budget.
    fn kept(need: Need, bytes_each: usize, budget: usize) -> Vec<Kind> {
        let ledger = Ledger::with_floor(Some(budget as u64), 0);
        let mut tables = [Suffixes, Search, Chains, BestEffort]
            .map(|kind| Fake(kind, Some(ledger.lease(bytes_each).unwrap())));
        let mut holders = tables.each_mut().map(|it| it as &mut dyn Holder);
        make_room(need, &mut holders, &ledger);
        let left = tables.iter().filter(|table| table.1.is_some());
        left.map(|table| table.0).collect()
    }

    #[test]
    fn a_new_budget_releases_tables_only_if_it_is_smaller_and_they_fill_it() {
        let from = |old_limit: usize| Need::NewBudget {
            old_limit: old_limit as u64,
        };
        // A real holder's suffixes go with its search.
        assert_eq!(kept(from(9 * MIB), MIB, 4 * MIB), [Suffixes]);
        assert_eq!(kept(from(9 * MIB), MIB, 5 * MIB).len(), 4);
        assert_eq!(kept(from(4 * MIB), MIB, 4 * MIB).len(), 4);
    }

    #[test]
    fn the_next_tool_takes_the_searchs_memory_once_a_third_of_the_budget_is_gone() {
        assert_eq!(kept(Need::NextTool, MIB, 12 * MIB).len(), 4);
        assert_eq!(
            kept(Need::NextTool, MIB, 11 * MIB),
            [Suffixes, Chains, BestEffort]
        );
    }

    #[test]
    fn chains_outlast_their_proof_unless_they_are_large() {
        let need = Need::SearchAfterProof;
        assert_eq!(kept(need, MIB, 4 * MIB).len(), 4);
        assert_eq!(kept(need, MIB - 1, MIB).len(), 4);
        assert_eq!(kept(need, MIB, 3 * MIB), [Suffixes, Search, BestEffort]);
    }

    #[test]
    fn the_other_needs_are_met_however_much_room_there_is() {
        let kept = |need| kept(need, 1, 100 * MIB);
        assert_eq!(kept(Need::Chain), [Suffixes, Chains, BestEffort]);
        assert_eq!(
            kept(Need::SearchWithoutChains),
            [Suffixes, Search, BestEffort]
        );
        assert_eq!(kept(Need::FirstAnswer), [Suffixes, Chains]);
        assert_eq!(kept(Need::Listing), [Suffixes, BestEffort]);
        for need in [Need::LargerBalls, Need::JoinStopped] {
            assert_eq!(kept(need), [Search, Chains, BestEffort]);
        }
    }
}
