//! Telling a mistake from a program's answers.
//!
//! A mistake is named only if it accounts for every answer seen, the right ones too. There are three
//! kinds, which are tried in this order:
//!
//! 1. The answers are right, but do not reach the judge as they should: `clues.rs`.
//! 2. The program is a good solver of a slightly different problem: `other_problems.rs`.
//! 3. It fails on some boards only, and those have something in common: this file.

use magicboard_core::internal::{MoveIndex, tiles_of};

use super::clues::{Setup, fault_in_delivery, uses_other_streams};
use super::finding::WrongMove;
use super::mistake::Mistake;
use super::observation::{Observation, has_own_length};
use super::other_problems::{other_problem, wrong_moves};
use crate::judge::{Case, Judge};

/// Fewer answers than this could fit a mistake by chance.
pub(super) const FEWEST_OBSERVATIONS: usize = 12;
/// Nearer boards than this fit any buffer or queue that someone would write.
pub(super) const NEAREST_OVERFLOW: usize = 8;
/// So many boards must share another's answer before that is blamed on a hash.
const FEWEST_COLLISIONS: usize = 3;

pub(crate) struct Diagnosis {
    pub(crate) mistake: Mistake,
    pub(super) wrong_moves: Vec<WrongMove>,
}

impl Diagnosis {
    pub(super) fn of(mistake: Mistake) -> Self {
        Self {
            mistake,
            wrong_moves: Vec::new(),
        }
    }
}

/// The mistake behind these observations, of which at least one is wrong.
pub(super) fn diagnose(judge: &mut Judge, seen: &[Observation], setup: Setup) -> Option<Diagnosis> {
    // This one does not rest on what the answers are, so it needs few of them.
    if let Some(mistake) = uses_other_streams(seen, setup) {
        return Some(Diagnosis::of(mistake));
    }
    if seen.len() < FEWEST_OBSERVATIONS {
        return None;
    }
    if let Some(mistake) = fault_in_delivery(judge, seen).or_else(|| other_problem(judge, seen)) {
        return Some(Diagnosis::of(mistake));
    }
    if let Some(wrong_moves) = wrong_moves(judge, seen) {
        return Some(Diagnosis {
            mistake: Mistake::WrongMove,
            wrong_moves,
        });
    }
    fails_on_some_boards(judge, seen).map(Diagnosis::of)
}

fn fails_on_some_boards(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    let mut right_distances = Vec::new();
    let mut wrong_distances = Vec::new();
    for one in seen {
        if !one.is_right {
            wrong_distances.push(judge.shortest(&one.case)?.len());
        } else if let Some(best) = judge.solution(&one.case) {
            // A right -1 is left out, since it says nothing about the search.
            right_distances.push(best.len());
        }
    }
    let nearest_wrong = *wrong_distances.iter().min()?;
    let farthest_wrong = *wrong_distances.iter().max()?;
    let farthest_right = *right_distances.iter().max()?;
    if farthest_wrong == 0 && !right_distances.contains(&0) {
        return Some(Mistake::SolvedBoard);
    }
    let are_all_far = nearest_wrong >= farthest_right.max(NEAREST_OVERFLOW);
    let some_wrong_arrive = seen.iter().any(|one| !one.is_right && arrives(judge, one));
    if are_all_far && wrong_distances.len() > 1 && !some_wrong_arrive {
        return Some(Mistake::TooSmall);
    }
    (nearest_wrong >= 2 && takes_boards_for_others(judge, seen)).then_some(Mistake::HashCollisions)
}

fn arrives(judge: &Judge, one: &Observation) -> bool {
    one.reply
        .as_ref()
        .is_some_and(|reply| judge.sees_arrive(&one.case, reply))
}

/// Whether most sequences that stray are also the program's answer for the board that they do reach.
fn takes_boards_for_others(judge: &mut Judge, seen: &[Observation]) -> bool {
    let strays = strays(judge, seen);
    let is_shared = |stray: &&Stray| {
        let has_same_moves = |one: &&Observation| {
            one.reply
                .as_ref()
                .is_some_and(|reply| reply.moves == stray.moves)
        };
        seen.iter()
            .filter(has_same_moves)
            .any(|one| arrives(judge, one))
    };
    let shared = strays.iter().filter(is_shared).count();
    shared >= FEWEST_COLLISIONS && 4 * shared >= 3 * strays.len()
}

/// A sequence that leads somewhere else than it should.
pub(super) struct Stray {
    moves: Vec<MoveIndex>,
    /// The case that it does answer.
    pub(super) case: Case,
}

/// The first few strays, each once.
pub(super) fn strays(judge: &mut Judge, seen: &[Observation]) -> Vec<Stray> {
    let mut strays: Vec<Stray> = Vec::new();
    for one in seen.iter().filter(|one| !one.is_right) {
        let Some(reply) = one.reply.as_ref().filter(|reply| has_own_length(reply)) else {
            continue;
        };
        // A right answer that is cut short is some other board's too.
        let is_cut_short = judge
            .shortest(&one.case)
            .is_some_and(|best| best.starts_with(&reply.moves));
        let is_known = strays.iter().any(|stray| stray.moves == reply.moves);
        if !arrives(judge, one) && !is_cut_short && !is_known && strays.len() < FEWEST_OBSERVATIONS
        {
            let board = judge.relisted(tiles_of(&judge.made(&one.case, &reply.moves)));
            strays.push(Stray {
                moves: reply.moves.clone(),
                case: Case { board, ..one.case },
            });
        }
    }
    strays
}
