//! Marking a whole class: every submission in a folder, on the same tests.
//!
//! This is not a sandbox: each submission runs with the caller's rights.
//!
//! ```no_run
//! use magicboard::grade::{Class, Grading};
//! use magicboard::{Budget, Judge, Locale};
//!
//! let class = Class::read("homework", Locale::English)?;
//! let mut judge = Judge::new("sicily1151".parse()?);
//! let marks = Grading::default().run(&class, &mut judge, &Budget::default())?;
//! print!("{marks}");
//! # Ok::<(), magicboard::Error>(())
//! ```

mod class;
mod export;
mod grading;
mod marks;
mod pages;
mod results;
mod roster;
mod similarity;

pub use class::{Class, Submission};
pub use grading::Grading;
pub use marks::{Mark, Marks};

pub use crate::stress::Verdict;
