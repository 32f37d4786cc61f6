//! `solve` on large boards that the search of rings does not serve, beside a plain trial of the join.
//!
//! The parts are `pancake` and `identical`. With the path of twsearch's `3x3x3.tws` there are also
//! `join` and `17-moves`.

mod support;

use std::process::Command;

use magicboard::{Board, Puzzle};
use support::{
    CUBE_SCRAMBLES, Timing, baseline, is_chosen, magicboard, magicboard_on, median, random_boards,
    scratch, time_and_read, write_boards,
};

const SCRAMBLE_OF_17: &str = "D' R2 F2 B2 D2 B' U' L' D B2 L' U' R' U2 B' L F2";

const PAIRS_2X8: &str = "start = 'a a b b c c d d / e e f f g g h h'
reading = 'clockwise'
move = [
    { name = 'A', cycles = '(1 16)(2 15)(3 14)(4 13)(5 12)(6 11)(7 10)(8 9)' },
    { name = 'B', cycles = '(1 2 3 4 5 6 7 8)(16 15 14 13 12 11 10 9)' },
    { name = 'C', cycles = '(4 5 12 13)' },
]";

fn solve(puzzle: &Puzzle, board: &Board, memory: &str) -> (Timing, String) {
    let mut program = magicboard(&["solve", "--puzzle", puzzle.name(), "--memory", memory]);
    time_and_read(program.arg(board.to_string()), 1)
}

fn report(what: &str, (timing, answer): &(Timing, String)) {
    let length = answer.split(' ').next().unwrap();
    let Timing { seconds, mebibytes } = timing;
    println!("{what}, {length} moves: {seconds:.2} s, {mebibytes:.0} MiB");
}

/// The trial's seconds. It checks that the last length that the trial tried is that of our answer.
fn trial(command: &mut Command, answer: &str) -> f64 {
    let (timing, output) = time_and_read(command, 1);
    let length = answer.split(' ').next().unwrap();
    assert!(
        output
            .lines()
            .last()
            .unwrap()
            .starts_with(&format!("length {length}:"))
    );
    timing.seconds
}

fn cube(path: &str, scramble: &str) -> (Timing, String) {
    let mut command = magicboard_on(2, &["solve", "--puzzle", path, "--memory", "1G"]);
    let solved = time_and_read(command.args(["--scramble", scramble]), 1);
    report("3x3x3", &solved);
    solved
}

fn cubes_beside_the_trial(path: &str) {
    let mut command = Command::new(baseline("join", &["-fopenmp"]));
    command.args(["cube", "1", "14", "20", "3", "1e6"]);
    command.env("OMP_NUM_THREADS", "2");
    let [mut ours, mut trials] = [0.0; 2];
    for scramble in CUBE_SCRAMBLES {
        let (timing, answer) = cube(path, scramble);
        ours += timing.seconds;
        trials += trial(command.env("SCRAMBLE", scramble), &answer);
    }
    let ratio = trials / ours;
    println!("in all: {ours:.1} s, the trial {trials:.1} s: {ratio:.2} times faster");
}

fn pancakes(count: usize) {
    let puzzle = Puzzle::named(&format!("pancake:{count}")).unwrap();
    let time = |board| solve(&puzzle, board, "1G").0;
    let timing = median(random_boards(&puzzle, 11).iter().map(time).collect());
    println!(
        "{count} pancakes, the median of 11: {:.3} s",
        timing.seconds
    );
}

/// A 2×8 board with two tiles of each colour, which no join can serve.
fn identical_tiles() {
    let path = scratch("pairs.toml");
    std::fs::write(&path, PAIRS_2X8).unwrap();
    let input = write_boards(&random_boards(&Puzzle::load(&path, None).unwrap(), 100));
    let mut program = magicboard(&["solve", "--puzzle"]);
    program.arg(&path).arg("--input").arg(&input);
    let (timing, _) = time_and_read(&mut program, 11);
    println!("100 boards with identical tiles: {:.2} s", timing.seconds);
}

fn main() {
    if let Some(path) = std::env::args().find(|word| word.ends_with(".tws")) {
        if is_chosen("join", false) {
            cubes_beside_the_trial(&path);
        }
        if is_chosen("17-moves", false) {
            cube(&path, SCRAMBLE_OF_17);
        }
    }
    if is_chosen("pancake", true) {
        [30, 40, 60].into_iter().for_each(pancakes);
    }
    if is_chosen("identical", true) {
        identical_tiles();
    }
}
