//! The partitioned join: a meet in the middle that never stores a half.
//!
//! A board in the middle of a way is reached from the start by half of the moves, and from the target
//! by the other half undone. The plain method stores one half and looks up each board of the other,
//! which takes gigabytes and a cache miss for each board.
//!
//! Here each half is a *prefix* and then a *suffix*, each from a level of a small ball. The middle
//! boards are made one *bucket* at a time: those with the same tiles in a few *key cells*.
//!
//! ```text
//! sort the suffixes by the cells from which they fill the key cells
//! for each bucket:
//!     for each prefix of each half:
//!         look where it has the bucket's tiles
//!         the suffixes that take them from there are one run of the sorted table
//!     put the smaller half's boards in a filter, and try the larger half's against it
//! ```
//!
//! A bucket's filter fits the cache, and buckets are independent, so they share out over cores or
//! machines. Where levels grow slowly, one *pass* settles several lengths: the far half then has
//! prefixes of several levels, and the near half is made only once.
//! `docs/methods.md` works through an example.
//!
//! - `joiner.rs` runs a pass from beginning to end, with the sizes that `plan.rs` chooses.
//! - `cells.rs` chooses the key cells, and numbers the buckets.
//! - `suffixes.rs` is the sorted table, and `half.rs` makes a half's boards for a bucket.
//! - `bucket.rs` finds the boards that both halves have, with `filter.rs`.

mod bucket;
mod cells;
mod filter;
mod half;
mod joiner;
mod lengths;
mod plan;
mod suffixes;
mod threads;

pub(super) use joiner::{FirstHalf, Joiner, Query};
pub(super) use lengths::Lengths;
