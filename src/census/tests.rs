//! Every engine and every vector backend against the naive search.

use fastrand::Rng;

use super::*;
use crate::perm::Perm;
use crate::perm::rank::is_odd;
use crate::perm::vector::Backend;
use crate::testing::{Naive, cancelled_at, puzzle_of, random_puzzle, seeds, shuffled};

fn naive(puzzle: &Puzzle, options: CensusOptions) -> (Vec<u64>, Vec<Board>) {
    let naive = Naive::search(
        &puzzle.start().cells,
        &puzzle.perms(),
        options.max_moves.unwrap_or(usize::MAX),
    );
    let counts: Vec<u64> = naive
        .distances
        .chunk_by(|a, b| a == b)
        .map(|level| level.len() as u64)
        .collect();
    let mut last = naive.boards[naive.boards.len() - counts[counts.len() - 1] as usize..].to_vec();
    last.sort();
    (
        counts,
        last.into_iter()
            .take(options.farthest)
            .map(|cells| puzzle.board(cells))
            .collect(),
    )
}

fn chain(puzzle: &Puzzle) -> Chain {
    Chain::new(&puzzle.perms(), || Ok::<_, Stop>(())).unwrap()
}

/// Runs one layout on each backend, at one thread and at two.
fn check_sweep<L: Layout>(puzzle: &Puzzle, options: CensusOptions) {
    let (expected, chain) = (naive(puzzle, options), chain(puzzle));
    let plan = L::plan(puzzle, &chain);
    for (backend, threads) in Backend::available()
        .into_iter()
        .flat_map(|backend| [(backend, 1), (backend, 2)])
    {
        let meter = Meter::with(&Budget::default().threads(threads), backend, 0);
        let census = meter.in_pool(|| sweep::count::<L>(puzzle, &chain, &plan, options, &meter));
        assert_eq!(
            (census.complete, census.stopped),
            (chain.order() == census.boards().into(), None)
        );
        assert_eq!(
            (census.counts, census.farthest),
            expected,
            "{backend:?} {:?}",
            puzzle.perms()
        );
    }
}

/// Random moves that reach all or half of the permutations of `moving` cells, beside one that stays.
fn symmetric_puzzle(moving: usize, is_half: bool, random: &mut Rng) -> Puzzle {
    let spread = Perm::of(&shuffled(moving + 1, random));
    loop {
        let moves =
            std::iter::repeat_with(|| [shuffled(moving, random), vec![moving as u8]].concat());
        let moves = moves.filter(|tiles| !is_half || !is_odd(tiles)).take(3);
        let moves: Vec<_> = moves
            .map(|tiles| spread.then(&Perm::of(&tiles)).then(&spread.inverse()))
            .collect();
        let puzzle = puzzle_of(&shuffled(moving + 1, random), &moves[..random.usize(2..=3)]);
        if chain(&puzzle).order() == crate::perm::rank::factorial(moving) >> u8::from(is_half) {
            assert!(Symmetric::serves(&chain(&puzzle)));
            return puzzle;
        }
    }
}

#[test]
fn the_bit_parallel_engine_equals_a_naive_search_to_the_end() {
    for (mut random, is_half) in seeds(4).zip([false, true].into_iter().cycle()) {
        check_sweep::<Symmetric>(
            &symmetric_puzzle(9, is_half, &mut random),
            CensusOptions::default().farthest(7),
        );
    }
}

#[test]
fn the_bit_parallel_engine_equals_a_naive_search_in_every_shape() {
    for (mut random, shape) in seeds(6).zip(0..) {
        let puzzle = symmetric_puzzle(10 + shape / 2, shape % 2 == 1, &mut random);
        check_sweep::<Symmetric>(&puzzle, CensusOptions::default().max_moves(9).farthest(20));
    }
}

#[test]
fn the_bit_parallel_engine_equals_a_naive_search_with_many_moves() {
    let swaps: Vec<Perm> = (0..11)
        .flat_map(|a| (0..a).map(move |b| Perm::swap(11, a, b)))
        .collect();
    check_sweep::<Symmetric>(
        &puzzle_of(&Perm::identity(11), &swaps),
        CensusOptions::default().max_moves(3).farthest(3),
    );
}

#[test]
fn the_dense_engine_equals_a_naive_search() {
    let small = seeds(100).map(|mut random| random_puzzle(&mut random));
    let larger = ["magic:2x4", "pancake:8"].map(|name| Puzzle::named(name).unwrap());
    for puzzle in small
        .chain(larger)
        .filter(|puzzle| puzzle.has_distinct_tiles() && !chain(puzzle).links.is_empty())
    {
        check_sweep::<Dense>(&puzzle, CensusOptions::default().farthest(5));
    }
}

#[test]
fn the_sparse_engine_and_the_chosen_one_equal_a_naive_search() {
    for mut random in seeds(200) {
        let puzzle = random_puzzle(&mut random);
        let options = CensusOptions {
            max_moves: random.bool().then(|| random.usize(..8)),
            farthest: random.usize(..4),
        };
        let budget = Budget::default().threads(random.usize(1..=2));
        let meter = Meter::with(&budget, random.choice(Backend::available()).unwrap(), 0);
        let total = Naive::search(&puzzle.start().cells, &puzzle.perms(), usize::MAX)
            .boards
            .len();
        assert_eq!(count_boards(&puzzle, &budget).unwrap(), Some(total.into()));
        for census in [
            sparse::count(&puzzle, options, &meter, None, |_, _| true),
            Census::take(&puzzle, options, &budget).unwrap(),
        ] {
            assert!(if census.complete {
                census.boards() == total as u64
            } else {
                options.max_moves.is_some()
            });
            assert_eq!((census.counts, census.farthest), naive(&puzzle, options));
        }
    }
}

#[test]
fn a_stopped_census_keeps_its_finished_levels() {
    let (puzzle, options) = (
        Puzzle::named("magic:2x5").unwrap(),
        CensusOptions::default().farthest(2),
    );
    let budget = cancelled_at(16);
    let census = Census::take(&puzzle, options, &budget).unwrap();
    assert_eq!(
        (census.complete, census.stopped),
        (false, Some(Stop::Cancelled))
    );
    assert_eq!(
        (census.counts, census.farthest),
        naive(&puzzle, options.max_moves(15))
    );

    let huge = Puzzle::named("magic:2x9").unwrap();
    let census = Census::take(&huge, options.max_moves(99), &Budget::default().memory(1)).unwrap();
    assert_eq!(
        (census.complete, census.stopped),
        (false, Some(Stop::Memory))
    );
    assert_eq!(
        (census.counts.clone(), census.farthest),
        naive(&huge, options.max_moves(census.counts.len() - 1))
    );
}

#[test]
fn a_census_that_cannot_fit_is_refused() {
    for name in ["magic:2x6", "magic:2x9", "lrx:256"] {
        let refusal = Census::take(
            &Puzzle::named(name).unwrap(),
            CensusOptions::default(),
            &Budget::default().memory(50 << 20),
        );
        assert!(
            matches!(refusal, Err(Error::TooLarge { needed, .. }) if needed > 6e7),
            "{name}"
        );
    }
}
