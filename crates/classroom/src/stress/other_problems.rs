//! Whether a program is a good solver of a slightly different problem.
//!
//! Each guess changes the problem or the replies in one way, and asks a judge about them again.

use magicboard_core::internal::{Perm, Unchecked, pack, tiles_of};
use magicboard_core::{Order, Puzzle};

use super::finding::WrongMove;
use super::infer_moves::{Claim, infer_moves};
use super::mistake::Mistake;
use super::observation::{Observation, has_own_length};
use crate::judge::{Answers, Case, Cases, Format, Judge, Reply};

/// The puzzles of the judges that have their own.
const JUDGES_PUZZLES: [&str; 3] = ["magic:2x4", "sicily1515", "boj1682"];
/// The right way to relabel a start `s` and a target `t` is `s⁻¹ ∘ t`. These are its near misses.
const MISLABELLINGS: [fn(&Perm, &Perm) -> Perm; 4] = [
    |s, t| t.then(&s.inverse()),
    |s, t| s.then(t),
    |s, t| t.then(s),
    |s, t| s.then(&t.inverse()),
];

/// Every case with its reply.
struct Replies(Vec<(Case, Reply)>);

impl Replies {
    /// Whether the judge accepts each reply, but for ties, once `change` has been made to it.
    fn fit(&self, judge: &mut Judge, change: impl Fn(&mut Case, &mut Reply)) -> bool {
        self.0.iter().cloned().all(|(mut case, mut reply)| {
            change(&mut case, &mut reply);
            judge.accepts_but_for_ties(&case, &reply)
        })
    }
}

fn unchanged(_: &mut Case, _: &mut Reply) {}

fn reversed(_: &mut Case, reply: &mut Reply) {
    reply.moves.reverse();
}

pub(super) fn other_problem(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    let replies = seen.iter().map(|one| Some((one.case, one.reply.clone()?)));
    let replies = Replies(replies.collect::<Option<_>>()?);
    if replies.fit(judge, unchanged) {
        Some(Mistake::Ties)
    } else if replies.fit(judge, reversed) {
        Some(Mistake::Reversed)
    } else if is_limit_off_by_one(judge, &replies) {
        Some(Mistake::LimitOffByOne)
    } else if is_length_wrong(judge, &replies) {
        Some(Mistake::WrongLength)
    } else if searches_backward(judge, &replies) {
        Some(Mistake::Direction)
    } else if is_mislabelled(judge, &replies) {
        Some(Mistake::Relabelling)
    } else {
        other_order_or_puzzle(judge, &replies)
    }
}

/// Only some boards at the limit need go wrong. A search that tests for the target before it tests
/// the limit lets just the first board past it through.
fn is_limit_off_by_one(judge: &mut Judge, replies: &Replies) -> bool {
    let has_limits = matches!(judge.format.cases, Cases::Limited { .. });
    let mut fits_with = |change: i64| {
        let mut replies = replies.0.iter();
        replies.all(|(case, reply)| is_right_or_off_by(change, judge, case, reply))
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

/// A program that miscounts its moves may compare that count with the limit too.
fn is_length_wrong(judge: &mut Judge, replies: &Replies) -> bool {
    if matches!(judge.format.answers, Answers::Length | Answers::Moves) {
        return false;
    }
    let is_miscounted = |reply: &Reply| !reply.moves.is_empty() && !has_own_length(reply);
    let mut fits_with = |change: i64| {
        replies.0.iter().all(|(case, reply)| {
            let recounted = Reply {
                length: Some(reply.moves.len() as i64),
                ..reply.clone()
            };
            let mut is_right = |reply| is_right_or_off_by(change, judge, case, reply);
            is_right(reply) || is_right(&recounted)
        })
    };
    replies.0.iter().any(|(_, reply)| is_miscounted(reply)) && (fits_with(1) || fits_with(-1))
}

fn searches_backward(judge: &mut Judge, replies: &Replies) -> bool {
    let backward = Format {
        restores: !judge.format.restores,
        ..judge.format
    };
    let mut backward = Judge::of(backward, judge.puzzle.clone());
    if replies.fit(&mut backward, unchanged) {
        return true;
    }
    // Searching forward with every move undone gives the same lengths. Only ties tell them apart.
    let undone: Vec<Perm> = judge.puzzle.perms().iter().map(Perm::inverse).collect();
    let mut undoing = Judge::of(judge.format, judge.puzzle.with_gathers(&undone));
    let is_first = |(case, reply): &(Case, Reply)| {
        undoing
            .solution(case)
            .is_none_or(|first| first == reply.moves)
    };
    replies.fit(&mut backward, reversed) && !replies.0.iter().all(is_first)
}

fn is_mislabelled(judge: &mut Judge, replies: &Replies) -> bool {
    let has_pairs = judge.format.cases == Cases::Pairs;
    let fits = |mislabel: &fn(&Perm, &Perm) -> Perm| {
        replies.fit(judge, |case, _| {
            let start = case.start.replace(pack(&[])).expect("a pair has a start");
            case.board = pack(&mislabel(&Perm::of(&start), &Perm::of(&case.board)));
        })
    };
    has_pairs && MISLABELLINGS.iter().any(fits)
}

/// Tries each judge's moves with each judge's start, read in either order.
fn other_order_or_puzzle(judge: &Judge, replies: &Replies) -> Option<Mistake> {
    let format = judge.format;
    let other_order = match format.order {
        Order::Rows => Order::Clockwise,
        _ => Order::Rows,
    };
    let mut puzzles = vec![judge.puzzle.clone()];
    puzzles.extend(JUDGES_PUZZLES.map(|name| Puzzle::named(name).expect("it is built in")));
    for (place, moves) in puzzles.iter().enumerate() {
        for start in puzzles.iter().map(Puzzle::start) {
            for order in [other_order, format.order] {
                let mut other = Judge::of(
                    Format { order, ..format },
                    moves.starting_at(tiles_of(&start)),
                );
                if replies.fit(&mut other, unchanged) {
                    let is_only_order = place == 0 && order == other_order;
                    return Some(if is_only_order {
                        Mistake::ReadingOrder
                    } else {
                        Mistake::OtherPuzzle
                    });
                }
            }
        }
    }
    None
}

/// The moves that the program has wrong, if it is a good solver with them.
pub(super) fn wrong_moves(judge: &Judge, seen: &[Observation]) -> Option<Vec<WrongMove>> {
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
