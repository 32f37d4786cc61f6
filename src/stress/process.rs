//! One run of someone's program, within limits on time and output.
//!
//! Its streams are files, so a program that neither reads nor ends, or a descendant that holds them
//! open, can block nothing here.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::budget::Clock;
use crate::error::{Error, Result};
use crate::text::quoted;

/// A run that prints more than this is cut off.
pub(super) const MAX_OUTPUT_BYTES: u64 = 8 << 20;
const KEPT_STDERR_BYTES: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub(super) struct Run {
    pub(super) ending: Ending,
    /// `None` if the program did not write its output file.
    pub(super) output: Option<Vec<u8>>,
    pub(super) stderr: Vec<u8>,
    pub(super) time: Duration,
    pub(super) peak_memory: u64,
}

pub(super) struct Program {
    words: Vec<OsString>,
    /// The files that it reads and writes in place of stdin and stdout.
    files: Option<[&'static str; 2]>,
}

impl Program {
    /// `words` must not be empty.
    pub(super) fn new(words: &[OsString], files: Option<[&'static str; 2]>) -> Self {
        // With files it runs in a scratch folder, so words that name something here must keep doing so.
        let anchored = |(index, word): (usize, &OsString)| {
            let is_searched_for = index == 0 && Path::new(word).parent() == Some(Path::new(""));
            let is_local = files.is_some_and(|files| !files.map(OsStr::new).contains(&&**word))
                && Path::new(word).exists();
            std::path::absolute(word)
                .ok()
                .filter(|_| is_local && !is_searched_for)
                .map_or_else(|| word.clone(), Into::into)
        };
        Self {
            words: words.iter().enumerate().map(anchored).collect(),
            files,
        }
    }

    pub(super) fn uses_files(&self) -> bool {
        self.files.is_some()
    }

    pub(super) fn run(&self, input: &str, limit: Duration, clock: &Clock) -> Result<Run> {
        clock.check()?;
        let scratch = tempfile::tempdir().map_err(Error::Write)?;
        let [input_path, output_path] = self
            .files
            .unwrap_or(["stdin", "stdout"])
            .map(|name| scratch.path().join(name));
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| scratch.path().join(name));
        let mut command = self
            .command(input, &input_path, [&stdout, &stderr])
            .map_err(Error::Write)?;
        let started = Instant::now();
        let mut child = command.spawn().map_err(|error| self.unstartable(&error))?;

        let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
        // Debugging output may be long, but must not fill the disk.
        let has_flooded = || {
            size(&output_path)
                .max(size(&stdout))
                .max(size(&stderr) / 16)
                > MAX_OUTPUT_BYTES
        };
        let (ending, peak_memory) = loop {
            let time = started.elapsed();
            match child.try_wait4() {
                Ok(Some(used)) => break (Ending::Exited(used.status), used.rusage.maxrss),
                Ok(None) if time <= limit && !has_flooded() && clock.check().is_ok() => {
                    std::thread::sleep(
                        (time / 16).clamp(Duration::from_micros(100), Duration::from_millis(4)),
                    );
                }
                _ => {
                    child.kill().and_then(|()| child.wait()).ok();
                    break (Ending::TimedOut, 0);
                }
            }
        };
        let time = started.elapsed();
        kill_descendants(&child);
        clock.check()?;
        let ending = if has_flooded() {
            Ending::Flooded
        } else {
            ending
        };
        let (output, stderr) = (
            head(&output_path, MAX_OUTPUT_BYTES),
            head(&stderr, KEPT_STDERR_BYTES).unwrap_or_default(),
        );
        Ok(Run {
            ending,
            output,
            stderr,
            time,
            peak_memory,
        })
    }

    fn command(
        &self,
        input: &str,
        input_path: &Path,
        [stdout, stderr]: [&Path; 2],
    ) -> io::Result<Command> {
        fs::write(input_path, input)?;
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdout(File::create(stdout)?)
            .stderr(File::create(stderr)?);
        match input_path.parent().filter(|_| self.files.is_some()) {
            Some(scratch) => command
                .stdin(std::process::Stdio::null())
                .current_dir(scratch),
            None => command.stdin(File::open(input_path)?),
        };
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }

    fn unstartable(&self, error: &io::Error) -> Error {
        let name = Path::new(&self.words[0]);
        let hint = match (name.is_file(), error.kind()) {
            (true, io::ErrorKind::NotFound) => {
                "; a program in this folder needs ./ before its name"
            }
            (true, _) => "; a script needs its interpreter before it, as in `python3 mine.py`",
            _ if name.to_string_lossy().contains(' ') => {
                "; no shell splits the command, so leave out the quotes"
            }
            _ => "",
        };
        Error::invalid(format!(
            "cannot run {}: {error}{hint}",
            quoted(self.words[0].as_encoded_bytes())
        ))
    }
}

fn head(path: &Path, bytes: u64) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)
        .and_then(|file| file.take(bytes).read_to_end(&mut head))
        .ok()
        .map(|_| head)
}

/// The child leads a process group, which whatever it started is in too.
#[cfg(unix)]
fn kill_descendants(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    kill_process_group(Pid::from_child(child), Signal::KILL).ok();
}

#[cfg(not(unix))]
fn kill_descendants(_: &Child) {}
