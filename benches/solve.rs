//! `solve` beside `pathfinding::bfs_bidirectional` and twsearch, on the same random boards.
//!
//! The parts are `2x7`, `2x8` and `twsearch`. Larger boards are in `large.rs`.

mod support;

use std::fs;
use std::time::Instant;

use magicboard::{Board, Puzzle};
use support::{
    Timing, first_cells, is_chosen, magicboard_on, move_sources, random_boards, scratch,
    time_and_read, tws_block, twsearch, write_boards, write_tws,
};

/// The whole process, and each answer's length.
fn solve(
    puzzle: &Puzzle,
    boards: &[Board],
    flags: &[&str],
    threads: usize,
) -> (Timing, Vec<usize>) {
    let input = write_boards(boards);
    let (timing, output) = time_and_read(
        magicboard_on(threads, &["solve", "--puzzle", puzzle.name()])
            .args(flags)
            .arg("--input")
            .arg(input),
        5,
    );
    (
        timing,
        output
            .lines()
            .map(|line| line.split(' ').next().unwrap().parse().unwrap())
            .collect(),
    )
}

/// Gives `pathfinding` its best chance: boards of four bits a tile, and moves as table lookups.
fn pathfinding_length(puzzle: &Puzzle, board: &Board) -> usize {
    let pack = |cells: &[usize]| {
        cells
            .iter()
            .rev()
            .fold(0u64, |packed, &cell| packed << 4 | cell as u64)
    };
    let tables = |targets: &Vec<usize>| -> [[u64; 256]; 8] {
        let place = |cell: usize, tile: usize| {
            targets
                .get(cell)
                .map_or(0, |target| (tile as u64) << (4 * target))
        };
        std::array::from_fn(|byte| {
            std::array::from_fn(|tiles| {
                place(2 * byte, tiles % 16) | place(2 * byte + 1, tiles / 16)
            })
        })
    };
    let sources: [Vec<usize>; 3] = move_sources(puzzle).try_into().unwrap();
    let targets = sources.each_ref().map(|sources| {
        (0..sources.len())
            .map(|cell| sources.iter().position(|&at| at == cell).unwrap())
            .collect()
    });
    let neighbours = |moves: [[[u64; 256]; 8]; 3]| {
        move |board: &u64| {
            moves.each_ref().map(|table| {
                (0..8)
                    .map(|byte| table[byte][usize::from(board.to_le_bytes()[byte])])
                    .sum::<u64>()
            })
        }
    };
    let [start, end] = [puzzle.start(), board].map(|board| pack(&first_cells(puzzle, board)));
    let (forward, backward) = (
        neighbours(targets.each_ref().map(tables)),
        neighbours(sources.each_ref().map(tables)),
    );
    pathfinding::directed::bfs::bfs_bidirectional(&start, &end, forward, backward)
        .unwrap()
        .len()
        - 1
}

/// `pathfinding` has one thread and keeps nothing between boards, so each of ours gets a new process.
fn beside_pathfinding(name: &str, count: usize) {
    let puzzle = Puzzle::named(name).unwrap();
    let boards = random_boards(&puzzle, count);
    let [mut on_one, mut on_two, mut theirs] = [0.0; 3];
    for board in &boards {
        let [(one, lengths), (two, _)] =
            [1, 2].map(|threads| solve(&puzzle, std::slice::from_ref(board), &[], threads));
        let started = Instant::now();
        let length = pathfinding_length(&puzzle, board);
        let their = started.elapsed().as_secs_f64();
        assert_eq!(lengths, [length]);
        println!(
            "{name}, {length} moves: {:.3} s on one thread, pathfinding {their:.2} s: {:.0} times faster",
            one.seconds,
            their / one.seconds
        );
        on_one += one.seconds;
        on_two += two.seconds;
        theirs += their;
    }
    println!(
        "in all: {on_one:.3} s on one thread, pathfinding {theirs:.2} s: {:.0} times faster",
        theirs / on_one
    );
    let list = solve(&puzzle, &boards, &[], 2).0.seconds;
    println!("on two threads: {on_two:.3} s, or {list:.3} s as one list");
}

/// Each side has two threads, and takes all the boards in one process.
fn beside_twsearch(count: usize) {
    let Some(mut twsearch) = twsearch(2) else {
        return;
    };
    let puzzle = Puzzle::named("magic:2x7").unwrap();
    let (boards, scrambles) = (random_boards(&puzzle, count), scratch("bench.scr"));
    fs::write(
        &scrambles,
        boards
            .iter()
            .map(|board| tws_block("Scramble board", &first_cells(&puzzle, board)))
            .collect::<String>(),
    )
    .unwrap();
    let (ours, lengths) = solve(&puzzle, &boards, &["--metric", "inverses"], 2);
    let (theirs, output) = time_and_read(
        twsearch
            .args(["-q", "-M", "1024"])
            .arg(write_tws(&move_sources(&puzzle)))
            .arg(scrambles),
        1,
    );
    // A solution's line begins with a space. Two threads may each print one for the same board.
    let length = |report: &str| {
        Some(
            report
                .lines()
                .skip(1)
                .find(|line| line.starts_with(' '))?
                .split_whitespace()
                .count(),
        )
    };
    let their_lengths: Vec<usize> = output
        .split("\nSolving")
        .skip(1)
        .filter_map(length)
        .collect();
    assert_eq!(lengths, their_lengths);
    let (ours, theirs) = (ours.seconds, theirs.seconds);
    println!(
        "{count} of magic:2x7 with inverses: {ours:.3} s, twsearch {theirs:.2} s: {:.0} times faster",
        theirs / ours
    );
}

fn main() {
    for (size, count) in [("2x7", 20), ("2x8", 5)]
        .into_iter()
        .filter(|(size, _)| is_chosen(size, true))
    {
        beside_pathfinding(&format!("magic:{size}"), count);
    }
    if is_chosen("twsearch", true) {
        beside_twsearch(20);
    }
}
