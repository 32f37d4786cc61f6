//! A greedy ordering of the cosets, so that few new blocks wait for their old ones to be read.
//!
//! A *node* is one set of cells for the column tiles, with all its cosets. It reads its *sources*,
//! which are the nodes that undoing a move leads to. Once a node is placed in the order, it *waits*
//! until its last reader is placed too.
//!
//! Minimising the most nodes that wait at once is the vertex separation problem, which is NP-hard.
//! So this is a heuristic: each waiting node shares one point of priority among its unplaced
//! readers, and the node with the highest priority goes next. It takes O(nodes²) steps, on at most
//! 4,368 nodes.

/// The priority of a node that has been placed.
const PLACED: f32 = f32::NEG_INFINITY;

/// `sources` has the nodes that each node reads.
pub(super) fn order(sources: &[Vec<usize>]) -> Vec<usize> {
    let mut greedy = Greedy {
        readers_left: readers(sources),
        priority: vec![0.0; sources.len()],
    };
    let mut order = Vec::new();
    for _ in sources {
        let node = greedy.highest_priority();
        greedy.place(node, &sources[node]);
        order.push(node);
    }
    order
}

/// For each node, the other nodes that read it, each once.
fn readers(sources: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut readers = vec![Vec::new(); sources.len()];
    for (node, sources) in sources.iter().enumerate() {
        for &source in sources {
            if source != node && readers[source].last() != Some(&node) {
                readers[source].push(node);
            }
        }
    }
    readers
}

struct Greedy {
    /// By node: its readers that have not been placed.
    readers_left: Vec<Vec<usize>>,
    priority: Vec<f32>,
}

impl Greedy {
    fn highest_priority(&self) -> usize {
        let by_priority = |&a: &usize, &b: &usize| self.priority[a].total_cmp(&self.priority[b]);
        let nodes = 0..self.priority.len();
        nodes.max_by(by_priority).expect("there are nodes")
    }

    fn place(&mut self, node: usize, sources: &[usize]) {
        self.priority[node] = PLACED;
        let share = |readers: usize| 1.0 / readers as f32;
        for &source in sources.iter().chain([&node]) {
            let before = self.readers_left[source].len();
            self.readers_left[source].retain(|&reader| reader != node);
            let left = self.readers_left[source].len();
            if source == node {
                self.reward_readers_of(node, share(left));
            } else if self.priority[source] == PLACED {
                // Its point is now shared among fewer readers.
                self.reward_readers_of(source, share(left) - share(before));
            } else if left < before {
                // It would now wait for fewer readers, so it is cheaper to place.
                self.priority[source] += share(before);
            }
        }
    }

    fn reward_readers_of(&mut self, node: usize, gain: f32) {
        for &reader in &self.readers_left[node] {
            self.priority[reader] += gain;
        }
    }
}

/// The most nodes that wait at once, when they are worked on a wave at a time.
pub(super) fn most_waiting(sources: &[Vec<usize>], order: &[usize], per_wave: usize) -> usize {
    let mut last_reading_wave = vec![0; order.len()];
    for (position, &node) in order.iter().enumerate() {
        for &read in sources[node].iter().chain([&node]) {
            last_reading_wave[read] = position / per_wave;
        }
    }
    let waiting_in = |wave: usize| {
        let begun = order.iter().take((wave + 1) * per_wave);
        begun
            .filter(|&&node| last_reading_wave[node] >= wave)
            .count()
    };
    let waves = 0..order.len().div_ceil(per_wave);
    waves.map(waiting_in).max().expect("there are nodes")
}
