//! The full table, for up to eight distinct tiles: breadth-first search over Cantor ranks.
//!
//! ```text
//! queue = [the identity]
//! for each board in the queue:
//!     for each move, in order:
//!         child = the board after that move
//!         if arrival[rank(child)] is empty:
//!             arrival[rank(child)] = (rank(board), move)
//!             add child to the queue
//! ```
//!
//! The answer for a board is its arrivals followed back to the identity, and then reversed. It is
//! the shortest, as the queue is in order of distance. It is also the first, as the boards at each
//! distance are queued in the order of their answers. `docs/methods.md` works through an example.
//!
//! It takes time and memory in proportion to n!, once for all boards, which rules out larger puzzles.
//!
//! - One table serves every start. Moves act on cells and never look at tiles, so the tiles can be
//!   renamed to make any start the identity.
//! - The search pauses as soon as it has the board asked for, and goes on for a later one.
//! - A board is eight octal digits in one integer. A move is then four lookups, and a rank two.

use std::ops::RangeInclusive;

use super::method::{Answer, Method, Stopped};
use crate::budget::Resources;
use crate::perm::rank::{EIGHT_FACTORIAL, EightRanker};
use crate::perm::{MoveIndex, Perm, Tile};
use crate::search::pack;

/// Three bits for each cell, the first cell lowest.
type PackedBoard = u32;

const IDENTITY_RANK: usize = 0;

/// How a board was first reached. It is all zeros while the board is unseen.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Arrival {
    parent_rank: u16,
    move_index_plus_one: u16,
}

impl Arrival {
    /// The identity is seen, though no move led to it.
    const AT_IDENTITY: Self = Self {
        parent_rank: 0,
        move_index_plus_one: u16::MAX,
    };

    fn is_unseen(self) -> bool {
        self.move_index_plus_one == 0
    }
}

/// One move on packed boards. For each pair of neighbouring cells, and each two tiles that they
/// could hold, it has those two tiles in the cells that the move takes them to.
struct PackedMove([[PackedBoard; 64]; 4]);

impl PackedMove {
    fn new(perm: &Perm) -> Self {
        let destinations: [u8; 8] = pack(&perm.inverse());
        let moved = |cell: usize, tile: usize| (tile as PackedBoard) << (3 * destinations[cell]);
        Self(std::array::from_fn(|pair| {
            std::array::from_fn(|tiles| moved(2 * pair, tiles % 8) | moved(2 * pair + 1, tiles / 8))
        }))
    }

    #[inline(always)]
    fn apply(&self, board: PackedBoard) -> PackedBoard {
        let mut after = 0;
        for (pair, moved) in self.0.iter().enumerate() {
            let tiles = (board >> (6 * pair)) % 64;
            after |= moved[tiles as usize];
        }
        after
    }
}

/// The first shortest sequences from the identity. It takes at most 1.4 MiB, so any budget has room.
pub struct Table {
    ranker: EightRanker,
    moves: Vec<PackedMove>,
    /// By rank.
    arrivals: Vec<Arrival>,
    /// The boards still to be expanded are `queue[head..tail]`.
    queue: Vec<PackedBoard>,
    head: usize,
    tail: usize,
}

impl Table {
    /// A smaller puzzle is padded with cells that never move.
    pub(crate) const MAX_CELLS: usize = 8;

    /// A table that holds only the identity so far.
    pub fn new(moves: &[Perm]) -> Self {
        let mut table = Self {
            ranker: EightRanker::new(),
            moves: moves.iter().map(PackedMove::new).collect(),
            arrivals: bytemuck::zeroed_vec(EIGHT_FACTORIAL),
            // Every child is written at `queue[tail]`, even one already seen, which needs one more place.
            queue: vec![0; EIGHT_FACTORIAL + 1],
            head: 0,
            tail: 1,
        };
        table.queue[0] = EightRanker::pack(&[0, 1, 2, 3, 4, 5, 6, 7]);
        table.arrivals[IDENTITY_RANK] = Arrival::AT_IDENTITY;
        table
    }

    /// The first shortest sequence between two boards, if there is one.
    pub fn path(&mut self, from: &[Tile], to: &[Tile]) -> Option<Vec<MoveIndex>> {
        let rank = self.ranker.rank(renamed_target(from, to));
        while self.arrivals[rank].is_unseen() {
            if self.head == self.tail {
                return None;
            }
            self.expand_next_board();
        }
        Some(self.moves_to(rank))
    }

    fn expand_next_board(&mut self) {
        let board = self.queue[self.head];
        let parent_rank = self.ranker.rank(board) as u16;
        for (move_index_plus_one, packed_move) in (1..).zip(&self.moves) {
            let child = packed_move.apply(board);
            let by_this_move = Arrival {
                parent_rank,
                move_index_plus_one,
            };
            // This is "if the child is new, record it and queue it", written with no branch,
            // because the CPU would guess that branch wrong about half of the time.
            let arrival = &mut self.arrivals[self.ranker.rank(child)];
            let is_new = arrival.is_unseen();
            *arrival = std::hint::select_unpredictable(is_new, by_this_move, *arrival);
            self.queue[self.tail] = child;
            self.tail += usize::from(is_new);
        }
        self.head += 1;
    }

    fn moves_to(&self, mut rank: usize) -> Vec<MoveIndex> {
        // That is room for any answer on the Magic Board.
        let mut moves = Vec::with_capacity(32);
        while rank != IDENTITY_RANK {
            let arrival = self.arrivals[rank];
            moves.push(MoveIndex::from(arrival.move_index_plus_one - 1));
            rank = arrival.parent_rank.into();
        }
        moves.reverse();
        moves
    }
}

/// Renames each tile to the number of its cell in `from`, which makes `from` the identity, and
/// gives `to` under those names.
fn renamed_target(from: &[Tile], to: &[Tile]) -> PackedBoard {
    let mut new_names = [0; 8];
    for (cell, &tile) in from.iter().enumerate() {
        new_names[usize::from(tile)] = cell as Tile;
    }
    let mut target = [0, 1, 2, 3, 4, 5, 6, 7];
    for (renamed, &tile) in target.iter_mut().zip(to) {
        *renamed = new_names[usize::from(tile)];
    }
    EightRanker::pack(&target)
}

impl Method for Table {
    fn first_shortest(
        &mut self,
        from: &[Tile],
        to: &[Tile],
        lengths: RangeInclusive<usize>,
        _: &Resources,
    ) -> Result<Answer, Stopped> {
        Ok(match self.path(from, to) {
            Some(moves) if moves.len() <= *lengths.end() => Answer::Found(moves),
            Some(moves) => Answer::TooFar {
                at_least: moves.len(),
            },
            None => Answer::Unreachable,
        })
    }

    fn cost(&self, _length: usize) -> Option<f64> {
        None
    }

    /// It is small enough not to be charged to the budget.
    fn bytes(&self) -> usize {
        0
    }
}
