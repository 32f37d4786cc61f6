//! A program that can be run, and one run of it on an input.

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use bstr::ByteSlice;
use magicboard_core::internal::Clock;
use magicboard_core::internal::text::{decode, quoted, visible};
use magicboard_core::{Error, Result};

use super::build::Build;
use super::crash::Crash;
use super::language::Language;
use super::process::{Ending, Limits, Running};
use super::project::FileCopy;
use super::scratch::{Scratch, Streams, read_from, size_of_file};
use super::{confine, disk, sanitizer};
use crate::catalogue::Locale;
use crate::platform::Platform;

/// Java and Go start a few threads for each core, and a solution needs none of its own.
pub(crate) const MOST_THREADS: u64 = 512;
const KEPT_STDERR_BYTES: u64 = 2000;
/// A report of a crash is the last thing written, and is shorter than this.
const REPORT_BYTES: u64 = 128 << 10;
/// Interpreters look for a program that is given by name in these, and in the current folder.
const SEARCH_PATHS: [&str; 2] = ["CLASSPATH", "PYTHONPATH"];

/// A program to test: a command, or what was built from a [`Source`](super::Source).
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) words: Vec<OsString>,
    pub(super) build: Option<Arc<Build>>,
    pub(super) is_sanitized: bool,
}

/// The conditions of a run.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) streams: &'a Streams,
    pub(crate) limits: Limits,
    pub(crate) platform: &'a Platform,
    pub(crate) locale: Locale,
}

#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    /// `None` if the program did not write its output file.
    pub(crate) output: Option<Vec<u8>>,
    /// The beginning of it.
    pub(crate) stderr: Vec<u8>,
    pub(crate) time: Duration,
    pub(crate) peak_memory: u64,
    /// Whether it was waiting, and not computing, when it was cut off.
    pub(crate) was_asleep: bool,
    pub(crate) has_read_stdin: bool,
    /// Whether it wrote to a stream or a new file that the judge does not read.
    pub(crate) has_written_elsewhere: bool,
    /// Known only for a program that was built from source.
    pub(crate) crash: Option<Crash>,
}

impl Run {
    /// Outside Windows there is no `pause` command, and the shell says so.
    pub(crate) fn has_tried_to_pause(&self) -> bool {
        let stderr = self.stderr.to_ascii_lowercase();
        stderr
            .lines()
            .any(|line| line.starts_with(b"sh: ") && line.contains_str("pause: "))
    }
}

impl Program {
    /// This program with these arguments. No shell comes between.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            build: None,
            is_sanitized: false,
        }
    }

    pub(crate) fn is_sanitized(&self) -> bool {
        self.is_sanitized
    }

    pub(crate) fn is_confined(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.is_confined())
    }

    /// The command that built it, as someone would type it.
    pub(crate) fn built_with(&self) -> Option<String> {
        Some(self.build.as_ref()?.summary())
    }

    /// The class that has `main`, with its package, if it was built from Java.
    pub(crate) fn java_class(&self) -> Option<&str> {
        let class = self.build.as_ref()?.layout.main_class.as_str();
        (!class.is_empty()).then_some(class)
    }

    pub(crate) fn source_line(&self, number: usize) -> Option<&[u8]> {
        let mut lines = self
            .build
            .as_ref()?
            .layout
            .text
            .split(|&byte| byte == b'\n');
        Some(lines.nth(number.checked_sub(1)?)?.trim_ascii())
    }

    /// Whether its language has sanitizers, which the installed compiler may still lack.
    pub(crate) fn may_have_sanitizers(&self) -> bool {
        self.build
            .as_ref()
            .is_some_and(|build| build.language().has_sanitizers)
    }

    /// The same source, built with sanitizers, if that can be done.
    pub(crate) fn with_sanitizers(&self, clock: &Clock) -> Result<Option<Self>> {
        let Some(build) = self.build.as_ref().filter(|_| self.may_have_sanitizers()) else {
            return Ok(None);
        };
        Ok(build.with_sanitizers(clock)?.map(|words| Self {
            words,
            build: self.build.clone(),
            is_sanitized: true,
        }))
    }

    /// It fails if the program cannot be started, or the clock stops it.
    pub(crate) fn run(&self, input: &str, setting: Setting, clock: &Clock) -> Result<Run> {
        let Setting {
            streams,
            limits,
            platform,
            locale,
        } = setting;
        clock.check()?;
        let Some(name) = self.words.first() else {
            return Err(Error::invalid(locale.no_program()));
        };
        disk::ensure_room(locale)?;
        let scratch = Scratch::new(input, streams).map_err(|cause| disk::trouble(cause, locale))?;
        let mut command = self.command_in(&scratch, streams).map_err(Error::Write)?;
        command.envs(platform.environment.iter().copied());
        // No judge sets this, and printing a backtrace takes more memory than some allow.
        command.env_remove("RUST_BACKTRACE");
        #[cfg(unix)]
        super::stack::set_limit(&mut command, platform.stack);
        let running = Running::start(command).map_err(|error| unstartable(name, &error, locale))?;
        let running = running.one_process(self.is_confined());
        let ended = running.wait(limits, clock, |process| self.excess(&scratch, process));
        let ended = ended.map_err(Error::Read)?;
        clock.check()?;
        if ended.ending != Ending::TooManyFiles {
            disk::ensure_room(locale)?;
        }
        let collect = || {
            Ok(Run {
                ending: ended.ending,
                output: scratch.output(streams)?,
                stderr: self.stderr(&scratch)?,
                time: ended.time,
                peak_memory: ended.peak_memory,
                was_asleep: ended.was_asleep,
                has_read_stdin: (&scratch.stdin).stream_position()? > 0,
                has_written_elsewhere: scratch.has_stray_output(streams),
                crash: self.crash(&scratch, ended.ending)?,
            })
        };
        collect().map_err(Error::Read)
    }

    fn excess(&self, scratch: &Scratch, process: u32) -> Option<Ending> {
        if self.is_confined() && confine::thread_count(process) > MOST_THREADS {
            return Some(Ending::TooManyThreads);
        }
        scratch.excess()
    }

    fn command_in(&self, scratch: &Scratch, streams: &Streams) -> io::Result<Command> {
        let mut command = match streams {
            Streams::Files { input, output } if self.build.is_none() => {
                self.command_for_another_folder([input, output])?
            }
            _ => command_of(&self.words),
        };
        if let Some(build) = &self.build {
            build.confine_run(&mut command, scratch.folder.path())?;
        }
        if self.build.is_some() || *streams != Streams::Standard {
            command.current_dir(&scratch.folder);
        }
        if self.is_sanitized {
            command.envs(sanitizer::OPTIONS);
        }
        command.stdin(match streams {
            Streams::Standard => scratch.stdin.try_clone()?.into(),
            Streams::Files { .. } => Stdio::null(),
        });
        command.stdout(scratch.stdout.try_clone()?);
        command.stderr(scratch.stderr.try_clone()?);
        Ok(command)
    }

    /// The command, such that whatever it names in the current folder is found from another.
    fn command_for_another_folder(&self, judges_files: [&str; 2]) -> io::Result<Command> {
        let mut words = self.words.clone();
        for (place, word) in words.iter_mut().enumerate() {
            let path = Path::new(word);
            let is_on_the_path = place == 0 && path.parent() == Some(Path::new(""));
            if path.exists() && !is_on_the_path && !judges_files.iter().any(|name| word == name) {
                *word = std::path::absolute(path)?.into();
            }
        }
        let mut command = command_of(&words);
        for variable in SEARCH_PATHS {
            let mut folders = vec![std::env::current_dir()?];
            folders.extend(
                std::env::var_os(variable)
                    .iter()
                    .flat_map(std::env::split_paths),
            );
            if let Ok(joined) = std::env::join_paths(folders) {
                command.env(variable, joined);
            }
        }
        Ok(command)
    }

    fn stderr(&self, scratch: &Scratch) -> io::Result<Vec<u8>> {
        let stderr = read_from(&scratch.stderr, 0, KEPT_STDERR_BYTES)?;
        Ok(match &self.build {
            Some(build) => build.with_own_names(&stderr),
            None => stderr,
        })
    }

    fn crash(&self, scratch: &Scratch, ending: Ending) -> io::Result<Option<Crash>> {
        let Some(build) = self.build.as_ref().filter(|_| !ending.is_success()) else {
            return Ok(None);
        };
        let start = size_of_file(&scratch.stderr).saturating_sub(REPORT_BYTES);
        let end_of_stderr = read_from(&scratch.stderr, start, REPORT_BYTES)?;
        let report = decode(&end_of_stderr);
        let seen_from = |path: &str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            match self.is_sanitized {
                true => sanitizer::finding(&report, name),
                false => Crash::in_traceback(&report, name),
            }
        };
        let Some(mut crash) = seen_from(build.copy_name()) else {
            return Ok(None);
        };
        // The entry's line may only be a call, so a place in another of the student's files is added.
        let place_in = |copy: &FileCopy| {
            Some(format!(
                "{}:{}",
                copy.own_name,
                seen_from(&copy.path)?.line?
            ))
        };
        if let Some(place) = build.layout.copies[1..].iter().find_map(place_in) {
            crash.error = format!("{place}: {}", crash.error);
        }
        Ok(Some(crash))
    }
}

fn command_of(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

fn unstartable(name: &OsStr, error: &io::Error, locale: Locale) -> Error {
    let path = Path::new(name);
    let shown = visible(name.as_encoded_bytes());
    let here = |name: &Path| visible(Path::new(".").join(name).as_os_str().as_encoded_bytes());
    let is_bare = path.parent() == Some(Path::new(""));
    let exe = path.with_added_extension("exe");
    let hint = if path.is_file() && Language::of(path).is_some() {
        locale.hint_source(&shown)
    } else if path.is_file() && is_bare && error.kind() == io::ErrorKind::NotFound {
        locale.hint_this_folder(here(path))
    } else if path.is_file() {
        locale.hint_script()
    } else if exe.is_file() {
        locale.hint_exe(if is_bare {
            here(&exe)
        } else {
            format!("{shown}.exe")
        })
    } else if shown.contains(' ') {
        locale.hint_quotes()
    } else {
        String::new()
    };
    Error::invalid(locale.cannot_run(quoted(name.as_encoded_bytes()), error, hint))
}
