//! `census` beside the C++ baseline and twsearch, and beside the memory's own speed.
//!
//! The parts are `baseline`, `twsearch`, `bandwidth` and `identical`. Any `.tws` files named are
//! timed beside twsearch too, except that `3x3x3.tws` is counted to seven moves on one thread and
//! on two.

mod support;

use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use magicboard::Puzzle;
use rayon::prelude::*;
use support::{
    Timing, baseline, is_chosen, magicboard, magicboard_on, move_sources, time_and_read, twsearch,
    write_tws,
};

fn census(puzzle: &str, threads: usize) -> (Timing, Vec<u64>) {
    let mut command = magicboard_on(threads, &["census", "--csv", "--puzzle", puzzle]);
    let (timing, output) = time_and_read(&mut command, 5);
    (
        timing,
        output
            .lines()
            .filter_map(|line| line.split_once(',')?.1.parse().ok())
            .collect(),
    )
}

/// `threads` is how many the peer has. `count_in` finds a level's count among the words of a line that the peer printed.
fn compare(
    puzzle: &str,
    threads: usize,
    peer_name: &str,
    peer: &mut Command,
    count_in: fn(&[&str]) -> Option<u64>,
) {
    let (ours, counts) = census(puzzle, threads);
    let (theirs, output) = time_and_read(peer, 1);
    let their_counts = output
        .lines()
        .filter_map(|line| count_in(&line.split_whitespace().collect::<Vec<_>>()));
    assert_eq!(
        counts,
        their_counts.filter(|&count| count > 0).collect::<Vec<_>>()
    );
    let (memory, ours, theirs) = (ours.mebibytes, ours.seconds, theirs.seconds);
    println!(
        "{puzzle}, {threads} thread(s) each: {ours:.3} s in {memory:.0} MiB, {peer_name} {theirs:.2} s: {:.1} times faster",
        theirs / ours
    );
}

/// twsearch sweeps its two-bit arrays on one thread, however many it is given.
fn beside_twsearch(puzzle: &str, flags: &[&str], file: PathBuf) {
    if let Some(mut twsearch) = twsearch(1) {
        let count_in = |words: &[&str]| words.get(3).filter(|_| words[0] == "Dist")?.parse().ok();
        compare(
            puzzle,
            1,
            "twsearch",
            twsearch.arg("-g").args(flags).arg(file),
            count_in,
        );
    }
}

/// A busy level reads every block once for itself and once for each move, and writes it once.
fn beside_memory(name: &str) {
    let (timing, counts) = census(name, rayon::current_num_threads());
    let boards: u64 = counts.iter().sum();
    let (bytes, moves) = (
        boards as usize / 120 * 16,
        Puzzle::named(name).unwrap().move_names().len(),
    );
    // Busy levels are those that add more boards than there are blocks.
    let levels = counts
        .iter()
        .filter(|&&count| count > boards / 14_400)
        .count();
    let swept = (levels * bytes * (moves + 2)) as f64 / timing.seconds / 1e9;

    let mut memory = vec![1u64; bytes / 8];
    let pass = |_| {
        let started = Instant::now();
        black_box(&mut memory)
            .par_chunks_mut(1 << 16)
            .for_each(|words| words.iter_mut().for_each(|word| *word ^= 1));
        2.0 * bytes as f64 / started.elapsed().as_secs_f64() / 1e9
    };
    let plain = (0..9).map(pass).fold(0.0, f64::max);
    println!(
        "{name}: {swept:.0} GB/s of blocks; reading and writing as many in order: {plain:.0} GB/s ({:.0}%)",
        100.0 * swept / plain
    );
}

/// `lrx:29` on 14 zeros and 15 ones.
fn identical_tiles() {
    let start = "0 ".repeat(14) + &"1 ".repeat(15);
    let mut command = magicboard(&["census", "--csv", "--puzzle", "lrx:29", "--start", &start]);
    let (timing, _) = time_and_read(&mut command, 3);
    let (seconds, memory) = (timing.seconds, timing.mebibytes);
    println!("lrx:29 on two colours: {seconds:.3} s in {memory:.0} MiB");
}

/// Each is the median of three, as the first touch of so much memory is slow in a virtual machine.
fn on_one_thread_and_two(cube: &str) {
    let [two, one] = ["2", "1"].map(|threads| {
        let mut command = magicboard(&["census", "--max-moves", "7", "--puzzle", cube]);
        time_and_read(command.args(["--threads", threads]), 3)
    });
    assert_eq!(one.1, two.1);
    let (memory, one, two) = (two.0.mebibytes, one.0.seconds, two.0.seconds);
    println!(
        "{cube}: {one:.1} s on one thread, {two:.1} s in {memory:.0} MiB on two: {:.2} times faster",
        one / two
    );
}

fn main() {
    if is_chosen("baseline", true) {
        let baseline = baseline("census", &["-fopenmp"]);
        for name in ["magic:2x6", "lrx:12", "pancake:12"] {
            compare(
                name,
                2,
                "baseline",
                Command::new(&baseline)
                    .env("OMP_NUM_THREADS", "2")
                    .arg(name),
                |words| words.get(1)?.parse().ok(),
            );
        }
    }
    for name in ["lrx:11", "pancake:11"]
        .into_iter()
        .filter(|_| is_chosen("twsearch", true))
    {
        beside_twsearch(
            name,
            &["-q"],
            write_tws(&move_sources(&Puzzle::named(name).unwrap())),
        );
    }
    for file in std::env::args().filter(|word| word.ends_with(".tws")) {
        match file.ends_with("3x3x3.tws") {
            true => on_one_thread_and_two(&file),
            false => beside_twsearch(&file, &[], file.clone().into()),
        }
    }
    if is_chosen("identical", true) {
        identical_tiles();
    }
    if is_chosen("bandwidth", true) {
        ["magic:2x6", "lrx:13"].into_iter().for_each(beside_memory);
    }
}
