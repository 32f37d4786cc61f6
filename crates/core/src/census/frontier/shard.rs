//! One shard of a frontier search's hash set, which one thread at a time works on.

use std::collections::VecDeque;

use crate::budget::{Clock, Ledger};
use crate::error::Stop;
use crate::search::{AutomatonState, Batch, BoardSet};

/// Room is made for at least this many boards at a time.
const LEAST_ROOM: usize = 512;

pub(super) struct Shard<const N: usize> {
    /// Its boards, level after level.
    set: BoardSet<N>,
    /// Where the last few finished levels start, and then where the level being made does.
    level_starts: VecDeque<usize>,
    /// How many finished levels must be kept. `None` is all.
    levels_kept: Option<usize>,
    /// How many boards of the last finished level have been handed out as parents.
    handed_out: usize,
    /// Its share of the budget, in boards.
    most_boards: usize,
}

impl<const N: usize> Shard<N> {
    /// An empty shard, in which level 0 is being made.
    pub(super) fn new(
        levels_kept: Option<usize>,
        most_boards: usize,
        ledger: &Ledger,
    ) -> Result<Self, Stop> {
        Ok(Self {
            set: BoardSet::new(ledger)?,
            level_starts: VecDeque::from([0]),
            levels_kept,
            handed_out: 0,
            most_boards: most_boards.min(BoardSet::<N>::MOST_BOARDS),
        })
    }

    /// Its boards of the last finished level.
    pub(super) fn last_level(&self) -> &[[u8; N]] {
        &self.set.boards()[self.last_level_start()..self.new_level_start()]
    }

    pub(super) fn contains(&self, board: &[u8; N]) -> bool {
        self.set.position_of(board).is_some()
    }

    /// Copies out the next few boards of the last level, or none if all have had their turn.
    pub(super) fn hand_out(&mut self, parents: &mut Batch<N>) {
        let first = self.last_level_start() + self.handed_out;
        let end = self.new_level_start().min(first + Batch::<N>::USUAL_LEN);
        parents.len = 0;
        for position in first..end {
            parents.push(&self.set.boards()[position], self.set.states()[position]);
        }
        self.handed_out += parents.len;
    }

    /// Adds the new ones among these boards to the level being made.
    pub(super) fn add(&mut self, batch: &Batch<N>, clock: &Clock) -> Result<(), Stop> {
        self.make_room(batch.len)?;
        if self.room() < batch.len {
            return Err(Stop::Memory);
        }
        self.set.finish_index(clock)?;
        let new_level_start = self.new_level_start();
        let boards = &batch.boards[..batch.len];
        self.set.prefetch(boards);
        for (board, &state) in boards.iter().zip(&batch.states) {
            // Pruning is sound only if a board has the state of its first shortest sequence.
            // Threads reach a board in any order, so if two states differ, it is reset to prune
            // nothing.
            if let Some(position) = self.set.insert(board, state)
                && position >= new_level_start
                && self.set.states()[position] != state
            {
                self.set.set_state(position, AutomatonState::START);
            }
        }
        Ok(())
    }

    pub(super) fn new_level_len(&self) -> usize {
        self.set.len() - self.new_level_start()
    }

    /// The level being made becomes the last finished one.
    pub(super) fn finish_level(&mut self) {
        self.level_starts.push_back(self.set.len());
        if self.level_starts.len() > self.levels_kept.unwrap_or(1) + 1 {
            self.level_starts.pop_front();
        }
        self.handed_out = 0;
    }

    /// Gets ready for about `boards` more boards, which spares it from growing in small steps.
    pub(super) fn reserve(&mut self, boards: usize, clock: &Clock) -> Result<(), Stop> {
        // The guess may be too high, so a lack of memory is not yet a reason to stop.
        self.make_room(boards).ok();
        self.set.finish_index(clock)
    }

    /// Comes as near to having room for `more` boards as its share of the budget allows. Old levels
    /// are forgotten only now, since that moves every board and so needs a new index.
    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        if self.room() >= more {
            return Ok(());
        }
        let forgotten = self.levels_kept.map_or(0, |_| self.level_starts[0]);
        let kept = self.set.len() - forgotten;
        let wanted = kept.saturating_add(more.max(kept).max(LEAST_ROOM));
        let capacity = wanted.min(self.most_boards).max(self.set.capacity());
        // Rehashing every board is not worth it for a small gain.
        if capacity - kept <= self.room() + self.set.capacity() / 16 {
            return Ok(());
        }
        self.set.make_room(capacity, forgotten)?;
        for start in &mut self.level_starts {
            *start -= forgotten;
        }
        Ok(())
    }

    fn room(&self) -> usize {
        self.set.capacity() - self.set.len()
    }

    fn last_level_start(&self) -> usize {
        self.level_starts[self.level_starts.len() - 2]
    }

    fn new_level_start(&self) -> usize {
        self.level_starts[self.level_starts.len() - 1]
    }
}
