//! Giving up rights, in the new process, just before it becomes the compiler or the program.
#![allow(unsafe_code, reason = "this must happen between fork and exec")]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{AccessFs, PathBeneath, RulesetCreated, RulesetCreatedAttr};
use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::system_calls::Filter;
use crate::runner::scratch::MAX_FILE_BYTES;

/// The kernel enforces these even between two looks at a run.
const LIMITS: [(Resource, u64); 3] = [
    // One byte over, so that a look can still tell why the run was stopped.
    (Resource::Fsize, MAX_FILE_BYTES + 1),
    (Resource::Nofile, 512),
    (Resource::Core, 0),
];
/// The descriptors below this are the three standard streams.
const FIRST_OTHER_DESCRIPTOR: u32 = 3;

pub(super) fn before_exec(command: &mut Command, ruleset: RulesetCreated, mut filter: Filter) {
    let enter = move || {
        set_limits()?;
        drop_privileges()?;
        close_inherited_files()?;
        // Otherwise a program that hangs would outlive a grader that is killed.
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        restrict_files(ruleset.try_clone()?)?;
        filter.apply()
    };
    // SAFETY: after a fork the closure may neither allocate nor lock. It only makes system calls,
    // with a ruleset and a filter that were made beforehand.
    unsafe { command.pre_exec(enter) };
}

fn set_limits() -> io::Result<()> {
    for (resource, most) in LIMITS {
        let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let most = Some(most.min(allowed));
        let limit = Rlimit {
            current: most,
            maximum: most,
        };
        process::setrlimit(resource, limit)?;
    }
    Ok(())
}

/// Root could lift the limits again. Landlock keeps `exec` from giving the privileges back.
fn drop_privileges() -> io::Result<()> {
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    Ok(set_capabilities(None, none)?)
}

/// Landlock checks a file when it is opened, so one that our own parent left open would escape it.
fn close_inherited_files() -> io::Result<()> {
    let at_exec = libc::CLOSE_RANGE_CLOEXEC;
    // SAFETY: the call takes no pointer, and closes nothing until `exec`.
    match unsafe {
        libc::syscall(
            libc::SYS_close_range,
            FIRST_OTHER_DESCRIPTOR,
            u32::MAX,
            at_exec,
        )
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn restrict_files(ruleset: RulesetCreated) -> io::Result<()> {
    // Runtimes and sanitizers read their own memory map. That folder exists only after the fork.
    let own = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    ruleset
        .add_rule(PathBeneath::new(
            own,
            AccessFs::ReadFile | AccessFs::ReadDir,
        ))
        .and_then(RulesetCreated::restrict_self)
        .map(drop)
        .map_err(|_| io::Error::last_os_error())
}
