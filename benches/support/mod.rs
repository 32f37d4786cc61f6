//! What the benchmarks share: building baselines, and timing whole processes.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use magicboard::Puzzle;
use wait4::Wait4;

/// Each leaves a 3×3×3 that needs 16 moves.
pub(crate) const CUBE_SCRAMBLES: [&str; 3] = [
    "D' R2 F2 B2 D2 B' U' L' D B2 L' U' R' U2 B' L",
    "F U2 L' B D' R F2 U' B2 L D2 F' R' U B' D",
    "R' B2 U F' L2 D B R2 U' F D2 L' B' U2 R F2",
];

pub(crate) struct Timing {
    pub(crate) seconds: f64,
    pub(crate) mebibytes: f64,
}

pub(crate) fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub(crate) fn magicboard(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_magicboard"));
    command.args(arguments);
    command
}

/// For a comparison, in which both sides must have as many threads on any machine.
pub(crate) fn magicboard_on(threads: usize, arguments: &[&str]) -> Command {
    let mut command = magicboard(arguments);
    command.args(["--threads", &threads.to_string()]);
    command
}

/// Compiles one of `baselines/` for this very CPU.
pub(crate) fn baseline(name: &str, flags: &[&str]) -> PathBuf {
    let (source, program) = (
        format!("benches/baselines/{name}.cpp"),
        scratch(&format!("baseline-{name}")),
    );
    let built = Command::new("g++")
        .args(["-O3", "-march=native", "-w", &source])
        .args(flags)
        .arg("-o")
        .arg(&program)
        .status();
    assert!(
        built.is_ok_and(|status| status.success()),
        "the baseline needs g++"
    );
    program
}

/// The twsearch program that the environment names.
pub(crate) fn twsearch(threads: usize) -> Option<Command> {
    let Some(path) = std::env::var_os("TWSEARCH") else {
        println!("twsearch is left out: set TWSEARCH to the path of a twsearch program");
        return None;
    };
    let mut command = Command::new(path);
    command.args(["--nowrite", "-t", &threads.to_string()]);
    Some(command)
}

/// Times one run, whose output goes to a file or nowhere.
pub(crate) fn time(command: &mut Command, input: Option<&Path>, output: Option<&Path>) -> Timing {
    command.stdin(input.map_or(Stdio::null(), |path| File::open(path).unwrap().into()));
    command.stdout(output.map_or(Stdio::null(), |path| File::create(path).unwrap().into()));
    let started = Instant::now();
    let used = command.spawn().unwrap().wait4().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(used.status.success(), "{command:?} failed");
    Timing {
        seconds,
        mebibytes: used.rusage.maxrss as f64 / f64::from(1 << 20),
    }
}

/// The median of some runs, and what the last one printed.
pub(crate) fn time_and_read(command: &mut Command, runs: usize) -> (Timing, String) {
    let output = scratch("output");
    let timing = median(
        (0..runs)
            .map(|_| time(command, None, Some(&output)))
            .collect(),
    );
    (timing, fs::read_to_string(output).unwrap())
}

pub(crate) fn median(mut timings: Vec<Timing>) -> Timing {
    timings.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    timings.swap_remove(timings.len() / 2)
}

/// Whether a part of a benchmark was named on the command line. With none named, the usual parts run.
pub(crate) fn is_chosen(part: &str, is_usual: bool) -> bool {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    named.iter().any(|word| word == part) || named.is_empty() && is_usual
}

/// For each move of a puzzle of distinct tiles, the cell that each cell's tile comes from.
pub(crate) fn move_sources(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let after = |name| {
        puzzle
            .apply(puzzle.start(), &puzzle.parse_moves(name).unwrap())
            .unwrap()
    };
    puzzle
        .move_names()
        .map(|name| first_cells(puzzle, &after(name)))
        .collect()
}

/// For each cell of a board, the cell of the start that has its tile.
pub(crate) fn first_cells(puzzle: &Puzzle, board: &magicboard::Board) -> Vec<usize> {
    let start = puzzle.start().rows().concat();
    board
        .rows()
        .concat()
        .iter()
        .map(|tile| start.iter().position(|other| other == tile).unwrap())
        .collect()
}

/// A block of a `.tws` file, for a puzzle with one set.
pub(crate) fn tws_block(heading: &str, cells: &[usize]) -> String {
    let numbers: Vec<String> = cells.iter().map(|cell| (cell + 1).to_string()).collect();
    format!("{heading}\nTILE\n{}\nEnd\n", numbers.join(" "))
}

/// Writes a puzzle for twsearch, which adds inverse moves itself.
pub(crate) fn write_tws(moves: &[Vec<usize>]) -> PathBuf {
    let mut text = format!("Name Bench\nSet TILE {} 1\nSolved\nEnd\n", moves[0].len());
    for (index, (name, sources)) in ('A'..).zip(moves).enumerate() {
        let undoes = |earlier: &Vec<usize>| {
            sources
                .iter()
                .enumerate()
                .all(|(cell, &source)| earlier[source] == cell)
        };
        if !moves[..index].iter().any(undoes) {
            text += &tws_block(&format!("Move {name}"), sources);
        }
    }
    let path = scratch("bench.tws");
    fs::write(&path, text).unwrap();
    path
}

/// The same boards in every run. With a puzzle that cannot reach them all, some are unreachable.
pub(crate) fn random_boards(puzzle: &Puzzle, count: usize) -> Vec<magicboard::Board> {
    boards_of_seed(puzzle, count, 1)
}

pub(crate) fn boards_of_seed(puzzle: &Puzzle, count: usize, seed: u64) -> Vec<magicboard::Board> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tiles = puzzle.start().rows().concat();
    let mut board = |_| {
        random.shuffle(&mut tiles);
        puzzle.parse_board(&tiles.join(" ")).unwrap()
    };
    (0..count).map(&mut board).collect()
}

/// A file for `solve --input`.
pub(crate) fn write_boards(boards: &[magicboard::Board]) -> PathBuf {
    let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
    let path = scratch("boards.txt");
    fs::write(&path, text).unwrap();
    path
}
