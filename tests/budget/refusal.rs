//! When the system refuses memory or threads, finished work is kept and nothing aborts.

use rayon::prelude::*;

use crate::{Ran, shell};

/// Runs a command in an address space of `kibibytes`.
fn run_limited(kibibytes: u64, arguments: &str) -> Ran {
    shell(&format!("ulimit -v {kibibytes}; exec \"$0\" {arguments}"))
}

/// Unoptimised code outgrows the main thread's first stack by up to 140 KiB, which a release build
/// does not. A stack that cannot grow ends any program by a signal.
const KIBIBYTES_FOR_THE_STACK: u64 = 300;

/// The least in which the program can start.
fn barely_enough() -> u64 {
    let starts = |&kibibytes: &u64| run_limited(kibibytes, "--version").status == Some(0);
    (4000..).step_by(100).find(starts).unwrap() + KIBIBYTES_FOR_THE_STACK
}

#[test]
fn no_command_aborts_under_any_limit_on_the_address_space() {
    let least = barely_enough();
    for command in [
        "judge sicily1151 samples/sicily1151.in",
        "gen hdu1430 \"$1/tests\"",
        "solve --puzzle magic:2x7 2 1 3 4 5 6 7 8 9 10 11 12 13 14 --count --threads 64",
        "solve --puzzle lrx:256 --scramble LXLXLLX --svg \"$1/way.svg\"",
        "census --puzzle magic:2x5 --threads 64 --farthest 100000",
        "census --puzzle magic:2x8 --max-moves 19 --farthest 1000000",
        "info --puzzle pancake:200",
        "page",
        "stress sicily1151 --threads 8 -- false",
    ] {
        let extras = [
            0, 200, 500, 1000, 2000, 4000, 7000, 12_000, 20_000, 40_000, 150_000,
        ];
        extras.into_par_iter().for_each(|extra| {
            let ran = run_limited(least + extra, command);
            let explains = ran.stderr.contains("error: ") || ran.stderr.contains("note: ");
            let is_orderly = match ran.status {
                Some(0 | 1) => true,
                Some(2 | 3) => explains,
                _ => false,
            };
            assert!(is_orderly, "{command}, with {extra} KiB to spare: {ran:?}");
        });
    }
}

#[test]
fn a_census_makes_do_with_fewer_threads() {
    let ran = run_limited(barely_enough() + 10_000, "census --threads 64");
    assert!(ran.stdout.contains("40,320 boards, maximum 22"), "{ran:?}");
}

#[test]
fn a_census_keeps_its_finished_levels() {
    let command = "census --puzzle magic:2x8 --max-moves 30 --farthest 1000000 --memory 1G";
    let ran = run_limited(80_000, &format!("{command} --json"));
    assert_eq!(ran.status, Some(3));
    assert!(ran.stdout.starts_with("{\"counts\":[1,3,"), "{ran:?}");
}

#[test]
fn a_refusal_by_the_system_is_not_blamed_on_the_budget() {
    let ran = run_limited(2_000_000, "census --puzzle magic:2x7 --memory 20G");
    assert_eq!(ran.status, Some(3));
    assert!(ran.stderr.contains("the system refused"), "{ran:?}");
    assert!(!ran.stderr.contains("--memory"), "{ran:?}");
}
