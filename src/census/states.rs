//! How many boards are reachable, without their distances.

use num_bigint::BigUint;

use super::{CensusOptions, sparse};
use crate::budget::Budget;
use crate::error::{Result, Stop};
use crate::perm::chain::Chain;
use crate::perm::rank::factorial;
use crate::perm::{Perm, orbits};
use crate::puzzle::Puzzle;
use crate::search::Meter;

/// Identical tiles that fit no formula are listed, up to this many bytes of boards.
const MOST_LISTED_BYTES: u64 = 256 << 20;

/// The exact number of boards that the moves can make of the start, or `None` where identical tiles
/// leave it uncertain. It fails if the time runs out.
///
/// ```
/// use magicboard::{Budget, Puzzle, count_boards};
///
/// let boards = count_boards(&Puzzle::named("magic:2x7")?, &Budget::default())?;
/// assert_eq!(boards, Some(87_178_291_200u64.into()));
/// # Ok::<(), magicboard::Error>(())
/// ```
pub fn count_boards(puzzle: &Puzzle, budget: &Budget) -> Result<Option<BigUint>> {
    let meter = Meter::new(budget);
    let chain = Chain::new(&puzzle.perms(), || meter.check())?;
    if puzzle.has_distinct_tiles() {
        return Ok(Some(chain.order()));
    }
    if let Some(boards) = by_formula(puzzle, &chain) {
        return Ok(Some(boards));
    }
    let mut held_back = meter.lease();
    meter.resize(
        &mut held_back,
        meter.free_memory().saturating_sub(MOST_LISTED_BYTES),
    )?;
    let census = sparse::count(puzzle, CensusOptions::default(), &meter, None, |_, _| true);
    match census.stopped {
        None => Ok(Some(census.boards().into())),
        Some(Stop::Memory) => Ok(None),
        Some(stop) => Err(stop.into()),
    }
}

/// The group's order over the number of its elements that leave the start looking the same, in the
/// cases where that number is plain: all of the swaps of like tiles in an orbit, or half of them.
fn by_formula(puzzle: &Puzzle, chain: &Chain) -> Option<BigUint> {
    let (start, cells) = (&puzzle.start().cells, puzzle.cells());
    let mut orbits = orbits(cells, &puzzle.perms());
    orbits
        .iter_mut()
        .for_each(|orbit| orbit.sort_by_key(|&cell| start[cell]));
    let alike: Vec<&[usize]> = orbits
        .iter()
        .flat_map(|orbit| orbit.chunk_by(|&a, &b| start[a] == start[b]))
        .collect();
    let mut swaps = alike
        .iter()
        .flat_map(|cells| cells.windows(2))
        .map(|pair| Perm::swap(cells, pair[0], pair[1]));
    let unseen: BigUint = alike.iter().map(|cells| factorial(cells.len())).product();
    let everything: BigUint = orbits.iter().map(|orbit| factorial(orbit.len())).product();
    if swaps.all(|swap| chain.contains(swap)) {
        Some(chain.order() / unseen)
    } else {
        (chain.order() * 2u8 == everything).then(|| everything / unseen)
    }
}
