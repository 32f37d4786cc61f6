//! The census for identical tiles: two-bit breadth-first search. A perfect hash, the *rank*,
//! indexes an array with a *mark* of two bits for each board.
//!
//! ```text
//! for each rank that is marked as in the last level:
//!     turn the rank into a board
//!     for each move:
//!         if the rank of the board after it has no mark, mark it as in the next level
//! ```
//!
//! Every arrangement of the pieces has a rank, whether or not the moves can reach it. So it loses
//! where they reach few of them. Each board costs one unranking, and for each move one ranking and
//! one random access, which is far slower than the sweep.
//!
//! - `pieces.rs` finds the cells that travel together, which leaves far fewer arrangements.
//! - `keys.rs` packs a board into a few bytes, and makes the moves on those.
//! - `ranks.rs` turns those bytes into a rank, and back.
//! - `marks.rs` keeps the bits.
//! - `lookup.rs` gives the distances of some boards, in place of the counts.

mod keys;
mod lookup;
mod marks;
mod pieces;
mod ranks;

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use keys::{Chunk, Key, MoveTable};
pub(crate) use lookup::TwoBitLookup;
use marks::{Marks, RANKS_PER_SECTION, WORDS_PER_SECTION};
use pieces::PieceOrbit;
use ranks::{MOST_ARRANGEMENTS, Ranks, Unranker};

use super::lowest::Lowest;
use super::result::{CensusOptions, Tally};
use crate::budget::{Ledger, Pages, Resources};
use crate::error::Stop;
use crate::perm::Tile;
use crate::puzzle::Puzzle;

/// A thread's job has about this many of a level's boards, so a thin level wakes no other thread.
const BOARDS_PER_JOB: u64 = 2048;
const MOST_JOBS: u64 = 4096;
/// This many boards take little time to read, so a stop is ignored until that many have been
/// offered to the list of the farthest.
const BOARDS_ALWAYS_OFFERED: u64 = 1 << 20;
/// Children are ranked this many at a time, so that the cache misses on their marks overlap.
const CHILDREN_PER_BATCH: usize = 256;

/// The size of the search, known before anything large is made. It is in floats, as it may be huge.
pub(crate) struct Plan {
    orbits: Vec<PieceOrbit>,
    pub(crate) arrangements: f64,
    /// For the marks and the moves. The table of ranks is far smaller than the marks.
    pub(super) bytes: f64,
}

impl Plan {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let orbits = pieces::piece_orbits(puzzle);
        let arrangements: f64 = orbits.iter().map(PieceOrbit::arrangements).product();
        let sections = (arrangements / RANKS_PER_SECTION as f64).ceil();
        let for_marks = sections * (WORDS_PER_SECTION * size_of::<u64>()) as f64;
        let for_moves = MoveTable::bytes(keys::chunks(&orbits).len(), puzzle.move_names().len());
        Self {
            orbits,
            arrangements,
            bytes: for_marks + for_moves as f64,
        }
    }

    pub(super) fn fits(&self, ledger: &Ledger) -> bool {
        self.bytes <= ledger.table_limit() as f64 && self.arrangements < MOST_ARRANGEMENTS as f64
    }
}

/// Counts level by level. It fails only if it cannot begin: a later stop is in the result. `total`
/// is the number of reachable boards, if that is known.
pub(super) fn count(
    puzzle: &Puzzle,
    plan: &Plan,
    total: Option<f64>,
    options: CensusOptions,
    resources: &Resources,
) -> Result<Tally, Stop> {
    with_search(puzzle, plan, resources, |search| {
        let mut tally = Tally::of_start(puzzle, options, &resources.ledger);
        tally.census.stopped = search.count_levels(total, options, &mut tally).err();
        if options.farthest > 0 {
            let mut lowest = Lowest::new(puzzle, options.farthest, &resources.ledger);
            let everywhere = 0..search.marks.sections();
            match search.offer(everywhere, tally.census.last_distance(), &mut lowest) {
                Ok(()) => tally.set_farthest(lowest),
                // The boards that it has seen may not be the lowest.
                Err(stop) => {
                    tally.census.farthest.clear();
                    tally.census.stopped = Some(stop);
                }
            }
        }
        Ok(tally)
    })
}

/// Makes the tables, marks the start, and lends the search to `work`.
fn with_search<T>(
    puzzle: &Puzzle,
    plan: &Plan,
    resources: &Resources,
    work: impl FnOnce(&TwoBitSearch) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let chunks = keys::chunks(&plan.orbits);
    let ranks = Ranks::new(&chunks, resources)?;
    let sections = ranks.len().div_ceil(RANKS_PER_SECTION) as usize;
    let mut memory = Pages::<u64>::zeroed(sections * WORDS_PER_SECTION, &resources.ledger)?;
    let search = TwoBitSearch {
        puzzle,
        resources,
        moves: MoveTable::new(&chunks, &puzzle.perms(), &resources.ledger)?,
        chunks,
        ranks,
        marks: Marks::new(memory.as_atomic()),
    };
    // Each thread holds the ranks of one section's boards.
    let scratch_bytes = RANKS_PER_SECTION as usize * size_of::<u64>();
    let _scratch = resources
        .ledger
        .lease(resources.workers.count() * scratch_bytes)?;

    let start: Vec<Key> = search.chunks.iter().map(Chunk::key_at_start).collect();
    search.marks.mark(search.ranks.rank(&start), 0);
    work(&search)
}

struct TwoBitSearch<'a> {
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    chunks: Vec<Chunk<'a>>,
    moves: MoveTable,
    ranks: Ranks,
    marks: Marks<'a>,
}

impl TwoBitSearch<'_> {
    fn count_levels(
        &self,
        total: Option<f64>,
        options: CensusOptions,
        tally: &mut Tally,
    ) -> Result<(), Stop> {
        let census = &mut tally.census;
        let mut seen = 1;
        while !census.complete && options.goes_past(census.last_distance()) {
            let distance = census.last_distance();
            let fraction = total.map(|total| seen as f64 / total);
            self.resources.report(distance + 1, fraction);
            let jobs = self.jobs_for(census.counts[distance]);
            let found = self.mark_next_level(distance, &jobs)?;
            if found > 0 {
                tally.counts_lease.push(&mut census.counts, found)?;
                self.close_level(distance, &jobs);
            }
            seen += found;
            census.complete = found == 0 || total == Some(seen as f64);
        }
        Ok(())
    }

    /// The sections of each job, for a level of this size.
    fn jobs_for(&self, boards: u64) -> Vec<Range<usize>> {
        let sections = self.marks.sections();
        let jobs = boards.div_ceil(BOARDS_PER_JOB).min(MOST_JOBS);
        let job_len = sections.div_ceil(jobs as usize);
        let starts = (0..sections).step_by(job_len);
        starts
            .map(|start| start..sections.min(start + job_len))
            .collect()
    }

    /// Marks the boards one move further out than `distance`, and counts them.
    fn mark_next_level(&self, distance: usize, jobs: &[Range<usize>]) -> Result<u64, Stop> {
        let found = AtomicU64::new(0);
        let workers = &self.resources.workers;
        workers.for_each_job(jobs, |sections| {
            found.fetch_add(self.expand(sections.clone(), distance)?, Relaxed);
            Ok::<_, Stop>(())
        })?;
        Ok(found.into_inner())
    }

    /// Marks the new children of a level's boards in some sections, and counts them.
    fn expand(&self, sections: Range<usize>, distance: usize) -> Result<u64, Stop> {
        let move_count = self.puzzle.move_names().len();
        let mut unranker = self.ranks.unranker();
        let mut row = self.moves.blank_row();
        let mut parents = Vec::new();
        let mut children = Vec::new();
        let mut found = 0;
        for section in sections {
            parents.clear();
            self.marks.read(section, distance, &mut parents);
            for &parent in &parents {
                self.moves.make_children(unranker.keys_of(parent), &mut row);
                let keys_by_move = row.as_flattened().chunks_exact(self.chunks.len());
                children.extend(
                    keys_by_move
                        .take(move_count)
                        .map(|keys| self.ranks.rank(keys)),
                );
                if children.len() >= CHILDREN_PER_BATCH {
                    found += self.mark_new(&mut children, distance + 1)?;
                }
            }
        }
        Ok(found + self.mark_new(&mut children, distance + 1)?)
    }

    /// Marks those of the ranks that are new, counts them, and empties the list.
    fn mark_new(&self, ranks: &mut Vec<u64>, distance: usize) -> Result<u64, Stop> {
        self.resources.clock.check()?;
        // The CPU cannot guess which are unseen, so they are moved to the front without a branch.
        let mut unseen = 0;
        for at in 0..ranks.len() {
            let rank = ranks[at];
            ranks[unseen] = rank;
            unseen += usize::from(!self.marks.is_seen(rank));
        }
        let mut found = 0;
        for &rank in &ranks[..unseen] {
            found += u64::from(self.marks.mark(rank, distance));
        }
        ranks.clear();
        Ok(found)
    }

    fn close_level(&self, distance: usize, jobs: &[Range<usize>]) {
        let Ok(()) = self.resources.workers.for_each_job(jobs, |sections| {
            for section in sections.clone() {
                self.marks.close(section, distance);
            }
            Ok::<(), Infallible>(())
        });
    }

    /// Offers a level's boards in some sections, by branch and bound: it skips any run of sections
    /// whose boards are all too high to be kept.
    fn offer(
        &self,
        sections: Range<usize>,
        distance: usize,
        lowest: &mut Lowest,
    ) -> Result<(), Stop> {
        let mut unranker = self.ranks.unranker();
        if !lowest.would_keep(&self.lower_bound_of(&sections, &mut unranker)) {
            return Ok(());
        }
        if sections.len() > 1 {
            let middle = sections.start.midpoint(sections.end);
            self.offer(sections.start..middle, distance, lowest)?;
            return self.offer(middle..sections.end, distance, lowest);
        }
        if lowest.offered > BOARDS_ALWAYS_OFFERED {
            self.resources.clock.check()?;
        }
        let mut ranks = Vec::new();
        self.marks.read(sections.start, distance, &mut ranks);
        for rank in ranks {
            lowest.offer(&self.board_from(unranker.keys_of(rank)));
        }
        Ok(())
    }

    /// A lower bound, in dictionary order, on the boards of some sections: their common prefix.
    fn lower_bound_of(&self, sections: &Range<usize>, unranker: &mut Unranker) -> Box<[Tile]> {
        let end = self
            .ranks
            .len()
            .min(sections.end as u64 * RANKS_PER_SECTION);
        let last = unranker.keys_of(end - 1).to_vec();
        let first = unranker.keys_of(sections.start as u64 * RANKS_PER_SECTION);
        let shared = std::iter::zip(first, &last)
            .take_while(|(a, b)| a == b)
            .count();
        self.board_from(&first[..shared])
    }

    /// The board that begins with these keys. The cells of any later chunk get the lowest tile.
    fn board_from(&self, keys: &[Key]) -> Box<[Tile]> {
        let mut board = self.puzzle.start().cells.clone();
        for (number, chunk) in self.chunks.iter().enumerate() {
            chunk.put(&mut board, keys.get(number).copied());
        }
        board
    }
}
