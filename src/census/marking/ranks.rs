//! Numbering every arrangement of the pieces from 0, in the dictionary order of their keys.
//!
//! An arrangement's *rank* is how many come before it. Those are, for each chunk, the ones that
//! agree with it in all earlier chunks and have a lower key in this one. Their number depends only
//! on which pieces the earlier chunks left over: the *stock*. So a table has a row for each chunk
//! and stock. For each key it gives that number, and the row of the next chunk.
//!
//! With the tiles `0 0 1 1` and one place to a chunk, `1 0 0 1` has the rank 3 + 0 + 0 + 0, as three
//! arrangements begin with 0, and none begins with `1` or `1 0` or `1 0 0` and then goes lower.

use std::collections::HashMap;
use std::ops::Range;

use super::keys::{Chunk, Key};
use crate::budget::{Lease, Resources};
use crate::error::Stop;

/// What a hash map and the allocator add to a stock that is kept while the table is made.
const BYTES_PER_STOCK: usize = 128;

pub(super) struct Ranks {
    /// By chunk: the length of its rows.
    row_lens: Vec<usize>,
    /// By entry, which is a row's start plus a key: how many arrangements have a lower key there.
    lower: Vec<u64>,
    /// By entry: the start of the next chunk's row.
    next_rows: Vec<u32>,
    first_row: Row,
    lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Row {
    start: u32,
    /// The ways to fill its chunk and all later ones.
    arrangements: u64,
}

impl Ranks {
    pub(super) fn new(chunks: &[Chunk], resources: &Resources) -> Result<Self, Stop> {
        let mut ranks = Self {
            row_lens: chunks.iter().map(Chunk::keys).collect(),
            lower: Vec::new(),
            next_rows: Vec::new(),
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
            let entry = row as usize + usize::from(key);
            rank += self.lower[entry];
            row = self.next_rows[entry];
        }
        rank
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        let mut steps = vec![Step::default(); self.row_lens.len() + 1];
        steps[0] = Step {
            row: self.first_row.start,
            ranks: 0..self.len(),
        };
        Reader {
            ranks: self,
            steps,
            keys: vec![0; self.row_lens.len()],
        }
    }
}

struct Builder<'a> {
    ranks: &'a mut Ranks,
    chunks: &'a [Chunk<'a>],
    resources: &'a Resources,
    /// By chunk and stock.
    known: HashMap<(usize, Vec<usize>), Row>,
    known_lease: Lease,
}

impl Builder<'_> {
    /// The row for a chunk and a stock. It is made if it is new, after every row that it leads to.
    fn row(&mut self, chunk_number: usize, stock: Vec<usize>) -> Result<Row, Stop> {
        let Some(chunk) = self.chunks.get(chunk_number) else {
            return Ok(Row {
                start: 0,
                arrangements: 1,
            });
        };
        let stock = match chunk.places.start {
            0 => chunk.family.stock(),
            _ => stock,
        };
        let name = (chunk_number, stock);
        if let Some(&row) = self.known.get(&name) {
            return Ok(row);
        }
        self.resources.clock.check()?;
        let mut next_rows = Vec::new();
        for key in 0..chunk.keys() {
            next_rows.push(match stock_after(chunk, key, &name.1) {
                Some(left) => self.row(chunk_number + 1, left)?,
                None => Row::default(),
            });
        }
        let row = self.append(&next_rows)?;
        self.known_lease
            .grow(size_of_val(&name.1[..]) + BYTES_PER_STOCK)?;
        self.known.insert(name, row);
        Ok(row)
    }

    fn append(&mut self, next_rows: &[Row]) -> Result<Row, Stop> {
        let ranks = &mut *self.ranks;
        let start = u32::try_from(ranks.lower.len()).map_err(|_| Stop::Memory)?;
        let mut arrangements = 0;
        for next in next_rows {
            ranks.lease.push(&mut ranks.lower, arrangements)?;
            ranks.lease.push(&mut ranks.next_rows, next.start)?;
            arrangements += next.arrangements;
        }
        Ok(Row {
            start,
            arrangements,
        })
    }
}

/// `None` if the key needs a piece that is not in the stock.
fn stock_after(chunk: &Chunk, key: usize, stock: &[usize]) -> Option<Vec<usize>> {
    let mut left = stock.to_vec();
    for place in chunk.places.clone() {
        let kind = chunk.family.kinds[chunk.label_at(place, key)];
        left[kind] = left[kind].checked_sub(1)?;
    }
    Some(left)
}

/// Turns ranks back into keys. Near ranks share their first keys, so it finds only the rest anew.
pub(super) struct Reader<'a> {
    ranks: &'a Ranks,
    /// By chunk, for the last rank that was read.
    steps: Vec<Step>,
    keys: Vec<Key>,
}

#[derive(Clone, Default)]
struct Step {
    row: u32,
    /// The ranks that share all earlier keys.
    ranks: Range<u64>,
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn keys_of(&mut self, rank: u64) -> &[Key] {
        let shared = self
            .steps
            .iter()
            .rposition(|step| step.ranks.contains(&rank));
        for chunk in shared.expect("the rank is of an arrangement")..self.keys.len() {
            let Step { row, ranks } = self.steps[chunk].clone();
            let lower = &self.ranks.lower[row as usize..][..self.ranks.row_lens[chunk]];
            // A key that the stock cannot fill has the same entry as the next, and is passed over.
            let key = lower.partition_point(|&lower| lower <= rank - ranks.start) - 1;
            let end = lower
                .get(key + 1)
                .map_or(ranks.end, |next| ranks.start + next);
            self.keys[chunk] = key as Key;
            self.steps[chunk + 1] = Step {
                row: self.ranks.next_rows[row as usize + key],
                ranks: ranks.start + lower[key]..end,
            };
        }
        &self.keys
    }
}
