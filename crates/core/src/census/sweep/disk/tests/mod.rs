//! Stores on disk against the naive search, and what the other tests of them share.

mod failures;
mod format;
mod mishaps;
mod refusals;
mod tasks;

use std::collections::BTreeMap;
use std::fs;
use std::hash::Hasher;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fnv::FnvHasher;
pub(super) use mishaps::before;
use mishaps::{Mishap, PAUSE, count, scripted};
use proptest::prelude::*;
use tempfile::tempdir;

use super::folder::Step;
use super::publisher::MOST_DRAFTS;
use super::{ShardTask, ShardWorker, StoredCensus, open};
use crate::budget::{Budget, Resources};
use crate::census::result::{Census, CensusOptions};
use crate::census::sweep::distances;
use crate::census::sweep::layout::{Cut, Layout, layout_for};
use crate::census::sweep::maker::ShardMaker;
use crate::census::sweep::tests::{FINE_CUT, chain_of, has_a_group_to_sweep};
use crate::census::tests::naive_census;
use crate::error::{Error, Result, Stop};
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::testing::{Naive, any_puzzle, cancelled_at, puzzle_of, seeded};

fn fine_layout(puzzle: &Puzzle) -> Box<dyn Layout> {
    layout_for(&puzzle.perms(), &chain_of(puzzle), FINE_CUT)
}

fn fine_worker(puzzle: &Puzzle) -> ShardWorker {
    let resources = Resources::new(&Budget::default());
    let maker = ShardMaker::new(
        fine_layout(puzzle),
        puzzle.perms(),
        Backend::fastest(),
        &resources,
    );
    ShardWorker {
        puzzle: puzzle.clone(),
        maker: maker.unwrap(),
    }
}

fn open_finely(
    puzzle: &Puzzle,
    folder: &Path,
    options: CensusOptions,
    budget: &Budget,
) -> Result<StoredCensus> {
    let resources = Resources::new(budget);
    open(
        puzzle,
        fine_layout(puzzle),
        folder,
        options,
        None,
        &resources,
    )
    .map(StoredCensus)
}

fn take(puzzle: &Puzzle, folder: &Path, options: CensusOptions) -> Result<Census> {
    open_finely(puzzle, folder, options, &Budget::default().threads(1))?.finish()
}

fn check(census: Result<Census>, puzzle: &Puzzle, options: CensusOptions) {
    let census = census.unwrap();
    assert_eq!(census.stopped, None);
    assert_eq!(
        (census.counts, census.farthest),
        naive_census(puzzle, options)
    );
}

fn whole() -> CensusOptions {
    CensusOptions::default().farthest(3)
}

/// It has six shards, and seven moves to its farthest boards.
fn small_puzzle() -> Puzzle {
    let puzzle = Puzzle::named("pancake:6").unwrap();
    assert_eq!(fine_layout(&puzzle).sizes().shards, 6);
    puzzle
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let name_of = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths
        .map(|path| (name_of(&path), fs::read(&path).unwrap()))
        .collect()
}

fn refusal<T>(result: Result<T>) -> String {
    match result {
        Err(error @ Error::Store { .. }) => error.to_string(),
        Err(error) => panic!("another error: {error}"),
        Ok(_) => panic!("no error"),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_store_equals_a_naive_search_however_it_is_broken_off(
        puzzle in any_puzzle().prop_filter("nothing to sweep", has_a_group_to_sweep),
        first_part in 0..6usize,
    ) {
        let folder = tempdir().unwrap();
        for options in [whole().max_moves(first_part), whole(), whole()] {
            let census = open_finely(&puzzle, folder.path(), options, &Budget::default());
            check(census.unwrap().finish(), &puzzle, options);
        }
    }
}

#[test]
fn blocks_of_every_form_are_read_back_in_both_layouts() {
    let even_moves = [
        Perm::of(&[1, 2, 3, 4, 5, 6, 7, 8, 0]),
        Perm::of(&[1, 2, 0, 3, 4, 5, 6, 7, 8]),
    ];
    let half_empty_blocks = puzzle_of(&Perm::identity(9), &even_moves);
    let [symmetric, general] = ["pancake:9", "pancake:8"].map(|it| Puzzle::named(it).unwrap());
    for puzzle in [half_empty_blocks, symmetric, general] {
        let folder = tempdir().unwrap();
        let census =
            StoredCensus::open(&puzzle, folder.path(), whole(), &Budget::default()).unwrap();
        check(census.finish(), &puzzle, whole());
        let used: usize = files_in(folder.path()).values().map(Vec::len).sum();
        let as_bits = fine_layout(&puzzle).sizes().boards() / 8;
        assert!((used as u64) < as_bits, "the last two levels are lists");
    }
}

#[test]
fn the_stated_disk_holds_every_level() {
    let (puzzle, folder) = (&Puzzle::named("pancake:10").unwrap(), tempdir().unwrap());
    let stated = Arc::new(AtomicU64::new(0));
    let reported = stated.clone();
    let budget = Budget::default().on_progress(move |progress| {
        if let Some(bytes) = progress.disk_needed {
            reported.store(bytes as u64, Relaxed);
        }
    });
    let mut needs = Vec::new();
    for max_moves in 1..=11 {
        let options = CensusOptions::default().max_moves(max_moves);
        let census = StoredCensus::open(puzzle, folder.path(), options, &budget).unwrap();
        census.finish().unwrap();
        let used: usize = files_in(folder.path()).values().map(Vec::len).sum();
        assert!(used as u64 <= stated.load(Relaxed));
        needs.push(stated.load(Relaxed));
    }
    // The first levels and the last need less than those between.
    assert!(needs[0] < needs[8] / 10 && needs[10] < needs[8]);
}

#[test]
fn a_store_that_went_further_gives_the_nearer_counts_but_not_their_boards() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let stopped = open_finely(puzzle, folder.path(), whole(), &cancelled_at(5)).unwrap();
    let stopped = stopped.finish().unwrap();
    assert_eq!(stopped.stopped, Some(Stop::Cancelled));
    assert_eq!(
        (stopped.counts, stopped.farthest),
        naive_census(puzzle, whole().max_moves(4))
    );

    let nearer = CensusOptions::default().max_moves(2);
    check(take(puzzle, folder.path(), nearer), puzzle, nearer);
    assert!(refusal(take(puzzle, folder.path(), nearer.farthest(1))).contains("gone past"));
}

#[test]
fn distances_are_kept_across_runs_for_the_same_boards() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let chain = chain_of(puzzle);
    let naive = Naive::search(&Perm::identity(6), &puzzle.perms(), usize::MAX);
    let gathers = naive.boards.concat();
    let find = |gathers: &[u8], max_moves, budget: &Budget| {
        distances(
            puzzle,
            &chain,
            gathers,
            max_moves,
            Some(folder.path()),
            &Resources::new(budget),
        )
    };
    let within = |most| {
        Vec::from_iter(
            naive
                .distances
                .iter()
                .map(|&it| (it <= most).then_some(it as u32)),
        )
    };

    for (max_moves, budget, reached, stopped) in [
        (None, cancelled_at(4), 3, Some(Stop::Cancelled)),
        (None, Budget::default(), 7, None),
        (Some(2), Budget::default(), 2, None),
    ] {
        let found = find(&gathers, max_moves, &budget).unwrap();
        assert_eq!(found.not_found.is_empty(), reached == 7);
        assert_eq!((found.distances, found.stopped), (within(reached), stopped));
    }
    assert!(refusal(find(&gathers[6..], None, &Budget::default())).contains("another folder"));
}
