//! Giving a program some cases, once, and judging what comes back.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use magicboard_core::Result;
use magicboard_core::internal::Resources;
use magicboard_core::internal::text::{bytes_text, decode, quoted, shortened, visible};

use super::pace::Pace;
use super::plan::Plan;
use super::rules::Rules;
use super::verdict::Verdict;
use crate::catalogue::Locale;
use crate::judge::{self, Case, Format, Judge};
use crate::runner::{
    Crash, Ending, Limits, MAX_OUTPUT_BYTES, MOST_THREADS, Program, Run, Setting, Streams,
};

/// Every run holds this for reading, and a run that must be alone on the machine holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());
const MAX_ERROR_CHARS: usize = 120;

/// One run, and how it was judged.
pub(crate) struct Trial {
    pub(crate) cases: Vec<Case>,
    pub(crate) run: Run,
    pub(crate) rejection: Option<Rejection>,
}

/// Why a run failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rejection {
    pub(crate) verdict: Verdict,
    pub(crate) reason: String,
    /// The index of the first case that was answered wrongly.
    pub(super) culprit: Option<usize>,
}

impl Rejection {
    fn of_run(verdict: Verdict, reason: String) -> Option<Self> {
        Some(Self {
            verdict,
            reason,
            culprit: None,
        })
    }
}

impl Trial {
    pub(super) fn output(&self) -> &[u8] {
        self.run.output.as_deref().unwrap_or_default()
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let rejection = self.rejection.as_ref();
        rejection.map_or(Verdict::Pass, |rejection| rejection.verdict)
    }

    pub(super) fn culprit(&self) -> Option<usize> {
        self.rejection.as_ref()?.culprit
    }

    /// The line of the source at which the run died, if that is known.
    pub(super) fn line(&self) -> Option<usize> {
        self.run.crash.as_ref()?.line
    }

    pub(super) fn if_failed(self) -> Option<Self> {
        self.rejection.is_some().then_some(self)
    }
}

/// One program under test. The other files of this folder add a method to it for each step.
pub(crate) struct Harness<'a> {
    pub(super) program: &'a Program,
    pub(super) resources: &'a Resources,
    pub(super) limits: Limits,
    pub(super) locale: Locale,
    pub(super) format: Format,
    pub(super) streams: Streams,
    judge: Mutex<Judge>,
    pace: Mutex<Pace>,
    /// Whether it has run out of time even with the machine to itself.
    has_timed_out_alone: AtomicBool,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Harness<'a> {
    pub(crate) fn new(
        program: &'a Program,
        judge: &Judge,
        rules: &Rules,
        resources: &'a Resources,
    ) -> Result<Self> {
        let mut own_judge = Judge::of(judge.format, judge.puzzle.clone());
        own_judge.locale = rules.locale;
        let limits = rules.limits(program, &judge.format.platform);
        Ok(Self {
            program,
            resources,
            limits: match program.is_sanitized() {
                true => limits.with_room_for_sanitizers(),
                false => limits,
            },
            locale: rules.locale,
            format: judge.format,
            streams: rules.streams(judge.format)?,
            judge: Mutex::new(own_judge),
            pace: Mutex::new(Pace::new()),
            has_timed_out_alone: AtomicBool::new(false),
        })
    }

    pub(super) fn judge(&self) -> MutexGuard<'_, Judge> {
        lock(&self.judge)
    }

    pub(super) fn pace(&self) -> MutexGuard<'_, Pace> {
        lock(&self.pace)
    }

    /// An unreachable board is further than any other.
    pub(super) fn distance(&self, case: &Case) -> usize {
        let shortest = self.judge().shortest(case);
        shortest.map_or(usize::MAX, |moves| moves.len())
    }

    /// How deep a search must go to answer a case.
    pub(super) fn depth(&self, case: &Case) -> usize {
        self.distance(case).min(case.limit as usize)
    }

    pub(super) fn deepest_first(&self, plan: &Plan) -> Vec<Case> {
        let mut cases = plan.essentials.clone();
        cases.sort_by_cached_key(|case| Reverse(self.depth(case)));
        cases
    }

    /// One run, with all the time that a run is allowed. A right program can be slow once on a busy
    /// machine, so until it has timed out alone, a timeout is tried again while nothing else runs.
    pub(crate) fn attempt(&self, cases: &[Case]) -> Result<Trial> {
        let trial = self.attempt_within(cases, self.limits.time)?;
        let is_in_doubt =
            || !self.has_timed_out_alone.load(Relaxed) && !self.program.is_sanitized();
        if trial.run.ending != Ending::TimedOut || !is_in_doubt() {
            return Ok(trial);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have settled it while this one waited.
        if !is_in_doubt() {
            return Ok(trial);
        }
        let again = self.run_and_judge(cases, &self.input_of(cases), self.limits)?;
        self.has_timed_out_alone
            .store(again.run.ending == Ending::TimedOut, Relaxed);
        Ok(again)
    }

    /// One run, which is not tried again if it times out.
    pub(super) fn attempt_within(&self, cases: &[Case], time: Duration) -> Result<Trial> {
        let limits = Limits {
            time,
            ..self.limits
        };
        self.attempt_as(cases, &self.input_of(cases), limits)
    }

    /// The same, with the cases written as `input`.
    pub(super) fn attempt_as(&self, cases: &[Case], input: &str, limits: Limits) -> Result<Trial> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_and_judge(cases, input, limits)
    }

    pub(super) fn input_of(&self, cases: &[Case]) -> String {
        let syntax = self.format.cases;
        assert!(
            cases.len() <= syntax.most(),
            "an input keeps the judge's limits"
        );
        syntax.write(cases)
    }

    fn run_and_judge(&self, cases: &[Case], input: &str, limits: Limits) -> Result<Trial> {
        let setting = Setting {
            streams: &self.streams,
            limits,
            platform: &self.format.platform,
            locale: self.locale,
        };
        let run = self.program.run(input, setting, &self.resources.clock)?;
        let rejection = match &run.crash {
            Some(crash) if self.program.is_sanitized() || !run.ending.is_cut_off() => {
                Rejection::of_run(Verdict::Crash, self.crash_reason(crash))
            }
            // A build with sanitizers is slower and lays memory out differently, so only a report counts.
            None if self.program.is_sanitized() => None,
            _ => self
                .reject_ending(run.ending, limits)
                .or_else(|| self.reject_output(cases, &run)),
        };
        if rejection.is_none() && run.ending.is_success() {
            self.pace().record(cases.len(), &run, self.limits.time);
        }
        Ok(Trial {
            cases: cases.to_vec(),
            run,
            rejection,
        })
    }

    fn reject_ending(&self, ending: Ending, limits: Limits) -> Option<Rejection> {
        let locale = self.locale;
        let (verdict, reason) = match ending {
            Ending::TimedOut => (
                Verdict::Timeout,
                locale.timed_out(format!("{:?}", limits.time)),
            ),
            Ending::TooMuchOutput => (
                Verdict::Wrong,
                locale.too_much_output(MAX_OUTPUT_BYTES >> 20),
            ),
            Ending::TooManyFiles => (
                Verdict::Wrong,
                locale.too_many_files(MAX_OUTPUT_BYTES >> 20),
            ),
            Ending::TooManyThreads => (Verdict::Crash, locale.too_many_threads(MOST_THREADS)),
            Ending::OutOfMemory => {
                let limit = limits.memory.expect("only a limit on memory can be passed");
                (
                    Verdict::MemoryLimit,
                    locale.out_of_memory(bytes_text(limit as f64)),
                )
            }
            Ending::Exited(status) => match status.code() {
                Some(0) => return None,
                Some(code @ 1..) => (Verdict::Crash, locale.exited_with(code)),
                // Windows reports a crash as a negative code.
                Some(_) | None => (Verdict::Crash, locale.killed_by(status)),
            },
        };
        Rejection::of_run(verdict, reason)
    }

    fn reject_output(&self, cases: &[Case], run: &Run) -> Option<Rejection> {
        if let (None, Streams::Files { output, .. }) = (&run.output, &self.streams) {
            return Rejection::of_run(
                Verdict::Wrong,
                self.locale.file_not_written(visible(output)),
            );
        }
        let output = run.output.as_deref().unwrap_or_default();
        match self.judge().check_output(cases, output) {
            (judge::Verdict::Accepted(_), _) => None,
            (
                judge::Verdict::WrongAnswer(reason) | judge::Verdict::WrongFormat(reason),
                culprit,
            ) => Some(Rejection {
                verdict: Verdict::Wrong,
                reason,
                culprit,
            }),
        }
    }

    fn crash_reason(&self, crash: &Crash) -> String {
        let error = shortened(&crash.error, MAX_ERROR_CHARS);
        let what = match self.program.is_sanitized() {
            true => self.locale.sanitizer_found(error),
            false => self.locale.died_of(error),
        };
        let code = crash.line.and_then(|line| self.program.source_line(line));
        match crash.line.zip(code) {
            Some((line, code)) => self.locale.at_line(what, line, quoted(&*decode(code))),
            None => what,
        }
    }
}
