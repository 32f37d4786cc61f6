//! The processes that are running, and what they have used so far.

use std::collections::HashMap;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) cpu_time: Duration,
    pub(super) memory: u64,
}

/// Linux counts a child's peak memory from the size of its parent, so a peak up to this says
/// nothing about the child. It is this process's own peak there, and 0 elsewhere.
pub(super) fn most_inherited_memory() -> u64 {
    if !cfg!(target_os = "linux") {
        return 0;
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    let kibibytes = words.nth(1).and_then(|word| word.parse::<u64>().ok());
    kibibytes.map_or(u64::MAX, |kibibytes| kibibytes << 10)
}

/// Every process at one moment. It is empty where the system does not tell.
#[derive(Default)]
pub(super) struct Processes {
    children: HashMap<u32, Vec<u32>>,
    usages: HashMap<u32, Usage>,
}

impl Processes {
    pub(super) fn now() -> Self {
        Self::of(ProcessesToUpdate::All)
    }

    pub(super) fn only(id: u32) -> Self {
        Self::of(ProcessesToUpdate::Some(&[Pid::from_u32(id)]))
    }

    fn of(which: ProcessesToUpdate) -> Self {
        let mut processes = Self::default();
        let Ok(mut system) = System::new() else {
            return processes;
        };
        let wanted = ProcessRefreshKind::nothing()
            .without_tasks()
            .with_cpu()
            .with_memory();
        system.refresh_processes_specifics(which, true, wanted);
        for (id, process) in system.processes() {
            let usage = Usage {
                cpu_time: Duration::from_millis(process.accumulated_cpu_time()),
                memory: process.memory(),
            };
            processes.usages.insert(id.as_u32(), usage);
            if let Some(parent) = process.parent() {
                let siblings = processes.children.entry(parent.as_u32()).or_default();
                siblings.push(id.as_u32());
            }
        }
        processes
    }

    #[cfg(target_os = "linux")]
    pub(super) fn children_of(&self, parent: u32) -> &[u32] {
        self.children.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// The sum over a process and all its descendants.
    pub(super) fn into_usage_of_tree(mut self, root: u32) -> Usage {
        let mut total = Usage::default();
        let mut waiting = vec![root];
        // Entries are taken out as they are seen, since a reused process id can make a cycle.
        while let Some(id) = waiting.pop() {
            if let Some(usage) = self.usages.remove(&id) {
                total.cpu_time += usage.cpu_time;
                total.memory += usage.memory;
            }
            waiting.extend(self.children.remove(&id).into_iter().flatten());
        }
        total
    }
}
