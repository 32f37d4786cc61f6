//! A chain of ever smaller subgroups, each made by fewer of the puzzle's moves.
//!
//! Each subgroup gives up as few moves as will split an orbit of cells. Subgroups are then skipped for as
//! long as a step is still an easy search. On a cube this finds the two phases of Kociemba's method:
//! all moves, and then U, D and the half turns.

use fastrand::Rng;

use crate::budget::Resources;
use crate::error::Stop;
use crate::group::{Chain, probable_chain};
use crate::perm::{MoveIndex, Perm, moving_cells, orbits};

/// A search of this many boards takes seconds.
const HARDEST_STEP: f64 = 1e14;
/// The sets of moves that are made at random, for each next subgroup.
const CANDIDATES: usize = 64;
/// Those with the most moves, whose groups are measured.
const MEASURED: usize = 8;

pub(super) struct Subgroup {
    pub(super) moves: Vec<MoveIndex>,
    /// Of the group that they make. It may miss some of the group, but never has too much.
    pub(super) chain: Chain,
}

impl Subgroup {
    fn new(set: Vec<MoveIndex>, moves: &[Perm], resources: &Resources) -> Result<Self, Stop> {
        Ok(Self {
            chain: probable_chain(&chosen(&set, moves), resources)?,
            moves: set,
        })
    }

    /// How many boards the search from this subgroup down to that one has.
    fn step_to(&self, lower: &Self) -> f64 {
        self.chain.order_as_float() / lower.chain.order_as_float()
    }
}

/// From every move down to none, with steps of about `easy_step` boards. It is `None` if some step
/// is too large, as where one move turns the whole board.
pub(super) fn subgroup_chain(
    moves: &[Perm],
    easy_step: f64,
    resources: &Resources,
) -> Result<Option<Vec<Subgroup>>, Stop> {
    let mut random = Rng::with_seed(0);
    let mut subgroups = Vec::new();
    let mut upper = Subgroup::new((0..moves.len()).collect(), moves, resources)?;
    while !moving_cells(moves[0].len(), &chosen(&upper.moves, moves)).is_empty() {
        let mut candidates = Vec::new();
        for set in splitting_sets(&upper.moves, moves, &mut random, resources)? {
            candidates.push(Subgroup::new(set, moves, resources)?);
        }
        let lower = best_below(&upper, candidates, easy_step);
        if upper.step_to(&lower) > HARDEST_STEP {
            return Ok(None);
        }
        subgroups.push(std::mem::replace(&mut upper, lower));
    }
    subgroups.push(upper);
    Ok(Some(with_fewest_steps(subgroups, easy_step)))
}

/// Some largest subsets of `set` under which the cells have more orbits.
fn splitting_sets(
    set: &[MoveIndex],
    moves: &[Perm],
    random: &mut Rng,
    resources: &Resources,
) -> Result<Vec<Vec<MoveIndex>>, Stop> {
    let orbit_count = |set: &[MoveIndex]| orbits(moves[0].len(), &chosen(set, moves)).len();
    let fewest_orbits = orbit_count(set);
    let mut shuffled = set.to_vec();
    let mut subsets = Vec::new();
    for _ in 0..CANDIDATES {
        random.shuffle(&mut shuffled);
        let mut subset = Vec::new();
        for &move_index in &shuffled {
            resources.clock.check()?;
            subset.push(move_index);
            if orbit_count(&subset) == fewest_orbits {
                subset.pop();
            }
        }
        subset.sort_unstable();
        if !subsets.contains(&subset) {
            subsets.push(subset);
        }
    }
    subsets.sort_by_key(|subset| std::cmp::Reverse(subset.len()));
    subsets.truncate(MEASURED);
    Ok(subsets)
}

/// Many moves in a small group make short paths. If no step is easy, it is the least hard.
fn best_below(upper: &Subgroup, candidates: Vec<Subgroup>, easy_step: f64) -> Subgroup {
    let step = |lower: &Subgroup| upper.step_to(lower);
    let (easy, hard): (Vec<Subgroup>, Vec<Subgroup>) = candidates
        .into_iter()
        .partition(|lower| step(lower) <= easy_step);
    let by_step = |a: &Subgroup, b: &Subgroup| step(a).total_cmp(&step(b));
    let richest = easy
        .into_iter()
        .max_by(|a, b| a.moves.len().cmp(&b.moves.len()).then(by_step(a, b)));
    richest
        .or_else(|| hard.into_iter().min_by(by_step))
        .expect("there is always a candidate")
}

/// From the bottom up, a subgroup is kept only if the step past it would not be easy.
fn with_fewest_steps(subgroups: Vec<Subgroup>, easy_step: f64) -> Vec<Subgroup> {
    // A stage with one move left would save next to nothing, and its orbits say too little.
    let is_slight = |step: f64| step.powi(6) <= easy_step;
    let mut kept: Vec<Subgroup> = Vec::new();
    for subgroup in subgroups.into_iter().rev() {
        if let [.., lower, middle] = &kept[..]
            && (subgroup.step_to(lower) <= easy_step
                || is_slight(middle.step_to(lower)) && subgroup.step_to(lower) <= HARDEST_STEP)
        {
            kept.pop();
        }
        kept.push(subgroup);
    }
    kept.reverse();
    kept
}

pub(super) fn chosen(set: &[MoveIndex], moves: &[Perm]) -> Vec<Perm> {
    set.iter().map(|&index| moves[index].clone()).collect()
}
