//! Rotations: moves that only turn the whole board, as A and B do on the Magic Board.
//!
//! Hold the tiles still instead, and a rotation only changes the *frame*, which says where the other
//! moves act. Those commute wherever they act on different tiles. So a sequence can be reordered to
//! need fewer rotations, and 3-cycles that took some laps each can share the same laps:
//!
//! ```text
//! a move is ready once all earlier moves on its tiles have been made
//! until all are made: rotate to the nearest frame that has a ready move, and make it
//! ```

use std::collections::VecDeque;

use indexmap::IndexMap;

use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm, moving_cells};

/// Moves count as rotations while they make no more than this many frames for each cell.
const MOST_FRAMES_PER_CELL: usize = 4;
/// A sequence whose moves change more cells than this in all is not worth the time to
/// reorder. Such moves are large, and seldom commute.
const MOST_TOUCHES: usize = 1 << 20;

/// A frame, by its place in breadth-first order. The first is the identity.
pub(super) type Frame = usize;

pub(super) struct Rotations {
    /// By move: the cells that it changes, or `None` for a rotation.
    supports: Vec<Option<Vec<usize>>>,
    /// Each frame's permutation, and the earlier frame and the rotation that first made it.
    frames: IndexMap<Perm, (Frame, MoveIndex)>,
    /// By rotation and then frame: the frame after it.
    next: Vec<Vec<Frame>>,
}

/// A move that is no rotation, in the frame where it must be made.
struct Task {
    move_index: MoveIndex,
    frame: Frame,
    /// On how many of its tiles an earlier task is still to be done.
    waits_for: usize,
}

impl Rotations {
    /// A rotation moves every cell that ever moves.
    pub(super) fn new(moves: &[Perm]) -> Self {
        let moving = moving_cells(moves[0].len(), moves).len();
        let mut supports: Vec<Option<Vec<usize>>> = moves
            .iter()
            .map(|it| Some(it.moved_cells().collect()))
            .collect();
        let mut rotations = Vec::new();
        let mut frames = IndexMap::<Perm, _>::new();
        for (move_index, perm) in moves.iter().enumerate() {
            if perm.moved_cells().count() < moving {
                continue;
            }
            if !frames.contains_key(perm) {
                match frames_of(&[&rotations[..], &[move_index]].concat(), moves) {
                    Some(more) => frames = more,
                    None => continue,
                }
            }
            rotations.push(move_index);
            supports[move_index] = None;
        }
        let frames = frames_of(&rotations, moves).expect("they were seen to be few");
        let mut next = vec![Vec::new(); moves.len()];
        for rotation in rotations {
            let after = |frame: &Perm| frames.get_index_of(&frame.then(&moves[rotation]));
            next[rotation] = frames.keys().filter_map(after).collect();
        }
        Self {
            supports,
            frames,
            next,
        }
    }

    /// The rotations, and the other moves.
    pub(super) fn split(&self, moves: &[Perm]) -> (Vec<Perm>, Vec<Perm>) {
        let chosen = |is_rotation| {
            let indices = (0..moves.len()).filter(|&it| self.contains(it) == is_rotation);
            indices.map(|it| moves[it].clone()).collect()
        };
        (chosen(true), chosen(false))
    }

    pub(super) fn frames(&self) -> std::ops::Range<Frame> {
        0..self.frames.len()
    }

    /// By cell: the still cell that it is in this frame.
    #[inline]
    pub(super) fn still_cells(&self, frame: Frame) -> &Perm {
        self.frames.get_index(frame).expect("it is a frame").0
    }

    #[inline]
    pub(super) fn after(&self, frame: Frame, move_index: MoveIndex) -> Frame {
        self.next[move_index].get(frame).map_or(frame, |&next| next)
    }

    pub(super) fn contains(&self, move_index: MoveIndex) -> bool {
        self.supports[move_index].is_none()
    }

    /// The same moves in an order that needs fewer rotations, or else as they were.
    pub(super) fn reordered(
        &self,
        moves: Vec<MoveIndex>,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let touches: usize = moves
            .iter()
            .flat_map(|&it| &self.supports[it])
            .map(Vec::len)
            .sum();
        if self.frames.len() == 1 || touches > MOST_TOUCHES {
            return Ok(moves);
        }
        let bytes = size_of_val(&moves[..]) + touches * (size_of::<Task>() + size_of::<usize>());
        // Every list has as much spare room again.
        let _lease = resources.ledger.lease(2 * bytes)?;

        let mut tasks = Vec::new();
        let mut queues: Vec<VecDeque<usize>> = vec![VecDeque::new(); 256];
        let mut ready = vec![Vec::new(); self.frames.len()];
        let mut last_frame = 0;
        for &move_index in &moves {
            if self.contains(move_index) {
                last_frame = self.next[move_index][last_frame];
                continue;
            }
            let mut waits_for = 0;
            for tile in self.tiles_of(move_index, last_frame) {
                waits_for += usize::from(!queues[tile].is_empty());
                queues[tile].push_back(tasks.len());
            }
            if waits_for == 0 {
                ready[last_frame].push(tasks.len());
            }
            tasks.push(Task {
                move_index,
                frame: last_frame,
                waits_for,
            });
        }

        let mut reordered = Vec::new();
        let mut frame = 0;
        for _ in 0..tasks.len() {
            frame = self.rotate(frame, |frame| !ready[frame].is_empty(), &mut reordered);
            if reordered.len() >= moves.len() {
                return Ok(moves);
            }
            resources.clock.check()?;
            let move_index = tasks[ready[frame].pop().expect("the frame has a task")].move_index;
            reordered.push(move_index);
            for tile in self.tiles_of(move_index, frame) {
                queues[tile].pop_front();
                if let Some(&next) = queues[tile].front() {
                    tasks[next].waits_for -= 1;
                    if tasks[next].waits_for == 0 {
                        ready[tasks[next].frame].push(next);
                    }
                }
            }
        }
        self.rotate(frame, |frame| frame == last_frame, &mut reordered);
        Ok(std::cmp::min_by_key(moves, reordered, Vec::len))
    }

    /// The still tiles on which a move acts in a frame.
    fn tiles_of(&self, move_index: MoveIndex, frame: Frame) -> impl Iterator<Item = usize> {
        let perm = self.still_cells(frame);
        self.supports[move_index]
            .iter()
            .flatten()
            .map(|&cell| perm.image(cell))
    }

    /// Adds the fewest rotations that lead to a wanted frame, and gives that frame. The frames'
    /// own breadth-first tree serves from any start, since they are a group.
    fn rotate(
        &self,
        start: Frame,
        is_wanted: impl Fn(Frame) -> bool,
        moves: &mut Vec<MoveIndex>,
    ) -> Frame {
        let mut reached = vec![start];
        while !is_wanted(reached[reached.len() - 1]) {
            let (parent, rotation) = self.frames[reached.len()];
            reached.push(self.next[rotation][reached[parent]]);
        }
        let first = moves.len();
        let mut place = reached.len() - 1;
        while place > 0 {
            let (parent, rotation) = self.frames[place];
            moves.push(rotation);
            place = parent;
        }
        moves[first..].reverse();
        reached[reached.len() - 1]
    }
}

/// The group of these moves, by breadth-first search, unless it is too large for rotations.
fn frames_of(
    rotations: &[MoveIndex],
    moves: &[Perm],
) -> Option<IndexMap<Perm, (Frame, MoveIndex)>> {
    let cells = moves[0].len();
    let mut frames = IndexMap::from([(Perm::identity(cells), (0, 0))]);
    let mut parent = 0;
    while let Some(perm) = frames.get_index(parent).map(|(perm, _)| perm.clone()) {
        for &rotation in rotations {
            frames
                .entry(perm.then(&moves[rotation]))
                .or_insert((parent, rotation));
        }
        if frames.len() > MOST_FRAMES_PER_CELL * cells {
            return None;
        }
        parent += 1;
    }
    Some(frames)
}
