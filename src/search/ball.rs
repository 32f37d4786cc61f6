//! Breadth-first search on any puzzle: every board within some distance of a root, level by level.

use std::ops::Range;
use std::sync::Arc;

use super::{Batch, Grammar, Lease, Meter, Pages, Stop, Tail, after, hash, scale};
use crate::perm::vector::prefetch;

/// Slots of the index for every four boards.
const SLOTS_PER_FOUR: usize = 7;
/// An index entry is 32 bits.
const MOST_BOARDS: usize = u32::MAX as usize - 1;
/// What a level costs here and in a census's result. It matters when levels hold a board or two.
const BYTES_PER_LEVEL: usize = 16;

/// Boards are kept in the order of their first shortest sequences.
pub(crate) struct Ball<const N: usize> {
    pub(crate) grammar: Arc<Grammar<N>>,
    boards: Pages<[u8; N]>,
    tails: Pages<Tail>,
    len: usize,
    /// Where each finished level ends. A level that ran out of memory may follow, unfinished.
    ends: Vec<usize>,
    /// How many boards have had their moves tried.
    expanded: usize,
    /// Open addressing. A slot is 0, or a position plus 1, with bits of the hash in the room above it.
    slots: Pages<u32>,
    position_mask: u32,
    /// How many sequences the grammar allows one move past the last level.
    next_sequences: usize,
    /// The share of the last level's sequences that led to boards already seen.
    repeat_rate: f64,
    lease: Lease,
}

impl<const N: usize> Ball<N> {
    pub(crate) const BYTES_PER_BOARD: usize = N + size_of::<Tail>() + SLOTS_PER_FOUR;

    pub(crate) fn new(
        root: [u8; N],
        grammar: Arc<Grammar<N>>,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        let mut ball = Self {
            next_sequences: grammar.allowed(0).count(),
            grammar,
            boards: Pages::zeroed(1)?,
            tails: Pages::zeroed(1)?,
            len: 1,
            ends: vec![1],
            expanded: 0,
            slots: Pages::zeroed(2)?,
            position_mask: 1,
            repeat_rate: 0.0,
            lease: meter.lease(),
        };
        ball.boards[0] = root;
        ball.index(0..1);
        Ok(ball)
    }

    /// The same ball, under a grammar learnt from more sequences.
    pub(crate) fn relearnt(&self, lessons: usize, meter: &Meter) -> Result<Self, Stop> {
        let mut ball = Self::new(
            self.boards[0],
            Grammar::learn(&self.grammar.moves, lessons, meter)?,
            meter,
        )?;
        while ball.radius() < self.radius() {
            ball.grow(meter)?;
        }
        Ok(ball)
    }

    pub(crate) fn radius(&self) -> usize {
        self.ends.len() - 1
    }

    /// The number of boards in finished levels.
    pub(crate) fn len(&self) -> usize {
        self.ends[self.radius()]
    }

    pub(crate) fn boards(&self) -> &[[u8; N]] {
        &self.boards[..self.len()]
    }

    /// The boards at one distance, and their tails.
    pub(crate) fn level(&self, distance: usize) -> (&[[u8; N]], &[Tail]) {
        let range = distance
            .checked_sub(1)
            .map_or(0, |before| self.ends[before])..self.ends[distance];
        (&self.boards[range.clone()], &self.tails[range])
    }

    /// Whether it holds every reachable board, which shows as an empty last level.
    pub(crate) fn is_complete(&self) -> bool {
        self.level(self.radius()).0.is_empty()
    }

    /// How many sequences the grammar allows past the edge, for each board on it.
    pub(crate) fn branching(&self) -> f64 {
        self.next_sequences as f64 / self.level(self.radius()).0.len().max(1) as f64
    }

    pub(crate) fn repeat_rate(&self) -> f64 {
        self.repeat_rate
    }

    pub(crate) fn position_of(&self, board: &[u8; N]) -> Option<usize> {
        self.find(board, hash(board))
            .ok()
            .filter(|&position| position < self.len())
    }

    pub(crate) fn distance_to(&self, board: &[u8; N]) -> Option<usize> {
        let position = self.position_of(board)?;
        Some(self.ends.partition_point(|&end| end <= position))
    }

    /// Whether any of `boards` is within `distance` of the root.
    pub(crate) fn holds_any(&self, boards: &[[u8; N]], distance: usize) -> bool {
        self.prefetch(boards);
        boards.iter().any(|board| {
            self.find(board, hash(board))
                .is_ok_and(|position| position < self.ends[distance])
        })
    }

    /// For each board short of the edge and each move, in order: whether that is how a board was first reached.
    pub(crate) fn tree(&self) -> impl Iterator<Item = bool> {
        let parents = &self.boards[..self.len() - self.level(self.radius()).0.len()];
        let children = parents.iter().flat_map(|parent| {
            self.grammar
                .moves
                .iter()
                .map(move |step| after(parent, step))
        });
        let mut unreached = self.boards()[1..].iter().peekable();
        children.map(move |child| unreached.next_if_eq(&&child).is_some())
    }

    /// Adds a level. After [`Stop::Memory`] the ball still works, and may be asked again.
    pub(crate) fn grow(&mut self, meter: &Meter) -> Result<(), Stop> {
        let (mut batch, end) = (Batch::new(), self.len());
        while self.expanded < end {
            meter.check()?;
            let waiting = self.expanded..end;
            let used = self.grammar.expand(
                &self.boards[waiting.clone()],
                &self.tails[waiting],
                &mut batch,
            );
            self.reserve(self.len + batch.len, meter)?;
            self.prefetch(&batch.boards[..batch.len]);
            for (board, &tail) in batch.boards[..batch.len].iter().zip(&batch.tails) {
                let hash = hash(board);
                if let Err(slot) = self.find(board, hash) {
                    (self.boards[self.len], self.tails[self.len]) = (*board, tail);
                    self.slots[slot] = self.entry(hash, self.len);
                    self.len += 1;
                }
            }
            self.expanded += used;
        }
        self.charge(self.boards.len(), meter)?;
        self.ends.push(self.len);
        self.repeat_rate = 1.0 - (self.len - end) as f64 / self.next_sequences.max(1) as f64;
        self.next_sequences = self.tails[end..self.len]
            .iter()
            .map(|&tail| self.grammar.allowed(tail).count())
            .sum();
        Ok(())
    }

    fn prefetch_slots(&self, boards: &[[u8; N]]) {
        boards
            .iter()
            .for_each(|board| prefetch(&self.slots[scale(hash(board), self.slots.len())]));
    }

    /// Fetches the slots that these boards would be in, and then the boards that those slots point to.
    fn prefetch(&self, boards: &[[u8; N]]) {
        self.prefetch_slots(boards);
        // While the ball is in the cache, the second round would cost more than it saves.
        for board in boards.iter().filter(|_| self.len * N > 1 << 22) {
            let _ = self.probe(hash(board), |position| {
                prefetch(&self.boards[position]);
                false
            });
        }
    }

    #[inline(always)]
    fn entry(&self, hash: u64, position: usize) -> u32 {
        hash as u32 & !self.position_mask | (position as u32 + 1)
    }

    /// The board's position, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, board: &[u8; N], hash: u64) -> Result<usize, usize> {
        self.probe(hash, |position| self.boards[position] == *board)
    }

    /// The first position with this hash that `accepts` takes, or else the next free slot.
    #[inline(always)]
    fn probe(&self, hash: u64, accepts: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let slots = &self.slots[..];
        let mut slot = scale(hash, slots.len());
        while slots[slot] != 0 {
            let position = (slots[slot] & self.position_mask) as usize - 1;
            if slots[slot] == self.entry(hash, position) && accepts(position) {
                return Ok(position);
            }
            slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
        }
        Err(slot)
    }

    fn charge(&mut self, capacity: usize, meter: &Meter) -> Result<(), Stop> {
        meter.resize(
            &mut self.lease,
            (capacity * Self::BYTES_PER_BOARD + self.ends.len() * BYTES_PER_LEVEL) as u64,
        )
    }

    /// Doubles the room if `boards` would not fit, or takes most of what the budget has left.
    fn reserve(&mut self, boards: usize, meter: &Meter) -> Result<(), Stop> {
        let capacity = self.boards.len();
        if boards <= capacity {
            return Ok(());
        }
        let affordable =
            usize::try_from(meter.free_memory() / 16 * 15 / Self::BYTES_PER_BOARD as u64);
        let wanted = (2 * boards)
            .max(64)
            .min(capacity.saturating_add(affordable.unwrap_or(usize::MAX)))
            .min(MOST_BOARDS);
        if wanted < boards.max(capacity + capacity / 16) {
            return Err(Stop::Memory);
        }
        self.charge(wanted, meter)?;
        // Fresh pages take no memory until they are written, and by then the old index is gone.
        let slots = Pages::zeroed(wanted / 4 * SLOTS_PER_FOUR + 8)?;
        self.tails.grow(wanted)?;
        self.boards.grow(wanted)?;
        (self.slots, self.position_mask) = (slots, u32::MAX >> (wanted as u32).leading_zeros());
        for first in (0..self.len).step_by(Grammar::<N>::BATCH) {
            meter.check()?;
            self.index(first..self.len.min(first + Grammar::<N>::BATCH));
        }
        Ok(())
    }

    fn index(&mut self, positions: Range<usize>) {
        self.prefetch_slots(&self.boards[positions.clone()]);
        for position in positions {
            let hash = hash(&self.boards[position]);
            if let Err(slot) = self.probe(hash, |_| false) {
                self.slots[slot] = self.entry(hash, position);
            }
        }
    }
}
