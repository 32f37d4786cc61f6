//! An inverted index, from each fingerprint to the works that have it.
//!
//! It also weighs each fingerprint: the more authors have it, the less it says about any two.
//! The weight falls in a straight line, from full at two authors to nothing at a majority.

use std::collections::{HashMap, HashSet};

use super::Work;
use super::fingerprints::{Fingerprint, Fingerprints};

/// The authors of a copy and its original. What only they have keeps its full weight.
const PAIR: usize = 2;

/// What this many authors have is common, even in a class where they are not the majority. This
/// bounds the length of an entry, so that the time grows in step with the class and not with its
/// square. It is ten times the largest ring of copies that was timed.
const MAX_COMMON_AUTHORS: usize = 100;

pub(super) struct Index {
    /// A common fingerprint has no entry.
    entries: HashMap<Fingerprint, Entry>,
    /// The weight of a fingerprint that no third author has.
    pub(super) full_weight: usize,
}

struct Entry {
    /// The indices of the works that have the fingerprint, in increasing order.
    holders: Vec<usize>,
    weight: usize,
}

impl Index {
    pub(super) fn new(works: &[Work], programs: &[Fingerprints]) -> Self {
        let mut holders: HashMap<Fingerprint, Vec<usize>> = HashMap::new();
        for (work, program) in programs.iter().enumerate() {
            for fingerprint in program.distinct() {
                holders.entry(fingerprint).or_default().push(work);
            }
        }
        let majority = count_authors(works.iter()) / 2 + 1;
        // Two authors never make a fingerprint common, or a class of two could hide a copy.
        let common = majority.clamp(PAIR + 1, MAX_COMMON_AUTHORS);
        let weigh = |(fingerprint, holders): (Fingerprint, Vec<usize>)| {
            let authors = count_authors(holders.iter().map(|&work| &works[work]));
            let weight = common.saturating_sub(authors.max(PAIR));
            (weight > 0).then_some((fingerprint, Entry { holders, weight }))
        };
        Self {
            entries: holders.into_iter().filter_map(weigh).collect(),
            full_weight: common - PAIR,
        }
    }

    pub(super) fn weight(&self, fingerprint: Fingerprint) -> usize {
        self.entries.get(&fingerprint).map_or(0, |it| it.weight)
    }

    /// The weight that `program` shares with each of the works before `end`.
    pub(super) fn shared_weights(&self, program: &Fingerprints, end: usize) -> Vec<usize> {
        let mut shared = vec![0; end];
        for entry in program.distinct().filter_map(|it| self.entries.get(&it)) {
            for &work in entry.holders.iter().take_while(|&&work| work < end) {
                shared[work] += entry.weight;
            }
        }
        shared
    }
}

/// An author who hands in several versions counts once.
fn count_authors<'a>(works: impl Iterator<Item = &'a Work<'a>>) -> usize {
    let authors: HashSet<usize> = works.map(|work| work.author).collect();
    authors.len()
}
