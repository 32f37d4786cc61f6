//! What a program made of one case, and the questions that a diagnosis asks of that.

use crate::judge::{Case, Judge, Reply, Verdict};
use crate::runner::Run;

#[derive(Clone)]
pub(super) struct Observation {
    pub(super) case: Case,
    /// `None` if it could not be read, or the program did not finish well.
    pub(super) reply: Option<Reply>,
    pub(super) is_right: bool,
    /// The run, if this case was the whole of its input. Only the start of a long output is kept.
    pub(super) alone: Option<Run>,
}

impl Observation {
    pub(super) fn was_cut_off(&self) -> bool {
        self.alone
            .as_ref()
            .is_some_and(|run| run.ending.is_cut_off())
    }

    /// Whether the judge accepts this as the whole output for the case.
    pub(super) fn is_answered_by(&self, output: &[u8], judge: &mut Judge) -> bool {
        matches!(judge.grade(&[self.case], output), (Verdict::Accepted(_), _))
    }
}

impl Judge {
    /// Whether the reply is right, or is a shortest sequence that is not the first.
    pub(super) fn accepts_but_for_ties(&mut self, case: &Case, reply: &Reply) -> bool {
        let move_count = self.puzzle.move_names().len();
        if reply
            .moves
            .iter()
            .any(|&move_index| move_index >= move_count)
        {
            return false;
        }
        let is_shortest = self
            .solution(case)
            .is_some_and(|best| best.len() == reply.moves.len());
        self.flaw(case, reply).is_none() || (is_shortest && self.sees_arrive(case, reply))
    }

    /// Whether the reply is sound in itself, and its moves lead to the case's target.
    pub(super) fn sees_arrive(&self, case: &Case, reply: &Reply) -> bool {
        let [_, target] = self.ends(case);
        has_own_length(reply) && self.made(case, &reply.moves) == target
    }
}

pub(super) fn has_own_length(reply: &Reply) -> bool {
    reply
        .length
        .is_none_or(|length| length == reply.moves.len() as i64)
}
