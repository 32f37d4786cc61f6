//! Lower bounds on the length of a whole board. Each is *consistent*: a move lowers it by at most one.

use super::lift::{Lift, Lifts, distance};
use super::ranges::ShiftRanges;
use super::shape::Rings;
use super::window::Slot;
use crate::perm::Perm;

/// A window that can do more things than this is judged by its single moves.
const MOST_SLOTS: usize = 64;

/// About a quarter of a second, which is enough for `lx:256`.
const MOST_STEPS: usize = 1 << 26;

impl Rings {
    /// No shorter sequence takes each tile home. `homes` says where that is, by cell.
    pub(super) fn moves_needed(&self, homes: &Perm) -> usize {
        match self.is_one_way() {
            true => self.lap_bound(homes).0,
            false => self.two_way_bound(homes),
        }
    }

    /// The lift that promises the shortest sequence.
    pub(super) fn best_lift(&self, homes: &Perm) -> Lift {
        let by_laps = self.is_one_way().then(|| self.lap_bound(homes).1).flatten();
        let by_work = || {
            self.least_lifts(homes)
                .min_by_key(|lift| self.work(&lift.shifts))
        };
        by_laps.or_else(by_work).expect("a ring has columns")
    }

    /// The least, over every number of turns, of that number plus the window moves that it leaves.
    /// The lift that has it comes too, unless the bound is capped.
    fn lap_bound(&self, homes: &Perm) -> (usize, Option<Lift>) {
        let rate = self.rate_of_moves();
        let with_laps_to_spare = self.least_work_by_turns(homes);
        let fewest_window_moves = with_laps_to_spare
            .iter()
            .min()
            .map_or(0, |&work| rate.moves_for(work));
        // A board that is out of reach may have no lift at all, and a wide window makes each turn
        // slow to work out. So the bound is capped.
        let steps_per_turn = self.cells() * self.moves.len() * (self.widest_slot + 1);
        let mut bound = (2 * self.cells() * self.columns).min(MOST_STEPS / steps_per_turn);
        let mut best_lift = None;
        for (turns, ranges) in ShiftRanges::by_turns(&self.moves).enumerate() {
            if turns + fewest_window_moves >= bound {
                break;
            }
            if let Some(lift) = self.lifts(homes, turns, &ranges).least() {
                let by_distance = distance(&lift.shifts).div_ceil(self.most_distance());
                let by_work = rate.moves_for(with_laps_to_spare[turns % self.columns]);
                let length = turns + by_distance.max(by_work);
                if length < bound {
                    (bound, best_lift) = (length, Some(lift));
                }
            }
        }
        (bound, best_lift)
    }

    /// The work that is left, at the best rate of a slot with a turn before it. The first slot
    /// needs no turn, so each is tried.
    fn two_way_bound(&self, homes: &Perm) -> usize {
        let least_work = |homes: &Perm| {
            self.least_work_by_turns(homes)
                .into_iter()
                .fold(usize::MAX, usize::min)
        };
        let Some(slots) = self.slots(MOST_SLOTS) else {
            return self.rate_of_moves().moves_for(least_work(homes));
        };
        let rate = self.rate_of_slots(&slots);
        let beginning_with = |slot: &Slot| {
            slot.moves.len() + rate.moves_for(least_work(&homes.then(&slot.effect.gather)))
        };
        slots
            .iter()
            .map(beginning_with)
            .fold(usize::MAX, usize::min)
    }

    /// For each number of turns below a lap, the least work of any lift if laps are free. The lift
    /// of least distance has the fewest crossings too (Jerrum, 1985).
    fn least_work_by_turns(&self, homes: &Perm) -> Vec<usize> {
        let lifts = self.least_lifts(homes);
        lifts.map(|lift| self.work(&lift.shifts)).collect()
    }

    fn least_lifts(&self, homes: &Perm) -> impl Iterator<Item = Lift> {
        let ranges = ShiftRanges::all_within(self.cells(), self.columns as i32);
        (0..self.columns).map(move |turns| {
            let lift = self.lifts(homes, turns, &ranges).least();
            lift.expect("a lap either way is enough for any tile")
        })
    }

    pub(super) fn lifts<'a>(
        &self,
        homes: &'a Perm,
        turns: usize,
        ranges: &'a ShiftRanges,
    ) -> Lifts<'a> {
        Lifts {
            columns: self.columns,
            homes,
            turns,
            ranges,
        }
    }
}
