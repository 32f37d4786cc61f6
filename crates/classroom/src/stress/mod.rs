//! Testing someone's program against a judge: finding a failure, shrinking it and explaining it.
//!
//! This is not a sandbox: the program runs with the caller's rights.
//!
//! ```no_run
//! use magicboard::stress::{Finding, Source, Stress};
//! use magicboard::{Budget, Judge, Locale};
//!
//! let budget = Budget::default();
//! let mut judge = Judge::new("sicily1151".parse()?);
//! match Source::new("mine.cpp", Locale::English)?.build(&budget)? {
//!     Err(compile_error) => print!("{compile_error}"),
//!     Ok(program) => match Stress::of(program).run(&mut judge, &budget)? {
//!         Finding::Pass(pass) => println!("right on {} boards", pass.boards),
//!         Finding::Failure(failure) => print!("{failure}"),
//!     },
//! }
//! # Ok::<(), magicboard::Error>(())
//! ```

// Begin with `session.rs`. It takes cases from `plan.rs`, runs them through `batches.rs` and
// `harness.rs`, and hands a failure to `conclude.rs`, which shrinks and explains it.
mod batches;
mod clues;
mod conclude;
mod diagnose;
mod evidence;
mod finding;
mod harness;
mod infer_moves;
mod mistake;
mod observation;
mod other_problems;
mod pace;
mod plan;
mod report;
mod session;
mod shrink;

pub use finding::{Failure, Fault, Finding, Pass, WrongMove};
#[cfg(feature = "teachers")]
pub(crate) use harness::{Harness, Rules, Trial};
pub use mistake::Mistake;
#[cfg(feature = "teachers")]
pub(crate) use plan::Plan;
pub use session::Stress;

pub use crate::runner::{CompileError, Program, Source, leaving_no_process};
