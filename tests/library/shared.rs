//! Other people's data, which lies beside the checkout and not in it. `cargo test -- --ignored` runs these.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use magicboard::{
    Budget, Census, CensusOptions, Listed, Metric, Outcome, Puzzle, Query, Solver, count_boards,
};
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
    let folders = ["tws", "tws-more"].map(|folder| files_in(format!("{DATA}/{folder}")));
    for file in folders.concat() {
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
            .answer(&Query::new(puzzle.start(), &board).lengths(0..=5))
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
        let query = Query::new(puzzle.start(), &board).best_effort(Duration::from_millis(200));
        let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
        let outcome = solver.answer(&query).unwrap();
        let Some(moves) = outcome.moves() else {
            panic!("{file:?}: {outcome:?}")
        };
        assert_eq!(puzzle.apply(puzzle.start(), moves).unwrap(), board);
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

#[test]
#[ignore = "needs ../shared"]
fn the_published_coset_graph_is_counted_in_64_mebibytes() {
    let text = fs::read(format!("{DATA}/coset.json")).unwrap();
    let entry: Value = serde_json::from_slice(&text).unwrap();
    let puzzle = Puzzle::named(entry["puzzle"].as_str().unwrap()).unwrap();
    let puzzle = puzzle.with_start(entry["start"].as_str().unwrap()).unwrap();
    let budget = Budget::default().memory(64 << 20);
    let census = Census::take(&puzzle, CensusOptions::default(), &budget).unwrap();
    assert!(census.complete);
    assert_eq!(Value::from(census.counts), entry["counts"]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_cube_with_most_pieces_alike_has_an_exact_count() {
    let boards = count_boards(&shared_puzzle("faults/cube-block.tws"), &Budget::default());
    assert_eq!(boards.unwrap(), Some(72_990_720u32.into()));
}

fn shared_puzzle(file: &str) -> Puzzle {
    Puzzle::load(format!("{DATA}/{file}"), None).unwrap()
}

/// The shortest answer to each entry of a file of scrambles, replayed.
fn answers(puzzle: &Puzzle, file: &str) -> Vec<String> {
    let mut solver = Solver::new(puzzle, &Budget::default()).unwrap();
    let entries = puzzle.load_scrambles(format!("{DATA}/{file}")).unwrap();
    let answer = |entry: magicboard::Scrambled| {
        let Outcome::Solved(moves) = solver.solve(&entry.board, puzzle.start()).unwrap() else {
            panic!("{file}")
        };
        assert_eq!(&puzzle.apply(&entry.board, &moves).unwrap(), puzzle.start());
        moves.to_string()
    };
    entries.unwrap().into_iter().map(answer).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn chosen_moves_reach_the_known_numbers_of_boards() {
    for (file, moves, expected) in [
        ("kpuzzle/2x2x2.kpuzzle.json", "U,F,R", 3_674_160u32),
        ("tws/3x3x3.tws", "R,U", 73_483_200),
    ] {
        let puzzle = shared_puzzle(file).with_moves(moves).unwrap();
        let boards = count_boards(&puzzle, &Budget::default()).unwrap();
        assert_eq!(boards, Some(expected.into()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn published_scrambles_are_solved() {
    let kpuzzle = shared_puzzle("kpuzzle/3x3x3-Reid.def.json");
    let faces = kpuzzle.with_moves("U,L,F,R,B,D").unwrap();
    for (puzzle, file) in [
        (shared_puzzle("tws/3x3x3.tws"), "scr/tperm.scr"),
        (shared_puzzle("tws/2x2x2.tws"), "scr/cornertwist2.scr"),
        (
            faces.with_metric(Metric::Powers).unwrap(),
            "kpuzzle/T-perm.scramble.json",
        ),
    ] {
        let found = answers(&puzzle, file);
        assert_eq!(found[0].split(' ').count(), 11, "{found:?}");
    }
    let hidden_prime = shared_puzzle("faults/listed-inverse-hides-prime.tws");
    assert_eq!(
        answers(&hidden_prime, "faults/scramble-file.scr"),
        ["Ri", "R2"]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn files_that_use_the_rest_of_tws_have_their_counts() {
    for (name, counts) in [
        ("move-name-punctuation", &[1, 4, 7, 10, 2][..]),
        ("move-sequence", &[1, 6, 9, 7, 1]),
        ("orientation-wildcard", &[1, 4, 1]),
        ("zero-based", &[1, 5]),
    ] {
        let puzzle = shared_puzzle(&format!("faults/{name}.tws"));
        let census = Census::take(&puzzle, CensusOptions::default(), &Budget::default());
        assert_eq!(census.unwrap().counts, counts, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn cubers_scrambles_are_read_as_cubers_mean_them() {
    let cube = shared_puzzle("faults/cube-with-rotations.tws");
    assert!(cube.parse_scramble("r U").is_err());
    let quarter_turns = cube.clone().with_metric(Metric::Inverses).unwrap();
    for (puzzle, scramble, expected) in [
        (cube, "x R x' U", "U' R'"),
        (quarter_turns, "R2 U", "U' R R"),
        (shared_puzzle("tws/lo33.tws"), "1h", "1H'"),
    ] {
        let scramble = puzzle.parse_scramble(scramble).unwrap();
        let board = scramble.apply(puzzle.start()).unwrap();
        let mut solver = Solver::new(&puzzle, &Budget::default()).unwrap();
        let expected = Outcome::Solved(puzzle.parse_moves(expected).unwrap());
        assert_eq!(solver.solve(&board, puzzle.start()).unwrap(), expected);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_lists_that_were_once_misread_give_their_answers() {
    let folder = format!("{DATA}/cases/lists");
    let boards_in = |puzzle: &Puzzle, file: &str| -> Vec<String> {
        let list = puzzle.read_list(fs::File::open(format!("{folder}/{file}")).unwrap());
        let board_in = |listed| match listed {
            Ok(Listed::Board { board, .. }) => Some(board.to_string()),
            Ok(Listed::Header { .. }) => None,
            other => panic!("{file}: {other:?}"),
        };
        list.filter_map(board_in).collect()
    };
    let magic = Puzzle::magic_board();
    for file in ["header-gbk.csv", "title.csv", "id.csv"] {
        assert_eq!(boards_in(&magic, file), ["5 8 7 6 / 4 1 2 3"]);
    }
    assert_eq!(boards_in(&magic, "two-rows.csv"), ["5 8 7 6 / 4 1 2 3"; 5]);
    let colours = Puzzle::load("puzzles/colours.toml", None).unwrap();
    assert_eq!(boards_in(&colours, "caps.csv").len(), 3);
    assert_eq!(boards(&format!("{folder}/brackets.toml")), "6");
}
