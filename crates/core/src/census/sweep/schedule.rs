//! The order in which a level's shards are made, chosen so that each is soon done with.
//!
//! A shard reads its *sources*, which are the shards that undoing a move leads to. Once a shard is
//! placed in the order, it *waits* until its last reader is placed too. In memory a waiting shard
//! is there twice, old and new. On disk it is one that the system's cache had better hold.
//!
//! Minimising the most shards that wait at once is the vertex separation problem, which is NP-hard.
//! So this is a heuristic: each waiting shard shares one point of priority among its unplaced
//! readers, and the shard with the highest priority goes next. It takes O(shards²) steps.

use super::layout::{Cut, Layout};
use crate::perm::Perm;

/// With more moves than this, every shard waits until the end of a level, in whatever order.
const MOST_MOVES_TO_SCHEDULE: usize = 32;
/// The priority of a shard that has been placed.
const PLACED: f32 = f32::NEG_INFINITY;

pub(super) struct Schedule {
    /// The shards of a *wave* are made side by side.
    pub(super) waves: Vec<Vec<usize>>,
    /// By wave: the shards that no later wave reads.
    pub(super) done_after: Vec<Vec<usize>>,
}

impl Schedule {
    pub(super) fn new(layout: &dyn Layout, moves: &[Perm], shards_per_wave: usize) -> Self {
        let shards = 0..layout.sizes().shards;
        if moves.len() > MOST_MOVES_TO_SCHEDULE || shards.len() > Cut::IN_MEMORY.most_shards {
            return Self {
                waves: vec![shards.clone().collect()],
                done_after: vec![shards.collect()],
            };
        }
        let sources: Vec<_> = shards.map(|it| layout.sources_of(it, moves)).collect();
        let order = greedy_order(&sources);
        let mut last_reading_wave = vec![0; order.len()];
        for (position, &shard) in order.iter().enumerate() {
            for &read in sources[shard].iter().chain([&shard]) {
                last_reading_wave[read] = position / shards_per_wave;
            }
        }
        let waves: Vec<_> = order.chunks(shards_per_wave).map(Vec::from).collect();
        let mut done_after = vec![Vec::new(); waves.len()];
        for (shard, &wave) in last_reading_wave.iter().enumerate() {
            done_after[wave].push(shard);
        }
        Self { waves, done_after }
    }

    /// The most shards that wait at once.
    pub(super) fn most_waiting(&self) -> usize {
        let mut waiting = 0;
        let mut most = 0;
        for (wave, done) in self.waves.iter().zip(&self.done_after) {
            waiting += wave.len();
            most = most.max(waiting);
            waiting -= done.len();
        }
        most
    }
}

fn greedy_order(sources: &[Vec<usize>]) -> Vec<usize> {
    let mut greedy = Greedy {
        readers_left: readers(sources),
        priority: vec![0.0; sources.len()],
    };
    let mut order = Vec::new();
    for _ in sources {
        let shard = greedy.highest_priority();
        greedy.place(shard, &sources[shard]);
        order.push(shard);
    }
    order
}

/// For each shard, the other shards that read it, each once.
fn readers(sources: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut readers = vec![Vec::new(); sources.len()];
    for (shard, sources) in sources.iter().enumerate() {
        for &source in sources {
            if source != shard && readers[source].last() != Some(&shard) {
                readers[source].push(shard);
            }
        }
    }
    readers
}

struct Greedy {
    /// By shard: its readers that have not been placed.
    readers_left: Vec<Vec<usize>>,
    priority: Vec<f32>,
}

impl Greedy {
    fn highest_priority(&self) -> usize {
        let by_priority = |&a: &usize, &b: &usize| self.priority[a].total_cmp(&self.priority[b]);
        let shards = 0..self.priority.len();
        shards.max_by(by_priority).expect("there are shards")
    }

    fn place(&mut self, shard: usize, sources: &[usize]) {
        self.priority[shard] = PLACED;
        let share = |readers: usize| 1.0 / readers as f32;
        for &source in sources.iter().chain([&shard]) {
            let before = self.readers_left[source].len();
            self.readers_left[source].retain(|&reader| reader != shard);
            let left = self.readers_left[source].len();
            if source == shard {
                self.reward_readers_of(shard, share(left));
            } else if self.priority[source] == PLACED {
                // Its point is now shared among fewer readers.
                self.reward_readers_of(source, share(left) - share(before));
            } else if left < before {
                // It would now wait for fewer readers, so it is cheaper to place.
                self.priority[source] += share(before);
            }
        }
    }

    fn reward_readers_of(&mut self, shard: usize, gain: f32) {
        for &reader in &self.readers_left[shard] {
            self.priority[reader] += gain;
        }
    }
}
