//! The system calls that a confined process may make, as a seccomp filter.
//!
//! It is an allow-list, so a call that a later kernel adds is refused too. A refused call fails as
//! if the kernel lacked it, which makes libraries fall back to an older one. Left out are sockets,
//! tracing, shared memory, and all that changes a file's mode, owner or times, which Landlock does
//! not guard.

use std::collections::BTreeMap;
use std::io;

#[allow(clippy::wildcard_imports, reason = "the names are the kernel's")]
use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::Stage;

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // Files that are open, or that Landlock guards.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_getdents64,
    SYS_execve,
    // Asking about files.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir,
    // Its own memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
    // Its own threads and signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_exit, SYS_exit_group,
    // Time, and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_eventfd2, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_wait4, SYS_waitid,
    // Asking about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getrusage, SYS_getrlimit, SYS_setrlimit, SYS_sched_getaffinity, SYS_getcpu, SYS_sysinfo,
    SYS_uname, SYS_getrandom,
];
/// Older forms of the same, which newer processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALWAYS_ON_X86: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_time,
    SYS_alarm, SYS_pause, SYS_poll, SYS_select, SYS_epoll_wait, SYS_getpgrp, SYS_arch_prctl,
];
#[rustfmt::skip]
const IN_A_BUILD: &[c_long] = &[
    SYS_unlinkat, SYS_renameat2, SYS_umask, SYS_flock, SYS_fallocate,
    // Rust starts its linker with a pair of sockets, which lead nowhere else.
    SYS_socketpair, SYS_recvfrom,
    #[cfg(target_arch = "aarch64")] SYS_RENAMEAT,
    #[cfg(target_arch = "x86_64")] SYS_renameat,
    #[cfg(target_arch = "x86_64")] SYS_rename,
    #[cfg(target_arch = "x86_64")] SYS_unlink,
    #[cfg(target_arch = "x86_64")] SYS_rmdir,
    #[cfg(target_arch = "x86_64")] SYS_fork,
    #[cfg(target_arch = "x86_64")] SYS_vfork,
];
/// The `libc` crate has no name for it there.
#[cfg(target_arch = "aarch64")]
const SYS_RENAMEAT: c_long = 38;

/// The rest of `fcntl` and `ioctl` can have the kernel signal another process.
const FCNTL_COMMANDS: [c_int; 6] = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
const IOCTL_REQUESTS: [Ioctl; 6] = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
/// The filter is made before the process is, so this stands for its id. No process has it.
const OWN_ID: c_int = 0x7ead_beef;

pub(super) struct Filter(BpfProgram);

/// It holds if `arguments[index] & mask == value`.
#[derive(Clone, Copy)]
struct Condition {
    index: u8,
    mask: c_int,
    value: c_int,
}

impl Filter {
    pub(super) fn new(stage: Stage) -> io::Result<Self> {
        compile(allowed_calls(stage))
            .map(Self)
            .map_err(io::Error::other)
    }

    /// Puts this process under the filter. It allocates nothing.
    pub(super) fn apply(&mut self) -> io::Result<()> {
        for instruction in &mut self.0 {
            if instruction.k == OWN_ID as u32 {
                instruction.k = std::process::id();
            }
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

/// Each call, with conditions of which one must hold. With none, it is always allowed.
fn allowed_calls(stage: Stage) -> BTreeMap<c_long, Vec<Condition>> {
    let clone = match stage {
        Stage::Build => bits(0, CLONE_NEWUSER, 0),
        // So a program is one process, however many threads it has.
        Stage::Run => bits(0, CLONE_THREAD, CLONE_THREAD),
    };
    let mut calls = BTreeMap::from([
        (SYS_clone, vec![clone]),
        (SYS_openat, ways_to_open(2)),
        (SYS_mkdirat, vec![stays_listable(2)]),
        // Shared memory with no file behind it can be hidden from the count of a process's memory.
        (
            SYS_mmap,
            vec![bits(3, MAP_SHARED, 0), bits(3, MAP_ANONYMOUS, 0)],
        ),
        (SYS_fcntl, FCNTL_COMMANDS.map(|it| equals(1, it)).into()),
        (
            SYS_ioctl,
            IOCTL_REQUESTS.map(|it| equals(1, it as c_int)).into(),
        ),
        (SYS_prctl, vec![equals(0, PR_SET_NAME)]),
        // Here 0 means the caller.
        (SYS_prlimit64, vec![equals(0, 0)]),
        // `abort` and Go's scheduler signal their own process.
        (SYS_kill, vec![equals(0, OWN_ID)]),
        (SYS_tgkill, vec![equals(0, OWN_ID)]),
    ]);
    let mut allow = |list: &[c_long]| calls.extend(list.iter().map(|&call| (call, Vec::new())));
    allow(ALWAYS);
    if stage == Stage::Build {
        allow(IN_A_BUILD);
    }
    #[cfg(target_arch = "x86_64")]
    {
        allow(ALWAYS_ON_X86);
        calls.insert(SYS_open, ways_to_open(1));
        calls.insert(SYS_mkdir, vec![stays_listable(1)]);
    }
    calls
}

/// A file with no name would take up room unseen. Before Linux 6.2, Landlock also lets a file be
/// truncated by opening it for reading.
fn ways_to_open(flags: u8) -> Vec<Condition> {
    let nameless = O_TMPFILE & !O_DIRECTORY;
    vec![
        bits(flags, nameless | O_TRUNC, 0),
        bits(flags, nameless | O_ACCMODE, O_WRONLY),
        bits(flags, nameless | O_ACCMODE, O_RDWR),
    ]
}

/// We must be able to measure a new folder, and to delete it.
fn stays_listable(mode: u8) -> Condition {
    bits(mode, S_IRWXU as c_int, S_IRWXU as c_int)
}

fn bits(index: u8, mask: c_int, value: c_int) -> Condition {
    Condition { index, mask, value }
}

fn equals(index: u8, value: c_int) -> Condition {
    bits(index, !0, value)
}

fn compile(calls: BTreeMap<c_long, Vec<Condition>>) -> Result<BpfProgram, BackendError> {
    let as_rule = |Condition { index, mask, value }| {
        let test = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value as u64)?;
        SeccompRule::new(vec![condition])
    };
    let mut rules = BTreeMap::new();
    for (call, conditions) in calls {
        let alternatives: Result<_, _> = conditions.into_iter().map(as_rule).collect();
        rules.insert(call, alternatives?);
    }
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor)?.try_into()
}
