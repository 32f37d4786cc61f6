//! The join: a meet in the middle that never stores a half. It is a partitioned hash join.
//!
//! The *middle board* of a path is reached from the start by half of the moves (the *near* half),
//! and from the target by the other half undone (the *far* half). The plain method stores one
//! half's boards and looks up each of the other's, which takes gigabytes, and a cache miss a board.
//!
//! Here each half is split again, into a *prefix* and a *suffix*, each from a level of a small ball.
//! That is Schroeppel and Shamir's four-list search (1981), which Fiat, Moses, Shamir, Shimshoni and
//! Tardos applied to permutation groups (1989). They make the middle boards in sorted order. We make
//! them one *bucket* at a time: those with the same tiles in a few *key cells*.
//!
//! A bucket says which *tiles* end in the key cells. A suffix's *key* says from which *cells* it
//! fetches them.
//!
//! ```text
//! sort each half's suffixes by their keys
//! for each bucket:
//!     for each prefix of each half:
//!         see in which cells the prefix leaves the bucket's tiles
//!         the suffixes with that key, a run of the sorted table, make this prefix's boards
//!     put the smaller side's boards in a Bloom filter, and test the larger side's against it
//!     compare the boards that pass, and keep the match with the first near half
//! ```
//!
//! This gives the first sequence. Lengths are tried in turn, so no path is shorter, and all near halves
//! have one length. So the first near half that has a match begins the answer, and the rest is a
//! shorter problem from its middle board. A ball's levels are in dictionary order, so comparing
//! (prefix, suffix) indices compares sequences. Any bucket may hold the first, so all are searched.
//!
//! # An example
//!
//! On `lx:4`, L shifts the tiles left, X swaps the first two, and L′ undoes L. Do four moves lead
//! from 4321 to 1234? Let each prefix and suffix be one move, and let the last cell be the key cell.
//!
//! | half | boards after a prefix | suffixes, by the cell from which they fill the last |
//! | --- | --- | --- |
//! | near | 3214 by L, 3421 by X | first cell: L; last cell: X |
//! | far | 4123 by L′, 2134 by X | third cell: L′; last cell: X |
//!
//! Take the bucket of boards that end in 3. Both near prefixes leave 3 in the first cell, so their
//! suffix must be L: the near side is 2143 by LL and 4213 by XL. The far side is 1423 by L′X and
//! 4213 by XL′. So the path begins XL, and what is left is the shorter problem from 4213.
//!
//! # Cost
//!
//! P prefixes and S suffixes make about H = P·S boards in a half. The time is in proportion to H, plus
//! a lookup for each prefix in each bucket. The memory is for P + S entries, which is about √H when
//! the two are equal, and for one bucket on each thread. A bucket's filter fits the cache. Buckets
//! are independent, so they are divided among cores or machines.
//!
//! It loses to `stored/` on a batch, since it makes both halves afresh for each board, and on short
//! paths, where sorting costs more than it saves. It needs distinct tiles.
//!
//! # More terms
//!
//! - A *pass* is one scan of all the buckets. It tests one length, or several consecutive ones where
//!   levels grow slowly.
//! - A suffix's *head* is its first few moves. The pruning automaton (`search/automaton.rs`) rejects
//!   some heads after a given prefix, as it rejects XX above. A shorter or an earlier sequence makes
//!   the same boards, so skipping them loses no answer.
//! - A *run* is a range of the sorted suffixes that all take one prefix into one bucket.
//! - A *share* is one machine's part of the buckets (`solve/share.rs`).
//!
//! # The files, in the order of the work
//!
//! - `joiner.rs` runs a pass, and `lengths.rs` says which lengths it tests.
//! - `cells.rs` chooses the key cells, and `plan.rs` how many to use and where to split each half.
//! - `half.rs` puts a half together from `prefixes.rs` and `suffixes.rs`.
//! - `threads.rs` hands out the buckets, and `bucket.rs` is one thread's work on one.
//! - `runs.rs` finds a half's boards in a bucket, and `batches.rs`, the hot loop, hashes them.
//! - `matcher.rs` finds the boards that both sides have, with `filter.rs`.

mod batches;
mod bucket;
mod cells;
mod filter;
mod half;
mod joiner;
mod lengths;
mod matcher;
mod plan;
mod prefixes;
mod runs;
mod suffixes;
mod threads;

pub(super) use joiner::{FirstHalf, Joiner, Problem};
pub(super) use lengths::Lengths;
