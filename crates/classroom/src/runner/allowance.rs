//! The time and memory that a judge allows a program, which depend on what runs it.

use std::fs::File;
use std::path::Path;

use super::language::Runtime;
use super::process::Limits;
use super::program::Program;
use super::scratch::read_from;
use crate::platform::{MEBIBYTE, Platform};

/// What a runtime takes for itself varies with its version and the machine, so it is not counted.
/// These are about three times what Python and Java take to do nothing.
const INTERPRETERS_OWN_MEMORY: u64 = 32 * MEBIBYTE;
const VIRTUAL_MACHINES_OWN_MEMORY: u64 = 128 * MEBIBYTE;

impl Program {
    pub(crate) fn limits_on(&self, platform: &Platform) -> Limits {
        let factor = platform.factor_for_runtimes;
        let memory_with = |own_memory| platform.memory * u64::from(factor) + own_memory;
        let memory = match self.runtime() {
            Runtime::MachineCode => platform.memory,
            Runtime::Interpreter => memory_with(INTERPRETERS_OWN_MEMORY),
            Runtime::VirtualMachine => memory_with(VIRTUAL_MACHINES_OWN_MEMORY),
        };
        // A command may not have been optimised as a judge would, so it gets the longer time too.
        let is_built_as_on_a_judge = self.build.is_some() && self.runtime() == Runtime::MachineCode;
        Limits {
            time: platform.time * if is_built_as_on_a_judge { 1 } else { factor },
            memory: Some(memory),
        }
    }

    /// A command that may be anything is taken for the kind that is allowed most.
    fn runtime(&self) -> Runtime {
        match &self.build {
            Some(build) => build.language().runtime,
            None if self.is_command_for_machine_code() => Runtime::MachineCode,
            None => Runtime::VirtualMachine,
        }
    }

    /// Whether it is like `./mine`, and not like `./mine.sh`, `java Main` or `/bin/node mine.js`.
    fn is_command_for_machine_code(&self) -> bool {
        let mut paths = self.words.iter().map(Path::new);
        let Some(first) = paths.next().filter(|path| path.is_file()) else {
            return false;
        };
        let opening = File::open(first).and_then(|file| read_from(file, 0, 2));
        let is_script = opening.is_ok_and(|bytes| bytes == b"#!");
        let is_given_a_program =
            |path: &Path| path.exists() || path.with_extension("class").exists();
        !is_script && !paths.any(is_given_a_program)
    }
}
