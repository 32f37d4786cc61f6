//! Breadth-first search with a hash set, on any puzzle. A *ball* is every board within some
//! distance of a root, or of any of several, and a *level* is those at one distance.
//!
//! ```text
//! for each board of the last level, in order:
//!     for each move, in order:
//!         if the board that it makes is new, add that to the next level
//! ```
//!
//! This meets boards in the order of their first shortest sequences. They are kept in one list in
//! that order, so the list is the queue too, and no parents need be stored.
//!
//! - The pruning automaton skips most moves that would make an old board, which saves their
//!   lookups.
//! - Children are made a batch at a time, and their slots in the index are prefetched.
//!
//! It costs one hash lookup for each child and `N` + 9 bytes for each board, on one thread. Levels
//! grow exponentially, so memory is what limits the radius.

use std::ops::Range;
use std::sync::Arc;

use super::automaton::AutomatonState;
use super::batch::Batch;
use super::board_set::{BoardSet, CACHED_BYTES};
use super::move_set::MoveSet;
use super::packed::after;
use crate::budget::{Clock, Lease, Ledger, Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;

const LEAST_CAPACITY: usize = 64;

pub(crate) struct Ball<const N: usize> {
    pub(crate) moves: Arc<MoveSet<N>>,
    /// The finished levels, and after a stop, part of the next.
    set: BoardSet<N>,
    /// How many boards have had their moves tried.
    expanded: usize,
    /// Where each finished level ends.
    level_ends: Vec<usize>,
    level_ends_lease: Lease,
    /// How many sequences the automaton allows one move past the last level.
    next_sequences: usize,
    /// The share of the last level's sequences that led to boards already seen.
    repeat_rate: f64,
}

impl<const N: usize> Ball<N> {
    pub(crate) const BYTES_PER_BOARD: usize = BoardSet::<N>::BYTES_PER_BOARD;
    /// Room is made for this many times the boards that a level is expected to have.
    pub(crate) const SPARE_ROOM: f64 = 1.1;

    pub(crate) fn new(
        root: [u8; N],
        moves: Arc<MoveSet<N>>,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        let mut ball = Self {
            next_sequences: moves.automaton.allowed(AutomatonState::START).count(),
            moves,
            set: BoardSet::new(ledger)?,
            expanded: 0,
            level_ends: vec![1],
            level_ends_lease: ledger.empty_lease(),
            repeat_rate: 0.0,
        };
        ball.set.insert(&root, AutomatonState::START);
        Ok(ball)
    }

    /// Forgets every board, and begins again around these. After a stop it lacks some of them.
    pub(crate) fn restart(&mut self, roots: &[[u8; N]], resources: &Resources) -> Result<(), Stop> {
        *self = Self::new(roots[0], self.moves.clone(), &resources.ledger)?;
        if roots.len() > 1 {
            self.set.make_room(roots.len(), 0)?;
            self.finish_index(&resources.clock)?;
            for root in roots {
                self.set.insert(root, AutomatonState::START);
            }
            self.level_ends = vec![self.set.len()];
            self.next_sequences *= self.set.len();
        }
        Ok(())
    }

    /// The first, if there are several.
    pub(crate) fn root(&self) -> &[u8; N] {
        &self.set.boards()[0]
    }

    pub(crate) fn roots(&self) -> &[[u8; N]] {
        self.level(0).0
    }

    /// The distance of the last finished level.
    pub(crate) fn radius(&self) -> usize {
        self.level_ends.len() - 1
    }

    /// The number of boards in finished levels.
    pub(crate) fn len(&self) -> usize {
        self.level_ends[self.radius()]
    }

    /// The boards at one distance, and the automaton's state at each.
    pub(crate) fn level(&self, distance: usize) -> (&[[u8; N]], &[AutomatonState]) {
        let positions = self.positions_at(distance);
        let boards = &self.set.boards()[positions.clone()];
        (boards, &self.set.states()[positions])
    }

    pub(crate) fn last_level_len(&self) -> usize {
        self.positions_at(self.radius()).len()
    }

    /// Whether it holds every reachable board, which shows as an empty last level.
    pub(crate) fn is_complete(&self) -> bool {
        self.last_level_len() == 0
    }

    /// The branching factor: the mean number of moves that the automaton allows from the last
    /// level.
    pub(crate) fn branching(&self) -> f64 {
        self.next_sequences as f64 / self.last_level_len().max(1) as f64
    }

    pub(crate) fn repeat_rate(&self) -> f64 {
        self.repeat_rate
    }

    /// How many times larger each level is than the one before, going by the last few.
    fn growth_rate(&self) -> f64 {
        let size = |distance| self.positions_at(distance).len() as f64;
        match self.radius() {
            0 => self.moves.automaton.allowed(AutomatonState::START).count() as f64,
            radius @ 1..=3 => size(radius) / size(radius - 1),
            // Odd and even levels may grow at different rates.
            radius => (size(radius) / size(radius - 2)).sqrt(),
        }
    }

    /// The size of a level, extrapolated if it is past the last.
    pub(crate) fn expected_level(&self, distance: usize) -> f64 {
        match distance.checked_sub(self.radius()) {
            None | Some(0) => self.positions_at(distance).len() as f64,
            Some(further) => self.last_level_len() as f64 * self.growth_rate().powf(further as f64),
        }
    }

    /// About how many boards it gains in growing to this larger radius: a geometric series.
    pub(crate) fn expected_growth(&self, radius: usize) -> f64 {
        let levels = (radius - self.radius()) as f64;
        let rate = self.growth_rate();
        let series = if rate == 1.0 {
            levels
        } else {
            rate * (rate.powf(levels) - 1.0) / (rate - 1.0)
        };
        self.last_level_len() as f64 * series
    }

    /// The first shortest sequence from the one root to one of its boards. A board was first
    /// reached from the earliest of its parents.
    pub(crate) fn first_sequence(&self, board: &[u8; N]) -> Vec<MoveIndex> {
        let mut moves = Vec::new();
        let mut board = *board;
        while board != *self.root() {
            let inverses = self.moves.inverses.iter().enumerate();
            let arrivals = inverses.filter_map(|(move_index, inverse)| {
                let parent = self.position_of(&after(&board, inverse))?;
                Some((parent, move_index))
            });
            let (parent, move_index) = arrivals
                .min()
                .expect("a board of a ball has a parent in it");
            moves.push(move_index);
            board = self.set.boards()[parent];
        }
        moves.reverse();
        moves
    }

    /// The board's place in the order of first shortest sequences, if it is in a finished level.
    pub(crate) fn position_of(&self, board: &[u8; N]) -> Option<usize> {
        let position = self.set.position_of(board);
        position.filter(|&position| position < self.len())
    }

    pub(crate) fn distance_to(&self, board: &[u8; N]) -> Option<usize> {
        let position = self.position_of(board)?;
        Some(self.level_ends.partition_point(|&end| end <= position))
    }

    /// Whether any of `boards` is within `distance` of the root.
    pub(crate) fn holds_any(&self, boards: &[[u8; N]], distance: usize) -> bool {
        self.set.prefetch(boards);
        let end = self.level_ends[distance];
        let mut positions = boards
            .iter()
            .filter_map(|board| self.set.position_of(board));
        positions.any(|position| position < end)
    }

    /// The search tree. For each board before the last level, and each move in order: whether that
    /// is how a board was first reached.
    pub(crate) fn tree(&self) -> impl Iterator<Item = bool> {
        let parents = &self.set.boards()[..self.len() - self.last_level_len()];
        let children = parents
            .iter()
            .flat_map(|parent| self.moves.children_of(parent));
        // Boards were added in this same order, so a new child is always the next in the list.
        let mut unreached = self.set.boards()[1..self.len()].iter().peekable();
        children.map(move |child| unreached.next_if_eq(&&child).is_some())
    }

    /// Adds a level. After a stop the finished levels stand, and asking again goes on from where
    /// it stopped. A stop by the clock may leave [`finish_index`](Self::finish_index) to be done.
    pub(crate) fn grow(&mut self, clock: &Clock) -> Result<(), Stop> {
        self.finish_index(clock)?;
        let level_start = self.len();
        let mut children = Batch::default();
        while self.expanded < level_start {
            clock.check()?;
            let waiting = self.expanded..level_start;
            let parents = &self.set.boards()[waiting.clone()];
            let states = &self.set.states()[waiting];
            let used = self.moves.expand(parents, states, &mut children);
            self.add_new_boards(&children, clock)?;
            self.expanded += used;
        }
        self.finish_level(level_start)
    }

    /// Rehashes the boards that the index has lacked since it was last enlarged.
    pub(crate) fn finish_index(&mut self, clock: &Clock) -> Result<(), Stop> {
        self.set.finish_index(clock)
    }

    fn positions_at(&self, distance: usize) -> Range<usize> {
        match distance {
            0 => 0..self.level_ends[0],
            _ => self.level_ends[distance - 1]..self.level_ends[distance],
        }
    }

    fn add_new_boards(&mut self, batch: &Batch<N>, clock: &Clock) -> Result<(), Stop> {
        let needed = self.set.len() + batch.len;
        if needed > self.set.capacity() {
            self.make_room(needed, 2 * needed)?;
            self.finish_index(clock)?;
        }
        let boards = &batch.boards[..batch.len];
        self.set.prefetch(boards);
        for (board, &state) in boards.iter().zip(&batch.states) {
            self.set.insert(board, state);
        }
        Ok(())
    }

    fn finish_level(&mut self, level_start: usize) -> Result<(), Stop> {
        let lease = &mut self.level_ends_lease;
        lease.push_to_table(&mut self.level_ends, self.set.len())?;
        let new_states = &self.set.states()[level_start..];
        self.repeat_rate = 1.0 - new_states.len() as f64 / self.next_sequences.max(1) as f64;
        let moves_after = |&state| self.moves.automaton.allowed(state).count();
        self.next_sequences = new_states.iter().map(moves_after).sum();
        Ok(())
    }

    /// Makes room for the next level at once, if it is large. Doubling as it fills would take up to
    /// twice the memory.
    pub(crate) fn reserve_next_level(&mut self) -> Result<(), Stop> {
        let expected = self.expected_level(self.radius() + 1) * Self::SPARE_ROOM;
        let wanted = self
            .len()
            .saturating_add(expected as usize)
            .saturating_add(4 * Batch::<N>::USUAL_LEN);
        if wanted <= self.set.capacity() || wanted.saturating_mul(N) < CACHED_BYTES {
            return Ok(());
        }
        self.make_room(self.set.len(), wanted.max(self.set.capacity() / 8 * 9))
    }

    /// Makes room for `wanted` boards, or as many as the budget allows. It fails below `needed`.
    fn make_room(&mut self, needed: usize, wanted: usize) -> Result<(), Stop> {
        let capacity = wanted
            .max(LEAST_CAPACITY)
            .min(self.affordable_capacity())
            .min(BoardSet::<N>::MOST_BOARDS);
        // Rehashing every board is not worth it for a small gain.
        let least_gain = self.set.capacity() / 16;
        if capacity < needed.max(self.set.capacity() + least_gain) {
            return Err(Stop::Memory);
        }
        self.set.make_room(capacity, 0)
    }

    fn affordable_capacity(&self) -> usize {
        // A sixteenth is left for other tables.
        let room = self.level_ends_lease.ledger().room_for_tables() / 16 * 15;
        let room = usize::try_from(room).unwrap_or(usize::MAX);
        let in_place = self.set.capacity() + room / Self::BYTES_PER_BOARD;
        if Pages::<u8>::GROWS_IN_PLACE {
            in_place
        } else {
            // The whole of the longer list must fit beside the old one.
            in_place.min(room / N)
        }
    }
}
