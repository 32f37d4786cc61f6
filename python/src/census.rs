//! The census: in memory, with a store on disk, or with its shards sent to a cluster's workers.

use std::path::PathBuf;

use magicboard::{Census, CensusOptions, Error, ShardTask, ShardWorker, Stop, StoredCensus};
use pyo3::prelude::*;

use crate::arguments::whole_number_in;
use crate::errors::{OrRaise, with_a_store};
use crate::limits::Limits;
use crate::puzzle::Puzzle;

/// The counts, whether they are complete, the farthest boards, and why it stopped.
type Counted = (Vec<u64>, bool, Vec<Py<PyAny>>, Option<String>);

/// What the work on some shards came to. It is plain data, since it travels between machines.
#[derive(FromPyObject, IntoPyObject)]
pub(crate) enum ShardResults {
    /// The name of the limit that ended it.
    Stopped(String),
    /// The number of boards that each shard gained.
    Gains(Vec<u64>),
}

/// A census in memory. `options` has the attributes `max_moves` and `farthest`.
#[pyfunction]
pub(crate) fn census(
    puzzle: &Puzzle,
    options: &Bound<PyAny>,
    limits: &Bound<PyAny>,
) -> PyResult<Counted> {
    let py = limits.py();
    let options = read_options(options)?;
    let take = |budget: &_, _: &_| Census::take(&puzzle.inner, options, budget);
    plain(py, puzzle, Limits::read(limits)?.run(py, take)?)
}

/// A census with a store, which is locked until this returns. With no `run_level`, all the work is
/// done here.
#[pyfunction]
pub(crate) fn stored_census(
    puzzle: &Puzzle,
    folder: PathBuf,
    options: &Bound<PyAny>,
    limits: &Bound<PyAny>,
    run_level: Option<&Bound<PyAny>>,
) -> PyResult<Counted> {
    let py = limits.py();
    let options = read_options(options)?;
    let limits = Limits::read(limits)?.logging_disk(&folder);
    let open = |budget: &_, _: &_| StoredCensus::open(&puzzle.inner, &folder, options, budget);
    let mut stored = match limits.run_without_raising(py, open)? {
        // As in memory, a stop is no failure. The store has not been read, so only the start is known.
        Err(Error::Stopped(stop)) => return Ok((vec![1], false, vec![], Some(stop.to_string()))),
        opened => opened.map_err(with_a_store)?,
    };
    let census = match run_level {
        None => limits.run(py, |_, _| stored.finish())?,
        Some(run_level) => {
            let stopped = run_levels(&mut stored, run_level, &limits)?;
            limits.run(py, |_, _| stored.into_census(stopped))?
        }
    };
    plain(py, puzzle, census)
}

/// Has `run_level` work on the shards of one level after another, and says why it stopped early.
fn run_levels(
    stored: &mut StoredCensus,
    run_level: &Bound<PyAny>,
    limits: &Limits,
) -> PyResult<Option<Stop>> {
    let py = run_level.py();
    let mut tasks = limits.run_without_raising(py, |_, _| stored.tasks())?;
    while let Ok(level @ [first, ..]) = tasks.as_deref() {
        let shards: Vec<_> = level.iter().map(|task| &task.shards).collect();
        let results = run_level.call1((first.distance, shards))?;
        let gains = match results.extract()? {
            ShardResults::Stopped(name) => return Ok(Some(stop_named(&name))),
            ShardResults::Gains(gains) => gains,
        };
        tasks = limits.run_without_raising(py, |_, _| {
            stored.finish_level(&gains)?;
            stored.tasks()
        })?;
    }
    match tasks {
        Ok(_) => Ok(None),
        Err(Error::Stopped(stop)) => Ok(Some(stop)),
        Err(error) => Err(error).or_raise(),
    }
}

/// A worker's task.
#[pyfunction]
pub(crate) fn work_on_shards(
    puzzle: &Puzzle,
    limits: &Bound<PyAny>,
    folder: PathBuf,
    distance: usize,
    shards: Vec<usize>,
) -> PyResult<ShardResults> {
    let gains = Limits::read(limits)?.run_without_raising(limits.py(), |budget, _| {
        let worker = match puzzle.shard_worker.get() {
            Some(kept) => kept,
            None => {
                let made = ShardWorker::new(&puzzle.inner, budget)?;
                puzzle.shard_worker.get_or_init(|| made)
            }
        };
        worker.run(&folder, &ShardTask { distance, shards }, budget)
    })?;
    match gains {
        Err(Error::Stopped(stop)) => Ok(ShardResults::Stopped(name_of(stop).into())),
        Err(Error::TooLarge { .. }) => Ok(ShardResults::Stopped(name_of(Stop::Memory).into())),
        gains => gains.map(ShardResults::Gains).or_raise(),
    }
}

fn name_of(stop: Stop) -> &'static str {
    match stop {
        Stop::Memory => "memory",
        Stop::MemoryRefused => "memory-refused",
        _ => "timeout",
    }
}

fn stop_named(name: &str) -> Stop {
    match name {
        "memory" => Stop::Memory,
        "memory-refused" => Stop::MemoryRefused,
        _ => Stop::Timeout,
    }
}

fn read_options(options: &Bound<PyAny>) -> PyResult<CensusOptions> {
    let farthest = whole_number_in(options, "farthest")?.unwrap_or(0);
    let wanted = CensusOptions::default().farthest(farthest);
    let max_moves = whole_number_in(options, "max_moves")?;
    Ok(max_moves.map_or(wanted, |max_moves| wanted.max_moves(max_moves)))
}

fn plain(py: Python, puzzle: &Puzzle, census: Census) -> PyResult<Counted> {
    let write = |board| puzzle.lists.write(py, board);
    let farthest = census.farthest.iter().map(write).collect::<PyResult<_>>()?;
    let stopped = census.stopped.as_ref().map(Stop::to_string);
    Ok((census.counts, census.complete, farthest, stopped))
}
