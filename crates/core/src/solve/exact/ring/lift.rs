//! Lifts: the ways in which a board's tiles could get home, told apart by how far each one goes.
//!
//! Once the number of turns is fixed, each tile's shift is known modulo the length of a ring. A
//! *lift* settles the rest: which tiles go round once more. The name is from topology, where the
//! ring is unrolled into a line. Every sequence that solves the board belongs to just one lift.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;

use super::ranges::ShiftRanges;
use crate::perm::Perm;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lift {
    pub(super) turns: usize,
    /// By cell: how many columns its tile goes forward in all. They sum to 0, as each move's do.
    pub(super) shifts: Vec<i32>,
}

/// The lifts of one board that have one number of turns.
pub(super) struct Lifts<'a> {
    pub(super) columns: usize,
    pub(super) homes: &'a Perm,
    pub(super) turns: usize,
    pub(super) ranges: &'a ShiftRanges,
}

impl Lifts<'_> {
    /// The lift of least distance, if there is any. Each tile begins with its least shift, and the
    /// one that is furthest back goes round once more until the shifts sum to 0.
    pub(super) fn least(&self) -> Option<Lift> {
        let lap = self.columns as i32;
        let least_shift = |cell: usize| {
            let shift = (self.homes.image(cell) + self.turns) as i32 - cell as i32;
            let range = self.ranges.at(cell);
            let least = range.start() + (shift - range.start()).rem_euclid(lap);
            range.contains(&least).then_some(least)
        };
        let cells = 0..self.homes.len();
        let mut shifts: Vec<i32> = cells.map(least_shift).collect::<Option<_>>()?;
        let rounds = usize::try_from(-shifts.iter().sum::<i32>() / lap).ok()?;

        let furthest_back_first = shifts
            .iter()
            .enumerate()
            .map(|(cell, &it)| Reverse((it, cell)));
        let mut waiting: BinaryHeap<_> = furthest_back_first.collect();
        for _ in 0..rounds {
            let mut tiles = std::iter::from_fn(|| waiting.pop());
            let Reverse((_, cell)) =
                tiles.find(|&Reverse((it, cell))| self.allows(cell, it + lap))?;
            shifts[cell] += lap;
            waiting.push(Reverse((shifts[cell], cell)));
        }
        Some(Lift {
            turns: self.turns,
            shifts,
        })
    }

    /// Every lift of at most this distance that `fits`, each with the number found by then.
    ///
    /// In an *exchange* one tile goes round once more, and another once less. From any lift,
    /// exchanges lead to the least one without adding to the distance or to the crossings (Jerrum,
    /// 1985). So `fits` may be a limit on either, and nothing beyond it is looked at.
    pub(super) fn within(
        &self,
        most: usize,
        fits: impl Fn(&Lift) -> bool,
    ) -> impl Iterator<Item = (Lift, usize)> {
        let least = self
            .least()
            .filter(|lift| distance(&lift.shifts) <= most && fits(lift));
        let mut found = IndexSet::<Lift>::from_iter(least);
        (0..).map_while(move |number| {
            let lift = found.get_index(number)?.clone();
            found.extend(self.exchanges(&lift, most).into_iter().filter(&fits));
            Some((lift, found.len()))
        })
    }

    /// The lifts of at most this distance that one exchange makes, without getting shorter.
    fn exchanges(&self, lift: &Lift, most: usize) -> Vec<Lift> {
        let lap = self.columns as i32;
        let spare = (most - distance(&lift.shifts)) as i32;
        // The cells whose shifts may change by this much, each with what that adds to the distance.
        let costs_of = |change: i32| -> Vec<(usize, i32)> {
            let shifts = lift.shifts.iter().copied().enumerate();
            let allowed = shifts.filter(|&(cell, shift)| self.allows(cell, shift + change));
            allowed
                .map(|(cell, shift)| (cell, (shift + change).abs() - shift.abs()))
                .collect()
        };
        let fewer_rounds = costs_of(-lap);
        let mut lifts = Vec::new();
        for (raised, cost) in costs_of(lap) {
            for &(lowered, other_cost) in &fewer_rounds {
                if raised != lowered && (0..=spare).contains(&(cost + other_cost)) {
                    let mut lift = lift.clone();
                    lift.shifts[raised] += lap;
                    lift.shifts[lowered] -= lap;
                    lifts.push(lift);
                }
            }
        }
        lifts
    }

    fn allows(&self, cell: usize, shift: i32) -> bool {
        self.ranges.at(cell).contains(&shift)
    }
}

/// How far the tiles go in all, forward or back.
pub(super) fn distance(shifts: &[i32]) -> usize {
    shifts.iter().map(|it| it.unsigned_abs() as usize).sum()
}

/// How often the paths of two tiles must cross, on a single ring. This is the length of an affine
/// permutation, by Shi's formula.
pub(super) fn crossings(shifts: &[i32]) -> usize {
    let cells = 0..shifts.len();
    cells.map(|cell| crossings_of(cell, shifts)).sum::<usize>() / 2
}

/// The crossings of one tile's path. Tiles that lap each other cross again.
pub(super) fn crossings_of(cell: usize, shifts: &[i32]) -> usize {
    let lap = shifts.len() as i32;
    let with = |(other, &shift): (usize, &i32)| {
        let lead = other as i32 - cell as i32;
        let final_lead = lead + shift - shifts[cell];
        let laps_at_first = if lead < 0 { -1 } else { 0 };
        final_lead.div_euclid(lap).abs_diff(laps_at_first) as usize
    };
    shifts.iter().enumerate().map(with).sum()
}
