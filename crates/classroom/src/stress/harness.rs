//! Giving a program some cases, once, and judging what comes back.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use magicboard_core::internal::Resources;
use magicboard_core::internal::text::{bytes_text, quoted, shortened};
use magicboard_core::{Error, Result};

use super::pace::Pace;
use super::verdict::Verdict;
use crate::catalogue::Locale;
use crate::judge::{self, Case, Format, Judge};
use crate::runner::{Ending, Limits, MAX_OUTPUT_BYTES, Program, Run, SanitizerReport, Streams};

/// Every run holds this for reading, and a run that must be alone on the machine holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());
const MAX_SANITIZER_CHARS: usize = 120;

/// How a program is run, and reported on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) limits: Limits,
    pub(crate) uses_files: bool,
    pub(crate) locale: Locale,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            limits: Limits {
                time: Duration::from_secs(2),
                memory: None,
            },
            uses_files: false,
            locale: Locale::English,
        }
    }
}

impl Rules {
    /// It fails if files are asked for, and the format has none.
    pub(crate) fn streams(&self, format: Format) -> Result<Streams> {
        match format.files {
            _ if !self.uses_files => Ok(Streams::Standard),
            Some([input, output]) => Ok(Streams::Files { input, output }),
            None => Err(Error::invalid(self.locale.format_has_no_files(format))),
        }
    }
}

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

    pub(super) fn if_failed(self) -> Option<Self> {
        self.rejection.is_some().then_some(self)
    }
}

/// One program under test. The other files of this folder add a method to it for each step.
pub(crate) struct Harness<'a> {
    pub(super) program: &'a Program,
    pub(super) resources: &'a Resources,
    pub(super) rules: Rules,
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
        rules: Rules,
        resources: &'a Resources,
    ) -> Result<Self> {
        let mut own_judge = Judge::of(judge.format, judge.puzzle.clone());
        own_judge.locale = rules.locale;
        Ok(Self {
            program,
            resources,
            rules,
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

    /// One run, with all the time that a run is allowed. A right program can be slow once on a busy
    /// machine, so until it has timed out alone, a timeout is tried again while nothing else runs.
    pub(crate) fn attempt(&self, cases: &[Case]) -> Result<Trial> {
        let limit = self.rules.limits.time;
        let trial = self.attempt_within(cases, limit)?;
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
        let again = self.run_and_judge(cases, limit)?;
        self.has_timed_out_alone
            .store(again.run.ending == Ending::TimedOut, Relaxed);
        Ok(again)
    }

    /// One run, which is not tried again if it times out.
    pub(super) fn attempt_within(&self, cases: &[Case], limit: Duration) -> Result<Trial> {
        let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        self.run_and_judge(cases, limit)
    }

    fn run_and_judge(&self, cases: &[Case], time: Duration) -> Result<Trial> {
        assert!(
            cases.len() <= self.format.cases.most(),
            "an input keeps the judge's limits"
        );
        let input = self.format.cases.write(cases);
        let limits = Limits {
            time,
            ..self.rules.limits
        };
        let clock = &self.resources.clock;
        let run = self
            .program
            .run(&input, self.streams, limits, clock, self.rules.locale)?;
        // A build with sanitizers is slower and lays memory out differently, so only a report counts.
        let rejection = match &run.sanitizer_report {
            Some(report) => Rejection::of_run(Verdict::Crash, self.sanitizer_reason(report)),
            None if self.program.is_sanitized() => None,
            None => self
                .reject_ending(run.ending)
                .or_else(|| self.reject_output(cases, &run)),
        };
        if rejection.is_none() && run.ending.is_success() {
            self.pace()
                .record(cases.len(), &run, self.rules.limits.time);
        }
        Ok(Trial {
            cases: cases.to_vec(),
            run,
            rejection,
        })
    }

    fn reject_ending(&self, ending: Ending) -> Option<Rejection> {
        let Rules { limits, locale, .. } = self.rules;
        let (verdict, reason) = match ending {
            Ending::TimedOut => (
                Verdict::Timeout,
                locale.timed_out(format!("{:?}", limits.time)),
            ),
            Ending::TooMuchOutput => (
                Verdict::Wrong,
                locale.too_much_output(MAX_OUTPUT_BYTES >> 20),
            ),
            Ending::OutOfMemory => {
                let limit = limits.memory.expect("only a limit on memory can be passed");
                (
                    Verdict::Crash,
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
        let locale = self.rules.locale;
        if let (None, Streams::Files { output, .. }) = (&run.output, self.streams) {
            return Rejection::of_run(Verdict::Wrong, locale.file_not_written(output));
        }
        let output = run.output.as_deref().unwrap_or_default();
        if output.is_empty() && self.format.files.is_some() && !self.rules.uses_files {
            return Rejection::of_run(Verdict::Wrong, locale.nothing_printed());
        }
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

    fn sanitizer_reason(&self, report: &SanitizerReport) -> String {
        let error = shortened(&report.error, MAX_SANITIZER_CHARS);
        match report
            .line
            .and_then(|line| Some((line, self.program.source_line(line)?)))
        {
            Some((line, code)) => self
                .rules
                .locale
                .sanitizer_found_at(error, line, quoted(code)),
            None => self.rules.locale.sanitizer_found(error),
        }
    }
}
