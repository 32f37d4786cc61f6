//! Explaining a failure: naming its mistake where the evidence singles one out, and otherwise
//! saying what is known, in *clues*. A wrong name costs a student more than none.
//!
//! The failure is checked to repeat, shrunk, and checked again. What is asked next depends on it:
//!
//! ```text
//! the same input gives another result when it is run again   Unstable
//! it takes several cases to fail                             together.rs
//! one case runs out of time or memory                        cut_off.rs
//! one case is wrong, or crashes                              probe.rs, then naming.rs or clues.rs
//! ```
//!
//! One wrong answer says little, so in the last line the program is run on more cases. Its answers,
//! right and wrong, are the *evidence*. If that singles out no mistake, a larger round of cases is
//! tried, up to three rounds in all.
//!
//! For example, a program prints `BA` where `AB` is right. On a few dozen more boards, each answer
//! turns out to be right when it is read from its end, so the mistake is `Reversed`. A program with
//! two mistakes usually fits none, and gets clues.

use std::cell::OnceCell;

use magicboard_core::Result;

use super::clues::clues;
use super::evidence::{Evidence, Observation};
use super::finding::WrongMove;
use super::harness::{Harness, Trial};
use super::naming::fitting_mistakes;
use super::plan::Plan;
use crate::catalogue::Mistake;
use crate::runner::Ending;

/// A smallest failing run, and what is known of its cause.
pub(super) struct Diagnosis {
    pub(super) failure: Trial,
    pub(super) mistake: Option<Mistake>,
    /// Empty unless the mistake is [`Mistake::WrongMove`].
    pub(super) wrong_moves: Vec<WrongMove>,
    /// Sentences, each of which was seen to hold.
    pub(super) clues: Vec<String>,
}

impl Diagnosis {
    pub(super) fn named(failure: Trial, mistake: Mistake) -> Self {
        Self {
            mistake: Some(mistake),
            ..Self::unnamed(failure, [])
        }
    }

    pub(super) fn unnamed(failure: Trial, clues: impl IntoIterator<Item = String>) -> Self {
        Self {
            failure,
            mistake: None,
            wrong_moves: Vec::new(),
            clues: clues.into_iter().collect(),
        }
    }
}

impl Harness<'_> {
    /// Shrinks a failure as far as it goes, and explains it.
    pub(super) fn diagnose(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        // Shrinking needs the same input to give the same result, so that is checked before it.
        if self.is_unstable(&failure)? {
            return Ok(Diagnosis::named(failure, Mistake::Unstable));
        }
        let checked_cases = failure.cases.clone();
        let failure = self.shrink(failure, plan)?;
        if failure.cases != checked_cases && self.is_unstable(&failure)? {
            return Ok(Diagnosis::named(failure, Mistake::Unstable));
        }
        let diagnosis = self.diagnose_shrunk(failure, plan)?;
        let Diagnosis {
            failure, mistake, ..
        } = &diagnosis;
        if mistake.is_none() && failure.cases.len() == 1 && failure.has_passed_a_limit() {
            let mut explained = self.diagnose_cut_off(diagnosis.failure, plan)?;
            explained.clues.extend(diagnosis.clues);
            return Ok(explained);
        }
        Ok(diagnosis)
    }

    /// A long test that timed out is not shrunk, since every step could cost a whole time limit.
    pub(super) fn diagnose_slow_test(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        Ok(match self.searches_afresh(plan)? {
            true => Diagnosis::named(failure, Mistake::SearchesAfresh),
            false => Diagnosis::unnamed(failure, []),
        })
    }

    /// Explains a repeatable failure that has as few cases as could be found.
    fn diagnose_shrunk(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        match failure.cases.len() {
            1 => self.diagnose_one_case(failure, plan),
            _ => self.diagnose_together(failure, plan),
        }
    }

    /// Probes in ever larger rounds, until one mistake fits or the program is too slow to ask more.
    fn diagnose_one_case(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        let mut seen = self
            .observe(&failure)
            .expect("one case can always be observed");
        let may_open_files = self.program.may_open_files();
        let mut fitting = Vec::new();
        let mut wrong_moves = Vec::new();
        for probes in self.probe_rounds(&failure, plan) {
            let is_complete = self.probe(&probes, &mut seen)?;
            (fitting, wrong_moves) = self.weigh(&seen, may_open_files, |evidence| {
                let fitting = fitting_mistakes(evidence);
                (fitting, evidence.wrong_moves.take().unwrap_or_default())
            });
            if fitting.len() == 1 || !is_complete {
                break;
            }
        }
        Ok(match fitting[..] {
            [mistake] => Diagnosis {
                wrong_moves,
                ..Diagnosis::named(failure, mistake)
            },
            _ => Diagnosis::unnamed(
                failure,
                self.weigh(&seen, may_open_files, |it| clues(it, &fitting)),
            ),
        })
    }

    fn weigh<T>(
        &self,
        seen: &[Observation],
        may_open_files: bool,
        conclude: impl FnOnce(&mut Evidence) -> T,
    ) -> T {
        conclude(&mut Evidence {
            judge: &mut self.judge(),
            seen,
            streams: &self.streams,
            may_open_files,
            wrong_moves: OnceCell::new(),
        })
    }
}

impl Trial {
    /// Whether it ran out of time or memory.
    pub(super) fn has_passed_a_limit(&self) -> bool {
        matches!(self.run.ending, Ending::TimedOut | Ending::OutOfMemory)
    }
}
