//! For each link of a chain and each cell of its orbit: a word that brings that cell's tile to the
//! base, and leaves the bases above alone.
//!
//! ```text
//! sift(word): for each link:
//!     if the word is shorter than the link's entry that does the same to the base, keep it there
//!     word = word, and then the entry that brings the base's own tile back
//! ```
//!
//! Sifting products of entries fills the table, and goes on making its words shorter. No word is
//! ever inverted, so one-way moves cost nothing more.

use fastrand::Rng;

use super::seeds::for_each_seed;
use super::word::{Spellings, Word};
use crate::budget::{Lease, Resources};
use crate::error::Stop;
use crate::group::Chain;
use crate::perm::{MoveIndex, Perm};

const SIFTS_PER_ROUND: usize = 1024;
/// Random first moves, after each of which a board is tried too.
const DETOURS: usize = 32;
/// What an entry takes besides its cells.
const BYTES_PER_ENTRY: usize = 32 + size_of::<Word>();

pub(super) struct WordTable {
    spellings: Spellings,
    table: Table,
    random: Rng,
    lease: Lease,
}

struct Table {
    links: Vec<Link>,
    /// How many entries have no word yet.
    missing: usize,
}

struct Link {
    /// The first cell is the base.
    orbit: Vec<usize>,
    /// By cell. The base needs none.
    words: Vec<Option<Word>>,
    /// No word is longer in this link or below, so a longer one need not be sifted further.
    longest: f64,
}

impl WordTable {
    /// A full table for a complete chain of these moves.
    pub(super) fn new(moves: &[Perm], chain: &Chain, resources: &Resources) -> Result<Self, Stop> {
        let cells = moves[0].len();
        let missing = chain.links.iter().map(|link| link.orbit_len() - 1).sum();
        let slots = chain.links.len() * cells * size_of::<Option<Word>>();
        let lease = resources
            .ledger
            .lease(slots + missing * (cells + BYTES_PER_ENTRY))?;
        let links = chain.links.iter().map(|link| Link {
            orbit: (0..link.orbit_len())
                .map(|place| link.cell_at(place))
                .collect(),
            words: vec![None; cells],
            longest: f64::INFINITY,
        });
        let mut table = Table {
            links: links.collect(),
            missing,
        };
        let mut spellings = Spellings::new(moves, &resources.ledger);
        for_each_seed(&mut spellings, resources, |spellings, word| {
            resources.clock.check()?;
            table.sift(word.clone(), spellings.mark(), spellings)
        })?;
        let mut words = Self {
            spellings,
            table,
            random: Rng::with_seed(0),
            lease,
        };
        words.fill(resources)?;
        Ok(words)
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes() + self.spellings.bytes()
    }

    /// Products of entries nearly always do this. A random walk beside them makes it certain, since
    /// in the end that meets every element of the group.
    fn fill(&mut self, resources: &Resources) -> Result<(), Stop> {
        let moves = self.spellings.moves();
        let mut walk = self.spellings.empty();
        while self.table.missing > 0 {
            self.improve(resources)?;
            for _ in 0..SIFTS_PER_ROUND / 16 {
                walk = self
                    .spellings
                    .product(&walk, &moves[self.random.usize(..moves.len())])?;
                self.table
                    .sift(walk.clone(), self.spellings.mark(), &mut self.spellings)?;
            }
        }
        Ok(())
    }

    /// Sifts a round of products, each of an entry and one from the same link or below.
    pub(super) fn improve(&mut self, resources: &Resources) -> Result<(), Stop> {
        resources.tick();
        self.table.measure();
        let count = self.table.links.len();
        for _ in 0..SIFTS_PER_ROUND.min(count * count * 16) {
            resources.clock.check()?;
            let upper = self.random.usize(..count);
            let lower = if self.random.bool() {
                upper
            } else {
                self.random.usize(upper..count)
            };
            let mut depths = [upper, lower];
            self.random.shuffle(&mut depths);
            let [first, second] = depths.map(|depth| {
                let link = &self.table.links[depth];
                link.words[link.orbit[self.random.usize(1..link.orbit.len())]].as_ref()
            });
            if let (Some(first), Some(second)) = (first, second) {
                let mark = self.spellings.mark();
                let product = self.spellings.product(first, second)?;
                self.table.sift(product, mark, &mut self.spellings)?;
            }
        }
        resources.clock.check()
    }

    /// Takes a board of distinct tiles, which must be in the group, to the identity.
    pub(super) fn solve(
        &mut self,
        board: &Perm,
        resources: &Resources,
    ) -> Result<Vec<MoveIndex>, Stop> {
        let mark = self.spellings.mark();
        let moves = self.spellings.moves();
        let mut detour = self.spellings.empty();
        let mut shortest = self.way_home(board, &detour)?;
        for _ in 0..DETOURS {
            detour = self
                .spellings
                .product(&detour, &moves[self.random.usize(..moves.len())])?;
            let word = self.way_home(board, &detour)?;
            if word.length < shortest.length {
                shortest = word;
            }
        }
        let lease = &mut resources.ledger.empty_lease();
        let written = self.spellings.write_out(&shortest, lease, &resources.clock);
        self.spellings.forget_since(mark);
        written
    }

    fn way_home(&mut self, board: &Perm, detour: &Word) -> Result<Word, Stop> {
        let mut word = detour.clone();
        for link in &self.table.links {
            let cell = link.cell_of_base_tile(&board.then(&word.perm));
            if cell != link.orbit[0] {
                let entry = link.words[cell].as_ref();
                word = self
                    .spellings
                    .product(&word, entry.expect("the table is full"))?;
            }
        }
        Ok(word)
    }
}

impl Link {
    fn cell_of_base_tile(&self, board: &Perm) -> usize {
        let cell = board
            .iter()
            .position(|&tile| usize::from(tile) == self.orbit[0]);
        cell.expect("a board has every tile")
    }
}

impl Table {
    /// The products since `mark` are forgotten again, unless the table has kept one.
    fn sift(
        &mut self,
        mut word: Word,
        mut mark: usize,
        spellings: &mut Spellings,
    ) -> Result<(), Stop> {
        for link in &mut self.links {
            let source = word.perm.image(link.orbit[0]);
            if source == link.orbit[0] {
                continue;
            }
            if word.length >= link.longest {
                break;
            }
            let entry = &mut link.words[source];
            if entry.as_ref().is_none_or(|old| word.length < old.length) {
                self.missing -= usize::from(entry.is_none());
                *entry = Some(word.clone());
                mark = spellings.mark();
            }
            match &link.words[link.cell_of_base_tile(&word.perm)] {
                Some(back) => word = spellings.product(&word, back)?,
                None => break,
            }
        }
        spellings.forget_since(mark);
        Ok(())
    }

    /// Brings each link's `longest` up to date.
    fn measure(&mut self) {
        let mut longest = 0.0;
        for link in self.links.iter_mut().rev() {
            let length_at = |&cell: &usize| {
                link.words[cell]
                    .as_ref()
                    .map_or(f64::INFINITY, |word| word.length)
            };
            longest = link.orbit[1..]
                .iter()
                .map(length_at)
                .fold(longest, f64::max);
            link.longest = longest;
        }
    }
}
