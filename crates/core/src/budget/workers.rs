//! The threads of a search. They start when they are first needed. If the system refuses them,
//! fewer are used, and in the end the calling thread does the work alone.
//!
//! rayon is compiled anew for each type of closure that it is given, and most callers here exist
//! in five widths. So it is given only `dyn` closures, by the four functions that follow
//! [`Workers`]. Jobs are coarse, so an indirect call for each is negligible.

use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::free_memory::system_has_room;
use super::ledger::Ledger;
use crate::error::Stop;

const STACK_BYTES: usize = 2 << 20;
/// Bytes of budget needed for each thread, so that its stack and the allocator's share fit the
/// budget's margin.
const BUDGET_PER_THREAD: u64 = 4 << 20;
/// More address space than a thread takes as it starts: glibc's allocator asks for 128 MiB.
const AMPLE_BYTES_PER_THREAD: u64 = 256 << 20;
const NO_PANIC: &str = "no thread has panicked";

/// Clones share the threads.
#[derive(Clone)]
pub struct Workers {
    asked_for: Option<usize>,
    ledger: Ledger,
    /// `None` inside means that the calling thread works alone.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Workers {
    /// With no number of threads, there is one for each core.
    pub(crate) fn new(threads: Option<usize>, ledger: &Ledger) -> Self {
        Self {
            asked_for: threads,
            ledger: ledger.clone(),
            pool: Arc::default(),
        }
    }

    /// Takes over the threads of `old` if they are as many as these would be.
    pub(super) fn inherit(&mut self, old: Self) {
        let running = old.pool.get().and_then(Option::as_ref);
        if running.is_some_and(|pool| pool.current_num_threads() == self.count()) {
            self.pool = old.pool;
        }
    }

    /// These threads, or a smaller set if they are more than `threads`.
    pub(crate) fn at_most(&self, threads: usize) -> Self {
        match self.count() > threads {
            true => Self::new(Some(threads), &self.ledger),
            false => self.clone(),
        }
    }

    /// Runs `work` on one of the threads, from where the others are woken more quickly.
    pub(crate) fn enter<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let mut result = None;
        install(self.pool(), Box::new(|| result = Some(work())));
        result.expect("the work has run")
    }

    /// Runs both, side by side if there are two threads.
    pub(crate) fn join<T: Send>(
        &self,
        first: impl FnOnce() -> T + Send,
        second: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        let (mut first_result, mut second_result) = (None, None);
        join(
            self.pool(),
            Box::new(|| first_result = Some(first())),
            Box::new(|| second_result = Some(second())),
        );
        first_result.zip(second_result).expect("both have run")
    }

    /// Runs a copy of `worker` on each thread, and waits for them all. If several fail, the error
    /// is the earliest.
    pub fn on_every_thread<E: Send>(
        &self,
        worker: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let earliest_error = Mutex::new(None);
        broadcast(self.pool(), &|| {
            if let Err(error) = worker() {
                earliest_error.lock().expect(NO_PANIC).get_or_insert(error);
            }
        });
        let earliest_error = earliest_error.into_inner().expect(NO_PANIC);
        earliest_error.map_or(Ok(()), Err)
    }

    /// Cuts `items` into chunks, and runs `job` on each chunk and its number.
    pub(crate) fn for_each_chunk<T: Send>(
        &self,
        items: &mut [T],
        chunk_len: usize,
        job: impl Fn(usize, &mut [T]) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        // Only one job takes each lock. It is there to hand out a `&mut` by number.
        let chunks: Vec<_> = items.chunks_mut(chunk_len).map(Mutex::new).collect();
        let pool = if chunks.len() > 1 { self.pool() } else { None };
        for_each_number(pool, chunks.len(), &|number| {
            job(number, &mut chunks[number].lock().expect(NO_PANIC))
        })
    }

    /// Runs `work` on each job. A single job stays on the calling thread.
    pub(crate) fn for_each_job<T: Sync, E: Send>(
        &self,
        jobs: &[T],
        work: impl Fn(&T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let never_stops = |(): &mut (), number| work(&jobs[number]).map(|()| false);
        self.run_until(jobs.len(), || (), never_stops)?;
        Ok(())
    }

    /// What `work` makes of each job, in order.
    pub(crate) fn map<T: Send, Made: Send, E: Send>(
        &self,
        jobs: &mut [T],
        work: impl Fn(&mut T) -> Result<Made, E> + Sync,
    ) -> Result<Vec<Made>, E> {
        // Only one thread takes each lock. It is there to hand out a `&mut`.
        let slots: Vec<_> = jobs.iter_mut().map(|job| Mutex::new((job, None))).collect();
        self.for_each_job(&slots, |slot| {
            let (job, made) = &mut *slot.lock().expect(NO_PANIC);
            *made = Some(work(job)?);
            Ok(())
        })?;
        let made = |slot: Mutex<(_, Option<Made>)>| slot.into_inner().expect(NO_PANIC).1;
        Ok(slots.into_iter().filter_map(made).collect())
    }

    /// Runs the jobs `0..jobs` until one returns `true`, and gives the lowest that did. Jobs are
    /// handed out in order, so little is done past it.
    ///
    /// Each thread makes its own scratch space, and passes it to all its jobs.
    pub fn run_until<Scratch, E: Send>(
        &self,
        jobs: usize,
        new_scratch: impl Fn() -> Scratch + Sync,
        job: impl Fn(&mut Scratch, usize) -> Result<bool, E> + Sync,
    ) -> Result<Option<usize>, E> {
        let next = AtomicUsize::new(0);
        let lowest_true = AtomicUsize::new(jobs);
        let worker = || {
            let mut scratch = new_scratch();
            loop {
                let number = next.fetch_add(1, Relaxed);
                if number >= lowest_true.load(Relaxed) {
                    return Ok(());
                }
                // After a failure the other threads take no more jobs.
                let result = job(&mut scratch, number).inspect_err(|_| next.store(jobs, Relaxed));
                if result? {
                    lowest_true.fetch_min(number, Relaxed);
                }
            }
        };
        if jobs <= 1 {
            worker()?;
        } else {
            self.on_every_thread(worker)?;
        }
        let lowest_true = lowest_true.into_inner();
        Ok((lowest_true < jobs).then_some(lowest_true))
    }

    /// How many threads there are, or will be unless the system refuses them.
    pub(crate) fn count(&self) -> usize {
        // Asking the system reads several files.
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores =
            || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get));
        let affordable = (self.ledger.budget() / BUDGET_PER_THREAD).clamp(2, u32::MAX.into());
        self.asked_for
            .unwrap_or_else(cores)
            .min(affordable as usize)
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let largest_pool = || {
            let halvings = std::iter::successors(Some(self.count()), |count| Some(count / 2));
            halvings.take_while(|&count| count > 1).find_map(start_pool)
        };
        self.pool.get_or_init(largest_pool).as_ref()
    }
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

fn install(pool: Option<&ThreadPool>, task: Task) {
    match pool {
        Some(pool) => pool.install(task),
        None => task(),
    }
}

fn join(pool: Option<&ThreadPool>, first: Task, second: Task) {
    match pool {
        Some(pool) => pool.join(first, second),
        None => (first(), second()),
    };
}

fn broadcast(pool: Option<&ThreadPool>, worker: &(dyn Fn() + Sync)) {
    match pool {
        Some(pool) => drop(pool.broadcast(|_| worker())),
        None => worker(),
    }
}

fn for_each_number(
    pool: Option<&ThreadPool>,
    count: usize,
    job: &(dyn Fn(usize) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    match pool {
        Some(pool) => pool.install(|| (0..count).into_par_iter().try_for_each(job)),
        None => (0..count).try_for_each(job),
    }
}

fn start_pool(threads: usize) -> Option<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    if system_has_room(threads as u64 * AMPLE_BYTES_PER_THREAD) {
        return builder.stack_size(STACK_BYTES).build().ok();
    }
    // Stacks that took the last of the address space would leave none for the work.
    if !system_has_room(4 * (threads * STACK_BYTES) as u64) {
        return None;
    }
    builder.spawn_handler(start_thread).build().ok()
}

/// A thread that finds no memory while it starts up aborts the whole process. So where room is
/// short threads start one at a time, each once the system has shown that it has enough.
fn start_thread(worker: ThreadBuilder) -> io::Result<()> {
    if !system_has_room(2 * STACK_BYTES as u64) {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    let (announce, started) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            announce.send(()).ok();
            worker.run();
        })?;
    started.recv().map_err(io::Error::other)
}
