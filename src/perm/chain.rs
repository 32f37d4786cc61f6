//! Stabiliser chains (Schreier–Sims): the exact size of a group, and whether it holds a permutation.
//!
//! Random elements give a chain quickly, but it may be too small. It is trusted only when it reaches
//! an upper bound on the group's order, or after every Schreier generator has been checked.

use fastrand::Rng;
use num_bigint::BigUint;

use super::rank::{factorial, is_odd};
use super::{Perm, orbits};

/// One step down the chain: a group, and the orbit of the cell that the next group fixes.
#[derive(Clone)]
pub(crate) struct Link {
    pub(crate) generators: Vec<Perm>,
    /// The first cell is the base.
    pub(crate) orbit: Vec<usize>,
    /// For each cell of the orbit, an element that maps the base there, and its inverse.
    pub(crate) carriers: Vec<(Perm, Perm)>,
    /// Each cell's place in the orbit.
    pub(crate) places: Vec<Option<u8>>,
    /// For each cell of the orbit, how many generators have had their Schreier generator checked.
    checked: Vec<usize>,
}

impl Link {
    /// `None` if the generators move nothing.
    fn new(generators: Vec<Perm>) -> Option<Self> {
        let base = generators
            .iter()
            .filter_map(|perm| perm.moved_cells().next())
            .min()?;
        let identity = Perm::identity(generators[0].len());
        let mut places = vec![None; identity.len()];
        places[base] = Some(0);
        let carriers = vec![(identity.clone(), identity)];
        let mut link = Self {
            generators,
            orbit: vec![base],
            carriers,
            places,
            checked: vec![0],
        };
        link.close_orbit();
        Some(link)
    }

    fn close_orbit(&mut self) {
        let mut place = 0;
        while let Some(&cell) = self.orbit.get(place) {
            for generator in &self.generators {
                let image = generator.image(cell);
                if self.places[image].is_none() {
                    let carrier = generator.then(&self.carriers[place].0);
                    self.places[image] = Some(self.orbit.len() as u8);
                    self.orbit.push(image);
                    self.carriers.push((carrier.clone(), carrier.inverse()));
                    self.checked.push(0);
                }
            }
            place += 1;
        }
    }

    /// What is left of `perm` once it is made to fix the base, if this group can do that.
    fn strip(&self, perm: Perm) -> Option<Perm> {
        match self.places[perm.image(self.orbit[0])]? {
            0 => Some(perm),
            place => Some(self.carriers[usize::from(place)].1.then(&perm)),
        }
    }

    fn next_schreier_generator(&mut self) -> Option<Perm> {
        let place = self
            .checked
            .iter()
            .position(|&done| done < self.generators.len())?;
        self.checked[place] += 1;
        self.strip(self.generators[self.checked[place] - 1].then(&self.carriers[place].0))
    }
}

/// A certified chain. Every element is one carrier from each link, composed in order.
pub(crate) struct Chain {
    pub(crate) links: Vec<Link>,
}

impl Chain {
    /// Gives up as soon as `keep_going` fails.
    pub(crate) fn new<E>(
        moves: &[Perm],
        keep_going: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let hopeful = Self::from_random_elements(moves, 24);
        if hopeful.order() == upper_bound(moves) {
            return Ok(hopeful);
        }
        // Checking takes time for each generator, so start again with few.
        let mut chain = Self::from_random_elements(moves, 3);
        chain.complete(keep_going)?;
        Ok(chain)
    }

    pub(crate) fn order(&self) -> BigUint {
        self.links.iter().map(|link| link.orbit.len()).product()
    }

    /// The order: exact below 2^53, and infinite past the range of a float.
    pub(crate) fn size(&self) -> f64 {
        self.links
            .iter()
            .map(|link| link.orbit.len() as f64)
            .product()
    }

    pub(crate) fn contains(&self, perm: Perm) -> bool {
        self.holds_from(0, perm)
    }

    fn holds_from(&self, depth: usize, perm: Perm) -> bool {
        let rest = self.links[depth..]
            .iter()
            .try_fold(perm, |perm, link| link.strip(perm));
        rest.is_some_and(|rest| rest.moved_cells().next().is_none())
    }

    /// Gives each link `count` random elements of the stabiliser in the link above.
    fn from_random_elements(moves: &[Perm], count: usize) -> Self {
        let mut random = Rng::with_seed(0);
        let mut links = Vec::new();
        let mut generators = moves.to_vec();
        while let Some(link) = Link::new(generators) {
            let elements = random_elements(&link.generators, &mut random);
            generators = elements
                .take(count)
                .filter_map(|element| link.strip(element))
                .collect();
            links.push(link);
        }
        Self { links }
    }

    /// Checks Schreier generators from the bottom up, adding those that the chain lacks.
    fn complete<E>(&mut self, keep_going: impl Fn() -> Result<(), E>) -> Result<(), E> {
        // The links from here down are known to be a complete chain of their own group.
        let mut sound = self.links.len();
        while sound > 0 {
            keep_going()?;
            match self.links[sound - 1].next_schreier_generator() {
                None => sound -= 1,
                Some(perm) if self.holds_from(sound, perm.clone()) => {}
                Some(perm) => {
                    if let Some(link) = self.links.get_mut(sound) {
                        link.generators.push(perm);
                        link.close_orbit();
                    } else {
                        self.links.extend(Link::new(vec![perm]));
                    }
                    sound += 1;
                }
            }
        }
        Ok(())
    }
}

/// Product replacement: a pool that keeps generating the group while its members are multiplied together.
fn random_elements(generators: &[Perm], random: &mut Rng) -> impl Iterator<Item = Perm> {
    let mut pool: Vec<Perm> = generators
        .iter()
        .cycle()
        .take(generators.len().max(8))
        .cloned()
        .collect();
    let mut product = pool[0].clone();
    let warm_up = 40 + 4 * pool.len();
    let steps = std::iter::repeat_with(move || {
        let first = random.usize(..pool.len());
        let second = (first + random.usize(1..pool.len())) % pool.len();
        pool[first] = pool[first].then(&pool[second]);
        product = product.then(&pool[first]);
        product.clone()
    });
    steps.skip(warm_up).step_by(2)
}

/// Every permutation of every orbit, less the patterns of parity that the moves cannot make.
fn upper_bound(moves: &[Perm]) -> BigUint {
    let mut orbits = orbits(moves.first().map_or(0, |perm| perm.len()), moves);
    orbits.retain(|orbit| orbit.len() > 1);
    orbits.iter_mut().for_each(|orbit| orbit.sort_unstable());
    // There are at most 128 such orbits, so a move's parities fit one number.
    let mut basis: Vec<u128> = Vec::new();
    for perm in moves {
        let is_odd_on =
            |orbit: &Vec<usize>| is_odd(&orbit.iter().map(|&cell| perm[cell]).collect::<Vec<_>>());
        let parities = orbits
            .iter()
            .fold(0, |bits, orbit| bits << 1 | u128::from(is_odd_on(orbit)));
        let reduced = basis
            .iter()
            .fold(parities, |bits, known| bits.min(bits ^ known));
        basis.extend((reduced != 0).then_some(reduced));
    }
    orbits
        .iter()
        .map(|orbit| factorial(orbit.len()))
        .product::<BigUint>()
        >> (orbits.len() - basis.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Naive, random_moves, seeds, shuffled};

    fn chain(moves: &[Perm]) -> Chain {
        Chain::new(moves, || Ok::<_, ()>(())).unwrap()
    }

    #[test]
    fn order_and_membership_equal_a_naive_search() {
        for mut random in seeds(300) {
            let cells = random.usize(1..=7);
            let moves = random_moves(cells, &mut random);
            let naive = Naive::search(&Perm::identity(cells), &moves, usize::MAX);
            // With no random elements at all, the check alone must find the whole chain.
            let mut checked = Chain::from_random_elements(&moves, 0);
            checked.complete(|| Ok::<_, ()>(())).unwrap();
            for chain in [chain(&moves), checked] {
                assert_eq!(chain.order(), naive.boards.len().into(), "{moves:?}");
                for _ in 0..20 {
                    let perm = Perm::of(&shuffled(cells, &mut random));
                    assert_eq!(chain.contains(perm.clone()), naive.find(&perm).is_some());
                }
            }
        }
    }

    #[test]
    fn large_groups_below_the_upper_bound_are_exact() {
        let swap = |a, b| Perm::swap(256, a, b);
        let pairs: Vec<_> = (0..128).map(|pair| swap(2 * pair, 2 * pair + 1)).collect();
        assert_eq!(chain(&pairs).order(), BigUint::from(1u8) << 128);
        let wreath = [
            swap(0, 1),
            swap(0, 2).then(&swap(1, 3)),
            Perm::from_fn(256, |cell| (cell + 2) % 256),
        ];
        assert_eq!(chain(&wreath).order(), factorial(128) << 128);
    }
}
