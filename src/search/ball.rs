//! Breadth-first search on any puzzle. A *ball* is every board within some distance of a root, and
//! a *level* is those at one distance.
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
//! - The automaton skips most moves that would make an old board, which saves their lookups.
//! - Children are made a batch at a time, and their places in the index are fetched ahead.

use std::ops::Range;
use std::sync::Arc;

use super::automaton::AutomatonState;
use super::batch::Batch;
use super::board_index::{BoardIndex, Lookup};
use super::move_set::MoveSet;
use super::packed::{after, hash};
use crate::budget::{Clock, Lease, Ledger, Pages};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::prefetch;

/// A list up to this size stays in the cache, and fetching its boards ahead would only cost time.
const CACHED_BYTES: usize = 4 << 20;
const LEAST_CAPACITY: usize = 64;

pub(crate) struct Ball<const N: usize> {
    pub(crate) moves: Arc<MoveSet<N>>,
    boards: Pages<[u8; N]>,
    /// The automaton's state at each board.
    states: Pages<AutomatonState>,
    index: BoardIndex,
    /// The boards in the list. A level that was stopped part of the way may end it.
    stored: usize,
    /// How many of them have had their moves tried.
    expanded: usize,
    /// Where each finished level ends.
    level_ends: Vec<usize>,
    level_ends_lease: Lease,
    /// How many sequences the automaton allows one move past the last level.
    next_sequences: usize,
    /// The share of the last level's sequences that led to boards already seen.
    repeat_rate: f64,
}

/// What is left of a ball that will not be searched again.
pub(crate) struct Levels<const N: usize> {
    pub(crate) boards: Pages<[u8; N]>,
    /// Where each level ends in `boards`.
    pub(crate) ends: Vec<usize>,
    /// It pays for `ends`.
    pub(crate) lease: Lease,
}

impl<const N: usize> Ball<N> {
    pub(crate) const BYTES_PER_BOARD: usize =
        N + size_of::<AutomatonState>() + BoardIndex::BYTES_PER_BOARD;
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
            boards: Pages::zeroed(1, ledger)?,
            states: Pages::zeroed(1, ledger)?,
            index: BoardIndex::new(ledger)?,
            stored: 0,
            expanded: 0,
            level_ends: vec![1],
            level_ends_lease: ledger.empty_lease(),
            repeat_rate: 0.0,
        };
        ball.add_if_new(&root, AutomatonState::START);
        Ok(ball)
    }

    pub(crate) fn root(&self) -> &[u8; N] {
        &self.boards[0]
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
        (&self.boards[positions.clone()], &self.states[positions])
    }

    pub(crate) fn last_level_len(&self) -> usize {
        self.positions_at(self.radius()).len()
    }

    /// Whether it holds every reachable board, which shows as an empty last level.
    pub(crate) fn is_complete(&self) -> bool {
        self.last_level_len() == 0
    }

    /// Whether the next level would be empty. It looks only until it sees a new board.
    pub(crate) fn is_closed(&self) -> bool {
        let last_level = self.level(self.radius()).0;
        let mut children = last_level.iter().flat_map(|board| self.children_of(board));
        children.all(|child| self.position_of(&child).is_some())
    }

    /// How many sequences the automaton allows past the last level, for each board on it.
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

    /// The size of a level, which is a guess past the last.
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

    /// The first shortest sequence from the root to one of its boards. A board was first reached
    /// from the earliest of its parents.
    pub(crate) fn first_sequence(&self, board: &[u8; N]) -> Vec<MoveIndex> {
        let mut moves = Vec::new();
        let mut board = *board;
        while board != *self.root() {
            let arrivals =
                self.moves
                    .inverses
                    .iter()
                    .enumerate()
                    .filter_map(|(move_index, inverse)| {
                        Some((self.position_of(&after(&board, inverse))?, move_index))
                    });
            let (parent, move_index) = arrivals
                .min()
                .expect("a board of a ball has a parent in it");
            moves.push(move_index);
            board = self.boards[parent];
        }
        moves.reverse();
        moves
    }

    /// The board's place in the order of first shortest sequences, if it is in a finished level.
    pub(crate) fn position_of(&self, board: &[u8; N]) -> Option<usize> {
        self.assert_indexed();
        match self.find(board, hash(board)) {
            Lookup::Found { position } if position < self.len() => Some(position),
            _ => None,
        }
    }

    pub(crate) fn distance_to(&self, board: &[u8; N]) -> Option<usize> {
        let position = self.position_of(board)?;
        Some(self.level_ends.partition_point(|&end| end <= position))
    }

    /// Whether any of `boards` is within `distance` of the root.
    pub(crate) fn holds_any(&self, boards: &[[u8; N]], distance: usize) -> bool {
        self.assert_indexed();
        self.prefetch(boards);
        let end = self.level_ends[distance];
        boards.iter().any(|board| {
            matches!(self.find(board, hash(board)), Lookup::Found { position } if position < end)
        })
    }

    /// The search tree. For each board before the last level, and each move in order: whether that
    /// is how a board was first reached.
    pub(crate) fn tree(&self) -> impl Iterator<Item = bool> {
        let parents = &self.boards[..self.len() - self.last_level_len()];
        let children = parents.iter().flat_map(|parent| self.children_of(parent));
        // Boards were added in this same order, so a new child is always the next in the list.
        let mut unreached = self.boards[1..self.len()].iter().peekable();
        children.map(move |child| unreached.next_if_eq(&&child).is_some())
    }

    pub(crate) fn into_levels(self) -> Levels<N> {
        Levels {
            boards: self.boards,
            ends: self.level_ends,
            lease: self.level_ends_lease,
        }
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
            let parents = &self.boards[waiting.clone()];
            let used = self
                .moves
                .expand(parents, &self.states[waiting], &mut children);
            self.add_new_boards(&children, clock)?;
            self.expanded += used;
        }
        self.finish_level(level_start)
    }

    /// Puts every board in the index. That is undone each time the index is made larger.
    pub(crate) fn finish_index(&mut self, clock: &Clock) -> Result<(), Stop> {
        while self.index.len < self.stored {
            clock.check()?;
            let end = self.stored.min(self.index.len + Batch::<N>::USUAL_LEN);
            let boards = &self.boards[self.index.len..end];
            for board in boards {
                self.index.prefetch(hash(board));
            }
            for hash in boards.iter().map(hash) {
                // The boards are all different, so none needs to be compared.
                if let Lookup::Missing { free_slot } = self.index.find(hash, |_| false) {
                    self.index.push(hash, free_slot);
                }
            }
        }
        Ok(())
    }

    fn assert_indexed(&self) {
        assert_eq!(self.index.len, self.stored, "the index is unfinished");
    }

    fn positions_at(&self, distance: usize) -> Range<usize> {
        match distance {
            0 => 0..1,
            _ => self.level_ends[distance - 1]..self.level_ends[distance],
        }
    }

    fn children_of(&self, board: &[u8; N]) -> impl Iterator<Item = [u8; N]> {
        self.moves.gathers.iter().map(|gather| after(board, gather))
    }

    #[inline(always)]
    fn find(&self, board: &[u8; N], hash: u64) -> Lookup {
        self.index
            .find(hash, |position| self.boards[position] == *board)
    }

    fn add_new_boards(&mut self, batch: &Batch<N>, clock: &Clock) -> Result<(), Stop> {
        if self.stored + batch.len > self.index.capacity {
            let needed = self.stored + batch.len;
            self.make_room(needed, 2 * needed)?;
            self.finish_index(clock)?;
        }
        let boards = &batch.boards[..batch.len];
        self.prefetch(boards);
        for (board, &state) in boards.iter().zip(&batch.states) {
            self.add_if_new(board, state);
        }
        Ok(())
    }

    #[inline(always)]
    fn add_if_new(&mut self, board: &[u8; N], state: AutomatonState) {
        let hash = hash(board);
        if let Lookup::Missing { free_slot } = self.find(board, hash) {
            self.boards[self.stored] = *board;
            self.states[self.stored] = state;
            self.index.push(hash, free_slot);
            self.stored += 1;
        }
    }

    fn finish_level(&mut self, level_start: usize) -> Result<(), Stop> {
        // Where levels hold a board or two their ends add up, and must not eat the reserve.
        let lease = &mut self.level_ends_lease;
        if lease.bytes() > 4096 && lease.ledger().room_for_tables() == 0 {
            return Err(Stop::Memory);
        }
        lease.push(&mut self.level_ends, self.stored)?;
        let new_states = &self.states[level_start..self.stored];
        self.repeat_rate = 1.0 - new_states.len() as f64 / self.next_sequences.max(1) as f64;
        let moves_after = |&state| self.moves.automaton.allowed(state).count();
        self.next_sequences = new_states.iter().map(moves_after).sum();
        Ok(())
    }

    /// Fetches the slots that these boards would be in, and then the boards that those point to.
    fn prefetch(&self, boards: &[[u8; N]]) {
        for board in boards {
            self.index.prefetch(hash(board));
        }
        if self.stored * N > CACHED_BYTES {
            for board in boards {
                self.index.find(hash(board), |position| {
                    prefetch(&self.boards[position]);
                    false
                });
            }
        }
    }

    /// Makes room for the next level at once, if it is large. Doubling as it fills would take up to
    /// twice the memory.
    pub(crate) fn reserve_next_level(&mut self) -> Result<(), Stop> {
        let expected = self.expected_level(self.radius() + 1) * Self::SPARE_ROOM;
        let wanted = self
            .len()
            .saturating_add(expected as usize)
            .saturating_add(4 * Batch::<N>::USUAL_LEN);
        if wanted <= self.index.capacity || wanted.saturating_mul(N) < CACHED_BYTES {
            return Ok(());
        }
        self.make_room(self.stored, wanted.max(self.index.capacity / 8 * 9))
    }

    /// Makes room for `wanted` boards, or for as many as the budget allows if that is `needed`.
    fn make_room(&mut self, needed: usize, wanted: usize) -> Result<(), Stop> {
        let capacity = wanted
            .max(LEAST_CAPACITY)
            .min(self.affordable_capacity())
            .min(BoardIndex::MOST_BOARDS);
        // Indexing every board again is not worth it for a sliver more.
        let least_gain = self.index.capacity / 16;
        if capacity < needed.max(self.index.capacity + least_gain) {
            return Err(Stop::Memory);
        }
        self.boards.grow(capacity)?;
        self.states.grow(capacity)?;
        self.index.reset(capacity)
    }

    fn affordable_capacity(&self) -> usize {
        // A sixteenth is left for other tables.
        let room = self.level_ends_lease.ledger().room_for_tables() / 16 * 15;
        let room = usize::try_from(room).unwrap_or(usize::MAX);
        let in_place = self.index.capacity + room / Self::BYTES_PER_BOARD;
        if Pages::<u8>::GROWS_IN_PLACE {
            in_place
        } else {
            // The whole of the longer list must fit beside the old one.
            in_place.min(room / N)
        }
    }
}
