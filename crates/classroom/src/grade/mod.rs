//! Marking a whole class from its export: every program on the same tests, confined.
//!
//! ```no_run
//! use magicboard::grade::{Class, Grading};
//! use magicboard::{Budget, Judge, Locale};
//!
//! let class = Class::read("homework.zip", Locale::English)?;
//! let mut judge = Judge::new("sicily1151".parse()?);
//! let marks = Grading::default().run(&class, &mut judge, &Budget::default())?;
//! print!("{marks}");
//! # Ok::<(), magicboard::Error>(())
//! ```

// Who handed in what. Begin with `class.rs`.
mod class;
mod export;
mod homework;
mod roster;

// Marking. Begin with `grading.rs`.
mod exam;
mod grading;
mod results;
mod score;
mod similarity;

// Showing the marks.
mod columns;
mod pages;
mod records;
mod table;

pub use class::Class;
pub use grading::Grading;
pub use results::{Mark, Marks, Student};
pub use roster::{Enrolled, Roster};

pub use crate::stress::Verdict;
