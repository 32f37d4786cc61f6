//! Building and running someone's program. Nothing here knows about boards, and none of it is a
//! sandbox.
//!
//! `language.rs` is the table of languages. `source.rs` turns a file into a [`Program`], which
//! `program.rs` runs on an input, through the limits in `process.rs`.

// Building.
mod build;
mod code;
mod compiler;
mod java;
mod language;
mod source;
mod source_file;

// Explaining a build that failed. Begin with `compile_error.rs`.
mod attempt;
mod compile_error;
mod diagnostic;
mod slip;

// Running, within limits.
mod allowance;
mod orphans;
mod process;
mod program;
mod scratch;
#[cfg(unix)]
mod stack;
mod usage;

// Explaining a run that died.
mod crash;
mod sanitizer;

#[cfg(feature = "teachers")]
pub(crate) use code::{Code, is_in_word, tokens_with_offsets};
pub use compile_error::CompileError;
pub(crate) use crash::{Crash, CrashKind};
#[cfg(feature = "teachers")]
pub(crate) use language::{Family, Language};
pub use orphans::leaving_no_process;
pub(crate) use process::{Ending, Limits};
pub use program::Program;
pub(crate) use program::{Run, Setting};
pub(crate) use scratch::{MAX_OUTPUT_BYTES, Streams};
pub use source::{Built, Source};
pub(crate) use source_file::SourceFile;
