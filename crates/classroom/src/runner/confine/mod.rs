//! Confining a compiler and the program that it builds, with no need for root or a container.
//!
//! Linux lets any process give up rights for good, and each part here gives up one kind:
//!
//! ```text
//! toolchain.rs      the user's environment: it finds the real compiler, so that none is needed
//! readable.rs       every file but the system's and the compiler's own, through Landlock
//! system_calls.rs   the network, other processes, and new ones, through seccomp
//! enter.rs          root's privileges and large files; it also applies the two above
//! ```
//!
//! What a run uses within those rights is watched from outside, by `process.rs` and `scratch.rs`.

mod enter;
mod readable;
mod system_calls;
mod toolchain;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, make_bitflags, path_beneath_rules,
};

use super::compiler::Compiler;
use super::language::Language;
use toolchain::Toolchain;

/// This version of Landlock guards truncation and moves between folders too. On older kernels the
/// filter of system calls does that.
const LANDLOCK: ABI = ABI::V3;

/// The rights of one language's builds and runs.
#[derive(Debug)]
pub(super) struct Confinement {
    toolchain: Toolchain,
    readable: readable::Readable,
}

/// A compiler is trusted to start its own helpers and to tidy up. The program is not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Build,
    Run,
}

impl Confinement {
    /// It fails if the kernel has no Landlock, or the compiler does not say where it is installed.
    pub(super) fn new(language: &Language, compiler: &Compiler) -> io::Result<Self> {
        empty_ruleset().map_err(|_| io::Error::other("the kernel has no Landlock"))?;
        let toolchain = Toolchain::find(language.family, compiler)?;
        Ok(Self {
            readable: readable::Readable::with(&toolchain.folders),
            toolchain,
        })
    }

    /// The compiler itself, where the one on the PATH only chooses among versions.
    pub(super) fn compiler(&self) -> &Compiler {
        &self.toolchain.compiler
    }

    /// Confines a compiler to `folder`, and lets it read `headers`. This clears the command's
    /// environment.
    pub(super) fn build_in(
        &self,
        command: &mut Command,
        folder: &Path,
        headers: Option<&Path>,
    ) -> io::Result<()> {
        let writable = [folder].into_iter().chain(self.toolchain.cache());
        let rights = AccessFs::from_all(LANDLOCK);
        let ruleset = self
            .reading_only()
            .and_then(|it| it.add_rules(path_beneath_rules(headers, AccessFs::ReadFile)))
            .and_then(|it| it.add_rules(path_beneath_rules(writable, rights)));
        self.apply(command, folder, ruleset, Stage::Build)
    }

    /// Confines a program to `folder`, and lets it read what was built. This clears the command's
    /// environment.
    pub(super) fn run_in(
        &self,
        command: &mut Command,
        folder: &Path,
        built: &Path,
    ) -> io::Result<()> {
        // A file that was deleted while open would take up room unseen, and a link could lead us to
        // read another file as the program's output. So neither is among these rights.
        let rights = make_bitflags!(AccessFs::{
            ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir
        });
        let ruleset = self
            .reading_only()
            .and_then(|it| it.add_rules(path_beneath_rules([built], AccessFs::from_read(LANDLOCK))))
            .and_then(|it| it.add_rules(path_beneath_rules([folder], rights)));
        self.apply(command, folder, ruleset, Stage::Run)
    }

    fn reading_only(&self) -> Result<RulesetCreated, RulesetError> {
        let readable = &self.readable;
        let discarding = make_bitflags!(AccessFs::{ReadFile | WriteFile});
        empty_ruleset()?
            .add_rules(path_beneath_rules(
                &readable.whole,
                AccessFs::from_read(LANDLOCK),
            ))?
            .add_rules(path_beneath_rules(&readable.listed, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(["/dev/null"], discarding))
    }

    fn apply(
        &self,
        command: &mut Command,
        folder: &Path,
        ruleset: Result<RulesetCreated, RulesetError>,
        stage: Stage,
    ) -> io::Result<()> {
        command
            .env_clear()
            .envs(self.toolchain.environment.iter().cloned())
            .env("LANG", "C.UTF-8")
            .env("HOME", folder)
            .env("TMPDIR", folder);
        let ruleset = ruleset.map_err(io::Error::other)?;
        enter::before_exec(command, ruleset, system_calls::Filter::new(stage)?);
        Ok(())
    }
}

/// How many threads a process has. Its folder of tasks has a link for each, and two of its own.
pub(super) fn thread_count(process: u32) -> u64 {
    use std::os::unix::fs::MetadataExt;
    let tasks = PathBuf::from(format!("/proc/{process}/task"));
    tasks
        .metadata()
        .map_or(0, |it| it.nlink().saturating_sub(2))
}

/// A ruleset that allows nothing yet.
fn empty_ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .create()
}
