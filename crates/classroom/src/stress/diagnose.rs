//! Naming the mistake behind a failure. No other file chooses a [`Mistake`].
//!
//! The failure is checked to repeat, shrunk, and checked again. The first of these lines that applies
//! decides:
//!
//! ```text
//! the same input gives another result when it is run again   Unstable
//! a sanitizer stopped the program                            what it found
//! it takes two cases to fail, and each is right alone        LeftoverState
//! it takes one case, which is not solved, and times out      no name
//! it takes one case                                          the first rule that fits (below)
//! anything else                                              no name
//! ```
//!
//! A sanitizer reports only when `session.rs` has rebuilt the program with one, and comes here again.
//! [`Mistake::SearchesAfresh`] is named only in marking, where `stress` just warns of it.
//!
//! One wrong answer says little, so for one case the program is run on more (`probe.rs`). Its
//! answers, right and wrong, are the *evidence*. A *rule* pairs a mistake with its *symptom*, a
//! yes-or-no test of all the evidence (`symptoms/`). If no rule fits, a larger round of cases is
//! tried, up to three rounds in all.
//!
//! For example, a program prints `BA` where `AB` is right. On a few dozen more boards, each answer
//! turns out to be right when it is read from its end, so the mistake is `Reversed`. A program with
//! two mistakes usually fits no rule, and then none is named.

use std::cell::OnceCell;

use magicboard_core::Result;

use super::evidence::{Evidence, FEWEST_OBSERVATIONS, Observation};
use super::finding::WrongMove;
use super::harness::{Harness, Trial};
use super::plan::Plan;
use super::symptoms::{boards, output, variants};
use crate::catalogue::Mistake;
use crate::judge::Case;
use crate::runner::SanitizerReport;

/// A mistake, and the test for its symptom.
type Rule = (Mistake, fn(&mut Evidence) -> bool);

/// These do not depend on what the answers are, so they need no least number. They come first.
const RULES_ABOUT_FILES: &[Rule] = &[
    (Mistake::FileNames, output::ignores_the_files),
    (Mistake::LeftoverFiles, output::ignores_stdio),
];

/// These need [`FEWEST_OBSERVATIONS`] answers. Where several fit, the first is named.
const RULES_ABOUT_ANSWERS: &[Rule] = &[
    // The answers are right, but something comes with them.
    (Mistake::ExitStatus, output::is_right_but_for_status),
    (Mistake::NulByte, output::is_right_but_for_nul),
    (Mistake::ExtraText, output::is_right_but_for_extra_text),
    // The answers are right for a slightly different problem.
    (Mistake::Ties, variants::is_right_but_for_ties),
    (Mistake::Reversed, variants::is_right_reversed),
    (Mistake::LimitOffByOne, variants::is_limit_off_by_one),
    (Mistake::WrongLength, variants::miscounts_moves),
    (Mistake::Direction, variants::searches_backward),
    (Mistake::Relabelling, variants::mislabels_pairs),
    (Mistake::ReadingOrder, variants::reads_other_order),
    (Mistake::OtherPuzzle, variants::solves_other_puzzle),
    (Mistake::WrongMove, variants::has_wrong_moves),
    // Only some boards are wrong, and they have something in common.
    (Mistake::SolvedBoard, boards::fails_only_when_solved),
    (Mistake::TooSmall, boards::fails_only_when_far),
    (Mistake::HashCollisions, boards::confuses_boards),
];

/// A smallest failing run, and the mistake behind it.
pub(super) struct Diagnosis {
    pub(super) failure: Trial,
    pub(super) mistake: Option<Mistake>,
    /// Empty unless the mistake is [`Mistake::WrongMove`].
    pub(super) wrong_moves: Vec<WrongMove>,
}

impl Diagnosis {
    fn new(failure: Trial, mistake: Option<Mistake>) -> Self {
        Self {
            failure,
            mistake,
            wrong_moves: Vec::new(),
        }
    }

    /// Whether a buffer overflow would look like this, so that sanitizers may find the very line.
    pub(super) fn may_be_overflow(&self) -> bool {
        matches!(
            self.mistake,
            None | Some(Mistake::TooSmall | Mistake::Unstable | Mistake::NulByte)
        )
    }
}

impl Harness<'_> {
    /// For `stress`: shrinks a failure as far as it goes, and names its mistake.
    pub(super) fn diagnose(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        // Shrinking needs the same input to give the same result, so that is checked before it.
        if self.is_unstable(&failure)? {
            return Ok(Diagnosis::new(failure, Some(Mistake::Unstable)));
        }
        let checked_cases = failure.cases.clone();
        let failure = self.shrink(failure, plan)?;
        if failure.cases != checked_cases && self.is_unstable(&failure)? {
            return Ok(Diagnosis::new(failure, Some(Mistake::Unstable)));
        }
        self.diagnose_shrunk(failure, plan)
    }

    /// For `grade`, which shows no input and has a whole class to mark: the same with fewer runs.
    #[cfg(feature = "teachers")]
    pub(crate) fn diagnose_for_marks(
        &self,
        failure: Trial,
        plan: &Plan,
        has_passed_a_test: bool,
    ) -> Result<Option<Mistake>> {
        use crate::runner::Ending;

        // These are not shrunk, since every step could cost a whole time limit.
        if failure.run.ending == Ending::TimedOut && failure.cases.len() > 1 {
            let searches_afresh = has_passed_a_test && self.searches_afresh(plan)?;
            return Ok(searches_afresh.then_some(Mistake::SearchesAfresh));
        }
        if failure.run.ending == Ending::OutOfMemory {
            return Ok(None);
        }
        let failure = self.with_fewest_cases(failure, plan)?;
        if self.is_unstable(&failure)? {
            return Ok(Some(Mistake::Unstable));
        }
        Ok(self.diagnose_shrunk(failure, plan)?.mistake)
    }

    /// Names the mistake behind a repeatable failure that has as few cases as could be found.
    fn diagnose_shrunk(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        let mistake = match (&failure.run.sanitizer_report, failure.cases.len()) {
            (Some(report), _) => Some(self.mistake_in_report(report, &failure.cases)),
            (None, 1) => return self.diagnose_one_case(failure, plan),
            (None, 2) if self.keeps_state(&failure)? => Some(Mistake::LeftoverState),
            (None, _) => None,
        };
        Ok(Diagnosis::new(failure, mistake))
    }

    fn mistake_in_report(&self, report: &SanitizerReport, cases: &[Case]) -> Mistake {
        match cases {
            _ if !report.is_about_memory => Mistake::UndefinedBehaviour,
            // Shrinking found no nearer board that overflows, so only a long search does.
            [case] if self.distance(case) >= boards::NEAREST_OVERFLOW => Mistake::TooSmall,
            _ => Mistake::OutOfBounds,
        }
    }

    /// Probes in ever larger rounds, until a rule fits or the program is too slow to ask more.
    fn diagnose_one_case(&self, failure: Trial, plan: &Plan) -> Result<Diagnosis> {
        let mut seen = self
            .observe(&failure)
            .expect("one case can always be observed");
        for probes in self.probe_rounds(&failure, plan) {
            let is_complete = self.probe(&probes, &mut seen)?;
            if let Some((mistake, wrong_moves)) = self.first_rule_that_fits(&seen) {
                return Ok(Diagnosis {
                    failure,
                    mistake: Some(mistake),
                    wrong_moves,
                });
            }
            if !is_complete {
                break;
            }
        }
        Ok(Diagnosis::new(failure, None))
    }

    fn first_rule_that_fits(&self, seen: &[Observation]) -> Option<(Mistake, Vec<WrongMove>)> {
        let mut evidence = Evidence {
            judge: &mut self.judge(),
            seen,
            streams: self.streams,
            may_open_files: self.program.may_open_files(),
            wrong_moves: OnceCell::new(),
        };
        let mut rules = RULES_ABOUT_FILES.to_vec();
        if seen.len() >= FEWEST_OBSERVATIONS {
            rules.extend(RULES_ABOUT_ANSWERS);
        }
        let (mistake, _) = rules.into_iter().find(|(_, fits)| fits(&mut evidence))?;
        Some((mistake, evidence.wrong_moves.take().unwrap_or_default()))
    }
}
