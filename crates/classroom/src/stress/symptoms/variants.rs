//! Symptoms of a program that rightly solves a variant of the problem.
//!
//! Each test changes the problem or the replies in one way, and has a judge check every reply
//! again. Ties may be broken in any way, since a changed problem has no one right order for them.

use magicboard_core::internal::{Perm, Unchecked, tiles_of};
use magicboard_core::{Order, Puzzle};

use super::infer_moves::{Claim, infer_moves};
use crate::judge::{Answers, Case, Cases, Format, Judge, Reply, as_tiles};
use crate::stress::evidence::{Evidence, Observation, has_consistent_length};
use crate::stress::finding::WrongMove;

/// The puzzles of the judges that have their own.
const JUDGES_PUZZLES: [&str; 3] = ["magic:2x4", "sicily1515", "boj1682"];
/// The right way to relabel a start `s` and a target `t` is `s⁻¹ ∘ t`. These are its near misses.
const MISLABELLINGS: [fn(&Perm, &Perm) -> Perm; 4] = [
    |s, t| t.then(&s.inverse()),
    |s, t| s.then(t),
    |s, t| t.then(s),
    |s, t| s.then(&t.inverse()),
];

/// Whether every case has a readable reply that passes `test`.
fn every_reply(seen: &[Observation], mut test: impl FnMut(&Case, &Reply) -> bool) -> bool {
    seen.iter().all(|one| {
        one.reply
            .as_ref()
            .is_some_and(|reply| test(&one.case, reply))
    })
}

fn accepts_all(judge: &mut Judge, seen: &[Observation]) -> bool {
    every_reply(seen, |case, reply| judge.accepts_but_for_ties(case, reply))
}

fn accepts_all_reversed(judge: &mut Judge, seen: &[Observation]) -> bool {
    every_reply(seen, |case, reply| {
        let mut reply = reply.clone();
        reply.moves.reverse();
        judge.accepts_but_for_ties(case, &reply)
    })
}

/// Every reply is a shortest sequence, though not always the first.
pub(crate) fn is_right_but_for_ties(evidence: &mut Evidence) -> bool {
    accepts_all(evidence.judge, evidence.seen)
}

/// Every reply is right when it is read from its end.
pub(crate) fn is_right_reversed(evidence: &mut Evidence) -> bool {
    accepts_all_reversed(evidence.judge, evidence.seen)
}

/// Every wrong reply is right for a limit that is one higher, or every one for a limit one lower.
///
/// Only some boards at the limit need go wrong. A search that tests for the target before it tests
/// the limit lets just the first board past it through.
pub(crate) fn is_limit_off_by_one(Evidence { judge, seen, .. }: &mut Evidence) -> bool {
    let has_limits = matches!(judge.format.cases, Cases::Limited { .. });
    let mut fits_with = |change: i64| {
        every_reply(seen, |case, reply| {
            is_right_or_off_by(change, judge, case, reply)
        })
    };
    has_limits && (fits_with(1) || fits_with(-1))
}

fn is_right_or_off_by(change: i64, judge: &mut Judge, case: &Case, reply: &Reply) -> bool {
    judge.accepts_but_for_ties(case, reply)
        || match case.limit.checked_add_signed(change) {
            Some(limit) => judge.accepts_but_for_ties(&Case { limit, ..*case }, reply),
            None => reply.length == Some(-1),
        }
}

/// Every reply is right once its moves are recounted. The program may have compared its wrong
/// count with the limit too, so the limit may be off by one.
pub(crate) fn miscounts_moves(Evidence { judge, seen, .. }: &mut Evidence) -> bool {
    if matches!(judge.format.answers, Answers::Length | Answers::Moves) {
        return false;
    }
    let mut fits_with = |change: i64| {
        every_reply(seen, |case, reply| {
            let recounted = Reply {
                length: Some(reply.moves.len() as i64),
                ..reply.clone()
            };
            let mut is_right = |reply| is_right_or_off_by(change, judge, case, reply);
            is_right(reply) || is_right(&recounted)
        })
    };
    let is_miscounted = |reply: &Reply| !reply.moves.is_empty() && !has_consistent_length(reply);
    let mut replies = seen.iter().filter_map(|one| one.reply.as_ref());
    replies.any(is_miscounted) && (fits_with(1) || fits_with(-1))
}

/// Every reply leads from the target to the start, as it is printed or reversed.
pub(crate) fn searches_backward(Evidence { judge, seen, .. }: &mut Evidence) -> bool {
    let backward = Format {
        restores: !judge.format.restores,
        ..judge.format
    };
    let mut backward = Judge::of(backward, judge.puzzle.clone());
    if accepts_all(&mut backward, seen) {
        return true;
    }
    // A forward search with every move inverted also prints backward paths in reverse. That is a
    // mistake in the moves, and only the way that ties are broken tells the two apart.
    let inverses: Vec<Perm> = judge.puzzle.perms().iter().map(Perm::inverse).collect();
    let mut inverted = Judge::of(judge.format, judge.puzzle.with_gathers(&inverses));
    let is_first_when_inverted = |case: &Case, reply: &Reply| {
        inverted
            .solution(case)
            .is_none_or(|first| first == reply.moves)
    };
    accepts_all_reversed(&mut backward, seen) && !every_reply(seen, is_first_when_inverted)
}

/// Every reply is right for one of the [`MISLABELLINGS`] of its start and target.
pub(crate) fn mislabels_pairs(Evidence { judge, seen, .. }: &mut Evidence) -> bool {
    let has_pairs = judge.format.cases == Cases::Pairs;
    let fits = |mislabel: &fn(&Perm, &Perm) -> Perm| {
        every_reply(seen, |case, reply| {
            let start = case.start.expect("a pair has a start");
            let mislabelled = Case {
                start: Some(as_tiles(&Perm::identity(start.len()))),
                board: as_tiles(&mislabel(&Perm::of(&start), &Perm::of(&case.board))),
                ..*case
            };
            judge.accepts_but_for_ties(&mislabelled, reply)
        })
    };
    has_pairs && MISLABELLINGS.iter().any(fits)
}

/// Every reply is right if boards are read in the other order. The start may be misread too.
pub(crate) fn reads_other_order(evidence: &mut Evidence) -> bool {
    let Judge { puzzle, format, .. } = &*evidence.judge;
    order_that_fits(evidence, puzzle).is_some_and(|order| order != format.order)
}

/// Every reply is right for another judge's start, or for another judge's moves.
pub(crate) fn solves_other_puzzle(evidence: &mut Evidence) -> bool {
    let Judge { puzzle, format, .. } = &*evidence.judge;
    order_that_fits(evidence, puzzle) == Some(format.order)
        || judges_puzzles()
            .iter()
            .any(|moves| order_that_fits(evidence, moves).is_some())
}

fn judges_puzzles() -> [Puzzle; 3] {
    JUDGES_PUZZLES.map(|name| Puzzle::named(name).expect("it is built in"))
}

/// The reading order in which the replies are right for this puzzle's moves, from any judge's start.
fn order_that_fits(Evidence { judge, seen, .. }: &Evidence, moves: &Puzzle) -> Option<Order> {
    let format = judge.format;
    let other_order = match format.order {
        Order::Rows => Order::Clockwise,
        _ => Order::Rows,
    };
    let others = judges_puzzles();
    let mut puzzles = [&judge.puzzle].into_iter().chain(&others);
    puzzles.find_map(|puzzle| {
        let variant = moves.starting_at(tiles_of(puzzle.start()));
        [other_order, format.order].into_iter().find(|&order| {
            accepts_all(
                &mut Judge::of(Format { order, ..format }, variant.clone()),
                seen,
            )
        })
    })
}

/// Every reply is right if some moves are other permutations. It leaves those in the evidence.
pub(crate) fn has_wrong_moves(evidence: &mut Evidence) -> bool {
    let infer = || wrong_moves(evidence.judge, evidence.seen).unwrap_or_default();
    !evidence.wrong_moves.get_or_init(infer).is_empty()
}

fn wrong_moves(judge: &Judge, seen: &[Observation]) -> Option<Vec<WrongMove>> {
    let claims: Vec<Claim> = seen.iter().filter_map(|one| claim_of(judge, one)).collect();
    let puzzle = &judge.puzzle;
    let explains_all = |gathers: &[Perm]| {
        let mut other = Judge::of(judge.format, puzzle.with_gathers(gathers));
        // A program may do anything with a board that its own moves cannot reach.
        seen.iter().all(|one| match &one.reply {
            _ if other.shortest(&one.case).is_none() => true,
            Some(reply) => other.accepts_but_for_ties(&one.case, reply),
            None => false,
        })
    };
    let right = puzzle.perms();
    let taken = infer_moves(&right, claims, explains_all)?;

    let after = |gather: &Perm| puzzle.board(gather.apply(tiles_of(puzzle.start())));
    let moves = puzzle.move_names().zip(right.iter().zip(&taken));
    let wrong = moves.filter(|(_, (right, taken))| right != taken);
    let wrong = wrong.map(|(name, (right, taken))| WrongMove {
        name: name.into(),
        right: after(right),
        taken: after(taken),
    });
    Some(wrong.collect())
}

/// What a reply says about the moves, if it says anything.
fn claim_of(judge: &Judge, one: &Observation) -> Option<Claim> {
    let reply = one.reply.as_ref()?;
    let [from, to] = judge.ends(&one.case);
    let has_only_length = judge.format.answers == Answers::Length;
    let length = match has_only_length {
        true => usize::try_from(reply.length?).ok()?,
        false => reply.moves.len(),
    };
    (length > 0).then(|| Claim {
        effect: Perm::between(tiles_of(&from), tiles_of(&to)),
        length,
        moves: (!has_only_length).then(|| reply.moves.clone()),
    })
}
