//! A word for the 3-cycle of any three cells, by conjugation.
//!
//! If some set-up moves carry three tiles to where a known word cycles them, then the set-up, the word
//! and the set-up undone cycle them where they are. Dijkstra's algorithm finds the cheapest set-ups,
//! from the known words outward. An orbit of n cells has n³/3 triples of four bytes each, so on a
//! large one the search pauses, and goes on only if a triple is missed.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;

use crate::budget::{Lease, Pages, Resources};
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};
use crate::solve::best_effort::simplify::{Simplified, Simplifier};
use crate::solve::best_effort::words::{Reversible, Spellings, Word};
use crate::solve::pieces::Pieces;

/// The search pauses after trying this many set-ups, which take a few hundredths of a second.
const SET_UPS_PER_GROWTH: usize = 1 << 20;
/// An orbit's known words are spelt out until they have this many moves in all.
const MOST_KNOWN_MOVES: f64 = 16_384.0;
/// A word gives another 3-cycle when its first move is put last. That is done this often at most.
const MOST_ROTATIONS: usize = 16;

/// The first cell's tile goes to the second, the second's to the third, and the third's to the first.
pub(super) type Triple = [u8; 3];

/// Moves to go before a word, and those that undo them after it.
struct SetUp {
    /// It is a power of this move.
    move_index: u16,
    sources: Perm,
    destinations: Perm,
    before: Vec<MoveIndex>,
    after: Vec<MoveIndex>,
}

impl SetUp {
    fn cost(&self) -> u32 {
        (self.before.len() + self.after.len()) as u32
    }
}

/// A triple that waits in the queue.
struct Entry {
    triple: Triple,
    /// It was reached by a one-way move, all of whose powers have therefore been tried.
    spent_move: Option<u16>,
}

pub(super) struct CycleTable {
    set_ups: Vec<SetUp>,
    /// The numbers of those that change each cell.
    set_ups_by_cell: Vec<Vec<usize>>,
    /// By move: whether all its powers are among the set-ups.
    has_all_powers: Vec<bool>,
    /// By cell: its place in its orbit, and the index of the first triple in which it is highest.
    places: Vec<[usize; 2]>,
    /// By triple: the length of its word, or 0 if it has none yet.
    costs: Pages<u32>,
    /// By triple that needs no set-up: its shortest words.
    known: HashMap<usize, Vec<Vec<MoveIndex>>>,
    /// By cost.
    queue: BTreeMap<u32, (Vec<Entry>, Lease)>,
    lease: Lease,
}

impl CycleTable {
    /// `cycles` has some words for each orbit that the table is to serve.
    pub(super) fn new(
        cycles: Vec<Vec<Word>>,
        pieces: &Pieces,
        moves: &[Reversible],
        spellings: &Spellings,
        simplifier: &Simplifier,
        resources: &Resources,
    ) -> Result<Self, Stop> {
        let orbit_of = |word: &Word| {
            let is_moved = |orbit: &&Vec<usize>| orbit.iter().any(|&it| word.perm.image(it) != it);
            pieces
                .orbits
                .iter()
                .find(is_moved)
                .expect("a 3-cycle moves a leader")
        };
        let mut places = vec![[0; 2]; moves[0].word.perm.len()];
        let mut triples = 0;
        for words in &cycles {
            let mut orbit = orbit_of(&words[0]).clone();
            orbit.sort_unstable();
            for (place, cell) in orbit.into_iter().enumerate() {
                places[cell] = [place, triples];
                triples += place * place;
            }
        }
        let mut table = Self {
            set_ups: Vec::new(),
            set_ups_by_cell: vec![Vec::new(); places.len()],
            has_all_powers: Vec::new(),
            places,
            costs: Pages::zeroed(triples, &resources.ledger)?,
            known: HashMap::new(),
            queue: BTreeMap::new(),
            lease: resources.ledger.empty_lease(),
        };
        for (move_index, one_move) in moves.iter().enumerate() {
            let undoing =
                spellings.write_out(&one_move.inverse, &mut table.lease, &resources.clock)?;
            table.add_set_ups(move_index, &one_move.word.perm, undoing)?;
        }
        for mut words in cycles {
            words.sort_by(|a, b| a.length.total_cmp(&b.length));
            let mut spelt = 0.0;
            for word in &words {
                resources.clock.check()?;
                if spelt > MOST_KNOWN_MOVES {
                    break;
                }
                spelt += word.length;
                let mut lease = resources.ledger.empty_lease();
                let mut spelling = spellings.write_out(word, &mut lease, &resources.clock)?;
                lease.grow(spelling.len() * Simplified::BYTES_PER_MOVE)?;
                let mut perm = word.perm.clone();
                for _ in 0..spelling.len().min(MOST_ROTATIONS) {
                    table.add_word(&simplifier.join(&[&spelling]), &perm, orbit_of(word))?;
                    let first = &moves[spelling[0]];
                    perm = first.inverse.perm.then(&perm).then(&first.word.perm);
                    spelling.rotate_left(1);
                }
            }
        }
        table.grow(resources)?;
        Ok(table)
    }

    pub(super) fn bytes(&self) -> usize {
        let queue = self.queue.values().map(|(_, lease)| lease.bytes());
        size_of_val(&self.costs[..]) + self.lease.bytes() + queue.sum::<usize>()
    }

    /// A move that is undone by going on round costs the same for every power, so each is a set-up.
    fn add_set_ups(
        &mut self,
        move_index: MoveIndex,
        perm: &Perm,
        undoing: Vec<MoveIndex>,
    ) -> Result<(), Stop> {
        let goes_round = undoing.len() < perm.len() && undoing.iter().all(|&it| it == move_index);
        self.has_all_powers.push(goes_round);
        for exponent in 1..=if goes_round { undoing.len() } else { 1 } {
            let sources = perm.power(exponent as i64);
            self.lease
                .grow(size_of_val(&undoing[..]) + 2 * perm.len())?;
            for cell in sources.moved_cells() {
                self.lease
                    .push(&mut self.set_ups_by_cell[cell], self.set_ups.len())?;
            }
            self.set_ups.push(SetUp {
                move_index: move_index as u16,
                destinations: sources.inverse(),
                sources,
                before: vec![move_index; exponent],
                after: undoing[exponent - 1..].into(),
            });
        }
        Ok(())
    }

    fn add_word(&mut self, word: &[MoveIndex], perm: &Perm, orbit: &[usize]) -> Result<(), Stop> {
        for &cell in orbit.iter().filter(|&&cell| perm.image(cell) < cell) {
            let triple = [perm[perm.image(cell)], perm[cell], cell as u8];
            let index = self.index(triple);
            if self.improve(triple, word.len() as u32, None)? {
                self.known.remove(&index);
            }
            if self.costs[index] as usize == word.len() {
                let words = self.known.entry(index).or_default();
                if !words.iter().any(|known| known == word) {
                    self.lease
                        .grow(size_of_val(word) + 4 * size_of::<Vec<MoveIndex>>())?;
                    words.push(word.into());
                }
            }
        }
        Ok(())
    }

    /// The three rotations of a triple are one 3-cycle, so its highest cell is taken first.
    fn index(&self, [a, b, c]: Triple) -> usize {
        let rotated = [a, b, c].max([b, c, a]).max([c, a, b]);
        let [[size, start], [row, _], [column, _]] = rotated.map(|it| self.places[usize::from(it)]);
        start + row * size + column
    }

    /// Records a word's cost, and says whether it was the lowest yet.
    fn improve(
        &mut self,
        triple: Triple,
        cost: u32,
        spent_move: Option<u16>,
    ) -> Result<bool, Stop> {
        let is_lowest = self.cost(triple).is_none_or(|old| cost < old);
        if is_lowest {
            let new_list = || (Vec::new(), self.lease.ledger().empty_lease());
            let (entries, lease) = self.queue.entry(cost).or_insert_with(new_list);
            lease.push(entries, Entry { triple, spent_move })?;
            let index = self.index(triple);
            self.costs[index] = cost;
        }
        Ok(is_lowest)
    }

    /// Goes on with the search for a while. It says whether there was anything left to do.
    pub(super) fn grow(&mut self, resources: &Resources) -> Result<bool, Stop> {
        resources.clock.check()?;
        resources.tick();
        let had_work = !self.queue.is_empty();
        let mut tried = 0;
        let mut numbers: Vec<usize> = Vec::new();
        while tried < SET_UPS_PER_GROWTH
            && let Some(cheapest) = self.queue.first_entry()
        {
            let cost = *cheapest.key();
            let Some(&Entry { triple, spent_move }) = cheapest.get().0.last() else {
                cheapest.remove();
                continue;
            };
            // Where each move changes few cells, most would leave the triple as it is.
            let lists = triple.map(|cell| &self.set_ups_by_cell[usize::from(cell)]);
            numbers.clear();
            match lists.iter().map(|list| list.len()).sum::<usize>() < self.set_ups.len() {
                true => numbers.extend(lists.into_iter().flatten()),
                false => numbers.extend(0..self.set_ups.len()),
            }
            for &number in &numbers {
                let set_up = &self.set_ups[number];
                if Some(set_up.move_index) != spent_move {
                    tried += 1;
                    let earlier = triple.map(|cell| set_up.sources[usize::from(cell)]);
                    let spent =
                        Some(set_up.move_index).filter(|&it| self.has_all_powers[usize::from(it)]);
                    let cost = cost.checked_add(set_up.cost()).ok_or(Stop::Memory)?;
                    self.improve(earlier, cost, spent)?;
                }
            }
            // Only now is it dropped, so that a lack of memory loses nothing.
            self.queue
                .entry(cost)
                .and_modify(|(entries, _)| entries.truncate(entries.len() - 1));
        }
        Ok(had_work)
    }

    /// The length of the triple's word, if it has one yet.
    pub(super) fn cost(&self, triple: Triple) -> Option<u32> {
        Some(self.costs[self.index(triple)]).filter(|&cost| cost > 0)
    }

    /// One of the cheapest words for a triple that has a cost.
    pub(super) fn word(&self, mut triple: Triple, random: &mut Rng) -> Vec<MoveIndex> {
        let mut used: Vec<&SetUp> = Vec::new();
        let middle = loop {
            let cost = self.costs[self.index(triple)];
            let words = self.known.get(&self.index(triple));
            if let Some(words) = words.filter(|words| words[0].len() == cost as usize) {
                break &words[random.usize(..words.len())];
            }
            let (early, late) = self.set_ups.split_at(random.usize(..self.set_ups.len()));
            let after = |set_up: &SetUp| triple.map(|cell| set_up.destinations[usize::from(cell)]);
            let explains_cost = |set_up: &&SetUp| {
                let rest = self.cost(after(set_up));
                rest.is_some_and(|rest| rest.checked_add(set_up.cost()) == Some(cost))
            };
            let set_up = late.iter().chain(early).find(explains_cost);
            let set_up = set_up.expect("every cost comes from a lower one");
            triple = after(set_up);
            used.push(set_up);
        };
        let before = used.iter().flat_map(|set_up| &set_up.before);
        let after = used.iter().rev().flat_map(|set_up| &set_up.after);
        before.chain(middle).chain(after).copied().collect()
    }
}
