//! One pass of a join, from beginning to end:
//!
//! 1. Plan it, and grow the balls until they hold its prefixes and suffixes.
//! 2. Sort the suffixes.
//! 3. Search every bucket.
//! 4. Spell out the near half of the best match.

use super::cells::Cells;
use super::half::Half;
use super::lengths::Lengths;
use super::matcher::Match;
use super::plan::{Plan, Planner, Split};
use super::suffixes::{Sorting, Suffixes};
use super::threads::{Join, Scan};
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::exact::any_ball::AnyBall;
use crate::solve::exact::tuning::Tuning;
use crate::solve::memory::{Holder, Kind, Need, make_room};
use crate::solve::share::Share;

/// The fraction of the free memory that a plan may take. The rest is for the filters, and for counting
/// sequences.
const ROOM_FOR_A_PLAN: f64 = 0.8;

/// Does a sequence of one of these lengths lead from this board to the identity? None is shorter.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) from: &'a [Tile],
    pub(crate) lengths: Lengths,
    pub(crate) share: Share,
}

/// How the first shortest sequence begins.
pub(crate) struct FirstHalf {
    pub(crate) moves: Vec<MoveIndex>,
    /// The length of the whole sequence.
    pub(crate) length: usize,
}

/// Runs passes. It borrows two balls that are rooted at the identity: `near` of the moves, and `far`
/// of their inverses.
pub(crate) struct Joiner {
    cells: Cells,
    tuning: Tuning,
    /// Set for good once this puzzle's fingerprints have collided too often.
    pub(crate) hashes_whole_boards: bool,
    /// The suffixes that the near and far halves last used, which the next pass often uses again.
    tables: [Option<Suffixes>; 2],
}

impl Joiner {
    pub(crate) fn new(puzzle: &Puzzle, tuning: Tuning) -> Self {
        Self {
            cells: Cells::new(puzzle),
            tuning,
            hashes_whole_boards: tuning.hashes_whole_boards,
            tables: [None, None],
        }
    }

    /// What a pass would cost. It is `None` if none fits the memory.
    pub(crate) fn nanoseconds(
        &self,
        balls: [&dyn AnyBall; 2],
        lengths: Lengths,
        resources: &Resources,
    ) -> Option<f64> {
        let plan = self.plan(balls, lengths, Share::WHOLE, resources)?;
        Some(plan.nanoseconds)
    }

    /// `None` if no sequence has one of the problem's lengths. It fails with [`Stop::Memory`] if no
    /// plan fits.
    pub(crate) fn first_half(
        &mut self,
        balls: [&mut dyn AnyBall; 2],
        problem: Problem,
        resources: &Resources,
    ) -> Result<Option<FirstHalf>, Stop> {
        self.pass_with_fallback(balls, problem, resources)
            .inspect_err(|_| make_room(Need::JoinStopped, &mut [self], &resources.ledger))
    }

    /// Fingerprints are quicker to make than whole boards, but on some puzzles too many are equal.
    /// That shows only during a pass, which is then done again with whole boards.
    fn pass_with_fallback(
        &mut self,
        [near, far]: [&mut dyn AnyBall; 2],
        problem: Problem,
        resources: &Resources,
    ) -> Result<Option<FirstHalf>, Stop> {
        let plan = self.prepare([near, far], problem, resources)?;
        if let Scan::Finished(found) = self.scan([near, far], plan, problem, resources)? {
            return Ok(found.map(|found| spell_out(found, near, plan)));
        }

        self.hashes_whole_boards = true;
        let plan = self.prepare([near, far], problem, resources)?;
        match self.scan([near, far], plan, problem, resources)? {
            Scan::Finished(found) => Ok(found.map(|found| spell_out(found, near, plan))),
            Scan::TooManyCollisions => unreachable!("only fingerprints are given up"),
        }
    }

    /// The cheapest plan that fits the memory.
    fn plan(
        &self,
        [near, far]: [&dyn AnyBall; 2],
        lengths: Lengths,
        share: Share,
        resources: &Resources,
    ) -> Option<Plan> {
        // New tables of suffixes take the place of the old ones.
        let room = resources.ledger.room_for_tables() as f64 + self.bytes(Kind::Suffixes) as f64;
        let planner = Planner {
            near,
            far,
            cells: &self.cells,
            hashes_whole_boards: self.hashes_whole_boards,
            room: ROOM_FOR_A_PLAN * room,
            threads: resources.workers.count() as f64,
            shares: share.count() as f64,
        };
        let fewest = self.cells.key_cells_for_shares(share);
        let most = self.cells.most_key_cells();
        if let Some(forced) = self.tuning.forced_key_cells {
            return planner.plan(lengths, forced.clamp(fewest, most));
        }
        let plans = (fewest..=most).filter_map(|key_cells| planner.plan(lengths, key_cells));
        plans.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    /// Steps 1 and 2. The balls grow a level at a time, and the plan is made again after each,
    /// because a new level makes its estimates better.
    fn prepare(
        &mut self,
        [near, far]: [&mut dyn AnyBall; 2],
        problem: Problem,
        resources: &Resources,
    ) -> Result<Plan, Stop> {
        let is_short = |ball: &dyn AnyBall, split: Split| ball.radius() < split.radius();
        let grow = |ball: &mut dyn AnyBall, split: Split| match is_short(ball, split) {
            true => ball.grow_snugly(&resources.clock),
            false => Ok(()),
        };
        loop {
            let plan = self.plan([near, far], problem.lengths, problem.share, resources);
            let plan = plan.ok_or(Stop::Memory)?;
            if !is_short(near, plan.near) && !is_short(far, plan.far) {
                self.sort_suffixes([near, far], plan, resources)?;
                return Ok(plan);
            }
            make_room(Need::LargerBalls, &mut [self], &resources.ledger);
            let (near_grown, far_grown) = resources
                .workers
                .join(|| grow(near, plan.near), || grow(far, plan.far));
            near_grown.and(far_grown)?;
        }
    }

    fn sort_suffixes(
        &mut self,
        [near, far]: [&dyn AnyBall; 2],
        plan: Plan,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let sort = |table: &mut Option<Suffixes>, ball: &dyn AnyBall, split: Split| {
            let sorting = Sorting {
                length: split.suffix,
                key_cells: plan.key_cells,
                hashes_whole_boards: self.hashes_whole_boards,
            };
            // The old table goes first, so that the two never take memory together.
            table.take_if(|table| table.sorting != sorting);
            if table.is_none() {
                *table = Some(Suffixes::new(ball, sorting, &self.cells, resources)?);
            }
            Ok(())
        };
        let [near_table, far_table] = &mut self.tables;
        let (near_sorted, far_sorted) = resources.workers.join(
            || sort(near_table, near, plan.near),
            || sort(far_table, far, plan.far),
        );
        near_sorted.and(far_sorted)
    }

    /// Step 3.
    fn scan(
        &self,
        [near, far]: [&dyn AnyBall; 2],
        plan: Plan,
        problem: Problem,
        resources: &Resources,
    ) -> Result<Scan, Stop> {
        let [Some(near_table), Some(far_table)] = &self.tables else {
            unreachable!("the suffixes were just sorted");
        };
        let (cells, ledger) = (&self.cells, &resources.ledger);
        // All the lengths share the near half. A shorter one has a shorter far prefix.
        let near_prefixes = [plan.near.prefix];
        let far_prefixes: Vec<usize> = (problem.lengths.shortfalls())
            .map(|shortfall| plan.far.prefix - shortfall)
            .collect();
        let identity = Perm::identity(cells.count());
        let join = Join {
            near: Half::new(
                problem.from,
                near,
                &near_prefixes,
                near_table,
                cells,
                ledger,
            )?,
            far: Half::new(&identity, far, &far_prefixes, far_table, cells, ledger)?,
            cells,
            most_in_a_filter: self.tuning.most_in_a_filter,
        };
        join.scan(problem.share, problem.lengths.shortest, resources)
    }
}

/// Step 4.
fn spell_out(found: Match, near: &dyn AnyBall, plan: Plan) -> FirstHalf {
    let mut moves = near.sequence_to(plan.near.prefix, found.near.prefix as usize);
    moves.extend(near.sequence_to(plan.near.suffix, found.near.suffix as usize));
    FirstHalf {
        length: moves.len() + found.far_prefix_length + plan.far.suffix,
        moves,
    }
}

impl Holder for Joiner {
    fn bytes(&self, kind: Kind) -> usize {
        match kind {
            Kind::Suffixes => self.tables.iter().flatten().map(Suffixes::bytes).sum(),
            _ => 0,
        }
    }

    fn release(&mut self, kind: Kind) {
        if kind == Kind::Suffixes {
            self.tables = [None, None];
        }
    }
}
