//! `cube:3`: listing algorithms beside twsearch, and solving beside the same cube as a file of pieces.
//!
//! Give the path of twsearch's `3x3x3.tws`, and the parts to run: `algorithms` and `stickers`.

mod support;

use std::collections::BTreeSet;

use support::{CUBE_SCRAMBLES, is_chosen, magicboard, magicboard_on, time_and_read, twsearch};

/// Ua and Ub, which each take 11 moves of R and U.
const U_PERMS: [&str; 2] = ["R U' R U R U R U' R' U' R2", "R2 U R U R' U' R' U' R' U R'"];

fn algorithms(file: &str, scramble: &str, longest: usize) {
    let mut program = magicboard_on(
        2,
        &["solve", "--puzzle", "cube:3", "--moves", "R,U", "--all"],
    );
    program.args([
        "--scramble",
        scramble,
        "--extra",
        &(longest - 11).to_string(),
    ]);
    let (ours, listed) = time_and_read(&mut program, 5);
    let moves_in = |line| str::split_once(line, ' ').unwrap().1;
    let listed: BTreeSet<&str> = listed.lines().map(moves_in).collect();
    println!(
        "{} algorithms of up to {longest} moves: {:.3} s, {:.0} MiB",
        listed.len(),
        ours.seconds,
        ours.mebibytes
    );

    let Some(mut peer) = twsearch(2) else { return };
    // A small pruning table is twsearch's fastest here.
    peer.args(["-M", "16", "-c", "1000000", "--moves", "U,R"]);
    peer.args([
        "--maxdepth",
        &longest.to_string(),
        "--scramblealg",
        scramble,
        file,
    ]);
    let (theirs, output) = time_and_read(&mut peer, 5);
    let found = output.lines().filter_map(|line| line.strip_prefix(' '));
    assert_eq!(listed, found.collect());
    let ratio = theirs.seconds / ours.seconds;
    println!(
        "twsearch, the same list: {:.3} s, {ratio:.1} times as long",
        theirs.seconds
    );
}

fn stickers(file: &str, scramble: &str) {
    let [(stickers, answer), (pieces, other)] = ["cube:3", file].map(|puzzle| {
        let mut program = magicboard(&["solve", "--puzzle", puzzle, "--memory", "1G"]);
        time_and_read(program.args(["--scramble", scramble]), 1)
    });
    // The two list their moves in different orders, so only the lengths must agree.
    let length = answer.split(' ').next().unwrap();
    assert_eq!(Some(length), other.split(' ').next());
    println!(
        "{length} moves: cube:3 {:.2} s, the file {:.2} s, a ratio of {:.2}",
        stickers.seconds,
        pieces.seconds,
        stickers.seconds / pieces.seconds
    );
}

fn main() {
    let Some(file) = std::env::args().find(|word| word.ends_with(".tws")) else {
        return println!("give the path of twsearch's 3x3x3.tws");
    };
    if is_chosen("algorithms", false) {
        for longest in [15, 20] {
            U_PERMS.iter().for_each(|it| algorithms(&file, it, longest));
        }
    }
    if is_chosen("stickers", false) {
        CUBE_SCRAMBLES.iter().for_each(|it| stickers(&file, it));
    }
}
