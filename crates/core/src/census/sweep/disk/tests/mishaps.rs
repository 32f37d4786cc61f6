//! Making one step of a folder's work fail or wait.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Barrier, Mutex};

use super::Step;

/// What is to go wrong at the `nth` step of one kind, from 0.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mishap {
    /// That step fails, as on a full disk.
    Fails,
    /// It fails, and so does every later step, as after a kill.
    Kills,
    /// It waits until `PAUSE` has been met twice.
    Pauses,
}

struct Script {
    mishap: Option<(Mishap, Step, usize)>,
    is_killed: bool,
    /// The steps that have succeeded, and the one that failed.
    taken: Vec<Step>,
}

static SCRIPTS: Mutex<BTreeMap<PathBuf, Script>> = Mutex::new(BTreeMap::new());
pub(super) static PAUSE: Barrier = Barrier::new(2);

/// A folder calls this before each step.
pub(in crate::census::sweep::disk) fn before(step: Step, folder: &Path) -> io::Result<()> {
    let mut scripts = SCRIPTS.lock().unwrap();
    let Some(script) = scripts.get_mut(folder) else {
        return Ok(());
    };
    let failure = Err(io::ErrorKind::StorageFull.into());
    if script.is_killed {
        return failure;
    }
    let now = (step, count(&script.taken, step));
    script.taken.push(step);
    match script.mishap.filter(|&(_, step, nth)| (step, nth) == now) {
        None => return Ok(()),
        Some((Mishap::Fails, ..)) => {}
        Some((Mishap::Kills, ..)) => script.is_killed = true,
        Some((Mishap::Pauses, ..)) => {
            drop(scripts);
            PAUSE.wait();
            PAUSE.wait();
            return Ok(());
        }
    }
    failure
}

pub(super) fn count(steps: &[Step], kind: Step) -> usize {
    steps.iter().filter(|&&step| step == kind).count()
}

/// The result of some work in a folder, and the steps that it took.
pub(super) fn scripted<T>(
    folder: &Path,
    mishap: Option<(Mishap, Step, usize)>,
    work: impl FnOnce() -> T,
) -> (T, Vec<Step>) {
    let script = Script {
        mishap,
        is_killed: false,
        taken: Vec::new(),
    };
    SCRIPTS.lock().unwrap().insert(folder.into(), script);
    let result = work();
    (
        result,
        SCRIPTS.lock().unwrap().remove(folder).unwrap().taken,
    )
}
