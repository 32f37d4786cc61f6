//! Other people's data, which lies beside the checkout and not in it. `cargo test -- --ignored` runs these.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use magicboard::{BestEffort, Budget, Effort, Outcome, Puzzle, Solver};
use serde_json::Value;

use crate::answer;
use crate::census::{boards, check_counts};

const DATA: &str = "../shared/data";

fn files_in(folder: impl AsRef<std::path::Path>) -> Vec<PathBuf> {
    let files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!files.is_empty());
    files
}

/// A file's entries, each with its puzzle's name or path.
fn entries(file: &str) -> Vec<(String, Value)> {
    let entries: Vec<Value> =
        serde_json::from_slice(&fs::read(format!("{DATA}/{file}")).unwrap()).unwrap();
    assert!(!entries.is_empty());
    entries
        .into_iter()
        .map(|entry| {
            (
                entry["puzzle"]
                    .as_str()
                    .unwrap()
                    .replace("tws/", &format!("{DATA}/tws/")),
                entry,
            )
        })
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn published_judge_tests_are_answered() {
    for folder in files_in(format!("{DATA}/judges")) {
        let format = folder.file_name().unwrap().to_str().unwrap();
        for input in files_in(&folder)
            .into_iter()
            .filter(|file| file.extension().unwrap() == "in")
        {
            let (found, expected) = (
                answer(format, fs::read(&input).unwrap()),
                fs::read_to_string(input.with_extension("out")).unwrap(),
            );
            // These two samples were published with other spacing than their judges use.
            if ["sicily1150", "luogu2730"].contains(&format) {
                assert!(
                    found.split_whitespace().eq(expected.split_whitespace()),
                    "{input:?}"
                );
            } else {
                assert_eq!(found, expected, "{input:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_tws_sample_loads_and_a_scramble_is_solved() {
    for file in files_in(format!("{DATA}/tws")) {
        let puzzle = Puzzle::load(&file, None).unwrap();
        let scramble: Vec<&str> = puzzle.move_names().step_by(3).take(5).collect();
        let board = puzzle
            .apply(
                puzzle.start(),
                &puzzle.parse_moves(&scramble.join(" ")).unwrap(),
            )
            .unwrap();
        let outcome = Solver::new(&puzzle, &Budget::default())
            .unwrap()
            .solve_within(puzzle.start(), &board, 5)
            .unwrap();
        let Outcome::Solved(moves) = outcome else {
            panic!("{file:?}: {outcome:?}")
        };
        assert_eq!(puzzle.apply(puzzle.start(), &moves).unwrap(), board);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_tws_sample_has_a_best_effort() {
    let mut random = fastrand::Rng::with_seed(13);
    for file in files_in(format!("{DATA}/tws")) {
        let puzzle = Puzzle::load(&file, None).unwrap();
        let scramble: Vec<usize> = (0..999)
            .map(|_| random.usize(..puzzle.move_names().len()))
            .collect();
        let scramble = puzzle.sequence_from_indices(&scramble).unwrap();
        let board = puzzle.apply(puzzle.start(), &scramble).unwrap();
        let effort = Effort::new(Duration::from_millis(200));
        let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
        let moves = match solver
            .solve_best_effort(puzzle.start(), &board, &effort)
            .unwrap()
        {
            BestEffort::Bounded { moves, .. } | BestEffort::Exact(Outcome::Solved(moves)) => moves,
            other => panic!("{file:?}: {other:?}"),
        };
        assert_eq!(puzzle.apply(puzzle.start(), &moves).unwrap(), board);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_known_number_of_boards_is_matched() {
    for (puzzle, entry) in entries("orders.json") {
        assert_eq!(boards(&puzzle), entry["states"], "{puzzle}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_known_census_is_matched() {
    for (puzzle, entry) in entries("census.json") {
        check_counts(
            &puzzle,
            entry["metric"].as_str().unwrap(),
            &serde_json::from_value::<Vec<u64>>(entry["counts"].clone()).unwrap(),
        );
    }
}
