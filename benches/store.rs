//! A census with a store on disk, beside the same in memory. It needs Linux, and 25 GB of disk.
//!
//! The parts are `kills` and `disk`, and `large`, which takes several minutes and 12 GiB of memory.

mod support;

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{Timing, is_chosen, magicboard, scratch, time, time_and_read};

const KILLS: usize = 10;
const DISK_TEST_BYTES: f64 = (4u64 << 30) as f64;

fn in_memory(puzzle: &str) -> Command {
    magicboard(&["census", "--csv", "--puzzle", puzzle])
}

/// A command whose store is empty at first.
fn on_disk(puzzle: &str) -> Command {
    remove_store();
    let mut command = in_memory(puzzle);
    command
        .args(["--memory", "2G", "--store"])
        .arg(scratch("store"));
    command.stderr(Stdio::null());
    command
}

fn remove_store() {
    if scratch("store").exists() {
        fs::remove_dir_all(scratch("store")).unwrap();
    }
}

/// The gigabytes that ended child processes have read, read from the disk itself, and written.
fn traffic() -> [f64; 3] {
    let counters = fs::read_to_string("/proc/self/io").unwrap();
    ["rchar: ", "read_bytes: ", "write_bytes: "].map(|name| {
        let value = counters.lines().find_map(|line| line.strip_prefix(name));
        value.unwrap().parse::<f64>().unwrap() / 1e9
    })
}

/// Gives the time with a store, and the counts.
fn compare(puzzle: &str) -> (f64, String) {
    let describe = |it: &Timing| format!("{:.1} s in {:.0} MiB", it.seconds, it.mebibytes);
    let (plain, expected) = time_and_read(&mut in_memory(puzzle), 1);
    let before = traffic();
    let (stored, counts) = time_and_read(&mut on_disk(puzzle), 1);
    let after = traffic();
    assert_eq!(counts, expected);
    let [read, uncached, written] = [0, 1, 2].map(|it| after[it] - before[it]);
    println!(
        "{puzzle}: {} in memory, and {} with a store: {:.2} times as long",
        describe(&plain),
        describe(&stored),
        stored.seconds / plain.seconds
    );
    println!(
        "  it read {read:.0} GB, {uncached:.0} of them from the disk, and wrote {written:.0} GB"
    );
    (stored.seconds, counts)
}

fn killed_at_random(puzzle: &str) {
    let (unbroken, expected) = compare(puzzle);
    // The moments are within the first nine tenths, so that no kill comes after the end.
    let mut random = fastrand::Rng::with_seed(1);
    let mut moments: Vec<f64> = (0..KILLS).map(|_| 0.9 * unbroken * random.f64()).collect();
    moments.sort_by(f64::total_cmp);

    let mut command = on_disk(puzzle);
    let started = Instant::now();
    for moment in moments {
        let mut run = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_secs_f64(moment).saturating_sub(started.elapsed()));
        run.kill().unwrap();
        assert_eq!(run.wait().unwrap().code(), None, "it ended before the kill");
    }
    assert_eq!(time_and_read(&mut command, 1).1, expected);
    let seconds = started.elapsed().as_secs_f64();
    println!(
        "  killed {KILLS} times: {seconds:.1} s, {:.2} times as long",
        seconds / unbroken
    );
}

/// The disk's own speed, past the system's cache.
fn plain_speed() {
    let path = scratch("plain");
    let speed = |arguments: &[&str]| {
        let mut dd = Command::new("dd");
        dd.args(["bs=8M", "count=512", "status=none"])
            .args(arguments);
        DISK_TEST_BYTES / 1e9 / time(&mut dd, None, None).seconds
    };
    let [from, to] = ["if", "of"].map(|end| format!("{end}={}", path.display()));
    let write = ["if=/dev/zero", &to, "conv=notrunc,fsync"];
    let (new, again) = (speed(&write), speed(&write));
    let read = speed(&[&from, "iflag=direct"]);
    fs::remove_file(path).unwrap();
    println!(
        "the disk writes a new file at {new:.2} GB/s, over an old one at {again:.2}, and reads at {read:.2}"
    );
}

fn main() {
    if is_chosen("disk", true) {
        plain_speed();
    }
    if is_chosen("kills", true) {
        killed_at_random("lrx:13");
    }
    if is_chosen("large", false) {
        compare("magic:2x7");
    }
    remove_store();
}
