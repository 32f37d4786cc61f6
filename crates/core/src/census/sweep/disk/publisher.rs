//! Syncing a file takes about half as long as making it, and needs no processor. So a thread waits
//! for the disk while the next shard is made.

use std::sync::{Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use super::folder::{Draft, Folder};
use crate::error::{Result, Stop};

type Pending = Option<JoinHandle<Result<()>>>;

const STACK_BYTES: usize = 128 << 10;
const NO_PANIC: &str = "no thread has panicked";

/// It publishes one draft at a time, so a slow disk holds up the work instead of falling behind.
#[derive(Default)]
pub(super) struct Publisher(Mutex<Pending>);

impl Publisher {
    /// Begins to publish a draft. An error may be that of the one before.
    pub(super) fn begin(&self, folder: &Folder, draft: Draft) -> Result<()> {
        let mut pending = self.pending();
        finish(&mut pending)?;
        let folder = folder.clone();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn(move || folder.publish(draft));
        *pending = Some(thread.map_err(|_| Stop::MemoryRefused)?);
        Ok(())
    }

    /// Waits until every draft is published.
    pub(super) fn wait(&self) -> Result<()> {
        finish(&mut self.pending())
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().expect(NO_PANIC)
    }
}

fn finish(pending: &mut Pending) -> Result<()> {
    pending
        .take()
        .map_or(Ok(()), |thread| thread.join().expect(NO_PANIC))
}

impl Drop for Publisher {
    /// Only a run that has failed or stopped leaves a draft here. If that fails too, the next run
    /// makes its shard again.
    fn drop(&mut self) {
        self.wait().ok();
    }
}
