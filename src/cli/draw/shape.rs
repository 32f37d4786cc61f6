//! Fits a board's rows, or a puzzle's places, to the lines and columns of a terminal.

use unicode_width::UnicodeWidthStr;

/// A shape that wrapped round the terminal would be unreadable, so none is drawn wider than this.
pub(super) const TERMINAL_WIDTH: usize = 80;
/// Distances in tiles that differ by less than this are taken to be equal.
const ROUNDING_ERROR: f64 = 1e-6;

/// Where a board's tiles go in lines of text.
pub(super) struct Shape {
    /// The tiles of each line, from left to right.
    pub(super) lines: Vec<Vec<Slot>>,
    pub(super) tile_width: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub(super) column: usize,
    /// Which of the board's tiles it shows, counting row after row.
    pub(super) index: usize,
}

impl Shape {
    pub(super) fn of_rows(rows: &[Vec<&str>]) -> Self {
        let tile_width = widest(rows.iter().flatten().copied());
        let spots = rows.iter().enumerate().flat_map(|(line, row)| {
            (0..row.len()).map(move |position| (line, position * (tile_width + 2)))
        });
        Self::of_spots(spots, tile_width)
    }

    /// The widest drawing of these places that fits the terminal, if any does. A ring can be
    /// narrowed a good deal before two tiles in one line touch.
    pub(super) fn of_places(places: &[[f64; 2]], tile_width: usize) -> Option<Self> {
        let xs: Vec<f64> = places.iter().map(|&[x, _]| x).collect();
        let ys: Vec<f64> = places.iter().map(|&[_, y]| y).collect();
        let lines = snapped(&ys, 1);
        let at_scale = |columns_per_tile| {
            let spots = lines.iter().copied().zip(snapped(&xs, columns_per_tile));
            Self::of_spots(spots, tile_width)
        };
        let mut widest_first = (1..=tile_width + 2).rev().map(at_scale);
        widest_first.find(|shape| shape.width() <= TERMINAL_WIDTH && !shape.has_overlaps())
    }

    /// A spot is the line and the column of a tile.
    fn of_spots(spots: impl Iterator<Item = (usize, usize)>, tile_width: usize) -> Self {
        let mut lines: Vec<Vec<Slot>> = Vec::new();
        for (index, (line, column)) in spots.enumerate() {
            lines.resize(lines.len().max(line + 1), Vec::new());
            lines[line].push(Slot { column, index });
        }
        lines.iter_mut().for_each(|slots| slots.sort_unstable());
        Self { lines, tile_width }
    }

    /// A slot has room for a tile and its brackets.
    pub(super) fn slot_width(&self) -> usize {
        self.tile_width + 2
    }

    pub(super) fn width(&self) -> usize {
        let columns = self.lines.iter().flatten().map(|slot| slot.column);
        columns.max().unwrap_or(0) + self.slot_width()
    }

    fn has_overlaps(&self) -> bool {
        let mut neighbours = self.lines.iter().flat_map(|slots| slots.windows(2));
        neighbours.any(|pair| pair[0].column + self.slot_width() > pair[1].column)
    }
}

/// Coordinates along one axis, as whole numbers of characters from the least. A tile is `scale` long.
///
/// On a curve, each is rounded. On a grid such as a cube's net, each step is rounded up instead, so
/// that equal gaps stay equal and none vanishes.
fn snapped(coordinates: &[f64], scale: usize) -> Vec<usize> {
    let mut levels = coordinates.to_vec();
    levels.sort_by(f64::total_cmp);
    levels.dedup();
    let steps = || levels.windows(2).map(|pair| pair[1] - pair[0]);
    let is_grid = steps().all(|step| step > 1.0 - ROUNDING_ERROR);

    let rounded_up = |step: f64| (step * scale as f64 - ROUNDING_ERROR).ceil() as usize;
    // Rounding from the middle keeps a symmetric curve symmetric.
    let middle = levels[0].midpoint(levels[levels.len() - 1]);
    let from_middle = |at: f64| ((at - middle) * (scale as f64 + ROUNDING_ERROR)).round();
    let snap = |&coordinate: &f64| {
        if is_grid {
            let level = levels.partition_point(|&level| level < coordinate);
            steps().take(level).map(rounded_up).sum()
        } else {
            (from_middle(coordinate) - from_middle(levels[0])) as usize
        }
    };
    coordinates.iter().map(snap).collect()
}

pub(super) fn widest<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(UnicodeWidthStr::width).max().unwrap_or(0)
}
