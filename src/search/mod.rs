//! What the solver and the census share: packed boards, levels of a breadth-first search, the budget.

mod ball;
mod grammar;
mod leap;
mod lessons;
mod meter;
mod packed;
mod pages;

use crate::budget::{Budget, Progress};
pub(crate) use crate::error::Stop;
pub(crate) use ball::Ball;
pub(crate) use grammar::{Batch, Grammar, Tail};
pub(crate) use meter::{Lease, Meter};
pub(crate) use packed::{after, hash, pack, scale, with_width};
pub(crate) use pages::Pages;
