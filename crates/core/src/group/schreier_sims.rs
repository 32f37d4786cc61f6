//! The Schreier–Sims algorithm, randomised and then verified: a stabiliser chain from a puzzle's
//! moves.
//!
//! Each link needs generators for the stabiliser in the link above. Schreier's lemma gives them:
//! take an element of the transversal, apply a generator, and divide so that the base point is
//! fixed again. The deterministic algorithm sifts each such *Schreier generator* through the links
//! below, and adds it to the next link if it does not sift. When all of them sift, the chain is
//! complete.
//!
//! On n cells with a few generators for each link, that is O(n²) sifts of O(n²) steps each, which
//! can take seconds on 256 cells. So there are two savings:
//!
//! - A few random elements nearly always generate a stabiliser. A chain built from them can be too
//!   small, but never too large. So if it reaches an upper bound on the order, it is complete and
//!   needs no verification. Most puzzles end here. A group below the bound, such as a wreath
//!   product, pays for the deterministic algorithm as well.
//! - The work is done in small steps, interleaved with a search. A board that is found quickly then
//!   never waits for the chain.

use fastrand::Rng;
use num_bigint::BigUint;

use super::chain::{Chain, Link, sifts_through};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::rank::{factorial, is_odd};
use crate::perm::{Perm, orbits};

/// Random elements for each link of an unverified chain. Each one more about halves the chance of a
/// miss.
const ELEMENTS_IF_UNVERIFIED: usize = 24;
/// Random elements for each link of a chain that must be verified, since each adds to that work.
const ELEMENTS_IF_VERIFIED: usize = 3;
/// Composing this many cells of two permutations takes about as long as a search spends on a board.
const CELLS_PER_BOARD: f64 = 32.0;
/// Building one link from random elements takes about this many products, most of them to make
/// the elements.
const PRODUCTS_PER_RANDOM_LINK: f64 = 1000.0;

/// What is known of a group's order, when a huge one need not be known exactly.
pub(crate) enum Size<'a> {
    Exactly(&'a Chain),
    AtLeast(f64),
}

pub(crate) struct ChainBuilder {
    moves: Vec<Perm>,
    stage: Stage,
    /// Time that [`work`](Self::work) has been given and has not yet used, in boards of a search.
    credit: f64,
}

enum Stage {
    NotBegun,
    Verifying(Verification),
    Complete(Chain),
}

impl ChainBuilder {
    pub(crate) fn new(moves: Vec<Perm>) -> Self {
        Self {
            moves,
            stage: Stage::NotBegun,
            credit: 0.0,
        }
    }

    /// The chain, if it is complete.
    pub(crate) fn chain(&self) -> Option<&Chain> {
        match &self.stage {
            Stage::Complete(chain) => Some(chain),
            _ => None,
        }
    }

    /// Works for about as long as a search of `boards` boards takes, and gives the chain if that
    /// completes it.
    pub(crate) fn work(
        &mut self,
        boards: f64,
        resources: &Resources,
    ) -> Result<Option<&Chain>, Stop> {
        self.credit += boards;
        while let Some(cost) = self.next_cost().filter(|&cost| cost <= self.credit) {
            self.advance(resources)?;
            self.credit -= cost;
        }
        Ok(self.chain())
    }

    pub(crate) fn finish(&mut self, resources: &Resources) -> Result<&Chain, Stop> {
        while self.chain().is_none() {
            self.advance(resources)?;
        }
        Ok(self.chain().expect("the loop ends with a chain"))
    }

    pub(crate) fn into_chain(mut self, resources: &Resources) -> Result<Chain, Stop> {
        self.finish(resources)?;
        match self.stage {
            Stage::Complete(chain) => Ok(chain),
            _ => unreachable!("the chain was just finished"),
        }
    }

    /// As [`finish`](Self::finish), but it stops verifying once the order is known to be above
    /// `limit`.
    pub(crate) fn finish_unless_above(
        &mut self,
        limit: f64,
        resources: &Resources,
    ) -> Result<Size<'_>, Stop> {
        while self.chain().is_none() {
            self.advance(resources)?;
            if let Stage::Verifying(verification) = &self.stage
                && verification.order_at_least > limit
            {
                return Ok(Size::AtLeast(verification.order_at_least));
            }
        }
        self.finish(resources).map(Size::Exactly)
    }

    /// What the next [`advance`](Self::advance) costs, in boards, if there is any work left.
    fn next_cost(&self) -> Option<f64> {
        let cells = self.moves[0].len() as f64;
        let product_for_each_link = cells * cells / CELLS_PER_BOARD;
        match self.stage {
            Stage::NotBegun => Some(PRODUCTS_PER_RANDOM_LINK * product_for_each_link),
            Stage::Verifying(_) => Some(product_for_each_link / 2.0),
            Stage::Complete(_) => None,
        }
    }

    /// Does one step of the work. Earlier steps survive a timeout, but not a lack of memory.
    fn advance(&mut self, resources: &Resources) -> Result<(), Stop> {
        resources.clock.check()?;
        self.stage = match std::mem::replace(&mut self.stage, Stage::NotBegun) {
            Stage::NotBegun => self.begin(resources)?,
            Stage::Verifying(verification) if verification.unverified_links == 0 => {
                Stage::Complete(verification.chain)
            }
            Stage::Verifying(mut verification) => {
                verification.sift_next_generator()?;
                Stage::Verifying(verification)
            }
            complete @ Stage::Complete(_) => complete,
        };
        Ok(())
    }

    fn begin(&self, resources: &Resources) -> Result<Stage, Stop> {
        let probable = probable_chain(&self.moves, resources)?;
        if probable.order() == upper_bound(&self.moves) {
            return Ok(Stage::Complete(probable));
        }
        let order_at_least = probable.order_as_float();
        drop(probable);
        let verification = Verification::new(&self.moves, ELEMENTS_IF_VERIFIED, resources)?;
        Ok(Stage::Verifying(Verification {
            order_at_least,
            ..verification
        }))
    }
}

/// An unverified chain. It is nearly always complete, and whatever it contains is in the group.
pub(crate) fn probable_chain(moves: &[Perm], resources: &Resources) -> Result<Chain, Stop> {
    random_chain(moves, ELEMENTS_IF_UNVERIFIED, resources, |_| {})
}

/// A chain in which each link is generated by `count` random elements of the stabiliser in the
/// link above. `keep` is handed each link's generators.
fn random_chain(
    moves: &[Perm],
    count: usize,
    resources: &Resources,
    mut keep: impl FnMut(Vec<Perm>),
) -> Result<Chain, Stop> {
    let mut random = Rng::with_seed(0);
    let mut links = Vec::new();
    let mut generators = moves.to_vec();
    while let Some(link) = Link::new(&generators, &resources.ledger)? {
        resources.clock.check()?;
        let in_stabiliser = random_elements(&generators, &mut random)
            .take(count)
            .map(|element| fixing_the_base_point(&link, &element))
            .collect();
        keep(std::mem::replace(&mut generators, in_stabiliser));
        links.push(link);
    }
    Ok(Chain { links })
}

/// An element of the link's group, divided so that it is in the stabiliser.
fn fixing_the_base_point(link: &Link, element: &Perm) -> Perm {
    let mut quotient = element.to_vec();
    let is_divided = link.divide(&mut quotient);
    assert!(is_divided, "a group keeps its base point within the orbit");
    Perm::of(&quotient)
}

/// The deterministic algorithm, under way. It works from the bottom of the chain up.
pub(super) struct Verification {
    pub(super) chain: Chain,
    /// By link.
    generators: Vec<Vec<Perm>>,
    /// By link and index in its orbit: how many of the link's generators have been applied there.
    tried: Vec<Vec<u16>>,
    /// How many links, from the top, are still to be verified. The rest are a complete chain of
    /// their own group.
    pub(super) unverified_links: usize,
    order_at_least: f64,
    lease: Lease,
}

impl Verification {
    /// Starts from a chain built from `count` random elements for each link.
    pub(super) fn new(moves: &[Perm], count: usize, resources: &Resources) -> Result<Self, Stop> {
        let mut generators = Vec::new();
        let chain = random_chain(moves, count, resources, |own| generators.push(own))?;
        let links = chain.links.len();
        let perms = moves.len() + links * count;
        Ok(Self {
            generators,
            tried: vec![Vec::new(); links],
            unverified_links: links,
            order_at_least: chain.order_as_float(),
            lease: resources.ledger.lease(perms * bytes_to_keep(&moves[0]))?,
            chain,
        })
    }

    /// Sifts one Schreier generator of the lowest unverified link, or finds that link done.
    pub(super) fn sift_next_generator(&mut self) -> Result<(), Stop> {
        let depth = self.unverified_links - 1;
        let Some(generator) = self.next_schreier_generator(depth) else {
            self.unverified_links -= 1;
            return Ok(());
        };
        if !sifts_through(&self.chain.links[depth + 1..], &generator) {
            self.add_generator(depth + 1, generator)?;
            self.unverified_links += 1;
        }
        Ok(())
    }

    fn next_schreier_generator(&mut self, depth: usize) -> Option<Perm> {
        let link = &self.chain.links[depth];
        let generators = &self.generators[depth];
        let tried = &mut self.tried[depth];
        tried.resize(link.orbit_len(), 0);
        let index = tried
            .iter()
            .position(|&count| usize::from(count) < generators.len())?;
        let generator = &generators[usize::from(tried[index])];
        tried[index] += 1;
        Some(fixing_the_base_point(
            link,
            &generator.then(&link.element(index)),
        ))
    }

    fn add_generator(&mut self, depth: usize, generator: Perm) -> Result<(), Stop> {
        self.lease.grow(bytes_to_keep(&generator))?;
        if let Some(link) = self.chain.links.get_mut(depth) {
            self.generators[depth].push(generator);
            return link.close_orbit(&self.generators[depth]);
        }
        let generators = vec![generator];
        let ledger = self.lease.ledger();
        let link = Link::new(&generators, ledger)?.expect("the identity would have sifted through");
        self.chain.links.push(link);
        self.generators.push(generators);
        self.tried.push(Vec::new());
        Ok(())
    }
}

/// A generator's memory, with its share of the lists that hold it and count its tries.
fn bytes_to_keep(generator: &Perm) -> usize {
    2 * generator.len() + 64
}

/// Random elements by *product replacement*: members of a pool are multiplied together again and
/// again. The pool always generates the same group, and soon forgets what it began as.
fn random_elements(generators: &[Perm], random: &mut Rng) -> impl Iterator<Item = Perm> {
    let pool_size = generators.len().max(8);
    let mut pool: Vec<Perm> = generators.iter().cycle().take(pool_size).cloned().collect();
    let mut product = pool[0].clone();
    let products = std::iter::repeat_with(move || {
        let first = random.usize(..pool_size);
        let second = (first + random.usize(1..pool_size)) % pool_size;
        pool[first] = pool[first].then(&pool[second]);
        product = product.then(&pool[first]);
        product.clone()
    });
    let warm_up = 40 + 4 * pool_size;
    // Successive products are correlated, so every other one is skipped.
    products.skip(warm_up).step_by(2)
}

/// An upper bound on the group's order. At most, the moves make every permutation of every orbit.
/// But an element's parities on the k orbits are a vector over GF(2), which lies in the span of the
/// moves' vectors. If that span has dimension d, only one in 2^(k − d) of those permutations
/// qualifies.
fn upper_bound(moves: &[Perm]) -> BigUint {
    let mut orbits = orbits(moves[0].len(), moves);
    orbits.retain(|orbit| orbit.len() > 1);
    for orbit in &mut orbits {
        orbit.sort_unstable();
    }
    let patterns = moves.iter().map(|perm| parities(perm, &orbits));
    let halvings = orbits.len() - dimension_of_span(patterns);
    let everything: BigUint = orbits.iter().map(|orbit| factorial(orbit.len())).product();
    everything >> halvings
}

/// A bit for each orbit, set where `perm` is odd. At most 128 orbits have two cells or more.
fn parities(perm: &Perm, sorted_orbits: &[Vec<usize>]) -> u128 {
    let mut bits = 0;
    for orbit in sorted_orbits {
        let images: Vec<u8> = orbit.iter().map(|&cell| perm[cell]).collect();
        bits = (bits << 1) | u128::from(is_odd(&images));
    }
    bits
}

/// How many of these bit vectors are independent under XOR, by Gaussian elimination.
fn dimension_of_span(vectors: impl Iterator<Item = u128>) -> usize {
    let mut basis: Vec<u128> = Vec::new();
    for mut vector in vectors {
        for known in &basis {
            // This clears the highest bit of `known`, if `vector` has it.
            vector = vector.min(vector ^ known);
        }
        if vector != 0 {
            basis.push(vector);
        }
    }
    basis.len()
}
