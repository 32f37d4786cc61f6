//! Processes that left the process group of the program under test, and so outlived it.

/// Runs `work`, and then ends every process that it left behind.
#[cfg(target_os = "linux")]
pub(crate) fn cleared_after<T>(work: impl FnOnce() -> T) -> T {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let children = || {
        let Ok(mut system) = System::new() else {
            return Vec::new();
        };
        system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        let own = system
            .processes()
            .values()
            .filter(|process| process.parent() == sysinfo::get_current_pid().ok());
        own.filter_map(|process| Pid::from_raw(process.pid().as_u32() as i32))
            .collect()
    };
    // A shell that execs this program may hand it children that are none of its business.
    let inherited = children();
    // Orphans now become children of this process, and their own children do when they die.
    set_child_subreaper(Some(getpid())).ok();
    let result = work();
    let end = |child: &Pid| {
        kill_process(*child, Signal::KILL)
            .and_then(|()| waitpid(Some(*child), WaitOptions::empty()))
            .is_ok()
    };
    while children()
        .into_iter()
        .filter(|child| !inherited.contains(child))
        .filter(end)
        .count()
        > 0
    {}
    result
}

/// Elsewhere they cannot be found.
#[cfg(not(target_os = "linux"))]
pub(crate) fn cleared_after<T>(work: impl FnOnce() -> T) -> T {
    work()
}
