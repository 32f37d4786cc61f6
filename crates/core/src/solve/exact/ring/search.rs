//! The search of one length: each lift is sized, and then searched from both ends.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::candidates::Candidate;
use super::crew::{Crew, Errand, Kit};
use super::forecast::{Forecast, Half, History};
use super::side::{End, Sides};
use super::walk::{Task, Walk};
use super::walker::{Tally, Walker};
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::perm::vector::Backend;
use crate::perm::{MoveIndex, Perm};
use crate::solve::exact::bloom::{BITS_PER_BOARD, FEWEST_BITS_PER_BOARD};
use crate::solve::exact::method::Verdict;
use crate::solve::exact::tuning::Tuning;

/// A thread remembers one in this many of a walk's boards. Most repeats come close together.
const BOARDS_PER_ENTRY: f64 = 8.0;
const FEWEST_ENTRIES: usize = 64;
/// Past this, what the further repeats save on a 2×11 board is lost in cache misses.
const MOST_ENTRIES: usize = 1 << 20;
/// The shares of the memory budget for those entries, and of what is free for filters.
const SHARE_FOR_ENTRIES: f64 = 0.125;
const SHARE_FOR_FILTERS: f64 = 0.75;
/// With fewer bits than this, a filter would let the near side run on and on.
const BITS_WHEN_OVERFULL: f64 = 3.0;
/// A count gives up at this many times the boards that were expected, or at the number below.
const SURPRISE_IN_A_COUNT: f64 = 8.0;
const SMALL_COUNT: f64 = 65_536.0;
const NO_PANIC: &str = "no thread panicked";

pub(super) struct Search<'a, const N: usize> {
    pub(super) sides: &'a Sides<N>,
    pub(super) crew: &'a Crew<N>,
    pub(super) homes: &'a Perm,
    pub(super) history: &'a History,
    pub(super) length: usize,
    pub(super) tuning: &'a Tuning,
    pub(super) backend: Backend,
    pub(super) resources: &'a Resources,
}

/// A lift that has been sized.
struct Piece<'a> {
    candidate: &'a Candidate,
    forecast: Forecast,
    /// The estimate, if memory is ample.
    boards: f64,
}

/// Runs a walk that has about this many boards, and gives the first sequence that arrives.
type Runner<'a, const N: usize> =
    dyn FnMut(&Walk<N>, f64, &Tally) -> Result<Option<Vec<MoveIndex>>, Stop> + 'a;

impl<const N: usize> Search<'_, N> {
    /// The first sequence of these lifts. It gives up if they have over `most_boards`.
    pub(super) fn run(&self, candidates: &[Candidate], most_boards: f64) -> Result<Verdict, Stop> {
        let Some(mut pieces) = self.forecast_all(candidates, most_boards)? else {
            return Ok(Verdict::GaveUp);
        };
        pieces.sort_by(|a, b| b.boards.total_cmp(&a.boards));
        let large = pieces.partition_point(|it| it.boards >= self.tuning.boards_for_threads);
        let (large, small) = pieces.split_at(large);

        let first = self.search_side_by_side(small)?;
        let first = self.search_in_turn(large, first)?;
        Ok(first.map_or(Verdict::NoSequence, Verdict::Found))
    }

    /// It is `None` if they have too many boards.
    fn forecast_all<'a>(
        &self,
        candidates: &'a [Candidate],
        most_boards: f64,
    ) -> Result<Option<Vec<Piece<'a>>>, Stop> {
        let pieces = Mutex::new(Vec::new());
        let total = AtomicU64::new(0);
        let is_too_much = |kit: &mut Kit<N>, number: usize| {
            let candidate = &candidates[number];
            let forecast = self.forecast(candidate, &mut kit.walker)?;
            let boards = forecast.split(candidate.slack, f64::INFINITY).boards();
            pieces.lock().expect(NO_PANIC).push(Piece {
                candidate,
                forecast,
                boards,
            });
            Ok(total.fetch_add(boards as u64, Relaxed) as f64 + boards > most_boards)
        };
        let gave_up = self
            .crew
            .run(candidates.len(), &is_too_much, self.resources)?;
        Ok((!gave_up).then(|| pieces.into_inner().expect(NO_PANIC)))
    }

    fn forecast(&self, candidate: &Candidate, walker: &mut Walker<N>) -> Result<Forecast, Stop> {
        let mut count = |end, expected: Half| {
            let most = SMALL_COUNT.max(SURPRISE_IN_A_COUNT * expected.boards);
            let tally = Tally::new(most, &self.resources.clock);
            let walk = self.walk(candidate, end, expected.limit, Task::Count);
            walker.prepare(&walk, self.entries_for(expected.boards))?;
            walker.walk(&walk, &tally)?;
            Ok(tally.estimate())
        };
        let mut forecast = match self.history.get(&candidate.lift) {
            Some(forecast) => forecast,
            None => Forecast::new(self.sides.rate.work, &mut count)?,
        };
        forecast.refine(candidate.slack, &mut count)?;
        Ok(forecast)
    }

    /// Gives each piece to one thread. The largest come first, so that the threads end together.
    fn search_side_by_side(&self, pieces: &[Piece]) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let found = Mutex::new(Vec::new());
        let threads = self.resources.workers.count();
        let search_one = |Kit { walker, filter }: &mut Kit<N>, number: usize| {
            let mut alone = |walk: &Walk<N>, boards, tally: &Tally| {
                walker.prepare(walk, self.entries_for(boards))?;
                walker.walk(walk, tally)
            };
            let moves = self.search(&pieces[number], filter, threads, &mut alone)?;
            found.lock().expect(NO_PANIC).extend(moves);
            Ok(false)
        };
        self.crew.run(pieces.len(), &search_one, self.resources)?;
        Ok(found.into_inner().expect(NO_PANIC).into_iter().min())
    }

    /// Gives each piece to all threads. `first` is the first sequence so far.
    fn search_in_turn(
        &self,
        pieces: &[Piece],
        mut first: Option<Vec<MoveIndex>>,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let total: f64 = pieces.iter().map(|piece| piece.boards).sum();
        let mut done = 0.0;
        let mut filter = Pages::zeroed(1, &self.resources.ledger)?;
        for piece in pieces {
            let mut together = |walk: &Walk<N>, boards, tally: &Tally| {
                let (rival, halves_done) = match walk.end {
                    End::Far => (None, 0.0),
                    End::Near => (first.as_deref(), 1.0),
                };
                let report = |fraction: f64| {
                    let done = done + piece.boards * (halves_done + fraction) / 2.0;
                    self.resources.report(self.length, Some(done / total));
                };
                let errand = Errand {
                    walk,
                    tally,
                    entries: self.entries_for(boards),
                    rival,
                    report: &report,
                };
                self.crew.walk_together(&errand, self.resources)
            };
            let moves = self.search(piece, &mut filter, 1, &mut together)?;
            first = first.into_iter().chain(moves).min();
            done += piece.boards;
        }
        Ok(first)
    }

    /// The first sequence of one piece: the far side fills a filter, and the near side meets it.
    /// The memory is shared by this many filters. The less there is, the lower the far side's limit.
    fn search(
        &self,
        piece: &Piece,
        filter: &mut Pages<u64>,
        filters: usize,
        run: &mut Runner<N>,
    ) -> Result<Option<Vec<MoveIndex>>, Stop> {
        let Piece {
            candidate,
            mut forecast,
            ..
        } = *piece;
        let mut run_side = |forecast: &mut Forecast, end, half: Half, task: Task, most_boards| {
            let walk = self.walk(candidate, end, half.limit, task);
            let tally = Tally::new(most_boards, &self.resources.clock);
            let moves = run(&walk, half.boards, &tally)?;
            forecast.learn(end, half.limit, tally.estimate());
            Ok::<_, Stop>((moves, tally.has_too_many()))
        };
        loop {
            let free = SHARE_FOR_FILTERS * self.resources.ledger.room_for_tables() as f64;
            let most_bits = 8.0 * (free / filters as f64).max(size_of_val(&filter[..]) as f64);
            let split = forecast.split(candidate.slack, most_bits / FEWEST_BITS_PER_BOARD);
            let bits = split.far.boards.max(self.tuning.fewest_filtered) * BITS_PER_BOARD;
            let words = (bits.min(most_bits) / 64.0).ceil() as usize;
            filter.clear_first(words)?;
            let filter = &filter.as_atomic()[..words];

            let capacity = 64.0 * words as f64 / BITS_WHEN_OVERFULL;
            let (_, is_overfull) = run_side(
                &mut forecast,
                End::Far,
                split.far,
                Task::Fill(filter),
                capacity,
            )?;
            if !is_overfull {
                let (moves, _) = run_side(
                    &mut forecast,
                    End::Near,
                    split.near,
                    Task::Meet(filter),
                    f64::INFINITY,
                )?;
                self.history.insert(&candidate.lift, forecast);
                return Ok(moves);
            }
        }
    }

    fn walk<'a>(
        &'a self,
        candidate: &Candidate,
        end: End,
        limit: usize,
        task: Task<'a>,
    ) -> Walk<'a, N> {
        let turns = self
            .sides
            .rings
            .is_one_way()
            .then_some(candidate.lift.turns);
        Walk {
            sides: self.sides,
            end,
            root: self.sides.root(end, self.homes, &candidate.lift),
            turns,
            most_turns: turns.unwrap_or(self.length),
            slack: candidate.slack as u8,
            limit: limit as u8,
            task,
            backend: self.backend,
        }
    }

    /// How many boards each thread remembers, in a walk of about this size: a power of two.
    fn entries_for(&self, boards: f64) -> usize {
        let bytes = SHARE_FOR_ENTRIES * self.resources.ledger.table_limit() as f64;
        let affordable = bytes as usize / N / self.resources.workers.count();
        let wanted = (boards / BOARDS_PER_ENTRY) as usize;
        1 << wanted
            .min(affordable)
            .clamp(FEWEST_ENTRIES, MOST_ENTRIES)
            .ilog2()
    }
}
