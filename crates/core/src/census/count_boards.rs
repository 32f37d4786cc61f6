//! How many boards are reachable, without their distances.
//!
//! By the orbit–stabiliser theorem, that is the group's order divided by the order of the start's
//! stabiliser: the elements that only permute identical tiles. With distinct tiles the stabiliser
//! is trivial. Otherwise a formula may give its order, or else a backtrack search in the chain. If
//! that takes too long, a frontier search counts the boards.

use num_bigint::BigUint;

use super::frontier::FrontierSearch;
use super::result::CensusOptions;
use crate::budget::{Budget, Ledger, Resources};
use crate::error::{Result, Stop};
use crate::group::{Backtrack, Chain, ChainBuilder};
use crate::perm::rank::factorial;
use crate::perm::vector::Backend;
use crate::perm::{Perm, Tile, orbits};
use crate::puzzle::Puzzle;

/// The backtrack search is given up after looking at this many cells, in about a second.
const MOST_CELLS_TRIED: usize = 20_000_000;
/// The frontier search gives up at this many boards or this much memory, so it takes seconds at
/// most.
const MOST_SEARCHED_BOARDS: u64 = 16_000_000;
const MOST_SEARCHED_BYTES: u64 = 256 << 20;

/// The exact number of boards that the moves can make of the start, or `None` where identical tiles
/// leave it uncertain. It fails if the budget runs out.
///
/// ```
/// use magicboard_core::{Budget, Puzzle, count_boards};
///
/// let boards = count_boards(&Puzzle::named("magic:2x7")?, &Budget::default())?;
/// assert_eq!(boards, Some(87_178_291_200u64.into()));
/// # Ok::<(), magicboard_core::Error>(())
/// ```
pub fn count_boards(puzzle: &Puzzle, budget: &Budget) -> Result<Option<BigUint>> {
    let mut resources = Resources::new(budget);
    let mut builder = ChainBuilder::new(puzzle.perms());
    let chain = builder.finish(&resources)?;
    if let Some(boards) = by_group(puzzle, chain, &resources)? {
        return Ok(Some(boards));
    }
    drop(builder);
    resources.ledger = Ledger::new(Some(resources.ledger.budget().min(MOST_SEARCHED_BYTES)));
    by_frontier_search(puzzle, &resources)
}

/// The count, if the group gives it in good time.
pub(super) fn by_group(
    puzzle: &Puzzle,
    chain: &Chain,
    resources: &Resources,
) -> Result<Option<BigUint>, Stop> {
    if puzzle.has_distinct_tiles() {
        return Ok(Some(chain.order()));
    }
    if let Some(boards) = by_formula(puzzle, chain) {
        return Ok(Some(boards));
    }
    let stabiliser = stabiliser_order(puzzle, resources)?;
    Ok(stabiliser.map(|order| chain.order() / order))
}

/// The order of the start's stabiliser. The search has a chain of its own, whose first base points
/// hold the rarest tiles: those leave few choices, so wrong branches end early.
fn stabiliser_order(puzzle: &Puzzle, resources: &Resources) -> Result<Option<BigUint>, Stop> {
    let mut identical_cells = identical_cells(puzzle);
    identical_cells.sort_by_key(Vec::len);
    let cells = identical_cells.concat();
    let moves = puzzle.perms().into_iter();
    let moves = moves.map(|perm| perm.restricted_to(&cells)).collect();
    let start: Vec<Tile> = cells
        .iter()
        .map(|&cell| puzzle.start().cells[cell])
        .collect();
    let chain = ChainBuilder::new(moves).into_chain(resources)?;
    let backtrack = Backtrack {
        chain: &chain,
        orbit_leaders: &chain.orbit_leaders(cells.len()),
        target: &start,
        tries_left: (MOST_CELLS_TRIED / cells.len()) as u64,
        clock: &resources.clock,
    };
    backtrack.stabiliser_order()
}

/// The sets of cells that are in one orbit and start with one tile.
fn identical_cells(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let start = &puzzle.start().cells;
    let mut sets = Vec::new();
    for mut orbit in orbits(puzzle.cells(), &puzzle.perms()) {
        orbit.sort_by_key(|&cell| start[cell]);
        sets.extend(orbit.chunk_by(|&a, &b| start[a] == start[b]).map(Vec::from));
    }
    sets
}

/// The count, if the start's stabiliser is the whole Young subgroup or half of it. That subgroup is
/// every permutation of identical tiles within their orbits.
fn by_formula(puzzle: &Puzzle, chain: &Chain) -> Option<BigUint> {
    let identical_cells = identical_cells(puzzle);
    let young_order: BigUint = identical_cells
        .iter()
        .map(|set| factorial(set.len()))
        .product();

    // Swaps of neighbours in those lists generate the Young subgroup.
    let mut pairs = identical_cells.iter().flat_map(|set| set.windows(2));
    if pairs.all(|pair| chain.contains(&Perm::swap(puzzle.cells(), pair[0], pair[1]))) {
        return Some(chain.order() / young_order);
    }
    // If the group has half of the permutations within its orbits, and lacks part of the Young
    // subgroup, then it has exactly half of that. The two halves cancel.
    let orbits = orbits(puzzle.cells(), &puzzle.perms());
    let everything: BigUint = orbits.iter().map(|orbit| factorial(orbit.len())).product();
    (chain.order() * 2u8 == everything).then(|| everything / young_order)
}

fn by_frontier_search(puzzle: &Puzzle, resources: &Resources) -> Result<Option<BigUint>> {
    let options = CensusOptions::default();
    let mut frontier = FrontierSearch::new(puzzle, options, Backend::fastest(), resources)?;
    frontier.grow_while(|frontier| frontier.boards_seen() < MOST_SEARCHED_BOARDS);
    let census = frontier.finish().census;
    match census.stopped {
        None => Ok(census.complete.then(|| census.boards().into())),
        Some(stop) if stop.is_for_memory() => Ok(None),
        Some(stop) => Err(stop.into()),
    }
}
