//! The tests that `gen` writes: they fail wrong programs, and keep to the judge's limits.

use std::collections::HashMap;
use std::hash::Hasher;
use std::io::{ErrorKind, Read, Write};
use std::num::NonZeroUsize;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use fnv::FnvHasher;
use magicboard::{Format, Judge, Test, Verdict};

use crate::contestant::{CONTESTANT, planted};
use crate::{Folder, start};

/// What a judge would get from the program: nothing if it crashes, or has not finished in a while.
fn output_of(format: &str, flaws: &str, input: String) -> Option<Vec<u8>> {
    let mut child = start(
        Command::new(&*CONTESTANT)
            .arg(format)
            .args(flaws.split(' ')),
    );
    // A flawed program may end without reading its input.
    let written = child.stdin.take().unwrap().write_all(input.as_bytes());
    assert!(
        written
            .err()
            .is_none_or(|error| error.kind() == ErrorKind::BrokenPipe)
    );
    let (stdout, (sender, receiver)) = (child.stdout.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        let mut output = Vec::new();
        stdout.take(4 << 20).read_to_end(&mut output).unwrap();
        sender.send(output).ok();
    });
    let output = receiver
        .recv_timeout(Duration::from_secs(if flaws == "hang" { 2 } else { 60 }))
        .ok();
    if output.is_none() {
        child.kill().unwrap();
    }
    let has_succeeded = child.wait().unwrap().success();
    output.filter(|_| has_succeeded)
}

fn passes(judge: &mut Judge, format: &str, flaws: &str, test: &Test) -> bool {
    let mut checker = judge.checker(test.input.as_bytes()).unwrap();
    let output = output_of(format, flaws, test.input.clone());
    output.is_some_and(|output| matches!(checker.check(&output[..]), Ok(Verdict::Accepted(_))))
}

#[test]
fn both_kinds_of_set_fail_each_flaw_and_pass_right_programs() {
    let wrong = planted()
        .filter(|it| it.format != "usaco")
        .map(|it| (it.format, it.flaws, false));
    let right =
        ["sicily1151", "hdu1430", "acwing1107", "thu-toy"].map(|format| (format, "longer", true));
    let mut sets_by_format = HashMap::new();
    for (format, flaws, is_right) in wrong.chain(right) {
        let mut judge = Judge::new(format.parse().unwrap());
        let sets = sets_by_format.entry(format).or_insert_with(|| {
            [
                judge.generate(0),
                judge.generate_rising(0, NonZeroUsize::MAX),
            ]
        });
        for tests in sets {
            let passes_all = tests
                .iter()
                .all(|test| passes(&mut judge, format, flaws, test));
            assert_eq!(passes_all, is_right, "{format} {flaws}");
        }
    }
}

#[test]
fn sizes_rise_to_the_bound_or_to_the_judges_own_limit() {
    for format in Format::all() {
        let mut judge = Judge::new(format);
        let judges_limit = match format.name() {
            "thu-toy" => 1000,
            "sicily1150" | "sicily1151" | "sicily1515" | "hdu1430" => 40_320,
            _ => 1,
        };
        for bound in [1, 2, 50, 5000, usize::MAX] {
            let tests = judge.generate_rising(7, bound.try_into().unwrap());
            let size = |test: &Test| judge.validate(test.input.as_bytes()).unwrap();
            let sizes: Vec<usize> = tests.iter().map(size).collect();
            assert!(sizes.is_sorted(), "{format}: {sizes:?}");
            assert_eq!(sizes.last(), Some(&bound.min(judges_limit)), "{format}");
        }
    }
}

/// The FNV-1a hash of every input and output.
fn checksum(tests: Vec<Test>) -> u64 {
    let mut hasher = FnvHasher::default();
    for test in tests {
        hasher.write(test.input.as_bytes());
        hasher.write(test.output.as_bytes());
    }
    hasher.finish()
}

/// Teachers rely on a seed to give the same tests again, in any release. Each judge has its own
/// checksum, so that adding a judge cannot hide a change to another.
#[test]
fn the_tests_of_one_seed_never_change() {
    let checksums: Vec<(&str, u64)> = Format::all()
        .map(|format| (format.name(), checksum(Judge::new(format).generate(2026))))
        .collect();
    assert_eq!(
        checksums,
        [
            ("sicily1151", 16_758_559_216_963_410_415),
            ("sicily1150", 4_642_879_908_761_957_095),
            ("sicily1515", 16_362_086_268_541_885_278),
            ("acwing1107", 2_402_395_660_895_340_792),
            ("usaco", 16_510_313_348_763_118_890),
            ("luogu2730", 16_510_313_348_763_118_890),
            ("loj10027", 16_510_313_348_763_118_890),
            ("ybt1449", 16_510_313_348_763_118_890),
            ("ioi96", 11_837_282_707_399_879_358),
            ("hdu1430", 7_739_486_335_096_399_118),
            ("bzoj1331", 4_748_146_957_620_076_948),
            ("thu-toy", 9_306_025_285_930_207_783),
            ("boj1682", 3_984_102_885_059_304_408)
        ]
    );
}

#[test]
fn by_default_tests_are_as_large_as_the_judges_and_no_more_than_thirty() {
    for (format, largest) in [
        ("1150", 10),
        ("1151", 10),
        ("1430", 5000),
        ("toy", 1000),
        ("P2730", 1),
    ] {
        let mut judge = Judge::new(format.parse().unwrap());
        let tests = judge.generate(0);
        let size = |test: &Test| judge.validate(test.input.as_bytes()).unwrap();
        assert_eq!(tests.iter().map(size).max(), Some(largest), "{format}");
        assert!(tests.len() <= 30, "{format}");
    }
    let tests = Judge::new("1151".parse().unwrap()).generate_rising(0, NonZeroUsize::MAX);
    let numbers = tests.iter().flat_map(|test| test.input.split_whitespace());
    assert_eq!(
        numbers.map(|it| it.parse::<i64>().unwrap()).max(),
        Some(1000)
    );
}

#[test]
fn a_set_that_cannot_be_written_whole_leaves_the_old_one() {
    let folder = Folder::with(&[("01.in", "old")]);
    std::fs::create_dir(folder.path("09.out")).unwrap();
    folder.run("gen usaco . --force").complains(2, "09.out");
    assert_eq!(folder.read("01.in"), "old");
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn the_flag_bounds_the_files() {
    let folder = Folder::with(&[]);
    folder.run("gen thu-toy data --cases 12").exits(0);
    assert!(folder.read("data/04.in").starts_with("12\n"));
    folder.run("gen sicily1151 all --cases all").exits(0);
    assert_eq!(folder.read("all/11.out").lines().count(), 40_320);
    folder
        .run("gen thu-toy none --cases 0")
        .complains(2, "at least 1");
}
