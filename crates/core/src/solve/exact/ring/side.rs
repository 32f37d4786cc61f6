//! What the two sides of a search know of a puzzle: their steps, their limits, and how they meet.

use indexmap::IndexSet;

use super::lift::Lift;
use super::offsets::{Board, Limits, Packing};
use super::ranges::ShiftRanges;
use super::shape::{RingMove, Rings};
use super::steps::{Step, Steps};
use super::window::{Rate, Slot};
use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};
use crate::search::{after, pack};

/// Rating this many further groups of steps takes as long as all else that is done with a board.
const GROUPS_PER_BOARD: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// It searches from the start.
    Near,
    /// It searches from the target, with inverse moves.
    Far,
}

pub(super) struct Sides<const N: usize> {
    pub(super) rings: Rings,
    pub(super) packing: Packing,
    pub(super) rate: Rate,
    /// The near side's steps from the start, and from any later board.
    first_steps: Steps<N>,
    later_steps: Steps<N>,
    /// The later ones undone. The far side never needs to undo a first slot.
    far_steps: Steps<N>,
    /// For each end and number of turns left. Rings that turn both ways have none.
    limits: [Vec<Limits<N>>; 2],
    /// The near side stops before a slot and the far side after it, so the filter's hash must ignore
    /// whatever a slot can change. These gathers blank the window, and give the other cells in each
    /// order that a slot can.
    pub(super) views: Vec<[u8; N]>,
    /// Every step ends in a turn, so the near side makes this one after the target.
    pub(super) last_turn: MoveIndex,
    /// The offsets that it has then.
    pub(super) goal: [u8; N],
    lease: Lease,
}

impl<const N: usize> Sides<N> {
    pub(super) fn new(rings: &Rings, slots: &[Slot], ledger: &Ledger) -> Result<Self, Stop> {
        let rate = rings.search_rate(slots);
        let all: Vec<&Slot> = slots.iter().collect();
        let mut later = all.clone();
        later.retain(|slot| !could_begin_earlier(rings, slot));
        let bytes =
            |slots: &[&Slot]| Steps::<N>::bytes(rings, slots.len() * rings.turning_moves().count());
        let lease = ledger.lease(bytes(&all) + 2 * bytes(&later))?;
        let steps = |slots, end| Steps::new(rings, rate, steps_of(rings, slots, end));
        let (last_turn, turn) = rings.turning_moves().next().expect("rings have a turn");
        Ok(Self {
            rings: rings.clone(),
            packing: Packing::of(rings),
            rate,
            first_steps: steps(&all, End::Near),
            later_steps: steps(&later, End::Near),
            far_steps: steps(&later, End::Far),
            limits: Default::default(),
            views: views(rings, slots),
            last_turn,
            goal: after(&target(rings), &pack(&turn.gather)),
            lease,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    /// What a board costs, where one of the Magic Board costs 1.
    pub(super) fn cost_of_a_board(&self) -> f64 {
        1.0 + (self.later_steps.groups.len() - 1) as f64 / GROUPS_PER_BOARD
    }

    /// Works out the limits for up to this many turns.
    pub(super) fn allow_turns(&mut self, turns: usize) -> Result<(), Stop> {
        if !self.rings.is_one_way() || turns < self.limits[0].len() {
            return Ok(());
        }
        let count = 2 * turns + 1;
        self.lease
            .grow(2 * (count - self.limits[0].len()) * size_of::<Limits<N>>())?;
        let inverses: Vec<_> = self.rings.moves.iter().map(RingMove::inverse).collect();
        self.limits = [&self.rings.moves, &inverses].map(|moves| {
            let ranges = ShiftRanges::by_turns(moves).take(count);
            ranges.map(|ranges| self.packing.limits(&ranges)).collect()
        });
        Ok(())
    }

    /// The offsets from which a side's tiles can still arrive, in this many turns.
    pub(super) fn limits(&self, end: End, turns_left: usize) -> Limits<N> {
        self.limits[end as usize][turns_left]
    }

    /// The steps from a board at this depth.
    pub(super) fn steps(&self, end: End, depth: usize) -> &Steps<N> {
        match (end, depth) {
            (End::Near, 0) => &self.first_steps,
            (End::Near, _) => &self.later_steps,
            (End::Far, _) => &self.far_steps,
        }
    }

    /// The board from which a side begins.
    pub(super) fn root(&self, end: End, homes: &Perm, lift: &Lift) -> Board<N> {
        let mut root = Board::BLANK;
        for (cell, &shift) in lift.shifts.iter().enumerate() {
            let (from, to, shift) = match end {
                End::Near => (cell, homes.image(cell), shift),
                End::Far => (homes.image(cell), cell, -shift),
            };
            root.ahead[from] = self.packing.offset(shift, to);
            root.behind[from] = self.packing.offset(0, from);
        }
        root
    }
}

/// The offsets of the target itself.
fn target<const N: usize>(rings: &Rings) -> [u8; N] {
    let packing = Packing::of(rings);
    let mut target = Board::BLANK.ahead;
    for (cell, offset) in target[..rings.cells()].iter_mut().enumerate() {
        *offset = packing.offset(0, cell);
    }
    target
}

/// Whether a slot's first move could be made before the turn, which gives an earlier sequence. On
/// the Magic Board that is so of A, which leaves four slots of the eight: none, C, CA and CC.
fn could_begin_earlier(rings: &Rings, slot: &Slot) -> bool {
    slot.moves.first().is_some_and(|&first| {
        let its = &rings.moves[first];
        let mut turns = rings.turning_moves();
        turns.all(|(index, turn)| first < index && its.then(turn) == turn.then(its))
    })
}

/// Each slot with each turn, in order.
fn steps_of(rings: &Rings, slots: &[&Slot], end: End) -> Vec<Step> {
    let mut steps = Vec::new();
    for slot in slots {
        for (index, turn) in rings.turning_moves() {
            steps.push(Step {
                effect: match end {
                    End::Near => slot.effect.then(turn),
                    End::Far => slot.effect.inverse().then(&turn.inverse()),
                },
                moves: [&slot.moves[..], &[index]].concat(),
            });
        }
    }
    steps.sort_by(|a, b| a.moves.cmp(&b.moves));
    steps
}

/// See [`Sides::views`].
fn views<const N: usize>(rings: &Rings, slots: &[Slot]) -> Vec<[u8; N]> {
    let is_shown = |cell| cell < rings.cells() && rings.is_quiet(cell % rings.columns);
    let shown: [bool; N] = std::array::from_fn(is_shown);
    let padding = N - 1;
    let view = |slot: &Slot| {
        std::array::from_fn(|cell| {
            if shown[cell] {
                slot.effect.gather[cell]
            } else {
                padding as u8
            }
        })
    };
    let views: IndexSet<[u8; N]> = slots.iter().map(view).collect();
    views.into_iter().collect()
}
