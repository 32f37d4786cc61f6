//! The mistakes of published solutions, and telling them from a program's answers.
//!
//! A mistake is named only if it accounts for every answer seen, the right ones too.

use std::fmt;

use crate::judge::{Case, Cases, Format, Judge, Reply};
use crate::perm::Perm;
use crate::puzzle::{Order, Puzzle};
use crate::search::pack;

/// Fewer answers than this could fit a mistake by chance.
pub(super) const FEWEST_OBSERVATIONS: usize = 12;

/// A known mistake. It prints as a sentence that a beginner can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A target equal to the start is not handled.
    SolvedBoard,
    /// Rows and clockwise order are confused.
    ReadingOrder,
    /// The move limit is off by one.
    LimitOffByOne,
    /// Ties are not broken alphabetically.
    Ties,
    /// The search runs the wrong way.
    Direction,
    /// The moves are printed in reverse.
    Reversed,
    /// The start or the moves are another judge's.
    OtherPuzzle,
    /// Boards with equal hashes are taken for each other.
    HashCollisions,
    /// A buffer or queue is too small for the farthest boards.
    TooSmall,
    /// A NUL byte is printed.
    NulByte,
    /// State is left over from the previous case.
    LeftoverState,
    /// A pair's start and target are relabelled the wrong way round.
    Relabelling,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::SolvedBoard => "A target equal to the start is not handled. It needs 0 moves: test for it before the search makes its first move.",
            Self::ReadingOrder => "Rows and clockwise order are confused. Clockwise, the bottom row is listed from right to left, so the last four numbers are reversed: check which order this judge uses.",
            Self::LimitOffByOne => "The move limit is off by one. A board that needs exactly N moves gets its answer, and one that needs N + 1 gets -1.",
            Self::Ties => "Ties are not broken alphabetically. Search forward from the start, try the moves in order, and never overwrite the path to a board already seen.",
            Self::Direction => "The search runs in the wrong direction. Moves are one-way, so the way there and the way back differ: swap the board you search from and the one you look for.",
            Self::Reversed => "The moves are printed in reverse. Following parents from the target gives the last move first, so reverse the list before printing it.",
            Self::OtherPuzzle => "The start or the moves are another judge's. Compare your start board, and what each move does to it, with this problem's statement.",
            Self::HashCollisions => "Some boards get another board's answer, as happens when hash collisions are ignored. Index boards by Cantor rank, or compare the boards themselves.",
            Self::TooSmall => "Near boards are right and the farthest are wrong, as happens when the answer buffer or the queue is too small. Leave room for the longest answer and for all 40,320 boards.",
            Self::NulByte => "The output holds a NUL byte, which a terminal does not show but a judge does see. It is often the start's own empty move, printed along with the rest.",
            Self::LeftoverState => "State is left over from the previous case: each of these cases is right alone. Reset the queue, the visited marks and the answer before every case.",
            Self::Relabelling => "The start and target are relabelled the wrong way round. Replace each tile of the target by its position in the start.",
        })
    }
}

/// What a program made of one case.
pub(super) struct Observation {
    pub(super) case: Case,
    /// `None` if it could not be read, or the program crashed.
    pub(super) reply: Option<Reply>,
    pub(super) is_right: bool,
}

/// The mistake behind these observations, of which at least one is wrong.
pub(super) fn diagnose(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    if seen.len() < FEWEST_OBSERVATIONS {
        return None;
    }
    solves_another_problem(judge, seen).or_else(|| fails_on_some_boards(judge, seen))
}

/// Whether the program is a good solver of something slightly different.
fn solves_another_problem(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    let format = judge.format;
    let replies: Vec<(Case, Reply)> = seen
        .iter()
        .map(|one| Some((one.case, one.reply.clone()?)))
        .collect::<Option<_>>()?;
    let fits = |judge: &mut Judge, alter: &dyn Fn(&mut Case, &mut Reply)| {
        replies.iter().cloned().all(|(mut case, mut reply)| {
            alter(&mut case, &mut reply);
            is_right_but_for_ties(judge, &case, &reply)
        })
    };
    let as_given = |_: &mut Case, _: &mut Reply| {};
    let is_all_read_right = |one: &Observation| {
        one.is_right
            || one
                .reply
                .as_ref()
                .is_some_and(|reply| judge.flaw(&one.case, reply).is_some())
    };
    // Right replies followed by stray text are no sign of any of these.
    if !seen.iter().all(is_all_read_right) {
        return None;
    }
    if fits(judge, &as_given) {
        return Some(Mistake::Ties);
    }
    if fits(judge, &|_, reply| reply.moves.reverse()) {
        return Some(Mistake::Reversed);
    }
    let one_more = |case: &mut Case, _: &mut Reply| case.limit = case.limit.saturating_add(1);
    let one_fewer = |case: &mut Case, reply: &mut Reply| match case.limit {
        // No board is within a limit of -1, just as a board of equal tiles is within none.
        0 if reply.length == Some(-1) => case.board = [0; 8],
        limit => case.limit = limit.saturating_sub(1),
    };
    if matches!(format.cases, Cases::Limited { .. })
        && (fits(judge, &one_more) || fits(judge, &one_fewer))
    {
        return Some(Mistake::LimitOffByOne);
    }
    let mut backward = Judge::of(
        Format {
            restores: !format.restores,
            ..format
        },
        judge.puzzle.clone(),
    );
    if fits(&mut backward, &as_given) || fits(&mut backward, &|_, reply| reply.moves.reverse()) {
        return Some(Mistake::Direction);
    }
    if format.cases == Cases::Pairs
        && MISLABELLINGS
            .iter()
            .any(|mislabel| fits(judge, &|case, _| relabel(case, *mislabel)))
    {
        return Some(Mistake::Relabelling);
    }
    let known = ["magic:2x4", "sicily1515", "boj1682"]
        .into_iter()
        .filter_map(|name| Puzzle::named(name).ok());
    let puzzles: Vec<Puzzle> = [judge.puzzle.clone()].into_iter().chain(known).collect();
    let other_order = if format.order == Order::Rows {
        Order::Clockwise
    } else {
        Order::Rows
    };
    for (index, moves) in puzzles.iter().enumerate() {
        for (start, order) in puzzles
            .iter()
            .flat_map(|start| [(start.start(), other_order), (start.start(), format.order)])
        {
            if fits(
                &mut Judge::of(Format { order, ..format }, moves.starting_at(&start.cells)),
                &as_given,
            ) {
                return Some(if index == 0 && order == other_order {
                    Mistake::ReadingOrder
                } else {
                    Mistake::OtherPuzzle
                });
            }
        }
    }
    None
}

/// The right way to relabel a start `s` and a target `t` is `s⁻¹ ∘ t`. These are its near misses.
const MISLABELLINGS: [fn(&Perm, &Perm) -> Perm; 4] = [
    |s, t| t.then(&s.inverse()),
    |s, t| s.then(t),
    |s, t| t.then(s),
    |s, t| s.then(&t.inverse()),
];

fn relabel(case: &mut Case, how: fn(&Perm, &Perm) -> Perm) {
    if let Some(start) = case.start.replace(pack(&[])) {
        case.board = pack(&how(&Perm::of(&start), &Perm::of(&case.board)));
    }
}

fn is_right_but_for_ties(judge: &mut Judge, case: &Case, reply: &Reply) -> bool {
    if reply
        .moves
        .iter()
        .any(|&step| step >= judge.puzzle.move_names().len())
    {
        return false;
    }
    let is_shortest = judge
        .solution(case)
        .is_some_and(|best| best.len() == reply.moves.len());
    judge.flaw(case, reply).is_none() || is_shortest && arrives(judge, case, reply)
}

/// Whether the reply is sound in itself, and its moves lead to the case's target.
fn arrives(judge: &Judge, case: &Case, reply: &Reply) -> bool {
    has_own_length(reply) && judge.made(case, &reply.moves) == judge.ends(case)[1]
}

fn has_own_length(reply: &Reply) -> bool {
    reply
        .length
        .is_none_or(|length| length == reply.moves.len() as i64)
}

/// Whether the boards that go wrong have something in common.
fn fails_on_some_boards(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for one in seen {
        // A right -1 says nothing about the search.
        match (
            one.is_right,
            judge.solution(&one.case).is_some(),
            judge.shortest(&one.case),
        ) {
            (true, true, Some(best)) => right.push(best.len()),
            (false, _, best) => wrong.push(best?.len()),
            _ => {}
        }
    }
    let (nearest_wrong, farthest_right) = (*wrong.iter().min()?, *right.iter().max()?);
    if wrong.iter().all(|&distance| distance == 0) && !right.contains(&0) {
        return Some(Mistake::SolvedBoard);
    }
    let does_arrive = |judge: &Judge, one: &Observation| {
        one.reply
            .as_ref()
            .is_some_and(|reply| arrives(judge, &one.case, reply))
    };
    if nearest_wrong >= farthest_right.max(8)
        && !seen
            .iter()
            .any(|one| !one.is_right && does_arrive(judge, one))
    {
        return Some(Mistake::TooSmall);
    }
    let strays = strays(judge, seen);
    let is_shared = |(steps, _): &&(Vec<usize>, Case)| {
        seen.iter().any(|other| {
            other
                .reply
                .as_ref()
                .is_some_and(|reply| reply.moves == *steps)
                && does_arrive(judge, other)
        })
    };
    let shared = strays.iter().filter(is_shared).count();
    (nearest_wrong >= 2 && shared >= 3 && 4 * shared >= 3 * strays.len())
        .then_some(Mistake::HashCollisions)
}

/// The first few sequences that lead somewhere else, each with the case that it does answer. If the
/// program gives the same sequence for that case too, it takes the two boards for one.
pub(super) fn strays(judge: &mut Judge, seen: &[Observation]) -> Vec<(Vec<usize>, Case)> {
    let mut strays: Vec<(Vec<usize>, Case)> = Vec::new();
    for Observation { case, reply, .. } in seen.iter().filter(|one| !one.is_right) {
        let Some(reply) = reply
            .as_ref()
            .filter(|reply| has_own_length(reply) && !arrives(judge, case, reply))
        else {
            continue;
        };
        // A right answer that is cut short is some other board's too.
        let is_cut_short = judge
            .shortest(case)
            .is_some_and(|best| best.starts_with(&reply.moves));
        if !is_cut_short
            && strays.len() < FEWEST_OBSERVATIONS
            && strays.iter().all(|(steps, _)| *steps != reply.moves)
        {
            let board = judge.relisted(&judge.made(case, &reply.moves).cells);
            strays.push((reply.moves.clone(), Case { board, ..*case }));
        }
    }
    strays
}
