//! What the solver asks of the search of rings, and what that keeps from one length to the next.

use super::candidates::{Candidates, bytes_per_lift};
use super::crew::Crew;
use super::forecast::History;
use super::search::Search;
use super::seen::SPARE_BYTES;
use super::shape::Rings;
use super::side::Sides;
use super::window::Slot;
use crate::budget::{Lease, Ledger, Resources};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile};
use crate::puzzle::Puzzle;
use crate::solve::exact::method::Verdict;
use crate::solve::exact::tuning::Tuning;
use crate::solve::share::Share;

/// The bytes of a packed board.
const NARROW: usize = 32;
/// Hardly any board of more cells than this holds is near enough to solve.
const WIDE: usize = 64;
/// Three rows with a window of two columns have up to 4,320 slots.
const MOST_SLOTS: usize = 4320;
/// A depth is kept in 16 bits.
const LONGEST: usize = 60_000;
/// Listing and sizing a lift takes as long as this many boards of a search.
const BOARDS_PER_LIFT: f64 = 150.0;
/// Lifts may take this share of the allowance. They cost it even if the search then gives up.
const SHARE_FOR_LIFTS: f64 = 0.5;
/// Each length makes the search of rings dearer beside the others. So once it has given up, it is
/// not tried again until it is allowed this many times as much.
const ALLOWANCE_TO_RETRY: f64 = 32.0;

/// One length of one board.
pub(crate) struct Request<'a> {
    /// Each tile must go to the cell of its own number.
    pub(crate) board: &'a [Tile],
    pub(crate) length: usize,
    pub(crate) share: Share,
    /// The search gives up if it is forecast to have more boards than this.
    pub(crate) most_boards: f64,
}

pub(crate) struct RingSearcher {
    rings: Rings,
    tuning: Tuning,
    backend: Backend,
    tables: Tables,
    /// The board that was last asked about.
    problem: Option<Problem>,
}

enum Tables {
    NotMade,
    /// The rings have too many cells, or their window does too many things.
    TooLarge,
    Narrow(Box<Packed<NARROW>>),
    Wide(Box<Packed<WIDE>>),
}

struct Packed<const N: usize> {
    sides: Sides<N>,
    crew: Crew<N>,
}

struct Problem {
    homes: Perm,
    bound: usize,
    history: History,
    /// The allowance with which its search last gave up, or 0.
    too_little: f64,
    /// It pays for the history.
    lease: Lease,
}

impl RingSearcher {
    /// It is `None` unless the puzzle has rings.
    pub(crate) fn of(puzzle: &Puzzle, tuning: Tuning, backend: Backend) -> Option<Self> {
        Some(Self {
            rings: Rings::of(puzzle)?,
            tuning,
            backend,
            tables: Tables::NotMade,
            problem: None,
        })
    }

    /// No shorter sequence takes each tile of `board` to the cell of its own number.
    pub(crate) fn moves_needed(&mut self, board: &[Tile], ledger: &Ledger) -> usize {
        self.set_board(board, ledger);
        self.problem.as_ref().map_or(0, |problem| problem.bound)
    }

    /// The first sequence, given that none is shorter. It gives up if the allowance is too small.
    /// It also does, alike on every machine, if the bound is not close, or the puzzle or the board is
    /// too large for it.
    pub(crate) fn search(
        &mut self,
        request: &Request,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        self.set_board(request.board, &resources.ledger);
        let Some(problem) = &mut self.problem else {
            return Ok(Verdict::NoSequence);
        };
        let (tuning, backend) = (&self.tuning, self.backend);
        let close = match self.rings.is_one_way() {
            true => tuning.close_lap_bound,
            false => tuning.close_two_way_bound,
        };
        let is_close = problem.bound as f64 >= close * request.length as f64;
        let is_allowed_enough = request.most_boards >= ALLOWANCE_TO_RETRY * problem.too_little;
        if !is_close || !is_allowed_enough || request.length > LONGEST {
            return Ok(Verdict::GaveUp);
        }
        let verdict = self
            .tables
            .search(&self.rings, problem, request, tuning, backend, resources);
        let is_short_of_memory = verdict.as_ref().is_err_and(|stop| stop.is_for_memory());
        if is_short_of_memory || matches!(verdict, Ok(Verdict::GaveUp)) {
            problem.history = History::default();
            problem.lease = resources.ledger.empty_lease();
            // A share has no allowance, and says nothing about a later search of the whole.
            if request.share == Share::WHOLE {
                problem.too_little = request.most_boards;
            }
        }
        if !matches!(verdict, Ok(Verdict::NoSequence | Verdict::Found(_))) {
            // Whatever runs next may need the memory.
            self.tables.release_crew();
        }
        verdict
    }

    /// About how much of the memory budget it keeps between searches.
    pub(crate) fn bytes(&self) -> usize {
        let tables = match &self.tables {
            Tables::NotMade | Tables::TooLarge => 0,
            Tables::Narrow(packed) => packed.sides.bytes() + packed.crew.bytes(),
            Tables::Wide(packed) => packed.sides.bytes() + packed.crew.bytes(),
        };
        tables + self.problem.as_ref().map_or(0, |it| it.lease.bytes())
    }

    /// Leaves no problem if a tile that never moves is in the wrong place.
    fn set_board(&mut self, board: &[Tile], ledger: &Ledger) {
        let homes = self.rings.homes(board);
        if homes.as_ref() != self.problem.as_ref().map(|problem| &problem.homes) {
            self.problem = homes.map(|homes| Problem {
                bound: self.rings.moves_needed(&homes),
                homes,
                history: History::default(),
                too_little: 0.0,
                lease: ledger.empty_lease(),
            });
        }
    }
}

impl Tables {
    fn search(
        &mut self,
        rings: &Rings,
        problem: &mut Problem,
        request: &Request,
        tuning: &Tuning,
        backend: Backend,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        if let Self::NotMade = self {
            *self = Self::new(rings, &resources.ledger)?;
        }
        match self {
            Self::NotMade | Self::TooLarge => Ok(Verdict::GaveUp),
            Self::Narrow(packed) => packed.search(problem, request, tuning, backend, resources),
            Self::Wide(packed) => packed.search(problem, request, tuning, backend, resources),
        }
    }

    fn release_crew(&mut self) {
        match self {
            Self::NotMade | Self::TooLarge => {}
            Self::Narrow(packed) => packed.crew = Crew::default(),
            Self::Wide(packed) => packed.crew = Crew::default(),
        }
    }

    fn new(rings: &Rings, ledger: &Ledger) -> Result<Self, Stop> {
        let bytes = rings.cells() + SPARE_BYTES;
        if bytes > WIDE {
            return Ok(Self::TooLarge);
        }
        Ok(
            match rings.slots(MOST_SLOTS / rings.turning_moves().count()) {
                None => Self::TooLarge,
                Some(slots) if bytes <= NARROW => Self::Narrow(Packed::new(rings, &slots, ledger)?),
                Some(slots) => Self::Wide(Packed::new(rings, &slots, ledger)?),
            },
        )
    }
}

impl<const N: usize> Packed<N> {
    fn new(rings: &Rings, slots: &[Slot], ledger: &Ledger) -> Result<Box<Self>, Stop> {
        Ok(Box::new(Self {
            sides: Sides::new(rings, slots, ledger)?,
            crew: Crew::default(),
        }))
    }

    fn search(
        &mut self,
        problem: &mut Problem,
        request: &Request,
        tuning: &Tuning,
        backend: Backend,
        resources: &Resources,
    ) -> Result<Verdict, Stop> {
        self.sides.allow_turns(request.length)?;
        let candidates = Candidates {
            rings: &self.sides.rings,
            rate: self.sides.rate,
            homes: &problem.homes,
            length: request.length,
            share: request.share,
        };
        let mut lease = resources.ledger.empty_lease();
        let most_lifts = (SHARE_FOR_LIFTS * request.most_boards / BOARDS_PER_LIFT) as usize;
        let Some(candidates) = candidates.list(most_lifts, &mut lease, &resources.clock)? else {
            return Ok(Verdict::GaveUp);
        };
        let most_forecasts = problem.history.len() + candidates.len();
        problem
            .lease
            .grow_to(most_forecasts * bytes_per_lift(&self.sides.rings))?;
        let search = Search {
            sides: &self.sides,
            crew: &self.crew,
            homes: &problem.homes,
            history: &problem.history,
            length: request.length,
            tuning,
            backend,
            resources,
        };
        search.run(
            &candidates,
            request.most_boards / self.sides.cost_of_a_board(),
        )
    }
}
