//! The progress bar: on a terminal only, and only once the work has gone on for a moment.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use magicboard::Budget;

use crate::interrupt;

const DELAY: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(120);
const BAR_LENGTH: u64 = 1000;

#[derive(Default)]
struct State {
    busy_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

#[derive(Default)]
pub(crate) struct Bar(Arc<Mutex<State>>);

impl Bar {
    /// Makes the budget report here. `describe` words how far the work has reached.
    pub(crate) fn watch(
        &self,
        budget: Budget,
        describe: impl Fn(usize) -> String + Send + Sync + 'static,
    ) -> Budget {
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
                bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
                bar.set_message(describe(progress.reached));
            }
        })
    }

    /// Runs work that keeps to the watched budget, and leaves the terminal clear for its result.
    /// Meanwhile Ctrl-C stops only the work, so that what it has found can still be printed.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = interrupt::deferred(work);
        if let Ok(mut state) = self.0.lock()
            && let Some(bar) = std::mem::take(&mut *state).bar
        {
            bar.finish_and_clear();
        }
        result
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
