//! `stress` and `gen`, on programs that are wrong on purpose and programs that are right.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use magicboard::{Judge, Verdict};
use serde_json::json;

use crate::{Folder, PROGRAM, Ran, command, feed, run, start};

static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| {
    // Test runners that use a process for each test must not build over each other.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap()
        .keep();
    let built = Command::new("rustc")
        .args([
            "--edition=2024",
            "-O",
            "-Cstrip=symbols",
            "tests/programs/contestant.rs",
            "--out-dir",
        ])
        .arg(&folder)
        .status();
    assert!(built.unwrap().success());
    folder.join(format!("contestant{}", std::env::consts::EXE_SUFFIX))
});

/// A format, a flaw, the verdict, the smallest input where only one is smallest, and words of the mistake.
const FLAWS: [(&str, &str, &str, &str, &str); 18] = [
    (
        "acwing1107",
        "solved",
        "wrong",
        "1 2 3 4 5 6 7 8\n",
        "equal to the start",
    ),
    (
        "acwing1107",
        "order",
        "wrong",
        "1 2 3 4 5 6 7 8\n",
        "clockwise order are confused",
    ),
    (
        "sicily1151",
        "limit",
        "wrong",
        "0\n1 7 2 4\n8 6 3 5\n-1\n",
        "off by one",
    ),
    ("acwing1107", "ties", "wrong", "5 8 7 6 3 2 1 4\n", "Ties"),
    (
        "sicily1151",
        "direction",
        "wrong",
        "1\n1 7 2 4\n8 6 3 5\n-1\n",
        "wrong direction",
    ),
    ("hdu1430", "reversed", "wrong", "12345678\n", "in reverse"),
    (
        "sicily1151",
        "other-judge",
        "wrong",
        "0\n1 2 3 4\n8 7 6 5\n-1\n",
        "another judge's",
    ),
    ("sicily1151", "hash", "wrong", "", "hash collisions"),
    ("sicily1151", "buffer", "wrong", "21\n", "too small"),
    ("acwing1107", "nul", "wrong", "1 2 3 4 5 6 7 8\n", "NUL"),
    ("sicily1151", "state", "wrong", "", "left over"),
    ("hdu1430", "relabel", "wrong", "", "relabelled"),
    (
        "sicily1151",
        "order",
        "wrong",
        "0\n1 2 3 4\n8 7 6 5\n-1\n",
        "clockwise order are confused",
    ),
    ("sicily1151", "one-case", "wrong", "", ""),
    ("sicily1151", "odd", "wrong", "5\n", ""),
    ("sicily1151", "hang", "timeout", "13\n", ""),
    ("sicily1151", "crash", "crash", "9\n", ""),
    ("sicily1151", "flood", "wrong", "5\n", ""),
];

fn stress(format: &str, flaw: &str, flags: &str) -> Ran {
    feed(
        command(&format!("stress {format} {flags} --"))
            .arg(&*CONTESTANT)
            .args([format, flaw]),
        "",
    )
}

#[test]
fn each_flaw_is_caught_shrunk_and_named_where_it_shows() {
    for (format, flaw, verdict, smallest, mistake) in FLAWS {
        let report = stress(format, flaw, "--json --exhaustive").json(1);
        let input = report["input"].as_str().unwrap();
        let cases = Judge::new(format.parse().unwrap())
            .validate(input.as_bytes())
            .unwrap();
        let is_named = report["mistake"]
            .as_str()
            .map_or(mistake.is_empty(), |named| {
                !mistake.is_empty() && named.contains(mistake)
            });
        assert!(
            report["verdict"] == verdict && input.starts_with(smallest) && is_named,
            "{flaw}: {report}"
        );
        assert_eq!(
            cases,
            if ["state", "one-case"].contains(&flaw) {
                2
            } else {
                1
            },
            "{flaw}"
        );
    }
}

/// What a judge would get from the program: nothing if it crashes, or has not finished in a while.
fn output_of(format: &str, flaw: &str, input: String) -> Option<Vec<u8>> {
    let mut child = start(Command::new(&*CONTESTANT).args([format, flaw]));
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let (stdout, (sender, receiver)) = (child.stdout.take().unwrap(), mpsc::channel());
    std::thread::spawn(move || {
        let mut output = Vec::new();
        stdout.take(4 << 20).read_to_end(&mut output).unwrap();
        sender.send(output).ok();
    });
    let output = receiver
        .recv_timeout(Duration::from_secs(if flaw == "hang" { 2 } else { 60 }))
        .ok();
    if output.is_none() {
        child.kill().unwrap();
    }
    let has_succeeded = child.wait().unwrap().success();
    output.filter(|_| has_succeeded)
}

#[test]
fn the_generated_set_fails_each_flaw_and_passes_right_programs() {
    let right = [
        ("sicily1151", "none"),
        ("sicily1151", "longer"),
        ("hdu1430", "none"),
        ("acwing1107", "none"),
    ];
    for (format, flaw) in FLAWS
        .map(|(format, flaw, ..)| (format, flaw))
        .into_iter()
        .chain(right)
    {
        let mut judge = Judge::new(format.parse().unwrap());
        let passes = judge.generate(0).into_iter().all(|test| {
            let mut checker = judge.checker(test.input.as_bytes()).unwrap();
            output_of(format, flaw, test.input).is_some_and(|output| {
                matches!(checker.check(&output[..]), Ok(Verdict::Accepted(_)))
            })
        });
        assert_eq!(passes, right.contains(&(format, flaw)), "{format} {flaw}");
    }
}

#[test]
fn right_programs_pass_on_every_board() {
    for (format, flaw) in [
        ("sicily1151", "none"),
        ("sicily1151", "longer"),
        ("hdu1430", "none"),
    ] {
        assert_eq!(
            stress(format, flaw, "--exhaustive --json").json(0),
            json!({"verdict": "pass", "boards": 40320, "complete": true})
        );
    }
}

#[test]
fn a_slow_program_passes_with_a_warning() {
    for flaw in ["slow", "slow-when-far"] {
        let ran = stress("sicily1151", flaw, "");
        assert!(
            ran.exits(0).contains(" of 40,320 boards")
                && ran.stdout.contains("per case; peak memory")
        );
        ran.complains(0, "Time Limit Exceeded");
    }
}

#[test]
fn every_format_takes_a_teachers_puzzle() {
    let folder = Folder::with(&[(
        "p.toml",
        "start = '1 2 3 4 / 5 6 7 8'\nmove = [{ name = 'top', cycles = '(1 2 3 4)' }, { name = 'X', cycles = '(1 2)' }]",
    )]);
    for format in magicboard::Format::all() {
        let line = format!(
            "stress {format} --puzzle p.toml --exhaustive --json -- '{PROGRAM}' judge {format} --puzzle p.toml"
        );
        assert_eq!(folder.run(&line).json(0)["complete"], true);
    }
}

#[test]
fn a_failure_is_shown_in_full_and_saved_even_with_files_and_a_relative_path() {
    let folder = Folder::with(&[]);
    std::fs::hard_link(&*CONTESTANT, folder.path("mine.exe"))
        .or_else(|_| std::fs::copy(&*CONTESTANT, folder.path("mine.exe")).map(drop))
        .unwrap();
    let ran = folder.run("stress usaco --files --save bad.in -- ./mine.exe usaco crash");
    for part in [
        "crash: ",
        "Input:",
        "Right answer:\n    9\n",
        "index out of bounds",
        "target",
        "none of the known mistakes",
    ] {
        assert!(ran.exits(1).contains(part), "{part}: {ran:?}");
    }
    assert_eq!(folder.run("judge bzoj1331 bad.in").exits(0), "9\n");
    assert!(!folder.path("msquare.in").exists());
}

#[test]
fn usage_errors_are_not_verdicts() {
    run("stress usaco -- no-such-program").complains(2, "cannot run `no-such-program`");
    run("stress sicily1151 --files -- true").complains(2, "has no file names");
}
