//! Peak memory stays within the budget, plus 10%, plus 16 MiB.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{MIB, Ran, shell};
use magicboard_testing::seeded;

/// Most of the program under test is not optimised. Even on a tiny puzzle it maps this much more
/// code than the released one, which is what the promise is about.
const UNOPTIMISED_CODE: u64 = 5 * MIB;

/// Runs a command under a budget of `mebibytes`, and checks that it was kept.
#[track_caller]
fn run_within(mebibytes: u64, arguments: &str) -> Ran {
    let ran = shell(&format!("exec \"$0\" {arguments} --memory {mebibytes}M"));
    let allowed = mebibytes * MIB * 11 / 10 + 16 * MIB + UNOPTIMISED_CODE;
    assert!(
        ran.peak_bytes <= allowed,
        "{} MiB for {mebibytes}: {arguments}",
        ran.peak_bytes / MIB
    );
    assert!(
        matches!(ran.status, Some(0 | 1 | 3)),
        "{arguments}: {ran:?}"
    );
    ran
}

#[test]
fn lists_pictures_and_chains_are_within_the_budget() {
    let ran = run_within(
        32,
        "census --puzzle magic:2x8 --max-moves 21 --farthest 100000000",
    );
    assert_eq!(ran.status, Some(3));

    let board = include_str!("../puzzles/order-30030.board").trim();
    let long_way = format!("solve --puzzle tests/puzzles/order-30030.toml {board}");
    let ran = run_within(32, &format!("{long_way} --svg \"$1/way.svg\" --timeout 1"));
    assert!(ran.stdout.starts_with("30029 AAA"), "{ran:?}");

    let ran = run_within(1, "solve --puzzle lrx:256 --scramble LX");
    assert_eq!(ran.stdout, "2 XR\n");
}

#[test]
fn a_search_of_rings_keeps_to_the_budget() {
    let board = "14 13 18 1 8 11 5 20 3 16 9 2 19 7 12 4 17 10 6 15";
    let ran = run_within(4, &format!("solve --puzzle magic:2x10 {board}"));
    assert_eq!(ran.status, Some(0), "{ran:?}");

    // It has very many lifts.
    let board = spaced((1..=60).map(|cell| cell * 37 % 61));
    let ran = run_within(16, &format!("solve --puzzle lrx:60 --timeout 1 {board}"));
    assert!(ran.stdout.starts_with("stopped: at least "), "{ran:?}");

    // Its walks are a thousand steps deep.
    let board = spaced((0..48).map(|cell| cell * 37 % 48 + 1));
    let ran = run_within(16, &format!("solve --puzzle lx:48 {board}"));
    assert_eq!(ran.status, Some(0), "{ran:?}");
}

#[test]
fn a_best_effort_gives_an_answer_within_the_budget() {
    for (puzzle, tiles, mebibytes) in [
        ("magic:2x12", 24, 8),
        ("pancake:80", 80, 16),
        ("magic:2x32", 64, 24),
    ] {
        let board = spaced((0..tiles).map(|cell| cell * 37 % tiles + 1));
        let ran = run_within(
            mebibytes,
            &format!("solve --puzzle {puzzle} --best-effort=1 {board}"),
        );
        assert_eq!(ran.status, Some(0), "{ran:?}");
    }
}

#[test]
fn half_a_million_levels_are_counted_in_little_memory() {
    let ran = run_within(32, "census --puzzle tests/puzzles/order-510510.toml --json");
    assert_eq!(ran.status, Some(0));
}

/// A puzzle as a file, and moves that scramble it.
#[derive(Clone, Debug)]
struct Scrambled {
    toml: String,
    scramble: String,
}

/// A few long cycles make a huge group, and short ones make a small group with long ways.
fn any_scrambled() -> impl Strategy<Value = Scrambled> {
    let shape = (
        select(vec![7usize, 10, 11, 14, 24, 60, 256]),
        select(vec![2usize, 5, 256]),
    );
    let parts = shape.prop_flat_map(|(cells, colours)| {
        let shuffled_cells = Just((1..=cells).collect::<Vec<_>>()).prop_shuffle();
        let cycles = vec((shuffled_cells, 2..=cells), 1..=4);
        (
            Just(cells),
            Just(colours),
            cycles,
            vec(any::<Index>(), 0..40),
        )
    });
    parts.prop_map(|(cells, colours, cycles, scramble)| {
        let start = spaced((0..cells).map(|cell| cell % colours));
        let mut toml = format!("start = \"{start}\"\n");
        let names = &["A", "B", "C", "D"][..cycles.len()];
        for (name, (cells, length)) in names.iter().zip(cycles) {
            let cycle = spaced(cells.into_iter().take(length));
            writeln!(toml, "[[move]]\nname = \"{name}\"\ncycles = \"({cycle})\"").unwrap();
        }
        let scramble = scramble.iter().map(|pick| *pick.get(names)).collect();
        Scrambled { toml, scramble }
    })
}

fn spaced(numbers: impl Iterator<Item = usize>) -> String {
    let words: Vec<String> = numbers.map(|number| number.to_string()).collect();
    words.join(" ")
}

/// Commands, in which `BOARD` stands for the scrambled board.
const COMMANDS: [&str; 9] = [
    "solve BOARD",
    "solve BOARD --count",
    "solve BOARD --all --limit 100000",
    "solve BOARD --steps --svg \"$1/way.svg\"",
    "solve BOARD --restore",
    "solve BOARD --best-effort=0.3",
    "census",
    "census --max-moves 30 --farthest 10000000 --svg \"$1/counts.svg\"",
    "page BOARD",
];

/// The length that `solve` found, or the bound that it proved.
fn length_or_bound(stdout: &str) -> usize {
    let bound = stdout.split("at least").last().unwrap();
    let numbers = bound.split([' ', '\n', ')']).map(str::parse);
    numbers.flatten().next().expect("a length or a bound")
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_command_keeps_its_budget_and_any_bound_is_true(
        scrambled in any_scrambled(),
        command in select(&COMMANDS[..]),
        mebibytes in select(vec![1, 3, 8, 24, 64]),
        threads in select(vec![1, 2, 64]),
        timeout in select(vec![0.01, 0.5]),
    ) {
        let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
        std::fs::write(&file, &scrambled.toml).unwrap();
        let puzzle = format!("--puzzle '{}'", file.path().display());
        let board = shell(&format!("\"$0\" apply '{}' {puzzle}", scrambled.scramble)).stdout;
        let command = command.replace("BOARD", board.trim());
        let flags = format!("{puzzle} --threads {threads} --timeout {timeout}");
        let ran = run_within(mebibytes, &format!("{command} {flags}"));

        if command.starts_with("solve") && !command.ends_with("--restore") {
            // An ample run gives the true length, or failing that the scramble is an upper bound.
            let ample = shell(&format!("\"$0\" solve {} {puzzle} --timeout 0.5", board.trim()));
            let true_length_at_most = match ample.status {
                Some(0) => length_or_bound(&ample.stdout),
                _ => scrambled.scramble.len(),
            };
            prop_assert!(length_or_bound(&ran.stdout) <= true_length_at_most, "{ran:?}");
        }
    }
}
