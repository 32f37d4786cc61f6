//! Testing someone's program against a judge: finding a failure, shrinking it and naming its mistake.
//!
//! This is differential testing against the judge's own table, with five steps:
//!
//! 1. **Find a failure.** The program gets the edge cases, a board at every distance, and then
//!    random boards, until a run fails. That gives the [`Verdict`].
//! 2. **Shrink it** to the fewest cases, and then to the nearest board, that still fail.
//! 3. **Gather evidence.** The program is run on more cases, and every answer is kept.
//! 4. **Name the [`Mistake`]**, if the evidence singles one out. Most mistakes have a test of the
//!    evidence, such as "every answer is right when it is reversed". Otherwise give *clues*: which
//!    cases fail, and what they share.
//! 5. **Try sanitizers**, for C and C++. What they find explains a failure that nothing else does,
//!    and is otherwise a [`Warning`].
//!
//! A verdict is the one that the judge would give: under its limits, on an input that it could give.
//!
//! A *case* is one question in an input. Some judges give each case a *move limit*, and want -1 if the
//! board is farther than that.
//!
//! A [`Source`] is built and run confined where the system allows it, which is on Linux with
//! Landlock. Elsewhere, and for a [`Program::command`], it runs with the caller's rights.
//!
//! ```no_run
//! use magicboard::stress::{Source, Stress, Verdict};
//! use magicboard::{Budget, Judge, Locale};
//!
//! let mut judge = Judge::new("sicily1151".parse()?);
//! let source = Source::new("mine.cpp", Locale::English)?;
//! let finding = Stress::of(source).run(&mut judge, &Budget::default())?;
//! if finding.verdict() != Verdict::Pass {
//!     print!("{finding}");
//! }
//! # Ok::<(), magicboard::Error>(())
//! ```

// The whole test, and one run within it. Begin with `session.rs`.
mod harness;
mod rules;
mod session;

// Step 1: which cases, and how many to a run.
mod batches;
mod pace;
mod plan;

// Step 2.
mod shrink;

// Steps 3 and 4. Begin with `diagnose.rs`.
mod clues;
mod cut_off;
mod diagnose;
mod evidence;
mod flaws;
mod naming;
mod probe;
mod rerun;
mod symptoms;
mod together;

// Step 5.
mod sanitized;

// The result.
mod conclude;
mod finding;
#[cfg(feature = "teachers")]
mod marking;
mod report;
mod verdict;
mod warnings;

pub use finding::{Failure, Finding, Pass, WrongMove};
#[cfg(feature = "teachers")]
pub(crate) use harness::{Harness, Trial};
#[cfg(feature = "teachers")]
pub(crate) use plan::Plan;
pub use rules::Files;
#[cfg(feature = "teachers")]
pub(crate) use rules::Rules;
pub use session::{Stress, Subject};
pub use verdict::Verdict;
pub use warnings::Warning;

pub use crate::catalogue::Mistake;
pub use crate::runner::{Built, CompileError, Program, Source, leaving_no_process};
