//! Where to cut a chain into the digits of a coset, of a row and of a column.

use crate::group::{Chain, Link};

/// The number of a row or of a column fits in a byte.
const MOST_LINES: usize = 256;
/// The sweep counts a block's boards in 16 bits.
const MOST_BOARDS_PER_BLOCK: usize = u16::MAX as usize;
/// An edge is made once and read at each level. In all it costs as much as this many row sources.
const EDGE_COST: f64 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The links from this one down make the subgroup of a block.
    pub(super) first_row_link: usize,
    /// The links from this one down make the smaller subgroup of a row.
    pub(super) first_column_link: usize,
    pub(super) cosets: f64,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    /// Rows are as long as they can be. More rows in a block mean fewer edges but a larger table of
    /// row sources, so the number of rows is chosen to minimise the cost of both.
    pub(super) fn new(chain: &Chain, move_count: usize) -> Self {
        let links = &chain.links;
        let order_from = |first: usize| order_of(&links[first..]);
        let fits_in_a_row = |&first: &usize| order_from(first) <= MOST_LINES as f64;
        let first_column_link = (0..=links.len()).find(fits_in_a_row);
        let first_column_link = first_column_link.expect("no links at all make one column");
        let shapes = (0..=first_column_link).map(|first_row_link| Self {
            first_row_link,
            first_column_link,
            cosets: order_of(&links[..first_row_link]),
            rows: order_of(&links[first_row_link..first_column_link]) as usize,
            columns: order_from(first_column_link) as usize,
        });
        let cost = |shape: &Self| {
            shape.row_sources() as f64 + EDGE_COST * shape.cosets * move_count as f64
        };
        shapes
            .filter(|shape| shape.rows <= MOST_LINES && shape.boards() <= MOST_BOARDS_PER_BLOCK)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .expect("a block of one row is within the limits")
    }

    /// The boards of one block.
    pub(super) fn boards(&self) -> usize {
        self.rows * self.columns
    }

    /// There is one for each element of the block's subgroup, and each row.
    pub(super) fn row_sources(&self) -> usize {
        self.boards() * self.rows
    }

    pub(super) fn row_bytes(&self) -> usize {
        self.columns.div_ceil(8).next_power_of_two()
    }

    pub(super) fn words_per_row(&self) -> usize {
        self.row_bytes().div_ceil(size_of::<u64>())
    }

    pub(super) fn block_bytes(&self) -> usize {
        (self.rows * self.row_bytes()).next_multiple_of(size_of::<u64>())
    }
}

fn order_of(links: &[Link]) -> f64 {
    links.iter().map(|link| link.orbit_len() as f64).product()
}
