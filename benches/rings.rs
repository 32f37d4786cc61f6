//! `solve` on puzzles made of rings, beside a plain trial of the lap bound.
//!
//! The parts are `2x9` to `2x12`, `lrx`, `lx`, `trial-2x9` and `trial-2x10`. On request there is
//! `means`, which gives the mean lengths in `docs/census.md`.

mod support;

use std::process::Command;

use magicboard::{Board, Puzzle};
use support::{
    Timing, baseline, boards_of_seed, is_chosen, magicboard, magicboard_on, median, time_and_read,
    write_boards,
};

/// The search was tuned on other seeds.
const SEED: u64 = 2026;

fn boards(name: &str, count: usize) -> Vec<Board> {
    boards_of_seed(&Puzzle::named(name).unwrap(), count, SEED)
}

fn solve(name: &str, board: &Board, memory: &str, threads: usize) -> (Timing, String) {
    let mut program = magicboard_on(threads, &["solve", "--puzzle", name, "--memory", memory]);
    time_and_read(program.arg(board.to_string()), 1)
}

fn length_of(answer: &str) -> usize {
    answer.split(' ').next().unwrap().parse().unwrap()
}

/// Each side has one thread.
fn beside_the_trial(columns: usize, count: usize) {
    let name = format!("magic:2x{columns}");
    let trial_program = baseline("laps", &[]);
    let [mut ours, mut trials, mut most_memory] = [0.0; 3];
    for board in boards(&name, count) {
        let (timing, answer) = solve(&name, &board, "1G", 1);
        let mut command = Command::new(&trial_program);
        command.args([&columns.to_string(), "1"]);
        let (trial, output) =
            time_and_read(command.env("BOARD", board.rows().concat().join(" ")), 1);
        assert_eq!(output.lines().last(), Some(answer.trim()));
        let length = length_of(&answer);
        println!(
            "{name}, {length} moves: {:.3} s, the trial {:.1} s",
            timing.seconds, trial.seconds
        );
        ours += timing.seconds;
        trials += trial.seconds;
        most_memory = timing.mebibytes.max(most_memory);
    }
    let ratio = trials / ours;
    println!(
        "in all: {ours:.2} s in {most_memory:.0} MiB, the trial {trials:.1} s: {ratio:.1} times faster"
    );
}

fn alone(name: &str, count: usize, memory: &str) {
    let mut timings = Vec::new();
    for board in boards(name, count) {
        let (timing, answer) = solve(name, &board, memory, 2);
        let Timing { seconds, mebibytes } = timing;
        println!(
            "{name}, {} moves: {seconds:.3} s, {mebibytes:.0} MiB",
            length_of(&answer)
        );
        timings.push(timing);
    }
    println!("the median: {:.3} s", median(timings).seconds);
}

fn mean_length(columns: usize, count: usize) {
    let name = format!("magic:2x{columns}");
    let mut program = magicboard(&["solve", "--puzzle", &name, "--input"]);
    let (timing, answers) = time_and_read(program.arg(write_boards(&boards(&name, count))), 1);
    let lengths: Vec<f64> = answers.lines().map(|it| length_of(it) as f64).collect();
    let mean = lengths.iter().sum::<f64>() / count as f64;
    let squares: f64 = lengths.iter().map(|length| (length - mean).powi(2)).sum();
    let standard_error = (squares / (count * (count - 1)) as f64).sqrt();
    let seconds = timing.seconds;
    println!("{name}: {mean:.2} ± {standard_error:.2} over {count} boards, in {seconds:.0} s");
}

fn main() {
    if is_chosen("2x9", true) {
        alone("magic:2x9", 20, "1G");
    }
    if is_chosen("2x10", true) {
        alone("magic:2x10", 20, "1G");
    }
    if is_chosen("2x11", true) {
        alone("magic:2x11", 5, "4G");
    }
    if is_chosen("2x12", true) {
        alone("magic:2x12", 3, "16G");
    }
    if is_chosen("lrx", true) {
        alone("lrx:14", 11, "1G");
        alone("lrx:16", 11, "1G");
    }
    if is_chosen("lx", true) {
        alone("lx:60", 11, "1G");
    }
    if is_chosen("trial-2x9", true) {
        beside_the_trial(9, 20);
    }
    if is_chosen("trial-2x10", true) {
        beside_the_trial(10, 5);
    }
    if is_chosen("means", false) {
        for (columns, count) in [(8, 1000), (9, 400), (10, 100), (11, 30), (12, 10)] {
            mean_length(columns, count);
        }
    }
}
