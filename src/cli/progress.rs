//! The progress bar: on a terminal only, and only once the work has gone on for a moment.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use magicboard::{Budget, Progress};
use magicboard_core::internal::text::bytes_text;

use crate::failure::tell;
use crate::interrupt;

const DELAY: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(120);
const BAR_LENGTH: u64 = 1000;
/// An exact search that has gone on this long has no easy board in hand.
const PATIENCE: Duration = Duration::from_secs(10);
/// Half-way across a puzzle of this many boards there are 10¹³, which take days to make.
const BOARDS_THAT_TAKE_DAYS: f64 = 1e25;
const HALF_A_DAY: Duration = Duration::from_secs(12 * 3600);

pub(crate) const BEST_EFFORT_NOTE: &str =
    "solve --best-effort gives a short sequence and a proven bound in seconds";

#[derive(Default)]
struct State {
    busy_since: Option<Instant>,
    /// Counted from `busy_since`.
    pass_began_at: Option<Duration>,
    bar: Option<ProgressBar>,
}

impl State {
    /// Writes a line to standard error, above the bar if there is one.
    fn note(&self, text: &str) {
        let write = || tell(format!("note: {text}"));
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

pub(crate) struct Bar {
    state: Arc<Mutex<State>>,
    /// What is done instead if a whole census does not fit the memory.
    pub(crate) when_short: &'static str,
}

impl Default for Bar {
    fn default() -> Self {
        Self {
            state: Arc::default(),
            when_short: "counting as far as --memory allows",
        }
    }
}

impl Bar {
    /// Makes the budget report here. `describe` words how far the work has reached.
    pub(crate) fn watch(
        &self,
        budget: Budget,
        describe: impl Fn(usize) -> String + Send + Sync + 'static,
    ) -> Budget {
        self.watch_with_time(budget, move |progress, _| describe(progress.reached))
    }

    /// The same for a solver. An exact search's fractions are of the length in hand.
    pub(crate) fn watch_solver(&self, budget: Budget, is_best_effort: bool) -> Budget {
        self.watch_with_time(budget, move |progress, spent| match is_best_effort {
            true => describe_best(progress.best, progress.reached),
            false => describe_length(progress.reached, progress.fraction, spent),
        })
    }

    /// `describe` is also told how long ago the work last had no fraction done.
    fn watch_with_time(
        &self,
        budget: Budget,
        describe: impl Fn(Progress, Duration) -> String + Send + Sync + 'static,
    ) -> Budget {
        let is_terminal = io::stderr().is_terminal();
        let warning = Once::new();
        let (state, when_short) = (self.state.clone(), self.when_short);
        budget.on_progress(move |progress| {
            let Ok(mut state) = state.try_lock() else {
                return;
            };
            let elapsed = state.busy_since.get_or_insert_with(Instant::now).elapsed();
            if progress.fraction.is_none_or(|done| done == 0.0) {
                state.pass_began_at = None;
            }
            // What came before the first report of a fraction was setting up, and says nothing of the pace.
            let spent = match progress.fraction {
                Some(_) => elapsed - *state.pass_began_at.get_or_insert(elapsed),
                None => Duration::ZERO,
            };
            if elapsed > PATIENCE && may_take_days(progress, spent) {
                warning
                    .call_once(|| state.note(&format!("this may take days; {BEST_EFFORT_NOTE}")));
            }
            if let Some(bytes) = progress.memory_needed {
                let needed = bytes_text(bytes);
                state.note(&format!(
                    "the whole census needs {needed} of memory; {when_short}"
                ));
                return;
            }
            if let Some(bytes) = progress.disk_needed {
                state.note(&describe_store(bytes, progress.reached));
                return;
            }
            if is_terminal && elapsed > DELAY {
                let bar = state.bar.get_or_insert_with(|| new_bar(elapsed));
                bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
                bar.set_message(describe(progress, spent));
            }
        })
    }

    /// Runs work that keeps to the watched budget, and leaves the terminal clear for its result.
    /// Meanwhile Ctrl-C stops only the work, so that what it has found can still be printed.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = interrupt::deferred(work);
        if let Ok(mut state) = self.state.lock()
            && let Some(bar) = std::mem::take(&mut *state).bar
        {
            bar.finish_and_clear();
        }
        result
    }
}

/// Of the pass in hand, going by the share of it that is done.
fn time_left(fraction: Option<f64>, spent: Duration) -> Option<Duration> {
    let done = fraction.filter(|&done| done > 0.0 && spent > DELAY)?;
    Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - done) / done).ok()
}

/// Only an exact search tells the number of boards, and only with distinct tiles.
fn may_take_days(progress: Progress, spent: Duration) -> bool {
    progress.boards.is_some_and(|boards| {
        boards > BOARDS_THAT_TAKE_DAYS || time_left(progress.fraction, spent) > Some(HALF_A_DAY)
    })
}

/// `distance` is the first that is still to be counted.
fn describe_store(bytes: f64, distance: usize) -> String {
    let needs = format!("the store needs up to {} of disk", bytes_text(bytes));
    match distance {
        0 | 1 => needs,
        _ => format!("{needs}; resuming at distance {distance}"),
    }
}

fn describe_best(best: Option<usize>, at_least: usize) -> String {
    match best {
        Some(best) => format!("{best} moves so far, and at least {at_least}"),
        None => format!("no sequence yet, and at least {at_least} moves"),
    }
}

fn describe_length(length: usize, fraction: Option<f64>, spent: Duration) -> String {
    match time_left(fraction, spent) {
        Some(left) => format!(
            "trying length {length}: about {} left for it",
            HumanDuration(left)
        ),
        None => format!("trying length {length}"),
    }
}

fn new_bar(elapsed: Duration) -> ProgressBar {
    let template = "{spinner} {elapsed_precise} {bar:24.cyan} {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(BAR_LENGTH)
        .with_style(style)
        .with_elapsed(elapsed);
    // The bar's own ticker panics if the system refuses it a thread. Without this one, the
    // spinner only moves less often.
    let ticking = bar.clone();
    let ticker = thread::Builder::new().stack_size(128 << 10).spawn(move || {
        while !ticking.is_finished() {
            ticking.tick();
            thread::sleep(TICK);
        }
    });
    drop(ticker);
    bar
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_share_that_is_done() {
        let spent = Duration::from_secs(10);
        let text = describe_length(61, Some(0.25), spent);
        assert_eq!(text, "trying length 61: about 30 seconds left for it");
        assert_eq!(describe_length(61, None, spent), "trying length 61");
    }
}
