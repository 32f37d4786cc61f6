//! The judge's rule for one reply, and the words for how a reply breaks it.

use magicboard_core::internal::text::quoted;
use magicboard_core::internal::{MoveIndex, Unchecked};

use super::case::Case;
use super::format::Answers;
use super::problem::Judge;
use super::reply::Reply;

impl Judge {
    /// Why a reply is wrong, if it is.
    pub(crate) fn flaw(&mut self, case: &Case, reply: &Reply) -> Option<String> {
        // Where the format prints no length, the moves give it.
        let length = reply.length.unwrap_or(reply.moves.len() as i64);
        let is_only_a_number = length < 0 || self.format.answers == Answers::Length;
        if is_only_a_number {
            return self.flaw_in_number(case, length);
        }
        if length != reply.moves.len() as i64 {
            let printed = self.locale.moves(reply.moves.len());
            return Some(self.locale.length_differs(printed, length));
        }
        if let Some(flaw) = self.why_not_a_solution(case, &reply.moves) {
            return Some(flaw);
        }
        if self.format.accepts_any {
            return None;
        }
        self.why_not_first_shortest(case, &reply.moves)
    }

    /// A number with no moves must be the shortest length, or -1 where there is no solution.
    fn flaw_in_number(&mut self, case: &Case, number: i64) -> Option<String> {
        let Some(best) = self.solution(case) else {
            return (number != -1).then(|| self.locale.answer_is_minus_one());
        };
        if number == best.len() as i64 {
            None
        } else if best.is_empty() {
            Some(self.locale.no_moves_needed())
        } else {
            let length = self.locale.moves(best.len());
            let shown = self.quoted_moves(best);
            Some(self.locale.shortest_path_is(length, shown))
        }
    }

    /// A solution makes the right board, within the limit.
    fn why_not_a_solution(&self, case: &Case, moves: &[MoveIndex]) -> Option<String> {
        let [_, goal] = self.ends(case);
        let made = self.made(case, moves);
        if made != goal && moves.is_empty() {
            Some(self.locale.board_stays(made))
        } else if made != goal {
            Some(self.locale.moves_make(made))
        } else if moves.len() as u64 > case.limit {
            Some(self.locale.over_the_limit(case.limit))
        } else {
            None
        }
    }

    /// Compares moves that solve the case with the first shortest sequence.
    fn why_not_first_shortest(&mut self, case: &Case, moves: &[MoveIndex]) -> Option<String> {
        let best = self
            .solution(case)
            .expect("the reply solves the case, so the table has a solution too");
        if best == moves {
            None
        } else if best.is_empty() {
            Some(self.locale.no_moves_needed())
        } else if best.len() < moves.len() {
            Some(self.locale.is_shorter(self.quoted_moves(best)))
        } else {
            Some(self.locale.comes_first(self.quoted_moves(best)))
        }
    }

    fn quoted_moves(&self, moves: Vec<MoveIndex>) -> String {
        quoted(self.puzzle.sequence(moves).to_string())
    }
}
