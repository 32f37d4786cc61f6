//! The verdict on a program, which `stress` and `grade` share.

use std::fmt;

/// The verdict on a program. [`crate::Verdict`] is a checker's, on one output.
///
/// It prints as a word that is the same in every language, such as `compile-error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every answer was right.
    Pass,
    /// An output was wrong, unreadable or endless.
    Wrong,
    /// The program ran past its time limit.
    Timeout,
    /// The program used more memory than its limit.
    MemoryLimit,
    /// The program died, or gave an exit status other than 0.
    Crash,
    /// The source did not build.
    CompileError,
    /// The student handed in nothing that can be built. Only marking gives this.
    NoProgram,
    /// The student is on the roster, but handed in nothing. Only marking gives this.
    Absent,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::Crash => "crash",
            Self::CompileError => "compile-error",
            Self::NoProgram => "no-program",
            Self::Absent => "absent",
        })
    }
}
