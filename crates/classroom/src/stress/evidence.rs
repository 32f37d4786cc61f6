//! Asking a failing program more questions, to learn which mistake it makes.

use std::sync::Mutex;
use std::time::Duration;

use magicboard_core::Result;

use super::batches::Goal;
use super::clues::Setup;
use super::diagnose::{Diagnosis, FEWEST_OBSERVATIONS, NEAREST_OVERFLOW, diagnose, strays};
use super::harness::{Harness, Trial, lock};
use super::mistake::Mistake;
use super::observation::Observation;
use super::plan::Plan;
use crate::judge::Case;
use crate::runner::Ending;

/// The rounds of probes after the first, which is the essentials. A rare mistake needs many.
const LATER_ROUNDS: [usize; 2] = [300, 2700];
const TIME_FOR_SINGLE_RUNS: Duration = Duration::from_millis(1500);
/// A run that is cut off costs a whole limit, and more of them would say nothing new.
const MOST_CUT_OFF: usize = 2;
/// A program that fails nine times in ten shows a pass among this many, nine times in ten.
const MOST_REPEATS: usize = 24;
const TIME_FOR_REPEATS: Duration = Duration::from_secs(1);
/// That is far more than one answer and a prompt, and hundreds of runs may be kept.
const KEPT_OUTPUT_BYTES: usize = 4096;

impl Harness<'_> {
    /// Whether the failing input gives another result when it is run again.
    pub(crate) fn is_unstable(&self, failure: &Trial) -> Result<bool> {
        // Where a run is cut off depends on the machine.
        if failure.run.ending.is_cut_off() {
            return Ok(false);
        }
        let result_of = |trial: &Trial| {
            let replies: Vec<_> = self.judge().replies(trial.output()).collect();
            (
                trial.rejection.as_ref().map(|rejection| rejection.fault),
                replies,
            )
        };
        let first_result = result_of(failure);
        let goal = Goal::new(2, TIME_FOR_REPEATS);
        for _ in (0..MOST_REPEATS).take_while(|&repeat| !goal.is_met_at(repeat)) {
            let again = self.attempt(&failure.cases)?;
            if !again.run.ending.is_cut_off() && result_of(&again) != first_result {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The mistake behind a failure that has as few cases as could be found.
    pub(crate) fn explain(&self, failure: &Trial, plan: &Plan) -> Result<Option<Diagnosis>> {
        if let Some(report) = &failure.run.sanitizer_report {
            // Shrinking has found no nearer board that overflows.
            let is_far = |case| self.distance(case) >= NEAREST_OVERFLOW;
            return Ok(Some(Diagnosis::of(match &failure.cases[..] {
                _ if !report.is_about_memory => Mistake::UndefinedBehaviour,
                [case] if is_far(case) => Mistake::TooSmall,
                _ => Mistake::OutOfBounds,
            })));
        }
        match failure.cases[..] {
            [_] => self.explain_one_case(failure, plan),
            [first, second] => {
                let are_right_alone = self.attempt(&[first])?.rejection.is_none()
                    && self.attempt(&[second])?.rejection.is_none();
                // Answering only the first case, or running the answers together, is another fault.
                let is_misprinted =
                    failure.run.ending.is_success() && self.observe(failure).is_none();
                let is_left_over = are_right_alone && !is_misprinted;
                Ok(is_left_over.then(|| Diagnosis::of(Mistake::LeftoverState)))
            }
            _ => Ok(None),
        }
    }

    /// Asks in ever larger rounds, until one mistake explains every answer so far.
    fn explain_one_case(&self, failure: &Trial, plan: &Plan) -> Result<Option<Diagnosis>> {
        let setup = Setup {
            streams: self.streams,
            may_open_files: self.program.may_open_files(),
        };
        let mut seen = self
            .observe(failure)
            .expect("a case alone can always be observed");
        let mut probes = plan.probes.clone();
        probes.retain(|probe| *probe != failure.cases[0]);
        if failure.run.ending == Ending::TimedOut && self.distance(&failure.cases[0]) == 0 {
            probes.retain(|probe| self.distance(probe) > 0);
        } else if failure.run.ending == Ending::TimedOut {
            return Ok(None);
        }

        let mut unasked = plan.other_cases();
        for next_round in LATER_ROUNDS.into_iter().map(Some).chain([None]) {
            let is_cheap = self.ask(&probes, &mut seen)?;
            let follow_ups = strays(&mut self.judge(), &seen);
            let follow_ups: Vec<Case> = follow_ups.into_iter().map(|stray| stray.case).collect();
            self.ask_singly(&follow_ups, &mut seen)?;
            let diagnosis = diagnose(&mut self.judge(), &seen, setup);
            let Some(size) = next_round.filter(|_| diagnosis.is_none() && is_cheap) else {
                return Ok(diagnosis);
            };
            let (round, rest) = unasked.split_at(size.min(unasked.len()));
            probes = round.to_vec();
            unasked = rest;
        }
        Ok(None)
    }

    /// Asks for all in one input if the replies can be told apart, and otherwise for one at a time.
    /// It says whether every probe was answered in the time.
    fn ask(&self, probes: &[Case], seen: &mut Vec<Observation>) -> Result<bool> {
        let together = &probes[..probes.len().min(self.format.cases.most())];
        let is_runaway = seen.iter().any(Observation::was_cut_off);
        if together.len() > 1 && !is_runaway {
            let trial = self.attempt_within(together, self.rules.limits.time)?;
            if let Some(observed) = self.observe(&trial) {
                seen.extend(observed);
                return Ok(true);
            }
        }
        self.ask_singly(probes, seen)
    }

    fn ask_singly(&self, probes: &[Case], seen: &mut Vec<Observation>) -> Result<bool> {
        let goal = Goal::new(2 * FEWEST_OBSERVATIONS, TIME_FOR_SINGLE_RUNS);
        let seen = Mutex::new(seen);
        let ask_one = |(): &mut (), index: usize| -> Result<bool> {
            let cut_off = lock(&seen).iter().filter(|one| one.was_cut_off()).count();
            if goal.is_met_at(index) || cut_off >= MOST_CUT_OFF {
                return Ok(true);
            }
            let observed = self.observe(&self.attempt(&probes[index..=index])?);
            lock(&seen).extend(observed.into_iter().flatten());
            Ok(false)
        };
        let given_up_at = self
            .resources
            .workers
            .first_success(probes.len(), || (), ask_one)?;
        Ok(given_up_at.is_none())
    }

    /// `None` if there are several cases, and the replies are not all there is, one to each.
    fn observe(&self, trial: &Trial) -> Option<Vec<Observation>> {
        let mut judge = self.judge();
        let output = if trial.run.ending.is_success() {
            trial.output()
        } else {
            &[]
        };
        if let [case] = trial.cases[..] {
            let mut run = trial.run.clone();
            run.output = run
                .output
                .map(|all| all[..all.len().min(KEPT_OUTPUT_BYTES)].to_vec());
            return Some(vec![Observation {
                case,
                reply: judge
                    .whole_replies(output, 1)
                    .and_then(|mut replies| replies.pop()),
                is_right: trial.rejection.is_none(),
                alone: Some(run),
            }]);
        }
        let replies = judge.whole_replies(output, trial.cases.len())?;
        let observe = |(&case, reply)| Observation {
            case,
            is_right: judge.flaw(&case, &reply).is_none(),
            reply: Some(reply),
            alone: None,
        };
        Some(trial.cases.iter().zip(replies).map(observe).collect())
    }
}
