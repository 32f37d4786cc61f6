//! Building and running someone's program. Nothing here knows about boards.
//!
//! `language.rs` is the table of languages. `builder.rs` turns source files into a [`Program`],
//! which `program.rs` runs on an input, through the limits in `process.rs`. `confine/` keeps both
//! the compiler and the program away from everything else.

// Building.
mod build;
mod builder;
mod code;
mod compiler;
mod java;
mod language;
#[cfg(feature = "teachers")]
mod lenient;
#[cfg(feature = "teachers")]
mod precompiled;
#[cfg_attr(not(feature = "teachers"), allow(dead_code, unused_imports))]
mod project;
mod source;
#[cfg_attr(not(feature = "teachers"), allow(dead_code))]
mod source_file;

// Explaining a build that failed. Begin with `compile_error.rs`.
mod attempt;
mod compile_error;
mod diagnostic;
mod slip;

// Running, within limits.
mod allowance;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "unconfinable.rs"
)]
mod confine;
mod disk;
mod orphans;
mod process;
mod program;
mod scratch;
#[cfg(unix)]
mod stack;
mod usage;

// Explaining a run that failed.
mod calls;
mod crash;
mod sanitizer;

pub use builder::Built;
#[cfg(feature = "teachers")]
pub(crate) use code::{Code, is_in_word, tokens_with_offsets};
pub use compile_error::CompileError;
pub(crate) use crash::{Crash, CrashKind};
#[cfg(feature = "teachers")]
pub(crate) use language::{Family, Language};
pub use orphans::leaving_no_process;
pub(crate) use process::{Ending, Limits};
pub use program::Program;
pub(crate) use program::{MOST_THREADS, Run, Setting};
pub(crate) use scratch::{MAX_OUTPUT_BYTES, Streams};
pub use source::Source;
#[cfg(feature = "teachers")]
pub(crate) use {
    builder::{Builder, Confined},
    lenient::Objection,
    project::{Adaptation, Project},
    source_file::SourceFile,
};
