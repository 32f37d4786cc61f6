//! A sharded hash set: boards are split by their hash, so that threads seldom wait for a lock.
//!
//! A thread takes parents from any shard and makes their children. It sorts those into an *outbox*
//! for each shard, and takes a shard's lock only to deliver a full outbox.

use std::sync::{Mutex, MutexGuard};

use super::shard::Shard;
use crate::budget::{Clock, Lease, Ledger, Resources};
use crate::error::Stop;
use crate::perm::Tile;
use crate::search::{AutomatonState, Batch, BoardSet, MoveSet, hash};

const SHARDS_PER_THREAD: usize = 8;
const MOST_SHARDS: usize = 64;
/// All of a thread's outboxes together stay in its second-level cache.
const OUTBOX_BYTES_PER_THREAD: usize = 256 << 10;

pub(super) struct Shards<const N: usize>(Vec<Mutex<Shard<N>>>);

/// One thread's buffers.
pub(super) struct Buffers<const N: usize> {
    parents: Batch<N>,
    children: Batch<N>,
    /// By shard.
    outboxes: Vec<Batch<N>>,
    full_outbox_len: usize,
    _lease: Lease,
}

impl<const N: usize> Shards<N> {
    /// Shards whose one finished level is the root.
    pub(super) fn new(
        root: &[u8; N],
        levels_kept: Option<usize>,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let ledger = &resources.ledger;
        let wanted = SHARDS_PER_THREAD * resources.workers.count();
        let count = wanted.next_power_of_two().min(MOST_SHARDS);
        // A sixteenth is left for other tables.
        let room = usize::try_from(ledger.room_for_tables() / 16 * 15).unwrap_or(usize::MAX);
        let most_boards = room / count / BoardSet::<N>::BYTES_PER_BOARD;
        let new_shard = |_| Shard::new(levels_kept, most_boards, ledger).map(Mutex::new);
        let mut shards = Self((0..count).map(new_shard).collect::<Result<_, _>>()?);

        let mut batch = Batch::default();
        batch.push(root, AutomatonState::START);
        let shard = shards.shard_of(root);
        shards.lock(shard).add(&batch, &resources.clock)?;
        shards.finish_level();
        Ok(shards)
    }

    pub(super) fn new_buffers(&self, moves: usize, ledger: &Ledger) -> Result<Buffers<N>, Stop> {
        let usual_len = Batch::<N>::USUAL_LEN;
        let full_outbox_len = usual_len.min(OUTBOX_BYTES_PER_THREAD / self.0.len() / N);
        let boards = 3 * usual_len + moves + self.0.len() * full_outbox_len;
        Ok(Buffers {
            parents: Batch::default(),
            children: Batch::default(),
            outboxes: self.0.iter().map(|_| Batch::default()).collect(),
            full_outbox_len,
            _lease: ledger.lease(boards * (N + size_of::<AutomatonState>()))?,
        })
    }

    /// Gets every shard ready for its share of about `boards` boards.
    pub(super) fn reserve(&mut self, boards: usize, resources: &Resources) -> Result<(), Stop> {
        let share = boards / self.0.len();
        let workers = &resources.workers;
        let mut shards: Vec<_> = self.each().collect();
        workers.for_each_chunk(&mut shards, 1, |_, one| {
            one[0].reserve(share, &resources.clock)
        })
    }

    /// Adds the children of the last level's boards, until none of those is left. Any number of
    /// threads may do this at once.
    pub(super) fn expand(
        &self,
        moves: &MoveSet<N>,
        buffers: &mut Buffers<N>,
        clock: &Clock,
    ) -> Result<(), Stop> {
        for shard in 0..self.0.len() {
            loop {
                self.lock(shard).hand_out(&mut buffers.parents);
                if buffers.parents.len == 0 {
                    break;
                }
                clock.check()?;
                self.post_children(moves, buffers, clock)?;
            }
        }
        for (shard, outbox) in buffers.outboxes.iter_mut().enumerate() {
            if outbox.len > 0 {
                self.deliver(outbox, shard, clock)?;
            }
        }
        Ok(())
    }

    /// The size of the level being made.
    pub(super) fn new_level_len(&mut self) -> usize {
        self.each().map(|shard| shard.new_level_len()).sum()
    }

    pub(super) fn finish_level(&mut self) {
        self.each().for_each(Shard::finish_level);
    }

    pub(super) fn for_each_of_last_level(&self, visit: &mut dyn FnMut(&[Tile])) {
        for shard in 0..self.0.len() {
            for board in self.lock(shard).last_level() {
                visit(board);
            }
        }
    }

    /// Whether the next level would be empty. It looks only until it sees a new board.
    pub(super) fn are_closed(&self, moves: &MoveSet<N>) -> bool {
        let shards: Vec<_> = (0..self.0.len()).map(|shard| self.lock(shard)).collect();
        let last_level = shards.iter().flat_map(|shard| shard.last_level());
        let mut children = last_level.flat_map(|board| moves.children_of(board));
        children.all(|child| shards[self.shard_of(&child)].contains(&child))
    }

    fn post_children(
        &self,
        moves: &MoveSet<N>,
        buffers: &mut Buffers<N>,
        clock: &Clock,
    ) -> Result<(), Stop> {
        let Buffers {
            parents, children, ..
        } = buffers;
        let mut used = 0;
        while used < parents.len {
            let waiting = used..parents.len;
            used += moves.expand(
                &parents.boards[waiting.clone()],
                &parents.states[waiting],
                children,
            );
            for (child, &state) in children.boards[..children.len].iter().zip(&children.states) {
                let shard = self.shard_of(child);
                let outbox = &mut buffers.outboxes[shard];
                outbox.push(child, state);
                if outbox.len == buffers.full_outbox_len {
                    self.deliver(outbox, shard, clock)?;
                }
            }
        }
        Ok(())
    }

    fn deliver(&self, outbox: &mut Batch<N>, shard: usize, clock: &Clock) -> Result<(), Stop> {
        self.lock(shard).add(outbox, clock)?;
        outbox.len = 0;
        Ok(())
    }

    /// The shard that a board belongs in. It uses the hash's low bits, and a slot its high bits.
    #[inline(always)]
    fn shard_of(&self, board: &[u8; N]) -> usize {
        hash(board) as usize & (self.0.len() - 1)
    }

    /// No lock is needed while no other thread can be at work.
    fn each(&mut self) -> impl Iterator<Item = &mut Shard<N>> {
        let shards = self.0.iter_mut();
        shards.map(|shard| shard.get_mut().expect("no thread has panicked"))
    }

    fn lock(&self, shard: usize) -> MutexGuard<'_, Shard<N>> {
        self.0[shard].lock().expect("no thread has panicked")
    }
}
