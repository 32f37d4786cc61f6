//! The files that a confined process may read: the system's programs and libraries, and those of
//! the toolchain, but no copy of magicboard.
//!
//! Landlock can only allow. So a folder that holds a copy is allowed entry by entry, without it.

use std::fs;
use std::path::{Path, PathBuf};

/// The parts of a prefix, such as `/usr`, that hold programs and libraries. The rest of one may be
/// private, as `~/.local/share` is. Homebrew keeps everything in `Cellar`.
const PARTS_OF_A_PREFIX: [&str; 7] = [
    "bin", "lib", "lib32", "lib64", "libexec", "include", "Cellar",
];
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PATHS: [&str; 11] = [
    "/usr/share",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];
/// Compilers keep their settings in `/etc`, under names that begin with these.
const SETTINGS: [&str; 5] = ["clang", "crypto-policies", "fpc", "java", "python"];
const OWN_NAME: &str = "magicboard";

#[derive(Debug, Default)]
pub(super) struct Readable {
    /// Files, and folders with all that is in them.
    pub(super) whole: Vec<PathBuf>,
    /// Folders that hold a copy of magicboard. Python must list one to import anything from it.
    pub(super) listed: Vec<PathBuf>,
}

impl Readable {
    pub(super) fn with(toolchain: &[PathBuf]) -> Self {
        let is_a_setting = |path: &PathBuf| SETTINGS.iter().any(|it| name_of(path).starts_with(it));
        let mut roots: Vec<PathBuf> = SYSTEM_PREFIXES
            .iter()
            .flat_map(|prefix| parts_of(Path::new(prefix)))
            .chain(SYSTEM_PATHS.map(PathBuf::from))
            .chain(entries(Path::new("/etc")).filter(is_a_setting))
            .chain(toolchain.iter().cloned())
            .flat_map(fs::canonicalize)
            .collect();
        roots.sort();
        roots.dedup();

        let mut copies: Vec<PathBuf> = roots.iter().flat_map(|root| copies_in(root)).collect();
        copies.extend(std::env::current_exe().and_then(fs::canonicalize));
        let mut readable = Self::default();
        for root in roots {
            readable.add(root, &copies);
        }
        readable
    }

    fn add(&mut self, path: PathBuf, copies: &[PathBuf]) {
        if !copies.iter().any(|copy| copy.starts_with(&path)) {
            self.whole.push(path);
        } else if !copies.contains(&path) {
            // To allow a link would be to allow its target, wherever that is.
            for entry in entries(&path).filter(|entry| !entry.is_symlink()) {
                self.add(entry, copies);
            }
            self.listed.push(path);
        }
    }
}

/// The folders of programs and libraries in a prefix.
pub(super) fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    // GCC keeps its assembler and system root under a name such as `x86_64-conda-linux-gnu`.
    let is_for_a_target = |name: &str| name.starts_with(std::env::consts::ARCH);
    let is_a_part = |name: &str| PARTS_OF_A_PREFIX.contains(&name) || is_for_a_target(name);
    entries(prefix)
        .filter(|it| is_a_part(name_of(it)))
        .collect()
}

/// What cargo or pip installed: `bin/magicboard`, and `lib/python3/site-packages/magicboard`.
fn copies_in(folder: &Path) -> Vec<PathBuf> {
    let mut copies = Vec::new();
    for entry in entries(folder) {
        let name = name_of(&entry);
        let may_hold_one = name.starts_with("python") || name.ends_with("-packages");
        if name.starts_with(OWN_NAME) {
            copies.extend(fs::canonicalize(&entry));
        } else if may_hold_one && !entry.is_symlink() {
            copies.extend(copies_in(&entry));
        }
    }
    copies
}

/// None, if it is not a folder that can be listed.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|it| it.to_str()).unwrap_or("")
}
