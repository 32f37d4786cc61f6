//! The progress bar: on a terminal only, and only once the work has gone on for a moment.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use magicboard::Budget;

const DELAY: Duration = Duration::from_millis(250);
const STEPS: u64 = 1000;

#[derive(Default)]
struct State {
    busy_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

#[derive(Default)]
pub(crate) struct Bar(Arc<Mutex<State>>);

impl Bar {
    /// Makes the budget report here. `describe` words how far the work has reached.
    pub(crate) fn watch(&self, budget: Budget, describe: fn(usize) -> String) -> Budget {
        if !io::stderr().is_terminal() {
            return budget;
        }
        let state = self.0.clone();
        budget.on_progress(move |progress| {
            let Ok(mut state) = state.try_lock() else {
                return;
            };
            let elapsed = state.busy_since.get_or_insert_with(Instant::now).elapsed();
            if elapsed > DELAY {
                let bar = state.bar.get_or_insert_with(|| new_bar(elapsed));
                bar.set_position((progress.fraction.unwrap_or(0.0) * STEPS as f64) as u64);
                bar.set_message(describe(progress.reached));
            }
        })
    }

    /// Runs the work, and leaves the terminal clear for its result.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = work();
        if let Some(bar) = self
            .0
            .lock()
            .ok()
            .and_then(|mut state| std::mem::take(&mut *state).bar)
        {
            bar.finish_and_clear();
        }
        result
    }
}

fn new_bar(elapsed: Duration) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {elapsed_precise} {bar:24.cyan} {wide_msg}");
    let bar = ProgressBar::new(STEPS)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_elapsed(elapsed);
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}
