//! The census as lists of boards: for identical tiles, and for the first levels of a huge puzzle.

use super::{Census, CensusOptions, Lowest};
use crate::error::Stop;
use crate::puzzle::Puzzle;
use crate::search::{Ball, Grammar, Meter, pack, with_width};

/// Counts for as long as `goes_on` accepts the size of the last level, and of all levels together.
pub(super) fn count(
    puzzle: &Puzzle,
    options: CensusOptions,
    meter: &Meter,
    known_total: Option<f64>,
    goes_on: impl Fn(usize, usize) -> bool,
) -> Census {
    with_width!(puzzle.cells(), |N| grow::<N>(
        puzzle,
        options,
        meter,
        known_total,
        &goes_on
    ))
    .unwrap_or_else(|stop| Census {
        stopped: Some(stop),
        ..Census::of_start(puzzle, options)
    })
}

fn grow<const N: usize>(
    puzzle: &Puzzle,
    options: CensusOptions,
    meter: &Meter,
    known_total: Option<f64>,
    goes_on: &dyn Fn(usize, usize) -> bool,
) -> Result<Census, Stop> {
    let grammar = Grammar::<N>::new(&puzzle.perms(), usize::MAX, meter.backend)?;
    let mut ball = Ball::new(pack(&puzzle.start().cells), grammar, meter)?;
    let is_complete = |ball: &Ball<N>| ball.is_complete() || known_total == Some(ball.len() as f64);
    let mut stopped = None;
    while stopped.is_none()
        && !is_complete(&ball)
        && options.goes_past(ball.radius())
        && goes_on(ball.level(ball.radius()).0.len(), ball.len())
    {
        let total = known_total.filter(|_| options.max_moves.is_none());
        meter.report(
            ball.radius() + 1,
            total.map(|total| ball.len() as f64 / total),
        );
        stopped = ball.grow(meter).err();
    }
    let last = ball.radius() - usize::from(ball.is_complete());
    let mut lowest = Lowest::new(options.farthest);
    ball.level(last)
        .0
        .iter()
        .for_each(|board| lowest.offer(&board[..puzzle.cells()]));
    Ok(Census {
        counts: (0..=last)
            .map(|distance| ball.level(distance).0.len() as u64)
            .collect(),
        complete: is_complete(&ball),
        farthest: lowest.into_boards(puzzle),
        stopped,
    })
}
