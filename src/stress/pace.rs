//! What the runs that passed say about a program's speed.

use std::time::Duration;

use super::process::Run;

const LARGEST_BATCH: usize = 8192;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// How many cases the next run should get.
    pub(super) batch: usize,
    /// The most cases in a run, and the least time that so many took.
    pub(super) largest: Option<(usize, Duration)>,
    slowest: Duration,
    pub(super) most_output: u64,
    pub(super) peak_memory: u64,
    pub(super) cases: usize,
    pub(super) time: Duration,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            batch: 1,
            largest: None,
            slowest: Duration::ZERO,
            most_output: 0,
            peak_memory: 0,
            cases: 0,
            time: Duration::ZERO,
        }
    }

    pub(super) fn record(&mut self, cases: usize, run: &Run, run_limit: Duration) {
        // Aiming at a share of the limit lets batches grow under a slow start-up, and stop under slow cases.
        let aim = run_limit.min(Duration::from_secs(2)).mul_f64(0.6);
        let fitting = (cases as f64 * aim.div_duration_f64(run.time).min(4.0)) as usize;
        self.batch = if run.time < aim {
            self.batch.max(fitting)
        } else {
            fitting
        }
        .clamp(1, LARGEST_BATCH);
        if self
            .largest
            .is_none_or(|(most, time)| cases > most || cases == most && run.time < time)
        {
            self.largest = Some((cases, run.time));
        }
        self.slowest = self.slowest.max(run.time);
        self.most_output = self
            .most_output
            .max(run.output.as_ref().map_or(0, Vec::len) as u64);
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        self.cases += cases;
        self.time += run.time;
    }

    /// Gives the next run no more than this many cases.
    pub(super) fn slow_down(&mut self, cases: usize) {
        self.batch = self.batch.min(cases);
    }

    /// How long a batch may run before it is worth splitting, which finds a hang sooner than the limit would.
    pub(super) fn patience(&self, cases: usize) -> Option<Duration> {
        let (largest, _) = self.largest?;
        Some(
            self.slowest
                .mul_f64(4.0 * (cases as f64 / largest as f64).max(1.0))
                + Duration::from_millis(200),
        )
    }
}
