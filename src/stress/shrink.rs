//! From a failing input to a smallest one: the fewest cases, then the nearest boards.

use std::time::{Duration, Instant};

use super::trial::{Harness, Trial, lock};
use crate::error::Result;
use crate::judge::{Case, Cases, Tiles};

/// Each stage may go on trying for this many times the limit on a run, taken as 1 to 60 seconds.
const EFFORT: u32 = 3;
/// How many of the simplest cases are tried in place of each of a pair.
const STAND_INS: usize = 12;

impl Harness<'_> {
    /// `simplest` lists cases by rising distance.
    pub(super) fn shrink(&self, failure: Trial, simplest: &[Case]) -> Result<Trial> {
        let mut failure = self.drop_cases(failure)?;
        if let [case] = failure.cases[..] {
            let nearer = &simplest
                [..simplest.partition_point(|other| self.distance(other) < self.distance(&case))];
            if let (_, Some(found)) = self.sweep(nearer, Some(self.deadline()), |_| {})? {
                failure = Some(self.drop_cases(found)?)
                    .filter(|found| found.cases.len() == 1)
                    .unwrap_or(failure);
            }
        } else if failure.cases.len() == 2 {
            failure = self.simplify_pair(failure, simplest)?;
        }
        let plainest: Vec<Case> = failure
            .cases
            .iter()
            .map(|case| self.plainest(case))
            .collect();
        if plainest != failure.cases {
            failure = self.attempt(&plainest)?.if_failed().unwrap_or(failure);
        }
        Ok(failure)
    }

    pub(super) fn distance(&self, case: &Case) -> usize {
        lock(&self.judge)
            .shortest(case)
            .map_or(usize::MAX, |steps| steps.len())
    }

    fn deadline(&self) -> Instant {
        Instant::now()
            + self
                .run_limit
                .clamp(Duration::from_secs(1), Duration::from_secs(60))
                * EFFORT
    }

    /// Tries the case that was answered wrongly, alone and after its neighbour; then leaves out ever
    /// smaller stretches.
    fn drop_cases(&self, mut failure: Trial) -> Result<Trial> {
        if let Some(last) = failure.culprit.filter(|_| failure.cases.len() > 1) {
            for first in [last, last.saturating_sub(1), 0] {
                if let Some(smaller) = self.examine(&failure.cases[first..=last])? {
                    failure = smaller;
                    break;
                }
            }
        }
        let mut deadline = self.deadline();
        let mut stretch = failure.cases.len();
        while failure.cases.len() > 1 && stretch > 1 {
            stretch = stretch.min(failure.cases.len()).div_ceil(2);
            let mut first = 0;
            while first < failure.cases.len()
                && stretch < failure.cases.len()
                && Instant::now() < deadline
            {
                let mut rest = failure.cases.clone();
                rest.drain(first..rest.len().min(first + stretch));
                match self.examine(&rest)? {
                    Some(smaller) => (failure, deadline) = (smaller, self.deadline()),
                    None => first += stretch,
                }
            }
        }
        Ok(failure)
    }

    fn simplify_pair(&self, mut failure: Trial, simplest: &[Case]) -> Result<Trial> {
        let deadline = self.deadline();
        for place in 0..2 {
            let distance = self.distance(&failure.cases[place]);
            for &case in simplest
                .iter()
                .take(STAND_INS)
                .take_while(|case| self.distance(case) < distance && Instant::now() < deadline)
            {
                let mut cases = failure.cases.clone();
                cases[place] = case;
                if let Some(simpler) = self.attempt(&cases)?.if_failed() {
                    failure = simpler;
                    break;
                }
            }
        }
        // A stand-in might fail by itself.
        self.drop_cases(failure)
    }

    /// The same board with its distance as its limit, or relabelled to begin at the puzzle's own start.
    fn plainest(&self, case: &Case) -> Case {
        let distance = self.distance(case) as u64;
        let judge = lock(&self.judge);
        if matches!(judge.format.cases, Cases::Limited { highest } if distance <= highest) {
            return Case {
                limit: distance,
                ..*case
            };
        }
        let Some(start) = case.start else {
            return *case;
        };
        let usual: Tiles = judge.relisted(&judge.puzzle.start().cells);
        let place_in_start = |tile| start.iter().position(|&other| other == tile);
        let renamed = |tile| usual[place_in_start(tile).expect("both boards have every tile")];
        let board = case.board.map(renamed);
        Case {
            start: Some(usual),
            board,
            ..*case
        }
    }
}
