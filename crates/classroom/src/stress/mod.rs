//! Testing someone's program against a judge: finding a failure, shrinking it and naming its mistake.
//!
//! This is differential testing against the judge's own table, with five steps:
//!
//! 1. **Find a failure.** The program gets the edge cases, a board at every distance, and then
//!    random boards, until a run fails. That gives the [`Verdict`].
//! 2. **Shrink it** to the fewest cases, and then to the nearest board, that still fail.
//! 3. **Gather evidence.** The program is run on more cases, and every answer is kept.
//! 4. **Name the [`Mistake`].** Most mistakes have a test of the evidence, such as "every answer
//!    is right when it is reversed". The first that holds is named, and if none holds, none is. A few
//!    mistakes show in the failure itself, such as a result that changes from run to run.
//! 5. **Try sanitizers**, for C and C++, after a pass or a failure that an overflow could explain. If
//!    they find something, steps 2 to 4 are done on that, and it replaces the first finding.
//!
//! A *case* is one question in an input. Some judges give each case a *move limit*, and want -1 if the
//! board is farther than that.
//!
//! This is not a sandbox: the program runs with the caller's rights.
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

// The whole test, with step 5, and one run within it. Begin with `session.rs`.
mod harness;
mod session;

// Step 1: which cases, and how many to a run.
mod batches;
mod pace;
mod plan;

// Step 2.
mod shrink;

// Steps 3 and 4. Begin with `diagnose.rs`, which has every rule.
mod diagnose;
mod evidence;
mod probe;
mod rerun;
mod symptoms;

// The result.
mod finding;
mod report;
mod verdict;

pub use finding::{Failure, Finding, Pass, WrongMove};
#[cfg(feature = "teachers")]
pub(crate) use harness::{Harness, Rules, Trial};
#[cfg(feature = "teachers")]
pub(crate) use plan::Plan;
pub use session::{Stress, Subject};
pub use verdict::Verdict;

pub use crate::catalogue::Mistake;
pub use crate::runner::{Built, CompileError, Program, Source, leaving_no_process};
