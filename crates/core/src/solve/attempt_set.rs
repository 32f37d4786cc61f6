//! A best effort on a set of targets. The tools work toward one board, so a few are tried, and one is chosen.
//!
//! ```text
//! search exactly for the whole set, which solves an easy problem and gives a bound for a hard one
//! give a short trial to each of the few targets that look nearest
//! give the rest of the time to the one that did best
//! end the sequence where it first meets the set
//! ```

use std::collections::HashSet;
use std::time::Duration;

use super::attempt::Effort;
use super::outcome::Outcome;
use super::problem::Problem;
use super::sets::{Demands, Kinds};
use super::solver::{Solver, assert_arrives};
use crate::perm::Tile;
use crate::puzzle::{Board, Sequence, Target, whole};

/// The exact search opens with this share of the time.
const OPENING_SHARE: u32 = 8;
const MOST_TRIALS: usize = 4;
/// Each trial has this share of the time.
const TRIAL_SHARE: u32 = 16;
/// If no candidate is in reach, other tiles are chosen for the patterns, up to this many times.
const MOST_ROUNDS: u64 = 32;
/// Comparing this many boards with a pattern takes about a tenth of a second.
const MOST_COMPARISONS: usize = 1 << 22;

/// A start and one target, such that a sequence between them reaches the set.
type Candidate = [Box<[Tile]>; 2];

impl Solver {
    pub(super) fn attempt_set(
        &mut self,
        from: &Board,
        target: &Target,
        problem: &Problem,
        effort: Effort,
    ) -> Outcome {
        let clock = self.resources.clock.within(effort.time);
        let time_left = || clock.time_left().unwrap_or_default();
        let time = time_left();

        let at_least = match self.search_for(problem, effort.at_least, Some(time / OPENING_SHARE)) {
            Outcome::Stopped { at_least, .. } => at_least,
            settled => return settled,
        };
        let mut found = Vec::from_iter(effort.known.cloned());
        if let Some((chosen, moves)) = self.run_trials(from, target, time, at_least) {
            let last = self.attempt_for(&chosen, time_left(), at_least, Some(&moves));
            found.extend(last.moves().cloned());
            found.push(moves);
        }
        let ended = |moves| self.ended_early(from, target, moves);
        let best = found.into_iter().map(ended).min_by_key(Sequence::len);

        // With no sequence, only the exact search is left, however long it takes.
        let rest = best.is_some().then(time_left);
        match (self.search_for(problem, at_least, rest), best) {
            (Outcome::Stopped { at_least, .. }, Some(moves)) => {
                assert_arrives(from, &moves, target);
                let at_least = at_least.min(moves.len());
                Outcome::Bounded { moves, at_least }
            }
            (outcome, _) => outcome,
        }
    }

    /// The exact search of the whole set, for at most this time.
    fn search_for(
        &mut self,
        problem: &Problem,
        at_least: usize,
        time: Option<Duration>,
    ) -> Outcome {
        let part = self.resources.within(time);
        let whole = std::mem::replace(&mut self.resources, part);
        let result = self.search(problem, at_least..=usize::MAX);
        self.resources = whole;
        self.outcome_of(problem, result)
    }

    /// The candidate that gave the shortest sequence, if any was in reach.
    fn run_trials(
        &mut self,
        from: &Board,
        target: &Target,
        time: Duration,
        at_least: usize,
    ) -> Option<(Candidate, Sequence)> {
        let began = self.resources.clock.elapsed();
        let (kinds, from) = self.sorter().sort(&from.cells);
        let mut tried = HashSet::new();
        let mut answered = Vec::new();
        for round in 0..MOST_ROUNDS {
            for candidate in self.candidates(&from, target, &kinds, round) {
                if !tried.insert(candidate.clone()) {
                    continue;
                }
                let outcome = self.attempt_for(&candidate, time / TRIAL_SHARE, at_least, None);
                answered.extend(outcome.moves().map(|moves| (candidate, moves.clone())));
                // A trial overruns its time if a first answer is slow.
                let is_late = self.resources.clock.elapsed() - began > time / 2;
                let are_enough = answered.len() >= if is_late { 1 } else { MOST_TRIALS };
                if are_enough || self.resources.clock.check().is_err() {
                    break;
                }
            }
            if !answered.is_empty() {
                break;
            }
        }
        answered.into_iter().min_by_key(|(_, moves)| moves.len())
    }

    /// One for each pattern that the start has the tiles for. Those with the fewest tiles to move are first.
    fn candidates(
        &self,
        from: &[Tile],
        target: &Target,
        kinds: &Kinds,
        round: u64,
    ) -> Vec<Candidate> {
        let mut random = fastrand::Rng::with_seed(round);
        let candidate_for = |pattern: &[Option<Tile>]| match whole(pattern) {
            Some(board) => Some([from.into(), self.sorter().sort_into(kinds, &board)?]),
            None => {
                Demands::new(pattern, self.sorter(), kinds).choose(from, &mut random, round == 0)
            }
        };
        let in_time = |_: &_| self.resources.clock.check().is_ok();
        let patterns = target.patterns().map(|it| &it[..]).take_while(in_time);
        let mut candidates: Vec<Candidate> = patterns.filter_map(candidate_for).collect();
        let misplaced =
            |[from, to]: &Candidate| from.iter().zip(to).filter(|(a, b)| a != b).count();
        candidates.sort_by_cached_key(misplaced);
        candidates
    }

    fn attempt_for(
        &mut self,
        [from, to]: &Candidate,
        time: Duration,
        at_least: usize,
        known: Option<&Sequence>,
    ) -> Outcome {
        let problem = self.plain_problem(from, to);
        let effort = Effort {
            time,
            at_least,
            known,
        };
        self.attempt(&problem, effort)
    }

    /// The sequence up to its first board in the set, unless that would take too long to find.
    fn ended_early(&self, from: &Board, target: &Target, mut moves: Sequence) -> Sequence {
        if moves.len().saturating_mul(target.patterns().len()) <= MOST_COMPARISONS {
            let perms = self.puzzle.perms();
            let mut board = from.cells.clone();
            let mut needed = 0;
            while needed < moves.len() && !target.admits(&board) {
                board = perms[moves.indices[needed]].apply(&board);
                needed += 1;
            }
            moves.indices.truncate(needed);
        }
        moves
    }
}
