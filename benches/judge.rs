//! `judge sicily1151` beside the C++ baseline: whole processes, turn and turn about.

mod support;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use support::{baseline, magicboard, median, scratch, time};

fn random_cases(count: usize) -> PathBuf {
    let (path, mut random) = (scratch("cases.in"), fastrand::Rng::with_seed(1));
    let mut file = BufWriter::new(File::create(&path).unwrap());
    let mut tiles = *b"12345678";
    for _ in 0..count {
        random.shuffle(&mut tiles);
        let [a, b, c, d, e, f, g, h] = tiles.map(char::from);
        writeln!(
            file,
            "{}\n{a} {b} {c} {d}\n{e} {f} {g} {h}",
            random.u8(..=30)
        )
        .unwrap();
    }
    writeln!(file, "-1").unwrap();
    path
}

fn compare(title: &str, baseline: &Path, input: &Path, runs: usize) {
    let (mut ours, mut theirs) = (magicboard(&["judge", "sicily1151"]), Command::new(baseline));
    let rounds = (0..runs).map(|_| {
        (
            time(&mut ours, Some(input), None),
            time(&mut theirs, Some(input), None),
        )
    });
    let (our_times, their_times) = rounds.unzip();
    let (our, their) = (median(our_times).seconds, median(their_times).seconds);
    println!(
        "{title}: {our:.4} s, baseline {their:.4} s: {:.2} times faster",
        their / our
    );

    let outputs = [(ours, "ours.out"), (theirs, "theirs.out")].map(|(mut command, name)| {
        time(&mut command, Some(input), Some(&scratch(name)));
        fs::read(scratch(name)).unwrap()
    });
    assert!(outputs[0] == outputs[1], "the outputs differ");
}

fn main() {
    // A child's peak memory counts from its parent's, so this comes before anything large is read.
    for count in [20_000_000, 2_000_000] {
        let timing = time(
            &mut magicboard(&["judge", "sicily1151"]),
            Some(&random_cases(count)),
            None,
        );
        println!("peak memory on {count} cases: {:.1} MiB", timing.mebibytes);
    }
    let (baseline, farthest) = (baseline("judge", &[]), scratch("farthest.in"));
    fs::write(&farthest, "22\n4 3 1 2\n8 7 6 5\n-1\n").unwrap();
    compare("one 22-move case", &baseline, &farthest, 501);
    compare(
        "2,000,000 random cases",
        &baseline,
        &scratch("cases.in"),
        21,
    );
}
