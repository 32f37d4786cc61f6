//! Finding short 3-cycles among the powers, commutators and products of short words.
//!
//! A word's *support* is the set of cells that it moves. A power drops from it each cycle whose
//! length divides the exponent. A commutator `u v u' v'` moves at most three cells for each cell in
//! both supports. So words of small support give words of smaller support (Babai, Beals and Seress,
//! 2004), and in the end 3-cycles, if the group has any.
//!
//! For each orbit the search keeps a *front*: the words that move its pieces, and that no other beats
//! in both length and support. It combines their conjugates for as long as that gains anything.

use fastrand::Rng;

use crate::budget::Resources;
use crate::error::Stop;
use crate::solve::best_effort::words::{Reversible, Spellings, Word};
use crate::solve::pieces::Pieces;

/// Just enough for those of a 6×6×6's moves by one another.
const CONJUGATES_PER_ROUND: usize = 36 * 36;
/// Each round can double a word's length, so words that need more would be of no use.
const MOST_ROUNDS: usize = 8;
/// Each word is combined with at most this many of the moves, and as many words of the fronts.
const MOST_PARTNERS: usize = 40;
/// Longer 3-cycles than the shortest, up to this factor, often cancel more where they are inserted.
const LONGEST_KEPT: f64 = 1.3;
/// For each orbit.
const MOST_KEPT: usize = 1024;

/// What is known of one orbit.
struct Findings<'a> {
    cells: &'a [usize],
    /// Each word, with the size of its support.
    front: Vec<(usize, Reversible)>,
    cycles: Shortest,
}

/// The shortest 3-cycles that were found, each with its inverse.
#[derive(Default)]
struct Shortest {
    words: Vec<Word>,
    length: Option<f64>,
}

struct Search<'a> {
    pieces: &'a Pieces,
    spellings: &'a mut Spellings,
    orbits: Vec<Findings<'a>>,
    /// Whether this round has found a shorter 3-cycle, or come nearer to an orbit's first.
    has_gained: bool,
    random: Rng,
}

/// By orbit that has any: some short 3-cycles.
pub(super) fn three_cycles(
    pieces: &Pieces,
    moves: &[Reversible],
    spellings: &mut Spellings,
    resources: &Resources,
) -> Result<Vec<Vec<Word>>, Stop> {
    let has_three_pieces = |cells: &&Vec<usize>| {
        let mut leaders = cells.iter().filter(|&&cell| pieces.leader_of(cell) == cell);
        leaders.nth(2).is_some()
    };
    let orbits = pieces.orbits.iter().filter(has_three_pieces);
    let orbits = orbits.map(|cells| Findings {
        cells,
        front: Vec::new(),
        cycles: Shortest::default(),
    });
    let mut search = Search {
        pieces,
        spellings,
        orbits: orbits.collect(),
        has_gained: true,
        random: Rng::with_seed(0),
    };
    if !search.orbits.is_empty() {
        search.run(moves, resources)?;
    }
    let cycles = search.orbits.into_iter().map(|orbit| orbit.cycles.words);
    Ok(cycles.filter(|words| !words.is_empty()).collect())
}

impl Search<'_> {
    fn run(&mut self, moves: &[Reversible], resources: &Resources) -> Result<(), Stop> {
        let short_words = Reversible::short_words(moves, self.spellings)?;
        for word in &short_words {
            resources.clock.check()?;
            self.try_powers(word)?;
            self.try_commutators(word, moves)?;
        }
        let pairs = moves
            .iter()
            .flat_map(|it| moves.iter().map(move |set_up| (it, set_up)));
        for (word, set_up) in self.random.choose_multiple(pairs, CONJUGATES_PER_ROUND) {
            resources.clock.check()?;
            let conjugate = word.conjugate(set_up, self.spellings)?;
            self.try_commutators(&conjugate, moves)?;
        }
        for _ in 0..MOST_ROUNDS {
            if std::mem::take(&mut self.has_gained) {
                self.combine_fronts(moves, &short_words, resources)?;
            }
        }
        Ok(())
    }

    fn combine_fronts(
        &mut self,
        moves: &[Reversible],
        short_words: &[Reversible],
        resources: &Resources,
    ) -> Result<(), Stop> {
        let fronts = self.orbits.iter().flat_map(|orbit| &orbit.front);
        let fronts: Vec<Reversible> = fronts.map(|(_, word)| word.clone()).collect();
        for word in fronts.iter().cycle().take(CONJUGATES_PER_ROUND) {
            resources.clock.check()?;
            let set_up = self.random_set_up(moves, short_words)?;
            let conjugate = word.conjugate(&set_up, self.spellings)?;
            self.try_commutators(&conjugate, moves)?;
            self.try_commutators(&conjugate, &fronts)?;
            for factor in [word, &fronts[self.random.usize(..fronts.len())]] {
                let product = conjugate.then(factor, self.spellings)?;
                self.try_powers(&product)?;
            }
        }
        Ok(())
    }

    /// A short word, or one and a long run of a move. Where two rings cross twice, every short word
    /// does the same at both crossings.
    fn random_set_up(
        &mut self,
        moves: &[Reversible],
        short_words: &[Reversible],
    ) -> Result<Reversible, Stop> {
        // Words grow in number exponentially, so this gives each length about the same chance.
        let place = (short_words.len() as f64).powf(self.random.f64()) as usize - 1;
        let one_move = &moves[self.random.usize(..moves.len())];
        let perm = &one_move.word.perm;
        let exponent = match self.random.bool() {
            true => self.random.u64(..perm.period().min(perm.len() as u64)),
            false => 0,
        };
        let run = one_move.power(exponent, self.spellings)?;
        match self.random.bool() {
            true => run.then(&short_words[place], self.spellings),
            false => short_words[place].then(&run, self.spellings),
        }
    }

    fn try_powers(&mut self, base: &Reversible) -> Result<(), Stop> {
        for (exponent, support) in base.word.powers() {
            if support <= self.largest_useful_support(base.word.length * exponent as f64) {
                let power = base.power(exponent, self.spellings)?;
                self.offer(power)?;
            }
        }
        Ok(())
    }

    fn try_commutators(&mut self, first: &Reversible, partners: &[Reversible]) -> Result<(), Stop> {
        let stride = partners.len().div_ceil(MOST_PARTNERS);
        for second in partners[self.random.usize(..stride)..]
            .iter()
            .step_by(stride)
        {
            let most = self.largest_useful_support(first.both_lengths() + second.both_lengths());
            let (u, v) = (&first.word.perm, &second.word.perm);
            // The commutator moves as many cells as `u v` and `v u` disagree on.
            let disagree = |&cell: &usize| u.image(v.image(cell)) != v.image(u.image(cell));
            let support = (0..u.len()).filter(disagree).take(most + 1).count();
            if (1..=most).contains(&support) {
                let conjugate = second.conjugate(first, self.spellings)?;
                let commutator = conjugate.then(&second.reversed(), self.spellings)?;
                self.offer(commutator)?;
            }
        }
        Ok(())
    }

    /// No word of this length and a larger support would be kept.
    fn largest_useful_support(&self, length: f64) -> usize {
        let of_orbit = |orbit: &Findings| {
            let no_longer = orbit
                .front
                .iter()
                .filter(|(_, it)| it.word.length <= length);
            let for_front = no_longer.map(|(support, _)| support - 1).min();
            let for_cycles = match orbit.cycles.wants(length) {
                true => 3 * self.pieces.cells_of(orbit.cells[0]).len(),
                false => 0,
            };
            for_front.unwrap_or(usize::MAX - 1).max(for_cycles)
        };
        self.orbits.iter().map(of_orbit).fold(0, usize::max)
    }

    fn offer(&mut self, new: Reversible) -> Result<(), Stop> {
        // As a first power, it gets the shorter of two inverses.
        let new = new.power(1, self.spellings)?;
        let Word { perm, length, .. } = &new.word;
        let support = perm.moved_cells().count();
        let pieces = self.pieces;
        for orbit in &mut self.orbits {
            // A word that only twists pieces in their places leads to no 3-cycle.
            let travels =
                |&&cell: &&usize| pieces.leader_of(perm.image(cell)) != pieces.leader_of(cell);
            let Some(&cell) = orbit.cells.iter().find(travels) else {
                continue;
            };
            if support == 3 * pieces.cells_of(cell).len() && perm.period() == 3 {
                self.has_gained |= orbit.cycles.length.is_none_or(|least| *length < least);
                orbit.cycles.offer(&new);
            }
            let is_as_good =
                |(size, it): &(usize, Reversible)| *size <= support && it.word.length <= *length;
            if !orbit.front.iter().any(is_as_good) {
                orbit
                    .front
                    .retain(|(size, it)| *size < support || it.word.length < *length);
                orbit.front.push((support, new.clone()));
                self.has_gained |= orbit.cycles.length.is_none();
            }
        }
        Ok(())
    }
}

impl Shortest {
    fn wants(&self, length: f64) -> bool {
        let has_room = self.words.len() < MOST_KEPT;
        self.length
            .is_none_or(|least| length < least || has_room && length <= LONGEST_KEPT * least)
    }

    fn offer(&mut self, new: &Reversible) {
        let Word { perm, length, .. } = &new.word;
        let is_known = |it: &Word| it.length <= *length && it.perm == *perm;
        if self.wants(*length) && !self.words.iter().any(is_known) {
            let least = self.length.map_or(*length, |least| least.min(*length));
            self.length = Some(least);
            self.words.retain(|it| it.length <= LONGEST_KEPT * least);
            self.words.extend([new.word.clone(), new.inverse.clone()]);
        }
    }
}
