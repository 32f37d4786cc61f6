//! What stands in for `confine/` on a system where a process cannot confine itself.

use std::io;
use std::path::Path;
use std::process::Command;

use super::compiler::Compiler;
use super::language::Language;

/// It has no value, so no code that needs one can run.
#[derive(Debug)]
pub(super) enum Confinement {}

impl Confinement {
    pub(super) fn new(_: &Language, _: &Compiler) -> io::Result<Self> {
        Err(io::Error::other("this is not Linux on x86-64 or ARM64"))
    }

    pub(super) fn compiler(&self) -> &Compiler {
        match *self {}
    }

    pub(super) fn build_in(&self, _: &mut Command, _: &Path, _: Option<&Path>) -> io::Result<()> {
        match *self {}
    }

    pub(super) fn run_in(&self, _: &mut Command, _: &Path, _: &Path) -> io::Result<()> {
        match *self {}
    }
}

pub(super) fn thread_count(_process: u32) -> u64 {
    unreachable!("only a confined program's threads are counted")
}
