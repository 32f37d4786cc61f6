//! How much memory the system has to give.

use std::fs;
use std::path::Path;

use memmap2::MmapMut;
use sysinfo::System;

/// Where one version of Linux's control groups keeps its figures.
struct CgroupFiles {
    /// The controller that names this hierarchy in `/proc/self/cgroup`. Version 2 has none.
    controller: &'static str,
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for cached files, which the kernel drops to make room.
    cache: [&'static str; 2],
}

const CGROUP_VERSIONS: [CgroupFiles; 2] = [
    CgroupFiles {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
    CgroupFiles {
        controller: "",
        mount: "sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
];

/// Whether the system would give this many bytes now. Asking touches none of them.
pub(super) fn system_has_room(bytes: u64) -> bool {
    usize::try_from(bytes).is_ok_and(|bytes| MmapMut::map_anon(bytes).is_ok())
}

/// What the machine has free, or what this process's containers have if that is less.
pub(super) fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // On macOS "available" includes what other programs are using, so it cannot stand alone.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let on_machine = system.available_memory().min(unused);
    let in_cgroups = free_in_cgroups(Path::new("/")).unwrap_or(u64::MAX);
    Some(on_machine.min(in_cgroups))
}

/// The least room in this process's control group and those above it. A limit higher up is shared
/// with other groups, so each limit is compared with the usage at its own level.
fn free_in_cgroups(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let mut rooms = Vec::new();
    for membership in memberships.lines() {
        let [_, controllers, group] = membership.splitn(3, ':').collect::<Vec<_>>()[..] else {
            continue;
        };
        for files in &CGROUP_VERSIONS {
            if controllers.split(',').any(|name| name == files.controller) {
                let mount = root.join(files.mount);
                let groups = Path::new(group.trim_start_matches('/')).ancestors();
                rooms.extend(groups.filter_map(|group| files.room_in(&mount.join(group))));
            }
        }
    }
    rooms.into_iter().min()
}

impl CgroupFiles {
    /// `None` if the group has no limit.
    fn room_in(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).ok();
        let limit: u64 = read(self.limit)?.trim().parse().ok()?;
        let usage: u64 = read(self.usage)?.trim().parse().ok()?;
        let statistics = read("memory.stat").unwrap_or_default();
        let cache: u64 = statistics
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(name, _)| self.cache.contains(name))
            .filter_map(|(_, bytes)| bytes.parse::<u64>().ok())
            .sum();
        Some(limit.saturating_sub(usage.saturating_sub(cache)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_in_cgroups(root.path())
    }

    #[test]
    fn a_parents_limit_is_shared_with_siblings_but_not_with_cached_files() {
        let free = free_with(&[
            ("proc/self/cgroup", "0::/class/me\n"),
            ("sys/fs/cgroup/class/me/memory.max", "max\n"),
            ("sys/fs/cgroup/class/me/memory.current", "10\n"),
            ("sys/fs/cgroup/class/memory.max", "1000\n"),
            ("sys/fs/cgroup/class/memory.current", "900\n"),
            (
                "sys/fs/cgroup/class/memory.stat",
                "anon 850\ninactive_file 50\n",
            ),
        ]);
        assert_eq!(free, Some(150));
    }

    #[test]
    fn the_tightest_level_counts_in_version_1_too() {
        let free = free_with(&[
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/me\n0::/\n"),
            ("sys/fs/cgroup/memory/me/memory.limit_in_bytes", "500\n"),
            ("sys/fs/cgroup/memory/me/memory.usage_in_bytes", "100\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "700\n"),
        ]);
        assert_eq!(free, Some(300));
        assert_eq!(free_with(&[("proc/self/cgroup", "0::/\n")]), None);
    }
}
