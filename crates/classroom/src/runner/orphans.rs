//! Processes that left the process group of the program under test, and so outlived it.
//!
//! Only Linux lets this process adopt them, as a child subreaper. On Windows none can leave the program's job object.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use process_wrap::std::{ChildWrapper, CommandWrap};

struct Children {
    /// The process groups of the runs that are under way.
    running: BTreeSet<u32>,
    /// `None` unless orphans are being adopted.
    adoption: Option<Adoption>,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Adoption {
    /// A shell that execs this program may leave it children of its own, which must be spared.
    inherited: Vec<u32>,
    last_reaped: Instant,
}

static CHILDREN: Mutex<Children> = Mutex::new(Children {
    running: BTreeSet::new(),
    adoption: None,
});

fn children() -> MutexGuard<'static, Children> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, and ends every process that the programs under test leave behind, even one that
/// has left its process group.
///
/// On Linux this process then adopts orphans for good, and while `work` runs it ends each new child
/// that is not a program under test. So it suits a program that starts no others meanwhile.
pub fn leaving_no_process<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    children().begin_adopting();
    let result = work();
    #[cfg(target_os = "linux")]
    children().reap_orphans();
    children().adoption = None;
    result
}

/// Starts a run. The lock keeps it from being taken for an orphan before it is listed.
pub(super) fn spawn(command: &mut CommandWrap) -> io::Result<Box<dyn ChildWrapper>> {
    let mut children = children();
    let child = command.spawn()?;
    children.running.insert(child.id());
    Ok(child)
}

/// Forgets a run whose process group has ended.
pub(super) fn forget(id: u32, may_have_left_orphans: bool) {
    let mut children = children();
    children.running.remove(&id);
    if may_have_left_orphans {
        #[cfg(target_os = "linux")]
        children.reap_orphans_if_due();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::{Duration, Instant};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    use super::{Adoption, Children};
    use crate::runner::usage::Processes;

    /// Listing every process takes milliseconds, which is longer than many runs.
    const REAPING_INTERVAL: Duration = Duration::from_millis(100);

    fn own_children() -> Vec<u32> {
        Processes::now().children_of(std::process::id()).to_vec()
    }

    impl Children {
        pub(super) fn begin_adopting(&mut self) {
            process::set_child_subreaper(Some(process::getpid())).ok();
            self.adoption = Some(Adoption {
                inherited: own_children(),
                last_reaped: Instant::now(),
            });
        }

        pub(super) fn reap_orphans_if_due(&mut self) {
            if let Some(adoption) = &mut self.adoption
                && adoption.last_reaped.elapsed() > REAPING_INTERVAL
            {
                adoption.last_reaped = Instant::now();
                self.reap_orphans();
            }
        }

        /// The children of an orphan are adopted when it ends, so this goes on until there are none.
        pub(super) fn reap_orphans(&self) {
            let mut has_ended_any = true;
            while has_ended_any {
                has_ended_any = false;
                for orphan in own_children()
                    .into_iter()
                    .filter_map(|id| self.as_orphan(id))
                {
                    let killed = process::kill_process(orphan, Signal::KILL);
                    let wait = |()| process::waitpid(Some(orphan), WaitOptions::empty());
                    has_ended_any |= killed.and_then(wait).is_ok();
                }
            }
        }

        fn as_orphan(&self, id: u32) -> Option<Pid> {
            let child = Pid::from_raw(id as i32)?;
            let group = process::getpgid(Some(child)).ok()?.as_raw_pid() as u32;
            let is_in_a_run = self.running.contains(&id) || self.running.contains(&group);
            let is_inherited = self.adoption.as_ref()?.inherited.contains(&id);
            (!is_in_a_run && !is_inherited).then_some(child)
        }
    }
}
