//! What 3-cycles cannot change, as a smaller puzzle with the same moves.
//!
//! The 3-cycles generate a normal subgroup. On each of its orbits, a *component*, they can put the
//! pieces in any even order, with any twists that add up to nothing. So three things are left of a
//! component: which pieces it holds, their parity, and their total twist. The quotient puzzle has
//! two cells for each parity, one for each total twist, and every cell that is in no component.
//!
//! Two boards have the same quotient just when 3-cycles turn the one into the other. Two identical
//! pieces make a component's parity free, and a piece that looks the same when twisted frees its twist.

use super::twists::Twists;
use crate::perm::rank::is_odd;
use crate::perm::{Perm, Tile};
use crate::solve::pieces::{Pieces, numbered};

pub(super) struct Component {
    pub(super) cells: Vec<usize>,
    /// By piece and then twist: the cell to which that twist takes the piece's lowest one.
    pieces: Vec<Vec<usize>>,
    twists: Twists,
}

pub(super) struct Quotient {
    pub(super) components: Vec<Component>,
    /// The cells that are in none.
    others: Vec<usize>,
}

/// What a cell of the quotient holds.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Label {
    Tile(Tile),
    /// These two also have the component's pieces, each by its lowest tile.
    Parity(Vec<Tile>, bool),
    Twist(Vec<Tile>, usize),
}

impl Quotient {
    /// By no 3-cycles at all.
    pub(super) fn whole(cells: usize) -> Self {
        Self {
            components: Vec::new(),
            others: (0..cells).collect(),
        }
    }

    /// Divides by this 3-cycle and its conjugates too, and says whether it could. It cannot where
    /// fewer than five pieces twist, since 3-cycles may then miss some twists, as in SL(2, 3).
    pub(super) fn divide_by(&mut self, cycle: &Perm, pieces: &Pieces, moves: &[Perm]) -> bool {
        let blocks = blocks_of(cycle, moves).into_iter();
        let components = blocks.map(|cells| Component::new(cells, pieces));
        let Some(components) = components.collect::<Option<Vec<_>>>() else {
            return false;
        };
        for component in &components {
            self.others.retain(|cell| !component.cells.contains(cell));
        }
        self.components.extend(components);
        true
    }

    /// The quotients of two boards. It is `None` if they have different tiles.
    pub(super) fn boards(&self, boards: [&[Tile]; 2]) -> Option<[Box<[Tile]>; 2]> {
        numbered(boards.map(|board| self.labels(board)))
    }

    /// What a move does to the quotient.
    pub(super) fn move_of(&self, perm: &Perm) -> Perm {
        let boards = self.boards([&Perm::identity(perm.len()), perm]);
        let [before, after] = boards.expect("a move keeps each component together");
        Perm::between(&before, &after)
    }

    fn labels(&self, board: &[Tile]) -> Vec<Label> {
        let others = self.others.iter().map(|&cell| Label::Tile(board[cell]));
        let components = self.components.iter().flat_map(|it| it.labels(board));
        others.chain(components).collect()
    }
}

impl Component {
    fn new(cells: Vec<usize>, pieces: &Pieces) -> Option<Self> {
        // To take each cell to the one at some place in its piece's list is a twist.
        let twisted = |cell: usize| -> Vec<usize> {
            let places = pieces.cells_of(cells[0]).iter().zip(pieces.cells_of(cell));
            places
                .filter(|(first, _)| cells.contains(first))
                .map(|(_, &it)| it)
                .collect()
        };
        let first = twisted(cells[0]);
        let twist_to = |cell| first.iter().position(|&it| it == cell);
        let products = first
            .iter()
            .map(|&cell| twisted(cell).into_iter().map(twist_to).collect());
        let twists = Twists::new(products.collect::<Option<_>>()?);
        let mut pieces: Vec<Vec<usize>> = cells.iter().map(|&cell| twisted(cell)).collect();
        pieces.retain(|piece| piece.iter().all(|&cell| piece[0] <= cell));
        (first.len() == 1 || pieces.len() > 4).then_some(Self {
            cells,
            pieces,
            twists,
        })
    }

    fn labels(&self, board: &[Tile]) -> Vec<Label> {
        let Twists { products, free } = &self.twists;
        let mut names = Vec::new();
        let mut total = 0;
        let mut unseen = Vec::new();
        for piece in &self.pieces {
            let tiles = || piece.iter().map(|&cell| board[cell]);
            let (name, twist) = tiles().zip(0..).min().expect("a piece has cells");
            names.push(name);
            total = products[total][twist];
            unseen.extend((1..piece.len()).filter(|&it| board[piece[products[twist][it]]] == name));
        }
        let is_odd = is_odd(&names);
        names.sort_unstable();
        let are_distinct = names.is_sorted_by(|a, b| a < b);
        let parity_cell = |is_odd| Label::Parity(names.clone(), is_odd && are_distinct);
        let mut labels = vec![parity_cell(is_odd), parity_cell(!is_odd)];

        let unseen = self.twists.free_with(&unseen);
        for twist in (0..products.len()).filter(|&it| self.twists.modulo(it, free) == it) {
            let turned = self.twists.modulo(products[total][twist], &unseen);
            labels.push(Label::Twist(names.clone(), turned));
        }
        // A twist that can never differ needs no cell.
        labels.pop_if(|_| free.len() == products.len());
        labels
    }
}

/// The orbits of the group that a permutation and its conjugates generate, without the fixed cells.
/// This is Atkinson's algorithm for blocks: whenever two cells are joined, so are their images.
fn blocks_of(perm: &Perm, moves: &[Perm]) -> Vec<Vec<usize>> {
    let mut block_of: Vec<usize> = (0..perm.len()).collect();
    let mut blocks: Vec<Vec<usize>> = block_of.iter().map(|&cell| vec![cell]).collect();
    let mut waiting: Vec<_> = perm.moved_cells().map(|it| [it, perm.image(it)]).collect();
    while let Some(pair) = waiting.pop() {
        let [kept, emptied] = pair.map(|cell| block_of[cell]);
        if kept != emptied {
            for cell in std::mem::take(&mut blocks[emptied]) {
                block_of[cell] = kept;
                blocks[kept].push(cell);
            }
            waiting.extend(moves.iter().map(|it| pair.map(|cell| it.image(cell))));
        }
    }
    blocks.retain(|block| block.len() > 1);
    blocks
}
