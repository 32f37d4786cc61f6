//! `solve --best-effort` on five random boards of each puzzle, beside a plain trial of the beam.
//!
//! The parts are the names below, `times` for 2×12 at 1 and 60 seconds, and the path of any `.tws`
//! file. `trial` adds the trial, and leaves us one thread, as it has. `santa`, `santa-drawn` and
//! `santa-all` are puzzles of Kaggle's Santa 2023, from `../shared`.

mod support;

use std::fs;
use std::process::Command;

use magicboard::{Board, Puzzle};
use serde_json::Value;
use support::{
    baseline, is_chosen, magicboard, magicboard_on, scratch, time, time_and_read, write_boards,
};

const BOARDS: usize = 5;
/// The beam's settings were chosen on other boards than these.
const SEED: u64 = 2026;

/// Each puzzle, and the trial's name for it with its best width, length of walk and mode.
const PUZZLES: [(&str, &str); 7] = [
    ("magic:2x9", "magic:9 0 30000 100 1"),
    ("magic:2x12", "magic:12 0 30000 150 1"),
    ("lrx:30", "lrx:30 0 1000 600 1"),
    ("topspin", "topspin:20 0 3000 300 1"),
    ("pancake:80", ""),
    ("magic:2x32", ""),
    ("lrx:100", ""),
];

/// One or more of each family and size, on which the methods were tuned.
const TUNED_SANTA_IDS: [u64; 12] = [30, 150, 205, 210, 246, 330, 334, 337, 338, 348, 361, 378];

/// A random walk of this length mixes any of these puzzles well. Every other board gets one more, for parity.
fn scrambled_boards(puzzle: &Puzzle) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let count = puzzle.move_names().len();
    let board = |number| {
        let moves: Vec<usize> = (0..5_000_000 + number)
            .map(|_| random.usize(..count))
            .collect();
        let moves = puzzle.sequence_from_indices(&moves).unwrap();
        puzzle.apply(puzzle.start(), &moves).unwrap()
    };
    (0..BOARDS).map(board).collect()
}

fn mean(results: &[Value], key: &str) -> f64 {
    // A board that is solved has its length for a bound.
    let value = |result: &Value| {
        result
            .get(key)
            .unwrap_or(&result["length"])
            .as_f64()
            .unwrap()
    };
    results.iter().map(value).sum::<f64>() / results.len() as f64
}

fn solve(name: &str, boards: &[Board], flag: &str) {
    let input = write_boards(boards);
    let threads = if is_chosen("trial", false) { 1 } else { 2 };
    let mut command = magicboard_on(threads, &["solve", "--puzzle", name, "--json", flag]);
    let (timing, output) = time_and_read(command.arg("--input").arg(&input), 1);
    let results: Vec<_> = output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(results.len(), boards.len());
    let lengths: Vec<String> = results
        .iter()
        .map(|result: &Value| result["length"].to_string())
        .collect();
    println!(
        "{name} {flag}: mean {:.1}, bound {:.1}, {:.0} s, {:.0} MiB ({})",
        mean(&results, "length"),
        mean(&results, "at_least"),
        timing.seconds,
        timing.mebibytes,
        lengths.join(" ")
    );
}

fn trial(arguments: &str, boards: &[Board]) {
    let (input, output) = (scratch("boards"), scratch("output"));
    fs::write(
        &input,
        boards
            .iter()
            .map(|board| board.rows().concat().join(" ") + "\n")
            .collect::<String>(),
    )
    .unwrap();
    let mut command = Command::new(baseline("beam", &[]));
    time(
        command.args(arguments.split(' ')),
        Some(&input),
        Some(&output),
    );
    print!("the trial: {}", fs::read_to_string(output).unwrap());
}

/// A ring of twenty tiles, on which four can be turned over.
fn topspin() -> String {
    let up: Vec<String> = (1..=20).map(|tile| tile.to_string()).collect();
    let down: Vec<String> = up.iter().rev().cloned().collect();
    let (up, down) = (up.join(" "), down.join(" "));
    let text = format!(
        "start = '{up}'\nmove = [{{ name = 'L', cycles = '({down})' }}, \
         {{ name = 'R', cycles = '({up})' }}, {{ name = 'T', cycles = '(1 4)(2 3)' }}]"
    );
    let path = scratch("topspin.toml");
    fs::write(&path, text).unwrap();
    path.display().to_string()
}

/// Solves one of Santa's puzzles, and gives the length and the seconds that the whole process took.
fn solve_santa(data: &Value, puzzle: &Value, seconds: u32) -> (u64, f64) {
    let mut text = format!("start = {}\n", puzzle["goal"]);
    let moves = &data["moves"][puzzle["type"].as_str().unwrap()];
    for (name, gather) in moves.as_object().unwrap() {
        text += &format!("[[move]]\nname = '{name}'\ngather = {gather}\n");
    }
    let path = scratch("santa.toml");
    fs::write(&path, text).unwrap();
    let mut command = magicboard(&["solve", "--json", "--restore", "--metric", "inverses"]);
    command.arg(format!("--best-effort={seconds}"));
    command.arg("--puzzle").arg(path);
    let (timing, output) = time_and_read(command.arg(puzzle["board"].as_str().unwrap()), 1);
    let result: Value = serde_json::from_str(&output).unwrap();
    (result["length"].as_u64().unwrap(), timing.seconds)
}

fn santa(part: &str, seconds: u32) {
    let data = fs::read_to_string("../shared/data/santa.json").unwrap();
    let data: Value = serde_json::from_str(&data).unwrap();
    let mut puzzles: Vec<&Value> = data["puzzles"].as_array().unwrap().iter().collect();
    let is_tuned = |puzzle: &Value| TUNED_SANTA_IDS.contains(&puzzle["id"].as_u64().unwrap());
    match part {
        "santa" => puzzles.retain(|puzzle| is_tuned(puzzle)),
        "santa-drawn" => {
            // Most puzzles are small cubes, so each of the twelve is of another type.
            fastrand::Rng::with_seed(SEED).shuffle(&mut puzzles);
            let mut types = std::collections::HashSet::new();
            puzzles.retain(|puzzle| !is_tuned(puzzle) && types.insert(puzzle["type"].as_str()));
            puzzles.truncate(12);
        }
        _ => {}
    }
    let (mut total, mut winners_total, mut slowest) = (0, 0, 0.0);
    for puzzle in puzzles {
        let (length, taken) = solve_santa(&data, puzzle, seconds);
        let winner = puzzle["winner"].as_u64().unwrap();
        let ratio = length as f64 / winner as f64;
        let (id, kind) = (&puzzle["id"], &puzzle["type"]);
        println!("{id} {kind}: {length}, {ratio:.2} times the winner's {winner}, {taken:.2} s");
        total += length;
        winners_total += winner;
        slowest = taken.max(slowest);
    }
    println!("{part}: {total} against {winners_total}, and at most {slowest:.2} s");
}

fn main() {
    for (part, seconds) in [("santa", 10), ("santa-drawn", 10), ("santa-all", 1)] {
        if is_chosen(part, false) {
            santa(part, seconds);
        }
    }
    let boards_of = |name: &str| scrambled_boards(&Puzzle::load(name, None).unwrap());
    for (name, trial_arguments) in PUZZLES
        .into_iter()
        .filter(|(name, _)| is_chosen(name, true))
    {
        let name = if name == "topspin" { &topspin() } else { name };
        let boards = boards_of(name);
        solve(name, &boards, "--best-effort=10");
        if name == "magic:2x9" {
            // The exact search, for the shortest lengths.
            solve(name, &boards, "--at-least=0");
        }
        if is_chosen("trial", false) && !trial_arguments.is_empty() {
            trial(trial_arguments, &boards);
        }
    }
    for path in std::env::args().filter(|word| word.ends_with(".tws")) {
        solve(&path, &boards_of(&path), "--best-effort=10");
    }
    if is_chosen("times", false) {
        for flag in ["--best-effort=1", "--best-effort=60"] {
            solve("magic:2x12", &boards_of("magic:2x12"), flag);
        }
    }
}
