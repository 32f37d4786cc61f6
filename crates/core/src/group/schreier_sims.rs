//! Building a stabiliser chain from a puzzle's moves: the Schreier–Sims algorithm.
//!
//! Each link needs generators for the stabiliser in the link above. Schreier's lemma gives them:
//! take an element of the transversal, apply a generator, and divide so that the base is fixed
//! again. The plain method sifts each such *Schreier generator* through the links below, and adds
//! it to the next link if it does not go through. When all go through, the chain is complete.
//!
//! That can take seconds on 256 cells, so there are two savings:
//!
//! - A few random elements nearly always generate a stabiliser. A chain guessed from them can be
//!   too small, but never too large. So if it reaches an upper bound on the order, it is complete,
//!   and nothing needs to be checked. Most puzzles end here.
//! - The work is done in small parts, which a search can pay for as it goes. A board that is found
//!   quickly then never waits for the chain.

use fastrand::Rng;
use num_bigint::BigUint;

use super::chain::{Chain, Link, sifts_through};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::perm::rank::{factorial, is_odd};
use crate::perm::{Perm, orbits};

/// Random elements for each link of the guess. Each one more about halves the chance of a miss.
const ELEMENTS_TO_GUESS: usize = 24;
/// Random elements for each link of a chain that must be checked, since each adds to that work.
const ELEMENTS_TO_CHECK: usize = 3;
/// A search tries a board in about the time that this many cells of a permutation are composed.
const CELLS_PER_BOARD: f64 = 32.0;
/// Guessing one link takes about this many products, most of them to make random elements.
const PRODUCTS_PER_GUESSED_LINK: f64 = 1000.0;

/// What is known of a group, when a huge one need not be known exactly.
pub(crate) enum Size<'a> {
    Exactly(&'a Chain),
    AtLeast(f64),
}

pub(crate) struct ChainBuilder {
    moves: Vec<Perm>,
    stage: Stage,
    /// Work that has been paid for and not yet done, in boards of a search.
    credit: f64,
}

enum Stage {
    NotBegun,
    Checking(Check),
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

    /// Works for about as long as a search of so many boards takes, and gives the chain if that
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

    /// As [`finish`](Self::finish), but it stops checking once the order is plainly above `limit`.
    pub(crate) fn finish_unless_above(
        &mut self,
        limit: f64,
        resources: &Resources,
    ) -> Result<Size<'_>, Stop> {
        while self.chain().is_none() {
            self.advance(resources)?;
            if let Stage::Checking(check) = &self.stage
                && check.order_at_least > limit
            {
                return Ok(Size::AtLeast(check.order_at_least));
            }
        }
        self.finish(resources).map(Size::Exactly)
    }

    /// What the next [`advance`](Self::advance) costs, in boards, if there is any work left.
    fn next_cost(&self) -> Option<f64> {
        let cells = self.moves[0].len() as f64;
        let product_for_each_link = cells * cells / CELLS_PER_BOARD;
        match self.stage {
            Stage::NotBegun => Some(PRODUCTS_PER_GUESSED_LINK * product_for_each_link),
            Stage::Checking(_) => Some(product_for_each_link / 2.0),
            Stage::Complete(_) => None,
        }
    }

    /// Does one part of the work. Earlier parts survive a timeout, but not a lack of memory.
    fn advance(&mut self, resources: &Resources) -> Result<(), Stop> {
        resources.clock.check()?;
        self.stage = match std::mem::replace(&mut self.stage, Stage::NotBegun) {
            Stage::NotBegun => self.begin(resources)?,
            Stage::Checking(check) if check.unchecked_links == 0 => Stage::Complete(check.chain),
            Stage::Checking(mut check) => {
                check.sift_next_generator()?;
                Stage::Checking(check)
            }
            complete @ Stage::Complete(_) => complete,
        };
        Ok(())
    }

    fn begin(&self, resources: &Resources) -> Result<Stage, Stop> {
        let guess = probable_chain(&self.moves, resources)?;
        if guess.order() == upper_bound(&self.moves) {
            return Ok(Stage::Complete(guess));
        }
        let order_at_least = guess.order_as_float();
        drop(guess);
        let check = Check::new(&self.moves, ELEMENTS_TO_CHECK, resources)?;
        Ok(Stage::Checking(Check {
            order_at_least,
            ..check
        }))
    }
}

/// A chain that is quickly made and nearly always complete. What it contains is in the group.
pub(crate) fn probable_chain(moves: &[Perm], resources: &Resources) -> Result<Chain, Stop> {
    guess_chain(moves, ELEMENTS_TO_GUESS, resources, |_| {})
}

/// A chain in which each link is generated by `count` random elements of the stabiliser in the
/// link above. `keep` is handed each link's generators.
fn guess_chain(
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
            .map(|element| fixing_the_base(&link, &element))
            .collect();
        keep(std::mem::replace(&mut generators, in_stabiliser));
        links.push(link);
    }
    Ok(Chain { links })
}

/// An element of the link's group, divided so that it is in the stabiliser.
fn fixing_the_base(link: &Link, element: &Perm) -> Perm {
    let mut quotient = element.to_vec();
    let is_divided = link.divide(&mut quotient);
    assert!(is_divided, "a group keeps its base within the orbit");
    Perm::of(&quotient)
}

/// The plain method, under way. It works from the bottom of the chain up.
pub(super) struct Check {
    pub(super) chain: Chain,
    /// By link.
    generators: Vec<Vec<Perm>>,
    /// By link and place: with how many of the link's generators it has been tried.
    tried: Vec<Vec<u16>>,
    /// The links below these are known to be a complete chain of their own group.
    pub(super) unchecked_links: usize,
    order_at_least: f64,
    lease: Lease,
}

impl Check {
    /// Starts from a guess with `count` random elements for each link.
    pub(super) fn new(moves: &[Perm], count: usize, resources: &Resources) -> Result<Self, Stop> {
        let mut generators = Vec::new();
        let chain = guess_chain(moves, count, resources, |own| generators.push(own))?;
        let links = chain.links.len();
        let perms = moves.len() + links * count;
        Ok(Self {
            generators,
            tried: vec![Vec::new(); links],
            unchecked_links: links,
            order_at_least: chain.order_as_float(),
            lease: resources.ledger.lease(perms * bytes_to_keep(&moves[0]))?,
            chain,
        })
    }

    /// Sifts one Schreier generator of the lowest unchecked link, or finds that link done.
    pub(super) fn sift_next_generator(&mut self) -> Result<(), Stop> {
        let depth = self.unchecked_links - 1;
        let Some(generator) = self.next_schreier_generator(depth) else {
            self.unchecked_links -= 1;
            return Ok(());
        };
        if !sifts_through(&self.chain.links[depth + 1..], &generator) {
            self.add_generator(depth + 1, generator)?;
            self.unchecked_links += 1;
        }
        Ok(())
    }

    fn next_schreier_generator(&mut self, depth: usize) -> Option<Perm> {
        let link = &self.chain.links[depth];
        let generators = &self.generators[depth];
        let tried = &mut self.tried[depth];
        tried.resize(link.orbit_len(), 0);
        let place = tried
            .iter()
            .position(|&count| usize::from(count) < generators.len())?;
        let generator = &generators[usize::from(tried[place])];
        tried[place] += 1;
        Some(fixing_the_base(link, &generator.then(&link.element(place))))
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
    // Neighbours in this stream are too much alike, so every other one is passed over.
    products.skip(warm_up).step_by(2)
}

/// At best the moves make every permutation of every orbit. But each move is odd or even on each
/// orbit, and each pattern of parities that the moves cannot combine to halves the count.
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
