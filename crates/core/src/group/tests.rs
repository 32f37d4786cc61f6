//! Chains and the backtracking search, against the naive search.

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::schreier_sims::Verification;
use super::{Backtrack, Chain, ChainBuilder, Size};
use crate::budget::{Budget, Resources};
use crate::perm::Perm;
use crate::perm::rank::factorial;
use crate::testing::{Naive, any_moves, any_perm, seeded};

fn resources() -> Resources {
    Resources::new(&Budget::default())
}

/// With no random elements at all, verification alone must find the whole chain.
fn by_verification_alone(moves: &[Perm]) -> Chain {
    let mut verification = Verification::new(moves, 0, &resources()).unwrap();
    while verification.unverified_links > 0 {
        verification.sift_next_generator().unwrap();
    }
    verification.chain
}

fn moves_and_perms() -> impl Strategy<Value = (Vec<Perm>, Vec<Perm>)> {
    (1..=7usize).prop_flat_map(|cells| (any_moves(cells), vec(any_perm(cells), 20)))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn order_and_membership_equal_a_naive_search((moves, perms) in moves_and_perms()) {
        let naive = Naive::search(&Perm::identity(moves[0].len()), &moves, usize::MAX);
        let mut builder = ChainBuilder::new(moves.clone());
        for chain in [builder.finish(&resources()).unwrap(), &by_verification_alone(&moves)] {
            prop_assert_eq!(chain.order(), naive.boards.len().into());
            for perm in &perms {
                prop_assert_eq!(chain.contains(perm), naive.find(perm).is_some());
            }
        }
    }

    #[test]
    fn backtracking_equals_a_naive_search((moves, perms) in moves_and_perms(), colours in 2..5u8) {
        let start: Vec<u8> = perms[0].iter().map(|tile| tile % colours).collect();
        let naive = Naive::search(&start, &moves, usize::MAX);
        let chain = by_verification_alone(&moves);
        for perm in &perms {
            let target = perm.apply(&start);
            let backtrack = Backtrack {
                chain: &chain,
                orbit_leaders: &chain.orbit_leaders(start.len()),
                target: &target,
                tries_left: u64::MAX,
                clock: &resources().clock,
            };
            let expected = naive.find(&target).is_some();
            prop_assert_eq!(backtrack.reaches_target(&start), Ok(Some(expected)));
        }
        let backtrack = Backtrack {
            chain: &chain,
            orbit_leaders: &chain.orbit_leaders(start.len()),
            target: &start,
            tries_left: u64::MAX,
            clock: &resources().clock,
        };
        let expected = chain.order() / naive.boards.len();
        prop_assert_eq!(backtrack.stabiliser_order(), Ok(Some(expected)));
    }
}

/// 128 pairs of cells, which may each be swapped, and be put in any order.
fn wreath_product() -> Vec<Perm> {
    let swap = |a, b| Perm::swap(256, a, b);
    let shift = Perm::from_fn(256, |cell| (cell + 2) % 256);
    vec![swap(0, 1), swap(0, 2).then(&swap(1, 3)), shift]
}

#[test]
fn large_groups_below_the_upper_bound_are_exact() {
    let order = |moves| {
        ChainBuilder::new(moves)
            .finish(&resources())
            .unwrap()
            .order()
    };
    let pairs = (0..128).map(|pair| Perm::swap(256, 2 * pair, 2 * pair + 1));
    assert_eq!(order(pairs.collect()), BigUint::from(1u8) << 128);
    assert_eq!(order(wreath_product()), factorial(128) << 128);
}

#[test]
fn a_chain_is_built_only_as_far_as_it_is_paid_for_or_needed() {
    let resources = resources();
    let mut builder = ChainBuilder::new(wreath_product());
    let room = resources.ledger.room_for_tables();
    assert!(builder.work(1000.0, &resources).unwrap().is_none());
    assert_eq!(resources.ledger.room_for_tables(), room);
    let size = builder.finish_unless_above(1e30, &resources).unwrap();
    assert!(matches!(size, Size::AtLeast(order) if order > 1e30));
    assert!(builder.work(1e12, &resources).unwrap().is_some());
}
