//! One process and all that it starts, within limits on time, memory and output.
//!
//! The plain method is to stop it once its wall-clock time passes the limit. On a busy machine
//! that blames a program for the time it spent waiting for a core. So past the limit it may go on
//! for as long as it is still computing, and has not yet had the limit in CPU time.

use std::any::Any;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use magicboard_core::internal::Clock;
use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResUse, Wait4};

use super::orphans;
use super::usage::{Processes, Usage, most_inherited_memory};

/// However busy the machine is, a run ends after this many times its limit.
const WALL_CLOCK_FACTOR: u32 = 6;
/// A program that has had no CPU time for this long is asleep, and not waiting for a core.
const ASLEEP_AFTER: Duration = Duration::from_millis(250);
/// Measuring a run takes about a millisecond for each hundred processes on the machine.
const BETWEEN_MEASUREMENTS: Duration = Duration::from_millis(80);
/// The bounds on the interval at which a process is checked.
const SHORTEST_POLL: Duration = Duration::from_micros(100);
const LONGEST_POLL: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory: Option<u64>,
}

impl Limits {
    /// Far more than any solution needs, and little enough that one bad file cannot stall a class.
    pub(super) const OF_A_BUILD: Self = Self {
        time: Duration::from_secs(60),
        memory: Some(4 << 30),
    };
}

/// How a run ended: by itself, or *cut off* at one of the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
    /// Its own folder holds too much.
    TooManyFiles,
    TooManyThreads,
    OutOfMemory,
}

impl Ending {
    pub(crate) fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    pub(crate) fn is_cut_off(self) -> bool {
        !matches!(self, Self::Exited(_))
    }
}

pub(super) struct Ended {
    pub(super) ending: Ending,
    /// Wall-clock time.
    pub(super) time: Duration,
    pub(super) peak_memory: u64,
    pub(super) was_asleep: bool,
}

/// A process in a process group of its own, or on Windows a job object. Dropping it ends them all.
pub(super) struct Running {
    child: Box<dyn ChildWrapper>,
    /// Whether it can start no other, so that the machine's processes need not be listed.
    is_one_process: bool,
    started: Instant,
    usage: Usage,
    measured_at: Duration,
    last_computed_at: Duration,
}

impl Running {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self {
            child: orphans::spawn(&mut command)?,
            is_one_process: false,
            started: Instant::now(),
            usage: Usage::default(),
            measured_at: Duration::ZERO,
            last_computed_at: Duration::ZERO,
        })
    }

    pub(super) fn one_process(mut self, is_one_process: bool) -> Self {
        self.is_one_process = is_one_process;
        self
    }

    /// Waits for the end. If the clock stops the wait, the ending is [`Ending::TimedOut`].
    /// `excess` is given the id of the process, and tells of any other limit that it has passed.
    pub(super) fn wait(
        mut self,
        limits: Limits,
        clock: &Clock,
        excess: impl Fn(u32) -> Option<Ending>,
    ) -> io::Result<Ended> {
        let is_too_large = |memory| limits.memory.is_some_and(|most| memory > most);
        loop {
            let exit = self.try_exit()?;
            let time = self.started.elapsed();
            let peak_memory = exit.map_or(self.usage.memory, |exit| exit.rusage.maxrss);
            let ending = match exit {
                _ if let Some(ending) = excess(self.child.id()) => ending,
                _ if is_too_large(self.usage.memory) => Ending::OutOfMemory,
                // A short run may end between two measurements.
                Some(_) if is_too_large(peak_memory) && peak_memory > most_inherited_memory() => {
                    Ending::OutOfMemory
                }
                Some(exit) => Ending::Exited(exit.status),
                None if self.is_out_of_time(time, limits.time) => Ending::TimedOut,
                None if clock.check().is_err() => Ending::TimedOut,
                None => {
                    // Short runs are noticed soon, and long ones cost little to watch.
                    std::thread::sleep((time / 16).clamp(SHORTEST_POLL, LONGEST_POLL));
                    self.measure_if_due(time);
                    continue;
                }
            };
            return Ok(Ended {
                ending,
                time,
                peak_memory,
                was_asleep: self.is_asleep(),
            });
        }
    }

    /// Polls only the first process, since a child that it leaves behind may never end.
    fn try_exit(&mut self) -> io::Result<Option<ResUse>> {
        let first: &mut dyn Any = self.child.inner_mut();
        let first: &mut Child = first.downcast_mut().expect("it has only one wrapper");
        first.try_wait4()
    }

    fn measure_if_due(&mut self, time: Duration) {
        if time < self.measured_at + BETWEEN_MEASUREMENTS {
            return;
        }
        let processes = match self.is_one_process {
            true => Processes::only(self.child.id()),
            false => Processes::now(),
        };
        let usage = processes.into_usage_of_tree(self.child.id());
        if usage.cpu_time != self.usage.cpu_time {
            self.last_computed_at = time;
        }
        self.usage = usage;
        self.measured_at = time;
    }

    fn is_asleep(&self) -> bool {
        self.measured_at - self.last_computed_at > ASLEEP_AFTER
    }

    fn is_out_of_time(&self, time: Duration, limit: Duration) -> bool {
        let is_to_blame = self.usage.cpu_time > limit || self.is_asleep();
        (time > limit && is_to_blame) || time / WALL_CLOCK_FACTOR > limit
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // This fails if every process has already ended.
        self.child.kill().ok();
        // A killed process stays a zombie until it is reaped.
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.child.id() as i32) {
            while rustix::process::waitpgid(group, rustix::process::WaitOptions::empty()).is_ok() {}
        }
        orphans::forget(self.child.id(), !self.is_one_process);
    }
}
