//! The program, as a user runs it.

mod apply;
mod best_effort;
mod building;
mod check;
mod commands;
#[cfg(target_os = "linux")]
mod confinement;
mod contestant;
mod distances;
mod docs;
mod families;
mod generate;
mod grade;
mod homework;
mod languages;
mod lists;
mod mistakes;
mod output;
mod package;
mod package_programs;
mod page;
mod puzzles;
mod sets;
#[cfg(unix)]
mod signals;
mod solve;
mod store;
mod stress;
mod verdicts;

use std::fs;
use std::io::{Seek, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_magicboard");
const SAMPLE: &str = include_str!("../../samples/sicily1151.in");
/// On 2×24, and far beyond the exact search.
const FAR_BOARD: &str = "13 17 41 44 8 35 40 48 28 22 33 11 47 32 14 3 12 37 43 30 39 23 29 21 \
    1 46 9 38 27 42 25 18 24 34 15 4 19 36 45 2 5 6 10 31 26 7 20 16";

#[derive(Debug)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    /// Checks the exit status, and gives stdout.
    #[track_caller]
    fn exits(&self, status: i32) -> &str {
        assert_eq!(self.status, status, "{self:?}");
        &self.stdout
    }

    #[track_caller]
    fn json(&self, status: i32) -> serde_json::Value {
        serde_json::from_str(self.exits(status)).unwrap()
    }

    /// An object for each line.
    #[track_caller]
    fn json_lines(&self, status: i32) -> Vec<serde_json::Value> {
        let lines = self.exits(status).lines();
        lines.map(|line| line.parse().unwrap()).collect()
    }

    #[track_caller]
    fn complains(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.stderr.contains(cause),
            "{self:?}"
        );
    }
}

/// Splits at spaces, except between quotes.
fn words(line: &str) -> Vec<&str> {
    let Some(opening) = line.find(['\'', '"']) else {
        return line.split_whitespace().collect();
    };
    let (quote, rest) = line[opening..].split_at(1);
    let (quoted, after) = rest.split_once(quote).unwrap_or((rest, ""));
    [words(&line[..opening]), vec![quoted], words(after)].concat()
}

fn command(line: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words(line));
    // Reports follow the locale.
    command.env_remove("LANGUAGE").env("LC_ALL", "C");
    command
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran {
        status: output.status.code().unwrap(),
        stdout,
        stderr,
    }
}

fn start(command: &mut Command) -> Child {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn feed(command: &mut Command, input: &str) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes())
        .and_then(|()| file.rewind())
        .unwrap();
    finish(
        command
            .stdin(file)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

fn run(line: &str) -> Ran {
    feed(&mut command(line), "")
}

/// A scratch folder to run in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let folder = Self(folder);
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    /// Makes any folders on the way.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command.current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Ran {
        feed(&mut self.command(line), "")
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}
