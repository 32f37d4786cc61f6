//! One pass of a join: planning it, growing and sorting what it needs, and reading the result.

use super::bucket::Failure;
use super::cells::Cells;
use super::half::{Half, Shape};
use super::lengths::Lengths;
use super::plan::{Plan, Planner};
use super::suffixes::Suffixes;
use super::threads::Join;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::puzzle::Puzzle;
use crate::search::{Ball, pack};
use crate::solve::exact::tuning::Tuning;
use crate::solve::share::Share;

/// Does a sequence of one of these lengths lead from this board to the identity? None is shorter.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a, const N: usize> {
    pub(crate) from: &'a [u8; N],
    pub(crate) lengths: Lengths,
    pub(crate) share: Share,
}

/// How the first shortest sequence begins.
pub(crate) struct FirstHalf {
    pub(crate) moves: Vec<MoveIndex>,
    /// Of the whole sequence.
    pub(crate) length: usize,
}

/// It borrows two balls that are rooted at the identity: `near` of the moves, `far` of their inverses.
pub(crate) struct Joiner<const N: usize> {
    cells: Cells,
    tuning: Tuning,
    /// The last that each half used, which the next length often uses again.
    near_table: Option<Suffixes<N>>,
    far_table: Option<Suffixes<N>>,
}

impl<const N: usize> Joiner<N> {
    pub(crate) fn new(puzzle: &Puzzle, tuning: Tuning) -> Self {
        Self {
            cells: Cells::new::<N>(puzzle, tuning.hashes_whole_boards),
            tuning,
            near_table: None,
            far_table: None,
        }
    }

    /// The cheapest that fits the memory.
    pub(crate) fn plan(
        &self,
        [near, far]: [&Ball<N>; 2],
        query: Query<N>,
        resources: &Resources,
    ) -> Option<Plan> {
        let freed: usize = self
            .near_table
            .iter()
            .chain(&self.far_table)
            .map(Suffixes::bytes)
            .sum();
        let planner = Planner {
            near,
            far,
            cells: &self.cells,
            // A fifth is left for the filters, and for counting sequences.
            room: 0.8 * (resources.ledger.room_for_tables() as f64 + freed as f64),
            threads: resources.workers.count() as f64,
            shares: query.share.count() as f64,
        };
        let fewest = self.cells.key_cells_to_deal(query.share);
        let most = self.cells.most_key_cells();
        if let Some(forced) = self.tuning.forced_key_cells {
            return planner.plan(query.lengths, forced.clamp(fewest, most));
        }
        let plans = (fewest..=most).filter_map(|key_cells| planner.plan(query.lengths, key_cells));
        plans.min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))
    }

    /// It fails with [`Stop::Memory`] if no plan fits.
    pub(crate) fn first_half(
        &mut self,
        [near, far]: [&mut Ball<N>; 2],
        query: Query<N>,
        resources: &Resources,
    ) -> Result<Option<FirstHalf>, Stop> {
        loop {
            let plan = self
                .plan([near, far], query, resources)
                .ok_or(Stop::Memory)?;
            // Each new level makes the estimates better, so the plan is made again after it.
            if near.radius() < plan.near.radius() || far.radius() < plan.far.radius() {
                self.forget_tables();
                let (near, far) = resources.workers.join(
                    || grow_toward(near, plan.near, resources),
                    || grow_toward(far, plan.far, resources),
                );
                near.and(far)?;
                continue;
            }
            self.sort_suffixes([near, far], plan, resources)?;
            match self.join([near, far], plan, query, resources) {
                Ok(found) => return Ok(found),
                Err(Failure::PrintsAreAlike) => self.cells.hashes_whole_boards = true,
                Err(Failure::Stopped(stop)) => return Err(stop),
            }
        }
    }

    pub(crate) fn forget_tables(&mut self) {
        self.near_table = None;
        self.far_table = None;
    }

    fn sort_suffixes(
        &mut self,
        [near, far]: [&Ball<N>; 2],
        plan: Plan,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let cells = &self.cells;
        let sort = |table: &mut Option<Suffixes<N>>, ball: &Ball<N>, length: usize| {
            table.take_if(|table| !table.serves(length, plan.key_cells, cells));
            if table.is_none() {
                *table = Some(Suffixes::new(
                    ball,
                    length,
                    plan.key_cells,
                    cells,
                    resources,
                )?);
            }
            Ok(())
        };
        let (near, far) = resources.workers.join(
            || sort(&mut self.near_table, near, plan.near.suffix),
            || sort(&mut self.far_table, far, plan.far.suffix),
        );
        near.and(far)
    }

    fn join(
        &self,
        [near, far]: [&Ball<N>; 2],
        plan: Plan,
        query: Query<N>,
        resources: &Resources,
    ) -> Result<Option<FirstHalf>, Failure> {
        let [near_table, far_table] =
            [&self.near_table, &self.far_table].map(|it| it.as_ref().expect("it was just sorted"));
        let (cells, ledger) = (&self.cells, &resources.ledger);
        let shortfalls = query.lengths.shortfalls();
        let far_prefixes = shortfalls.map(|shortfall| plan.far.prefix - shortfall);
        let join = Join {
            near: Half::new(
                query.from,
                near,
                [plan.near.prefix],
                near_table,
                cells,
                ledger,
            )?,
            far: Half::new(&pack(&[]), far, far_prefixes, far_table, cells, ledger)?,
            cells,
            key_cells: plan.key_cells,
            backend: near.moves.backend,
            most_in_a_filter: self.tuning.most_in_a_filter,
        };
        let report = |fraction| resources.report(query.lengths.shortest, Some(fraction));
        let Some(found) = join.first_match(query.share, resources, report)? else {
            return Ok(None);
        };
        let sequence =
            |length, place: u32| near.first_sequence(&near.level(length).0[place as usize]);
        let (prefix, suffix) = found.near;
        let mut moves = sequence(plan.near.prefix, prefix);
        moves.extend(sequence(plan.near.suffix, suffix));
        Ok(Some(FirstHalf {
            length: moves.len() + found.far_prefix + plan.far.suffix,
            moves,
        }))
    }
}

fn grow_toward<const N: usize>(
    ball: &mut Ball<N>,
    shape: Shape,
    resources: &Resources,
) -> Result<(), Stop> {
    if ball.radius() < shape.radius() {
        ball.reserve_next_level()?;
        ball.grow(&resources.clock)?;
    }
    Ok(())
}
