//! Syncing a file can take as long as making it, but needs no processor. So other threads wait for
//! the disk while the next shards are made.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use super::folder::{Draft, Folder};
use crate::error::{Result, Stop};

/// A disk is kept busy by this many files at once. Past that, a slow disk holds up the work rather
/// than fall behind it, since a crash loses every draft.
pub(super) const MOST_DRAFTS: usize = 4;
const STACK_BYTES: usize = 128 << 10;
const NO_PANIC: &str = "no thread has panicked";

/// A thread for each draft, oldest first.
type Threads = VecDeque<JoinHandle<Result<()>>>;

#[derive(Default)]
pub(super) struct Publisher(Mutex<Threads>);

impl Publisher {
    /// Begins to publish a draft. An error may be that of an earlier one.
    pub(super) fn begin(&self, folder: &Folder, draft: Draft) -> Result<()> {
        let mut threads = self.threads();
        wait_for_all_but(MOST_DRAFTS - 1, &mut threads)?;
        let folder = folder.clone();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn(move || folder.publish(draft));
        threads.push_back(thread.map_err(|_| Stop::MemoryRefused)?);
        Ok(())
    }

    /// Waits until no draft is left.
    pub(super) fn wait(&self) -> Result<()> {
        wait_for_all_but(0, &mut self.threads())
    }

    fn threads(&self) -> MutexGuard<'_, Threads> {
        self.0.lock().expect(NO_PANIC)
    }
}

/// It waits for them all even if one fails, and gives the first error.
fn wait_for_all_but(newest: usize, threads: &mut Threads) -> Result<()> {
    let oldest = threads.drain(..threads.len().saturating_sub(newest));
    let results: Vec<_> = oldest.map(|it| it.join().expect(NO_PANIC)).collect();
    results.into_iter().collect()
}

impl Drop for Publisher {
    /// Only a run that has failed or stopped leaves drafts here. If one fails too, the next run
    /// makes its shard again.
    fn drop(&mut self) {
        self.wait().ok();
    }
}
