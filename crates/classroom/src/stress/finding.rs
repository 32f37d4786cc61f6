//! What a stress test finds.

use std::time::Duration;

use magicboard_core::{Board, Order};

use super::verdict::Verdict;
use super::warnings::Warning;
use crate::catalogue::{Locale, Mistake};
use crate::runner::{CompileError, Limits};

/// How a test came out, with the details behind its verdict. It prints as a report.
#[derive(Clone, Debug)]
pub enum Finding {
    /// Every answer was right.
    Pass(Pass),
    /// A run failed.
    Failure(Box<Failure>),
    /// The source did not build.
    CompileError(CompileError),
}

impl Finding {
    /// The verdict on the program.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Pass(_) => Verdict::Pass,
            Self::Failure(failure) => failure.verdict,
            Self::CompileError(_) => Verdict::CompileError,
        }
    }

    /// What may fail elsewhere, though this judge would accept it. The report leaves them out.
    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Pass(pass) => &pass.warnings,
            Self::Failure(failure) => &failure.warnings,
            Self::CompileError(_) => &[],
        }
    }
}

/// What a program was right on, and what that cost it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// The boards covered.
    pub boards: usize,
    /// The boards that there are to cover.
    pub all_boards: usize,
    /// The cases answered. A board is asked under up to three move limits.
    pub cases: usize,
    /// The time of all runs, start-up included, for each case.
    pub time_per_case: Duration,
    /// The most memory in one run, in bytes. Linux counts from the size of the testing process.
    pub peak_memory: u64,
    /// Whether each further case in an input costs about as much as a search.
    pub searches_afresh: bool,
    /// How many of the boards covered were drawn at random.
    pub random_boards: usize,
    /// The compiler and its flags, if it was built from source.
    pub built_with: Option<String>,
    /// For C and C++ from source: the cases on which a build with sanitizers found nothing. It is 0
    /// if no such build would run, and `None` if it found something, which is then a warning.
    pub sanitized_cases: Option<usize>,
    pub(super) warnings: Vec<Warning>,
    pub(super) limits: Limits,
    pub(super) locale: Locale,
}

/// A smallest input found on which a program fails. It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The kind of failure.
    pub verdict: Verdict,
    /// One line on what went wrong, safe to print.
    pub reason: String,
    /// The known mistake, if the evidence singles one out.
    pub mistake: Option<Mistake>,
    /// What else is known of the cause, in sentences that are safe to print.
    pub clues: Vec<String>,
    /// The input.
    pub input: String,
    /// A right output for it.
    pub expected: String,
    /// What the program printed.
    pub output: Vec<u8>,
    /// The beginning of what it wrote to stderr.
    pub stderr: Vec<u8>,
    /// Where the failing case's moves begin.
    pub from: Board,
    /// Where they should end.
    pub to: Board,
    /// Where the program's moves do end, if it printed any.
    pub made: Option<Board>,
    /// With [`Mistake::WrongMove`], each move that the program has wrong.
    pub wrong_moves: Vec<WrongMove>,
    /// The line of the source at which the program died, or a sanitizer stopped it, from 1.
    pub line: Option<usize>,
    pub(crate) warnings: Vec<Warning>,
    /// How the input lists a board.
    pub(super) order: Order,
    pub(super) locale: Locale,
}

/// A move as it should be and as a program takes it to be, each as what it makes of the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrongMove {
    /// The move's name.
    pub name: String,
    /// What it should make.
    pub right: Board,
    /// What the program's answers show that it makes.
    pub taken: Board,
}
