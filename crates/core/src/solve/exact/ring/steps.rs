//! The steps of a search, and what each of them wastes. A *step* is a slot and then a turn.
//!
//! A step *wastes* the work that its moves could have done and do not. A tile's shift is wasted too:
//! once if it leads away from the tile's home, and once more if it leads back toward its start. Each
//! tile adds to that by itself, so a table for each cell of the window rates sixteen steps at once,
//! before any child is made.

use super::offsets::{Board, Packing, Shuffle};
use super::shape::{RingMove, Rings};
use super::window::Rate;
use crate::perm::MoveIndex;

const GROUP_LEN: usize = 16;

/// A number for each step of a group.
pub(super) type Lanes = [u8; GROUP_LEN];

/// One step, before it is packed.
pub(super) struct Step {
    pub(super) effect: RingMove,
    pub(super) moves: Vec<MoveIndex>,
}

/// The steps that may be taken from a board, in the order of their moves.
pub(super) struct Steps<const N: usize> {
    pub(super) moves: Vec<Vec<MoveIndex>>,
    pub(super) shuffles: Vec<Shuffle<N>>,
    pub(super) groups: Vec<Group>,
    pub(super) window: Window,
}

/// Where the offsets are read that decide what a step wastes.
pub(super) enum Window {
    /// The cells whose tiles may be shifted.
    Shifts(Vec<usize>),
    /// The two cells that may be swapped, the one behind first.
    Swaps([usize; 2]),
}

pub(super) struct Group {
    /// What each step wastes at best. Lanes past the last step waste more than any slack.
    at_best: Lanes,
    /// The least of those.
    pub(super) least: u8,
    /// For each reading of the window, what it adds.
    tables: Vec<Table>,
}

/// By the byte that is read in a board's `ahead`, and in its `behind`.
struct Table {
    ahead: [Lanes; 256],
    behind: [Lanes; 256],
}

impl<const N: usize> Steps<N> {
    /// The memory that this many steps take.
    pub(super) fn bytes(rings: &Rings, count: usize) -> usize {
        let tables = count.div_ceil(GROUP_LEN) * window_cells(rings).len();
        tables * size_of::<Table>() + count * 4 * size_of::<Shuffle<N>>()
    }

    pub(super) fn new(rings: &Rings, rate: Rate, steps: Vec<Step>) -> Self {
        let packing = Packing::of(rings);
        let window = match rings.swapped_cells() {
            Some(cells) => Window::Swaps(cells),
            None => Window::Shifts(window_cells(rings)),
        };
        let group_of = |steps| Group::new(rings, rate, &window, steps);
        Self {
            groups: steps.chunks(GROUP_LEN).map(group_of).collect(),
            shuffles: steps.iter().map(|it| packing.shuffle(&it.effect)).collect(),
            moves: steps.into_iter().map(|it| it.moves).collect(),
            window,
        }
    }
}

fn window_cells(rings: &Rings) -> Vec<usize> {
    let is_in_window = |cell: &usize| !rings.is_quiet(cell % rings.columns);
    (0..rings.cells()).filter(is_in_window).collect()
}

impl Group {
    fn new(rings: &Rings, rate: Rate, window: &Window, steps: &[Step]) -> Self {
        let mut at_best = [u8::MAX; GROUP_LEN];
        for (waste, step) in at_best.iter_mut().zip(steps) {
            // On rings that turn one way the number of turns is fixed, so they cost nothing more.
            let moves = step.moves.len() - usize::from(rings.is_one_way());
            *waste = saturated(rate.work * moves - rate.moves * rings.slot_work(&step.effect));
        }
        let tables = match window {
            Window::Swaps(_) => vec![Table::of_swap(rings, rate, steps)],
            Window::Shifts(cells) => {
                let table_of = |&cell| Table::of_cell(Packing::of(rings), rate, steps, cell);
                cells.iter().map(table_of).collect()
            }
        };
        Self {
            least: at_best.into_iter().fold(u8::MAX, u8::min),
            at_best,
            tables,
        }
    }

    /// What each step wastes from this board.
    #[inline(always)]
    pub(super) fn wastes<const N: usize>(&self, window: &Window, board: &Board<N>) -> Lanes {
        let Board { ahead, behind } = board;
        let mut wastes = self.at_best;
        // Every cell is below N. Saying so spares the bounds checks.
        match *window {
            Window::Shifts(ref cells) => {
                for (table, &cell) in self.tables.iter().zip(cells) {
                    table.add_to(&mut wastes, ahead[cell % N], behind[cell % N]);
                }
            }
            Window::Swaps([back, front]) => self.tables[0].add_to(
                &mut wastes,
                ahead[back % N].saturating_sub(ahead[front % N]),
                behind[back % N].saturating_sub(behind[front % N]),
            ),
        }
        wastes
    }
}

impl Table {
    /// It is read by the offset of the tile in `cell`.
    fn of_cell(packing: Packing, rate: Rate, steps: &[Step], cell: usize) -> Self {
        let shift_of = |step: &Step| step.effect.shifts[step.effect.gather.inverse().image(cell)];
        let shifts: Vec<i32> = steps.iter().map(shift_of).collect();
        // How many columns of a shift bring a tile nearer to a place at this offset.
        let nearer = |shift: i32, byte| {
            let useful = packing.shift_in(byte).clamp(shift.min(0), shift.max(0));
            useful.unsigned_abs() as usize
        };
        let further = |shift: i32, byte| shift.unsigned_abs() as usize - nearer(shift, byte);
        Self {
            ahead: tabulate(&shifts, |&shift, byte| rate.moves * further(shift, byte)),
            behind: tabulate(&shifts, |&shift, byte| rate.moves * nearer(shift, byte)),
        }
    }

    /// It is read by how much the back tile's offset exceeds the front tile's. If that is more than
    /// a column, the two must cross.
    fn of_swap(rings: &Rings, rate: Rate, steps: &[Step]) -> Self {
        let swaps: Vec<_> = steps.iter().map(|it| rings.slot_work(&it.effect)).collect();
        Self {
            ahead: tabulate(&swaps, |swaps, lead| {
                rate.moves * swaps * usize::from(lead <= 1)
            }),
            behind: tabulate(&swaps, |swaps, lead| {
                rate.moves * swaps * usize::from(lead > 1)
            }),
        }
    }

    #[inline(always)]
    fn add_to(&self, wastes: &mut Lanes, ahead: u8, behind: u8) {
        let ahead = &self.ahead[usize::from(ahead)];
        let behind = &self.behind[usize::from(behind)];
        for lane in 0..GROUP_LEN {
            wastes[lane] = wastes[lane].saturating_add(ahead[lane].saturating_add(behind[lane]));
        }
    }
}

/// For each byte, the waste of each of a group's steps.
fn tabulate<T>(steps: &[T], waste: impl Fn(&T, u8) -> usize) -> [Lanes; 256] {
    let mut table = [[0; GROUP_LEN]; 256];
    for (byte, lanes) in (0..=u8::MAX).zip(&mut table) {
        for (lane, step) in lanes.iter_mut().zip(steps) {
            *lane = saturated(waste(step, byte));
        }
    }
    table
}

fn saturated(waste: usize) -> u8 {
    u8::try_from(waste).unwrap_or(u8::MAX)
}
