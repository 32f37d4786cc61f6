//! Plain breadth-first search: the twin against which every fast search is tested.

use std::collections::HashMap;
use std::ops::Deref;

/// The textbook search: a queue, a hash map, and moves tried in order.
///
/// Its lists are by *position*, which is the order in which boards were found.
pub struct Naive {
    /// Each board's tiles.
    pub boards: Vec<Box<[u8]>>,
    /// Each board's distance from the start.
    pub distances: Vec<usize>,
    /// How many shortest sequences lead to each board.
    pub ways: Vec<u128>,
    /// The parent's position and the move, for each board but the start.
    arrivals: Vec<Option<(usize, usize)>>,
    positions: HashMap<Box<[u8]>, usize>,
}

impl Naive {
    /// Finds every board within `max_moves` of the start. Each move is a gather.
    pub fn search(start: &[u8], moves: &[impl Deref<Target = [u8]>], max_moves: usize) -> Self {
        let mut naive = Self {
            boards: vec![start.into()],
            distances: vec![0],
            ways: vec![1],
            arrivals: vec![None],
            positions: HashMap::from([(start.into(), 0)]),
        };
        let mut parent = 0;
        while parent < naive.boards.len() && naive.distances[parent] < max_moves {
            for (move_index, gather) in moves.iter().enumerate() {
                naive.visit_child(parent, move_index, gather);
            }
            parent += 1;
        }
        naive
    }

    fn visit_child(&mut self, parent: usize, move_index: usize, gather: &[u8]) {
        let tile_from = |&source: &u8| self.boards[parent][usize::from(source)];
        let board: Box<[u8]> = gather.iter().map(tile_from).collect();
        let unused = self.boards.len();
        let child = *self.positions.entry(board.clone()).or_insert(unused);
        if child == unused {
            self.boards.push(board);
            self.distances.push(self.distances[parent] + 1);
            self.ways.push(0);
            self.arrivals.push(Some((parent, move_index)));
        }
        if self.distances[child] == self.distances[parent] + 1 {
            self.ways[child] += self.ways[parent];
        }
    }

    /// The board's position, if it was found.
    pub fn find(&self, board: &[u8]) -> Option<usize> {
        self.positions.get(board).copied()
    }

    /// The first shortest sequence to the board at this position.
    pub fn moves_to(&self, mut position: usize) -> Vec<usize> {
        let mut moves = Vec::new();
        while let Some((parent, move_index)) = self.arrivals[position] {
            moves.push(move_index);
            position = parent;
        }
        moves.reverse();
        moves
    }
}
