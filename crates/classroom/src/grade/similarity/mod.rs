//! Finding programs that look copied, by the fingerprints of their k-grams.
//!
//! ```text
//! for each program:
//!     turn it into tokens, without layout, comments, types or values      (tokens.rs)
//!     hash each run of k tokens, with names numbered within the run       (fingerprints.rs)
//! weigh each hash by how few authors have it                              (index.rs)
//! for each two programs that have a hash in common:
//!     share = the weight of what both have / the weight of the lighter one
//! ```
//!
//! MOSS fingerprints k-grams too, but winnows them to a sample. These programs are so short that
//! all are kept. Numbering the names is Brenda Baker's parameterized matching, from "Parameterized
//! Duplication in Strings: Algorithms and an Application to Software Maintenance".
//!
//! It misses a translation into another language, and a copy in which most statements were
//! rewritten. It cannot tell starter code from copying except by numbers: what most of a class of
//! three or more shares is taken for starter code, and what fewer share is taken for copying.

mod fingerprints;
mod index;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::RangeInclusive;

use crate::runner::SourceFile;
use fingerprints::Fingerprints;
use index::Index;

/// The least share that makes a pair. Among 109 published programs by 89 authors, those who
/// worked apart shared at most 0.32, even as a class of two. One pair with a common source shared
/// 0.40. Copies kept at least 0.55 when a script disguised them, and at least 0.34 when a model
/// rewrote them.
const MIN_SHARE: f64 = 0.35;

/// The least that a pair must share, in fingerprints of full weight, so that tiny programs are no
/// lead. A published sample printer has about 40, and the shortest real solution kept 71 in a
/// script's disguise.
const MIN_SHARED_FINGERPRINTS: usize = 60;

/// One program.
pub(super) struct Work<'a> {
    pub(super) author: usize,
    pub(super) files: &'a [SourceFile],
}

/// What two programs share.
#[derive(Clone, Debug)]
pub(super) struct Likeness {
    /// From 0 to 1.
    pub(super) share: f64,
    /// For each of the two, its lines that are found in the other.
    pub(super) passages: [Vec<Passage>; 2],
}

impl Likeness {
    /// It is rounded down, so that only a whole match shows as 100%.
    pub(super) fn percent(&self) -> u8 {
        (self.share * 100.0) as u8
    }
}

/// Some lines of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    /// The index among the program's files.
    pub(super) file: usize,
    /// Numbered from 1.
    pub(super) lines: RangeInclusive<usize>,
}

/// Pairs of works by different authors, as indices with the smaller first. The most alike come
/// first, and the same works always give the same list.
pub(super) fn similar_pairs(works: &[Work]) -> Vec<([usize; 2], Likeness)> {
    let programs: Vec<_> = works.iter().map(|it| Fingerprints::of(it.files)).collect();
    let index = Index::new(works, &programs);
    let total = |program: &Fingerprints| program.distinct().map(|it| index.weight(it)).sum();
    let totals: Vec<usize> = programs.iter().map(total).collect();
    let min_shared = MIN_SHARED_FINGERPRINTS * index.full_weight;

    let mut pairs = Vec::new();
    for (second, program) in programs.iter().enumerate() {
        let earlier = index.shared_weights(program, second);
        for (first, shared) in earlier.into_iter().enumerate() {
            if shared < min_shared || works[first].author == works[second].author {
                continue;
            }
            // Dividing by the smaller total means that padding a copy hides nothing.
            let share = shared as f64 / totals[first].min(totals[second]) as f64;
            if share >= MIN_SHARE {
                let passages = [
                    shared_passages(&programs[first], program, &index),
                    shared_passages(program, &programs[first], &index),
                ];
                pairs.push(([first, second], Likeness { share, passages }));
            }
        }
    }
    pairs.sort_by(|(a, of_a), (b, of_b)| of_b.share.total_cmp(&of_a.share).then(a.cmp(b)));
    pairs
}

/// The lines of `program` that are in `other` too, leaving out what is common in the class.
fn shared_passages(program: &Fingerprints, other: &Fingerprints, index: &Index) -> Vec<Passage> {
    program.passages(|it| other.contains(it) && index.weight(it) > 0)
}
