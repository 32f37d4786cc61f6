//! Ctrl-C. It ends the program at once, except during work that has something to hand in or to
//! tidy up. Printing is never such work, since a full pipe could make it wait for ever.
//!
//! A shell leaves a loop only if the program *died* by the signal, so on a terminal that is how it
//! ends. Elsewhere it exits with status 130.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::{flag, low_level};

use crate::failure::{INTERRUPTED, Status};

static HAS_HAPPENED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static LAST_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub(crate) fn listen() {
    listen_for(SIGINT);
}

/// Prepares for running other people's programs.
pub(crate) fn listen_for_children() {
    // Each is in a process group of its own, so these signals would not reach it.
    for &signal in TERM_SIGNALS {
        listen_for(signal);
    }
    #[cfg(unix)]
    {
        listen_for(signal_hook::consts::SIGHUP);
        // While this is ignored, the system throws every child's exit status away.
        if is_ignored(signal_hook::consts::SIGCHLD) {
            flag::register(signal_hook::consts::SIGCHLD, Arc::default()).ok();
        }
    }
}

/// Treats a signal as Ctrl-C. If that cannot be arranged, the signal keeps its usual effect.
fn listen_for(signal: i32) {
    // Whoever started the program chose that, as `nohup` does.
    if is_ignored(signal) {
        return;
    }
    if dies_by_signal() {
        flag::register_conditional_default(signal, ENDS_AT_ONCE.clone()).ok();
    } else {
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), ENDS_AT_ONCE.clone()).ok();
    }
    flag::register_usize(signal, LAST_SIGNAL.clone(), signal as usize).ok();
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
    let before = ENDS_AT_ONCE.swap(false, SeqCst);
    let result = work();
    ENDS_AT_ONCE.store(before, SeqCst);
    result
}

/// The status to exit with. After a Ctrl-C that was deferred, this may not return.
pub(crate) fn final_status(status: Status) -> Status {
    if !has_happened() {
        return status;
    }
    if dies_by_signal() {
        low_level::emulate_default_handler(LAST_SIGNAL.load(SeqCst) as i32).ok();
    }
    INTERRUPTED
}

fn dies_by_signal() -> bool {
    cfg!(unix)
        && (io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: i32) -> bool {
    false
}
