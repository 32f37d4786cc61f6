//! Testing someone's program against a judge: finding a failure, shrinking it and explaining it.
//!
//! This is not a sandbox: the program runs with the caller's rights.
//!
//! ```no_run
//! use magicboard::stress::{Finding, Stress};
//! use magicboard::{Budget, Judge};
//!
//! let mut judge = Judge::new("sicily1151".parse()?);
//! match Stress::new(["python3", "board.py"]).exhaustive(true).run(&mut judge, &Budget::default())? {
//!     Finding::Pass(pass) => println!("right on {} boards", pass.boards),
//!     Finding::Failure(failure) => println!("{}\n{}", failure.reason, failure.input),
//! }
//! # Ok::<(), magicboard::Error>(())
//! ```

mod evidence;
mod finding;
mod mistake;
mod pace;
mod process;
mod shrink;
mod trial;

use std::cmp::Reverse;
use std::ffi::OsString;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use fastrand::Rng;
pub use finding::{Failure, Fault, Finding, Pass};
pub use mistake::Mistake;
use pace::Pace;
use process::Program;
use trial::{Harness, Trial, lock};

use crate::budget::Budget;
use crate::budget::Resources;
use crate::error::{Result, refuse};
use crate::judge::{Answers, Case, Judge, Targets};

const USUAL_DURATION: Duration = Duration::from_secs(10);
/// Looking an answer up takes less than this in any language, and a search takes more.
const SLOWEST_LOOKUP: Duration = Duration::from_micros(150);

/// A test of one program, ready to be run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    command: Vec<OsString>,
    is_exhaustive: bool,
    seed: u64,
    run_limit: Duration,
    uses_files: bool,
}

impl Stress {
    /// A test of this program with these arguments. No shell comes between.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let command = command.into_iter().map(Into::into).collect();
        Self {
            command,
            is_exhaustive: false,
            seed: 0,
            run_limit: Duration::from_secs(2),
            uses_files: false,
        }
    }

    /// Whether to cover every board, and not stop after about ten seconds.
    pub fn exhaustive(self, is_exhaustive: bool) -> Self {
        Self {
            is_exhaustive,
            ..self
        }
    }

    /// Chooses the order of the boards. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Bounds one run of the program. The default is two seconds.
    pub fn run_limit(self, run_limit: Duration) -> Self {
        Self { run_limit, ..self }
    }

    /// Whether the program uses the judge's file names, in a scratch folder, in place of stdin and stdout.
    pub fn files(self, uses_files: bool) -> Self {
        Self { uses_files, ..self }
    }

    /// Runs the test on the budget's threads. It fails if the program cannot be started, or the budget ends it.
    pub fn run(&self, judge: &mut Judge, budget: &Budget) -> Result<Finding> {
        if self.command.is_empty() {
            refuse!("there is no program to test");
        } else if self.uses_files && judge.format.files.is_none() {
            refuse!(
                "{} has no file names: its programs use stdin and stdout",
                judge.format
            );
        }
        let deadline = (!self.is_exhaustive).then(|| Instant::now() + USUAL_DURATION);
        let mut random = Rng::with_seed(self.seed);
        let targets = judge.targets(&mut random);
        let (mut cases, mut board_ends) = (Vec::new(), Vec::new());
        for target in targets.all() {
            cases.extend(judge.cases_for(target, &mut random));
            board_ends.push(cases.len());
        }
        let program = Program::new(
            &self.command,
            judge.format.files.filter(|_| self.uses_files),
        );
        let (judge, pace) = (Mutex::new(judge), Mutex::new(Pace::new()));
        let harness = Harness {
            program,
            resources: Resources::new(budget),
            run_limit: self.run_limit,
            judge,
            pace,
        };

        let boards_in = |cases| board_ends.partition_point(|&end| end <= cases);
        let report = |passed| {
            harness
                .resources
                .report(boards_in(passed), Some(passed as f64 / cases.len() as f64))
        };
        Ok(match harness.sweep(&cases, deadline, report)? {
            (passed, None) => {
                let Pace {
                    time,
                    cases: answered,
                    peak_memory,
                    ..
                } = *lock(&harness.pace);
                Finding::Pass(Pass {
                    boards: boards_in(passed),
                    all_boards: board_ends.len(),
                    cases: passed,
                    time_per_case: time.div_f64(answered.max(1) as f64),
                    peak_memory,
                    searches_afresh: harness.searches_afresh(&cases[..passed])?,
                })
            }
            (_, Some(failure)) => {
                let failure =
                    harness.shrink(failure, &harness.by_distance(&targets, &mut random))?;
                // Diagnosis may have time for only the first few probes, which must not all be near the start.
                random.shuffle(
                    &mut cases[..board_ends[targets.edges.len() + targets.ladder.len() - 1]],
                );
                let mistake = harness.explain(&failure, &cases)?;
                Finding::Failure(Box::new(harness.describe(failure, mistake)))
            }
        })
    }
}

impl Harness<'_> {
    fn by_distance(&self, targets: &Targets, random: &mut Rng) -> Vec<Case> {
        let mut sorted: Vec<_> = targets.all().collect();
        sorted.sort_by_key(|target| target.distance.unwrap_or(u32::MAX));
        let judge = lock(&self.judge);
        sorted
            .into_iter()
            .flat_map(|target| judge.cases_for(target, random))
            .collect()
    }

    /// Compares batches with one far board alone, which costs a table its whole search too.
    fn searches_afresh(&self, passed: &[Case]) -> Result<bool> {
        let mut hardest: Vec<Case> = passed.iter().take(500).copied().collect();
        hardest.sort_by_cached_key(|case| Reverse(self.distance(case).min(case.limit as usize)));
        if hardest.len() < 3 || !self.takes_many_cases() {
            return Ok(false);
        }
        let alone = self.attempt(&hardest[..1])?.run.time;
        let is_dear = |(cases, time): (usize, Duration)| {
            time > alone * 2 && (time - alone) / cases as u32 > SLOWEST_LOOKUP
        };
        if lock(&self.pace).largest.is_some_and(is_dear) {
            return Ok(true);
        }
        // A very slow program has had large batches only of the nearest boards.
        hardest.truncate((Duration::from_secs(1).div_duration_f64(alone) as usize).max(4));
        Ok(is_dear((hardest.len(), self.attempt(&hardest)?.run.time)))
    }

    fn describe(&self, failure: Trial, mistake: Option<Mistake>) -> Failure {
        let mut judge = lock(&self.judge);
        let case = failure.cases[failure.culprit.unwrap_or(failure.cases.len() - 1)];
        let [from, to] = judge.ends(&case);
        let reply = failure
            .culprit
            .and_then(|index| judge.replies(failure.output()).nth(index));
        let moves = reply.filter(|reply| {
            judge.format.answers != Answers::Length && reply.length.is_none_or(|length| length >= 0)
        });
        let made = moves.map(|reply| judge.made(&case, &reply.moves));
        let (fault, reason) = failure.fault.expect("this trial failed");
        Failure {
            fault,
            reason,
            mistake,
            input: judge.format.cases.write(&failure.cases),
            expected: failure
                .cases
                .iter()
                .map(|case| judge.right_answer(case))
                .collect(),
            output: failure.run.output.unwrap_or_default(),
            stderr: failure.run.stderr,
            from,
            to,
            made,
        }
    }
}
