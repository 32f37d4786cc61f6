//! Proving that a board can or cannot be reached, without finding the moves.
//!
//! A search for an unreachable board ends only when it has seen every board, which may be never.
//! These proofs end it sooner, and are tried from the cheapest up:
//!
//! 1. No tile can leave its orbit.
//! 2. The stabiliser chain knows the whole group. With distinct tiles it decides at once, and with
//!    identical tiles a backtracking search through it nearly always does.
//! 3. Failing that, breadth-first search lists the reachable boards, if they fit the memory.
//!
//! A proof may take longer than the answer would. So the proofs and the search take turns, and
//! before each length the proofs get about as much work as the search of that length will be.

use super::exact::Method;
use super::memory::{Holder, Kind, Need, make_room};
use crate::budget::Resources;
use crate::error::{Stop, if_affordable};
use crate::group::{Backtrack, ChainBuilder, orbits_agree};
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile, orbits};
use crate::puzzle::Puzzle;
use crate::search::{Ball, learn_quickly, pack, with_width};

/// Even a length with one sequence to try takes as long as this many boards.
const LEAST_EFFORT: f64 = 64.0;
/// A search that ends within this many boards is not worth a backtracking search beside it.
const EFFORT_BEFORE_BACKTRACKING: f64 = 20_000.0;
/// One try of the backtracking search takes about as long as this many boards, for each cell.
const EFFORT_PER_TRY_AND_CELL: f64 = 4.0;
/// Listing a board takes about as long as trying this many.
const EFFORT_PER_LISTED_BOARD: f64 = 8.0;

/// The proofs for one puzzle. What they learn about its group serves every board.
pub(super) struct Reachability {
    puzzle: Puzzle,
    /// By cell: the lowest cell of its orbit.
    orbit_leaders: Vec<u8>,
    /// The last is the whole puzzle. With identical tiles each orbit comes before it, alone,
    /// because a flaw in one is then found without trying every choice in the others.
    parts: Vec<Part>,
}

/// Some whole orbits, as a puzzle of their own.
struct Part {
    cells: Vec<usize>,
    /// `None` until it is needed.
    builder: Option<ChainBuilder>,
    /// The chain's orbits, for backtracking. It is empty until they are needed.
    orbit_leaders: Vec<Vec<u8>>,
}

/// Whether a board can reach a target, and how far the proofs have come.
pub(super) struct Question<'a> {
    pub(super) from: &'a [Tile],
    /// With identical tiles this may be several targets, end to end.
    pub(super) to: &'a [Tile],
    /// The targets that are not yet proved to be out of reach.
    unrefuted: &'a [Tile],
    pub(super) is_proved_reachable: bool,
    /// The work of the search so far, in boards.
    effort: f64,
    /// Backtracking starts afresh each time, so it waits until the effort has doubled.
    effort_for_next_backtrack: f64,
    has_room_for_chains: bool,
    has_tried_listing: bool,
}

impl<'a> Question<'a> {
    pub(super) fn new(from: &'a [Tile], to: &'a [Tile]) -> Self {
        Self {
            from,
            to,
            unrefuted: to,
            is_proved_reachable: false,
            effort: 0.0,
            effort_for_next_backtrack: EFFORT_BEFORE_BACKTRACKING,
            has_room_for_chains: true,
            has_tried_listing: false,
        }
    }

    fn targets(&self) -> impl Iterator<Item = &'a [Tile]> + use<'a> {
        self.unrefuted.chunks(self.from.len())
    }
}

impl Reachability {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut orbits = orbits(puzzle.cells(), &puzzle.perms());
        let mut orbit_leaders = vec![0; puzzle.cells()];
        for orbit in &orbits {
            for &cell in orbit {
                orbit_leaders[cell] = orbit[0] as u8;
            }
        }
        let cell_lists = if puzzle.has_distinct_tiles() {
            vec![(0..puzzle.cells()).collect()]
        } else {
            // A chain takes cells in order. With the orbits of fewest choices first, backtracking
            // finds a flaw before it has many choices to undo.
            orbits.sort_by_cached_key(|orbit| identical_pairs(&puzzle.start().cells, orbit));
            let whole = orbits.concat();
            orbits.retain(|orbit| 1 < orbit.len() && orbit.len() < whole.len());
            orbits.into_iter().chain([whole]).collect()
        };
        Self {
            puzzle: puzzle.clone(),
            orbit_leaders,
            parts: cell_lists.into_iter().map(Part::new).collect(),
        }
    }

    /// The number of boards, if the tiles are distinct and the chain is complete.
    pub(super) fn board_count(&self) -> Option<f64> {
        let chain = self.parts.last()?.builder.as_ref()?.chain()?;
        let is_known = self.puzzle.has_distinct_tiles();
        is_known.then(|| chain.order_as_float())
    }

    /// Works on the question for as long as a search of `boards` boards takes, and says whether the
    /// target is reachable if that decides it. `search` may have to give up its tables.
    pub(super) fn work(
        &mut self,
        question: &mut Question,
        boards: f64,
        resources: &Resources,
        search: &mut dyn Holder,
    ) -> Result<Option<bool>, Stop> {
        // With distinct tiles a complete chain makes this test needless, and a batch soon has one.
        let needs_orbits = question.effort == 0.0 && self.board_count().is_none();
        let agrees = |to| orbits_agree(&self.orbit_leaders, question.from, to);
        if needs_orbits && !question.targets().any(agrees) {
            return Ok(Some(false));
        }
        let boards = boards.max(LEAST_EFFORT);
        question.effort += boards;

        let mut answer = None;
        if question.has_room_for_chains {
            answer = self.ask_chains_making_room(question, boards, resources, search)?;
        }
        if answer.is_none() && self.is_listing_due(question, resources) {
            question.has_tried_listing = true;
            make_room(Need::Listing, &mut [self, search], &resources.ledger);
            answer = if_affordable(self.list_boards(question, resources))?;
        }
        if answer.is_some() {
            make_room(
                Need::SearchAfterProof,
                &mut [self, search],
                &resources.ledger,
            );
        }
        Ok(answer)
    }

    /// An element of the group that turns one board into the other, however long it takes to tell.
    pub(super) fn element(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        resources: &Resources,
    ) -> Result<Option<Perm>, Stop> {
        let mut question = Question::new(from, to);
        let mut no_search: Option<Box<dyn Method>> = None;
        let is_reachable = loop {
            resources.clock.check()?;
            let effort = question.effort;
            if let Some(answer) = self.work(&mut question, effort, resources, &mut no_search)? {
                break answer;
            }
        };
        if !is_reachable {
            return Ok(None);
        }
        if self.puzzle.has_distinct_tiles() {
            return Ok(Some(Perm::between(from, to)));
        }
        let whole = self.parts.last_mut().expect("the whole puzzle is a part");
        whole.builder(&self.puzzle).finish(resources)?;
        // The part has the cells in an order of its own.
        let order = Perm::from_fn(from.len(), |place| whole.cells[place]);
        let to = order.apply(to);
        let backtrack = whole
            .backtrack_to(&to, u64::MAX, resources)
            .expect("the chain is complete");
        let element = backtrack
            .element(&order.apply(from))?
            .expect("the board is reachable");
        Ok(Some(order.then(&element).then(&order.inverse())))
    }

    /// If the chains do not fit beside the search's tables, they are tried once more in their place.
    fn ask_chains_making_room(
        &mut self,
        question: &mut Question,
        boards: f64,
        resources: &Resources,
        search: &mut dyn Holder,
    ) -> Result<Option<bool>, Stop> {
        if let Some(answer) = if_affordable(self.ask_chains(question, boards, resources))? {
            return Ok(answer);
        }
        let ledger = &resources.ledger;
        make_room(Need::Chain, &mut [self, search], ledger);
        // This try has all the time that it needs, so that the tables cannot fill the room again.
        if let Some(answer) = if_affordable(self.ask_chains(question, f64::INFINITY, resources))? {
            return Ok(answer);
        }
        question.has_room_for_chains = false;
        make_room(Need::SearchWithoutChains, &mut [self, search], ledger);
        Ok(None)
    }

    fn ask_chains(
        &mut self,
        question: &mut Question,
        boards: f64,
        resources: &Resources,
    ) -> Result<Option<bool>, Stop> {
        if self.puzzle.has_distinct_tiles() {
            let chain = self.parts[0]
                .builder(&self.puzzle)
                .work(boards, resources)?;
            let needed = Perm::between(question.from, question.to);
            return Ok(chain.map(|chain| chain.contains(&needed)));
        }
        if question.effort < question.effort_for_next_backtrack {
            return Ok(None);
        }
        let share = question.effort / self.parts.len() as f64;
        let mut answer = Some(false);
        for to in question.targets() {
            for part in &mut self.parts {
                answer = part.backtrack(&self.puzzle, [question.from, to], share, resources)?;
                if answer == Some(false) {
                    break;
                }
            }
            // Any part can show that the board is unreachable, but only the last that it is reachable.
            if answer != Some(false) {
                break;
            }
            question.unrefuted = &question.unrefuted[to.len()..];
        }
        question.effort_for_next_backtrack = 2.0 * question.effort;
        Ok(answer)
    }

    /// Listing costs the search its tables, so it waits until the search has cost more than that.
    fn is_listing_due(&self, question: &Question, resources: &Resources) -> bool {
        if question.has_tried_listing || question.effort < EFFORT_BEFORE_BACKTRACKING {
            return false;
        }
        let bytes_per_board = with_width!(self.puzzle.cells(), |N| Ball::<N>::BYTES_PER_BOARD);
        let boards_that_fit = resources.ledger.table_limit() / bytes_per_board as u64;
        question.effort > EFFORT_PER_LISTED_BOARD * boards_that_fit as f64
    }

    fn list_boards(&self, question: &Question, resources: &Resources) -> Result<bool, Stop> {
        with_width!(self.puzzle.cells(), |N| {
            let ledger = &resources.ledger;
            let moves =
                learn_quickly(&self.puzzle.perms(), usize::MAX, Backend::fastest(), ledger)?;
            let mut ball = Ball::<N>::new(pack(question.from), moves, ledger)?;
            let holds = |ball: &Ball<N>, to| ball.position_of(&pack(to)).is_some();
            while !question.targets().any(|to| holds(&ball, to)) && !ball.is_complete() {
                ball.grow(&resources.clock)?;
            }
            Ok(!ball.is_complete())
        })
    }
}

impl Holder for Reachability {
    fn bytes(&self, kind: Kind) -> usize {
        let chain_bytes = |part: &Part| Some(part.builder.as_ref()?.chain()?.bytes());
        match kind {
            Kind::Chains => self.parts.iter().filter_map(chain_bytes).sum(),
            _ => 0,
        }
    }

    fn release(&mut self, kind: Kind) {
        if kind == Kind::Chains {
            for part in &mut self.parts {
                part.builder = None;
                part.orbit_leaders = Vec::new();
            }
        }
    }
}

impl Part {
    fn new(cells: Vec<usize>) -> Self {
        Self {
            cells,
            builder: None,
            orbit_leaders: Vec::new(),
        }
    }

    fn builder(&mut self, puzzle: &Puzzle) -> &mut ChainBuilder {
        self.builder.get_or_insert_with(|| {
            let moves = puzzle.perms();
            let restricted = moves.iter().map(|perm| perm.restricted_to(&self.cells));
            ChainBuilder::new(restricted.collect())
        })
    }

    /// Spends `effort` on the chain, and once that is complete, on backtracking through it.
    fn backtrack(
        &mut self,
        puzzle: &Puzzle,
        boards: [&[Tile]; 2],
        effort: f64,
        resources: &Resources,
    ) -> Result<Option<bool>, Stop> {
        self.builder(puzzle).work(effort, resources)?;
        let restricted = |board: &[Tile]| self.cells.iter().map(|&cell| board[cell]).collect();
        let [from, to]: [Vec<Tile>; 2] = boards.map(restricted);
        let tries = (effort / EFFORT_PER_TRY_AND_CELL) as u64 / self.cells.len() as u64;
        match self.backtrack_to(&to, tries, resources) {
            Some(backtrack) => backtrack.reaches_target(&from),
            None => Ok(None),
        }
    }

    /// `None` until the chain is complete.
    fn backtrack_to<'a>(
        &'a mut self,
        target: &'a [Tile],
        tries: u64,
        resources: &'a Resources,
    ) -> Option<Backtrack<'a>> {
        let chain = self.builder.as_ref()?.chain()?;
        if self.orbit_leaders.is_empty() {
            self.orbit_leaders = chain.orbit_leaders(self.cells.len());
        }
        Some(Backtrack {
            chain,
            orbit_leaders: &self.orbit_leaders,
            target,
            tries_left: tries,
            clock: &resources.clock,
        })
    }
}

/// How many pairs of cells in the orbit hold the same tile.
fn identical_pairs(board: &[Tile], orbit: &[usize]) -> usize {
    let later_twins = |(place, &cell): (usize, &usize)| {
        let later = orbit[place + 1..].iter();
        later.filter(|&&other| board[other] == board[cell]).count()
    };
    orbit.iter().enumerate().map(later_twins).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::budget::Budget;
    use crate::testing::{Naive, any_moves, any_perm, puzzle_of, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn listing_equals_a_naive_search(moves in any_moves(7), shuffle in any_perm(7)) {
            let from = [0, 0, 1, 1, 2, 3, 4];
            let to = shuffle.apply(&from);
            let expected = Naive::search(&from, &moves, usize::MAX).find(&to).is_some();
            let reachability = Reachability::new(&puzzle_of(&from, &moves));
            let resources = Resources::new(&Budget::default());
            let listed = reachability.list_boards(&Question::new(&from, &to), &resources);
            prop_assert_eq!(listed, Ok(expected));
        }
    }
}
