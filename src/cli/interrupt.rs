//! Ctrl-C. It ends the program at once, except during work that has something to hand in or tidy up.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::failure::INTERRUPTED;

static HAS_HAPPENED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub(crate) fn listen() {
    listen_for(SIGINT);
}

/// Treats a signal as Ctrl-C. If that cannot be arranged, the signal keeps its usual effect.
pub(crate) fn listen_for(signal: i32) {
    flag::register_conditional_shutdown(signal, INTERRUPTED.into(), EXITS_AT_ONCE.clone()).ok();
    flag::register(signal, cancel_flag()).ok();
}

pub(crate) fn cancel_flag() -> Arc<AtomicBool> {
    HAS_HAPPENED.clone()
}

pub(crate) fn has_happened() -> bool {
    HAS_HAPPENED.load(SeqCst)
}

/// Runs work during which Ctrl-C only sets the flag.
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let before = EXITS_AT_ONCE.swap(false, SeqCst);
    let result = work();
    EXITS_AT_ONCE.store(before, SeqCst);
    result
}
