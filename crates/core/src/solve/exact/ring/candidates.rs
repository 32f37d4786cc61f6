//! The lifts that could have a sequence of a given length, and the slack of each.

use super::lift::{Lift, crossings_of};
use super::offsets::Packing;
use super::ranges::ShiftRanges;
use super::shape::Rings;
use super::window::Rate;
use crate::budget::{Clock, Lease};
use crate::error::Stop;
use crate::perm::Perm;
use crate::perm::rank::is_odd;
use crate::solve::share::Share;

/// Waste is kept in a byte, with room for a limit above it.
const MOST_SLACK: usize = 253;
/// The lists may take a quarter of the free memory, or this much if that is more.
const NEGLIGIBLE_BYTES: u64 = 2 << 20;

/// What a lift takes in the lists that hold it, or in the history, with their spare room.
pub(super) fn bytes_per_lift(rings: &Rings) -> usize {
    256 + 2 * rings.cells() * size_of::<i32>()
}

pub(super) struct Candidate {
    pub(super) lift: Lift,
    /// The work that the moves could do, less what the lift needs. Each of its sequences wastes
    /// just this much. As all waste, it is scaled by [`Rate::moves`] to be a whole number.
    pub(super) slack: usize,
}

pub(super) struct Candidates<'a> {
    pub(super) rings: &'a Rings,
    pub(super) rate: Rate,
    pub(super) homes: &'a Perm,
    pub(super) length: usize,
    pub(super) share: Share,
}

/// One number of turns.
struct Turning {
    turns: usize,
    /// The moves that count toward the rate.
    moves: usize,
    ranges: ShiftRanges,
}

impl Candidates<'_> {
    /// This share's candidates. It is `None` if all shares together have more than `most`, or if
    /// any lift's waste or offsets would overflow a byte.
    pub(super) fn list(
        &self,
        most: usize,
        lease: &mut Lease,
        clock: &Clock,
    ) -> Result<Option<Vec<Candidate>>, Stop> {
        let Self { rings, rate, .. } = *self;
        let distance_per_work = rings.most_distance() / rings.rate_of_moves().work;
        let most_bytes = NEGLIGIBLE_BYTES.max(lease.ledger().room_for_tables() / 4);
        let mut candidates = Vec::new();
        let mut listed = 0;
        for (first_piece, turning) in (0..).zip(self.turnings()) {
            let most_work = rate.work * turning.moves / rate.moves;
            let fits = |lift: &Lift| rings.work(&lift.shifts) <= most_work;
            let lifts = rings.lifts(self.homes, turning.turns, &turning.ranges);
            let listed_before = listed;
            // The first lift of each number of turns has the most slack, and so the largest search.
            // Those go to different shares.
            for (piece, (lift, found)) in
                (first_piece..).zip(lifts.within(distance_per_work * most_work, fits))
            {
                clock.check()?;
                listed = listed_before + found;
                let bytes = listed * bytes_per_lift(rings);
                if bytes as u64 > most_bytes {
                    return Err(Stop::Memory);
                }
                lease.grow_to(bytes)?;
                let slack = rate.work * turning.moves - rate.moves * rings.work(&lift.shifts);
                let candidate = Candidate { lift, slack };
                if listed > most || !self.fits_bytes(&candidate, &turning.ranges) {
                    return Ok(None);
                }
                if self.share.has(piece) {
                    candidates.push(candidate);
                }
            }
        }
        Ok(Some(candidates))
    }

    fn turnings(&self) -> Vec<Turning> {
        let Self { rings, length, .. } = *self;
        if !rings.is_one_way() {
            // Only the turns modulo a lap are fixed. Each slot counts with a turn, even the last.
            let turning = |turns| Turning {
                turns,
                moves: length + 1,
                ranges: ShiftRanges::all_within(
                    rings.cells(),
                    (length * rings.most_distance()) as i32,
                ),
            };
            return (0..rings.columns).map(turning).collect();
        }
        let parities = self.common_parity(true).zip(self.common_parity(false));
        let board_parity = usize::from(is_odd(self.homes));
        let mut turnings = Vec::new();
        for (turns, ranges) in (0..=length).zip(ShiftRanges::by_turns(&rings.moves)) {
            let moves = length - turns;
            // For example, with an odd number of columns A and C are both odd, and B is even.
            if parities
                .is_none_or(|(turn, other)| (turns * turn + moves * other) % 2 == board_parity)
            {
                turnings.push(Turning {
                    turns,
                    moves,
                    ranges,
                });
            }
        }
        turnings
    }

    /// 1 if the turns, or else the other moves, are all odd permutations, and 0 if all are even.
    fn common_parity(&self, of_turns: bool) -> Option<usize> {
        let moves = self
            .rings
            .moves
            .iter()
            .filter(|it| (it.turns > 0) == of_turns);
        let mut parities = moves.map(|it| usize::from(is_odd(&it.gather)));
        let first = parities.next()?;
        parities.all(|it| it == first).then_some(first)
    }

    /// Whether every waste and offset that the search can meet fits a byte.
    fn fits_bytes(&self, Candidate { lift, slack }: &Candidate, ranges: &ShiftRanges) -> bool {
        let rings = self.rings;
        let work_of = |cell: usize| match rings.swapped_cells() {
            Some(_) if !rings.is_one_way() => crossings_of(cell, &lift.shifts),
            _ => lift.shifts[cell].unsigned_abs() as usize,
        };
        let furthest = (0..rings.cells()).map(work_of).fold(0, usize::max);
        // A tile that strays must come back, which takes laps, or on two-way rings slack.
        let straying = match rings.is_one_way() {
            true => ranges.furthest_back(),
            false => slack / self.rate.moves,
        };
        *slack <= MOST_SLACK
            && furthest + straying + rings.widest_slot <= Packing::of(rings).largest()
    }
}
