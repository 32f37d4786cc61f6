//! A stress test from beginning to end.

use std::time::{Duration, Instant};

use magicboard_core::internal::Resources;
use magicboard_core::{Budget, Result};

use super::batches::{Coverage, Goal};
use super::diagnose::Diagnosis;
use super::finding::Finding;
use super::harness::{Harness, Trial};
use super::plan::Plan;
use super::rules::{Files, Rules};
use crate::catalogue::Locale;
use crate::judge::Judge;
use crate::runner::{Built, Ending, Program, Source};

/// The time for trying cases alone, in a format whose inputs hold many.
const TIME_FOR_CASES_ALONE: Duration = Duration::from_secs(1);

/// What a stress test is run on.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A file that must be built first.
    Source(Source),
    /// A program that is ready to run.
    Program(Program),
}

impl From<Source> for Subject {
    fn from(source: Source) -> Self {
        Self::Source(source)
    }
}

impl From<Program> for Subject {
    fn from(program: Program) -> Self {
        Self::Program(program)
    }
}

/// A test of one program, ready to be run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    subject: Subject,
    rules: Rules,
    is_exhaustive: bool,
    random_boards: usize,
    time: Duration,
    seed: u64,
}

impl Stress {
    /// A test of a [`Source`] or a [`Program`]. C and C++ are also tried with sanitizers.
    pub fn of(subject: impl Into<Subject>) -> Self {
        Self {
            subject: subject.into(),
            rules: Rules::default(),
            is_exhaustive: false,
            random_boards: 100,
            time: Duration::from_secs(10),
            seed: 0,
        }
    }

    /// Whether a pass needs every board.
    pub fn exhaustive(mut self, is_exhaustive: bool) -> Self {
        self.is_exhaustive = is_exhaustive;
        self
    }

    /// How many random boards a pass needs, after the edge cases and every distance. The default
    /// is 100.
    pub fn boards(mut self, random_boards: usize) -> Self {
        self.random_boards = random_boards;
        self
    }

    /// How long a pass must have gone on, unless it covers every board. The default is ten seconds.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = time;
        self
    }

    /// Chooses the order of the boards. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Bounds one run of the program, not counting its wait for a core. The default is the judge's.
    pub fn run_limit(mut self, run_limit: Duration) -> Self {
        self.rules.time = Some(run_limit);
        self
    }

    /// Bounds the memory of one run, in bytes. The default is the judge's.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.rules.memory = Some(bytes);
        self
    }

    /// Whether the program uses files, in a scratch folder, and not stdin and stdout.
    pub fn files(mut self, files: impl Into<Files>) -> Self {
        self.rules.files = files.into();
        self
    }

    /// The language of the finding and of any error.
    pub fn locale(mut self, locale: Locale) -> Self {
        self.rules.locale = locale;
        self
    }

    /// Runs the test on the budget's threads. It fails if the program cannot be started, or the
    /// budget ends it.
    pub fn run(&self, judge: &mut Judge, budget: &Budget) -> Result<Finding> {
        let resources = Resources::new(budget);
        let platform = judge.format.platform;
        let program = match &self.subject {
            Subject::Program(program) => program.clone(),
            Subject::Source(source) => match source.build_for(&platform, &resources.clock)? {
                Built::Program(program) => program,
                Built::Failed(error) => return Ok(Finding::CompileError(error)),
            },
        };
        let plan = Plan::new(judge, self.seed, self.random_boards);
        let harness = Harness::new(&program, judge, &self.rules, &resources)?;
        let coverage = self.look_for_failure(&harness, &plan)?;
        let diagnosis = match coverage.failure {
            Some(failure) => Some(harness.diagnose(failure, &plan)?),
            None => self.try_longest_test(&harness, &plan)?,
        };
        let sanitized = program.with_sanitizers(&resources.clock)?;
        let harness_for = |program| Harness::new(program, judge, &self.rules, &resources);
        let sanitized = sanitized.as_ref().map(harness_for).transpose()?;
        match diagnosis {
            Some(diagnosis) => {
                let failure = harness.conclude_failure(&plan, diagnosis, sanitized.as_ref())?;
                Ok(Finding::Failure(Box::new(failure)))
            }
            None => harness.conclude_pass(&plan, coverage.passed, sanitized.as_ref()),
        }
    }

    fn look_for_failure(&self, harness: &Harness, plan: &Plan) -> Result<Coverage> {
        let required = plan.cases_with(self.random_boards);
        let goal = match self.is_exhaustive {
            true => Goal::EVERY_CASE,
            false => Goal::new(required, self.time),
        };
        let started = Instant::now();
        let report = |position: usize| {
            let of_goal = (position as f64 / required as f64)
                .min(started.elapsed().div_duration_f64(self.time));
            let of_all = position as f64 / plan.cases.len() as f64;
            let fraction = if self.is_exhaustive {
                of_all
            } else {
                of_all.max(of_goal).min(1.0)
            };
            harness
                .resources
                .report(plan.boards_in(position), Some(fraction));
        };
        let mut coverage = harness.cover(&plan.cases, goal, report)?;
        if coverage.failure.is_none() && harness.format.cases.most() > 1 {
            // A program may be wrong only on an input's first case, before it has filled its table.
            let goal = Goal::new(0, TIME_FOR_CASES_ALONE).one_at_a_time();
            coverage.failure = harness
                .cover(&plan.shuffled_essentials, goal, |_| {})?
                .failure;
        }
        Ok(coverage)
    }

    /// Batches are sized to finish in time, but the judge's longest test is not.
    fn try_longest_test(&self, harness: &Harness, plan: &Plan) -> Result<Option<Diagnosis>> {
        if harness.format.platform.most_cases == 1 {
            return Ok(None);
        }
        let longest = harness.judge().test_inputs(self.seed, None).pop();
        let trial = harness.attempt(&longest.expect("the sample is a test"))?;
        let diagnose = |failure: Trial| match failure.run.ending {
            Ending::TimedOut => harness.diagnose_slow_test(failure, plan),
            _ => harness.diagnose(failure, plan),
        };
        trial.if_failed().map(diagnose).transpose()
    }
}
