//! The promises about memory, as seen from outside the program.
//!
//! Linux counts a parent's peak memory into its child's. So these tests are a program of their own,
//! which stays small, and they leave all large work to the child.
#![cfg(target_os = "linux")]

mod peak;
mod refusal;

use std::fs;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};

use wait4::Wait4;

const PROGRAM: &str = env!("CARGO_BIN_EXE_magicboard");
const MIB: u64 = 1 << 20;
/// Only the beginning of an output is read, since the whole may be larger than any budget.
const MOST_READ_BYTES: u64 = 64 << 10;

#[derive(Debug)]
struct Ran {
    /// `None` after death by a signal.
    status: Option<i32>,
    stdout: String,
    stderr: String,
    peak_bytes: u64,
}

/// Runs a line of shell, in which `"$0"` is the program and `"$1"` is a scratch folder.
fn shell(line: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    let child = Command::new("sh")
        .args(["-c", line, PROGRAM])
        .arg(folder.path())
        .stdin(Stdio::null())
        .stdout(stdout.try_clone().unwrap())
        .stderr(stderr.try_clone().unwrap())
        .spawn()
        .unwrap();
    let ended = child.wait4().unwrap();
    Ran {
        status: ended.status.code(),
        stdout: beginning_of(stdout),
        stderr: beginning_of(stderr),
        peak_bytes: ended.rusage.maxrss,
    }
}

fn beginning_of(mut file: fs::File) -> String {
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    file.take(MOST_READ_BYTES).read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}
