//! Lexicographic ranking of multiset permutations, by table: every arrangement of the pieces gets a
//! number from 0, in the dictionary order of its keys.
//!
//! An arrangement's *rank* is how many come before it. Those are, for each chunk, the ones that
//! agree with it in all earlier chunks and have a lower key in this one. Their number depends only
//! on the multiset of pieces that the earlier chunks leave *remaining*. So a table has a row for
//! each chunk and multiset. For each key it gives that number, and the row of the next chunk.
//! Ranking is then one lookup for each chunk. The table is large if there are many kinds of piece.
//!
//! With the tiles `0 0 1 1` and one place to a chunk, `1 0 0 1` has the rank 3 + 0 + 0 + 0: three
//! arrangements begin with 0, and at each later place none has a lower tile left to put there.
//!
//! To unrank, find in each row the last key whose number is not above what is left of the rank. The
//! highest bits of that index a table of *hints*, which say where to start, so few keys are tried.

use std::collections::HashMap;
use std::ops::Range;

use super::keys::{Chunk, Key};
use crate::budget::{Lease, Resources};
use crate::error::Stop;

/// What a hash map and the allocator add to a multiset that is kept while the table is made.
const BYTES_PER_MULTISET: usize = 128;

/// An entry has this many bits for where a row starts, and the rest for a number of arrangements.
const ROW_BITS: u32 = 22;
pub(super) const MOST_ARRANGEMENTS: u64 = u64::MAX >> ROW_BITS;

pub(super) struct Ranks {
    /// By chunk: the length of its rows, which is a power of two.
    row_lens: Vec<usize>,
    /// By a row's start plus a key.
    entries: Vec<Entry>,
    /// By a row's start plus the highest bits of a rank: the key of the lowest rank with those
    /// bits.
    hints: Vec<Key>,
    first_row: Row,
    lease: Lease,
}

/// Two numbers in one word, since ranking does little but load these.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    fn new(lower: u64, next_row: usize) -> Self {
        Self(lower << ROW_BITS | next_row as u64)
    }

    /// How many of the row's arrangements have a lower key.
    #[inline(always)]
    fn lower(self) -> u64 {
        self.0 >> ROW_BITS
    }

    /// Where the next chunk's row starts.
    #[inline(always)]
    fn next_row(self) -> usize {
        self.0 as usize % (1 << ROW_BITS)
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    start: usize,
    /// The ways to fill its chunk and all later ones.
    arrangements: u64,
}

impl Ranks {
    pub(super) fn new(chunks: &[Chunk], resources: &Resources) -> Result<Self, Stop> {
        let mut ranks = Self {
            row_lens: chunks
                .iter()
                .map(|chunk| chunk.keys().next_power_of_two())
                .collect(),
            entries: Vec::new(),
            hints: Vec::new(),
            first_row: Row::default(),
            lease: resources.ledger.empty_lease(),
        };
        let mut builder = Builder {
            ranks: &mut ranks,
            chunks,
            resources,
            known: HashMap::new(),
            known_lease: resources.ledger.empty_lease(),
        };
        ranks.first_row = builder.row(0, Vec::new())?;
        Ok(ranks)
    }

    /// The number of arrangements.
    pub(super) fn len(&self) -> u64 {
        self.first_row.arrangements
    }

    #[inline(always)]
    pub(super) fn rank(&self, keys: &[Key]) -> u64 {
        let mut rank = 0;
        let mut row = self.first_row.start;
        for &key in keys {
            let entry = self.entries[row + usize::from(key)];
            rank += entry.lower();
            row = entry.next_row();
        }
        rank
    }

    pub(super) fn unranker(&self) -> Unranker<'_> {
        let mut prefixes = vec![Prefix::default(); self.row_lens.len() + 1];
        prefixes[0] = Prefix {
            row: self.first_row.start,
            ranks: 0..self.len(),
        };
        Unranker {
            ranks: self,
            prefixes,
            keys: vec![0; self.row_lens.len()],
        }
    }
}

struct Builder<'a> {
    ranks: &'a mut Ranks,
    chunks: &'a [Chunk<'a>],
    resources: &'a Resources,
    /// By chunk and remaining pieces.
    known: HashMap<(usize, Vec<usize>), Row>,
    known_lease: Lease,
}

impl Builder<'_> {
    /// The row for a chunk and the remaining pieces. It is made if it is new, after every row that
    /// it leads to.
    fn row(&mut self, chunk_number: usize, remaining: Vec<usize>) -> Result<Row, Stop> {
        let Some(chunk) = self.chunks.get(chunk_number) else {
            return Ok(Row {
                start: 0,
                arrangements: 1,
            });
        };
        let remaining = match chunk.places.start {
            0 => chunk.orbit.piece_counts(),
            _ => remaining,
        };
        let name = (chunk_number, remaining);
        if let Some(&row) = self.known.get(&name) {
            return Ok(row);
        }
        self.resources.clock.check()?;
        let mut next_rows = vec![Row::default(); self.ranks.row_lens[chunk_number]];
        for (key, next_row) in next_rows[..chunk.keys()].iter_mut().enumerate() {
            if let Some(left) = remaining_after(chunk, key, &name.1) {
                *next_row = self.row(chunk_number + 1, left)?;
            }
        }
        let row = self.append(&next_rows)?;
        self.known_lease
            .grow(size_of_val(&name.1[..]) + BYTES_PER_MULTISET)?;
        self.known.insert(name, row);
        Ok(row)
    }

    fn append(&mut self, next_rows: &[Row]) -> Result<Row, Stop> {
        let Ranks {
            entries,
            hints,
            lease,
            ..
        } = self.ranks;
        let start = entries.len();
        if start >= 1 << ROW_BITS {
            return Err(Stop::Memory);
        }
        let mut arrangements = 0;
        for next in next_rows {
            lease.push(entries, Entry::new(arrangements, next.start))?;
            arrangements += next.arrangements;
        }
        let row = &entries[start..];
        let mut key = 0;
        for highest_bits in 0..row.len() as u64 {
            key = key_of(highest_bits << hint_shift(arrangements, row), row, key);
            lease.push(hints, key as Key)?;
        }
        Ok(Row {
            start,
            arrangements,
        })
    }
}

/// How many low bits of a rank the hints of a row ignore.
#[inline(always)]
fn hint_shift(arrangements: u64, row: &[Entry]) -> u32 {
    let rank_bits = u64::BITS - (arrangements - 1).leading_zeros();
    rank_bits.saturating_sub(row.len().trailing_zeros())
}

/// The key for a rank within a row, looking onward from `guess`. A key that needs a missing piece
/// has as many lower arrangements as the next one, and so is passed over.
#[inline(always)]
fn key_of(rank: u64, row: &[Entry], guess: usize) -> usize {
    let later = row[guess + 1..].iter();
    guess + later.take_while(|entry| entry.lower() <= rank).count()
}

/// `None` if the key needs a piece that is not among those remaining.
fn remaining_after(chunk: &Chunk, key: usize, remaining: &[usize]) -> Option<Vec<usize>> {
    let mut left = remaining.to_vec();
    for place in chunk.places.clone() {
        let kind = chunk.orbit.kinds[chunk.label_at(place, key)];
        left[kind] = left[kind].checked_sub(1)?;
    }
    Some(left)
}

/// Turns ranks back into keys. Nearby ranks share their first keys, which it keeps from the last
/// call.
pub(super) struct Unranker<'a> {
    ranks: &'a Ranks,
    /// By chunk, for the last rank that was read.
    prefixes: Vec<Prefix>,
    keys: Vec<Key>,
}

/// The arrangements that share the keys before one chunk.
#[derive(Clone, Default)]
struct Prefix {
    row: usize,
    ranks: Range<u64>,
}

impl Unranker<'_> {
    #[inline(always)]
    pub(super) fn keys_of(&mut self, rank: u64) -> &[Key] {
        let shared = self
            .prefixes
            .iter()
            .rposition(|prefix| prefix.ranks.contains(&rank));
        for chunk in shared.expect("the rank is of an arrangement")..self.keys.len() {
            let Prefix { row: start, ranks } = self.prefixes[chunk].clone();
            let row = &self.ranks.entries[start..][..self.ranks.row_lens[chunk]];
            let within = rank - ranks.start;
            let highest_bits = within >> hint_shift(ranks.end - ranks.start, row);
            let guess = self.ranks.hints[start + highest_bits as usize];
            let key = key_of(within, row, guess.into());
            let end = row
                .get(key + 1)
                .map_or(ranks.end, |next| ranks.start + next.lower());
            self.keys[chunk] = key as Key;
            self.prefixes[chunk + 1] = Prefix {
                row: row[key].next_row(),
                ranks: ranks.start + row[key].lower()..end,
            };
        }
        &self.keys
    }
}
