//! Where to cut a chain into the digits of a coset, of a row and of a column.

use crate::census::sweep::layout::BlockShape;

/// The number of a row or of a column fits in a byte.
const MOST_LINES: usize = 256;
/// The sweep counts a block's boards in 16 bits.
const MOST_BOARDS_PER_BLOCK: usize = u16::MAX as usize;
/// An edge is made once and read at each level. In all it costs as much as this many row sources.
const EDGE_COST: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The links from this one down make the subgroup of a block.
    pub(super) first_row_link: usize,
    /// The links from this one down make the smaller subgroup of a row.
    pub(super) first_column_link: usize,
    pub(super) cosets: usize,
    pub(super) block: BlockShape,
}

impl Shape {
    /// Rows are as long as they can be. More rows in a block mean fewer edges but a larger table of
    /// row sources, so the number of rows is chosen to minimise the cost of both.
    pub(super) fn new(radices: &[usize], move_count: usize) -> Self {
        let order_of = |radices: &[usize]| radices.iter().product::<usize>();
        let fits_in_a_row = |&first: &usize| order_of(&radices[first..]) <= MOST_LINES;
        let first_column_link = (0..=radices.len()).find(fits_in_a_row);
        let first_column_link = first_column_link.expect("no links at all make one column");
        let shapes = (0..=first_column_link).map(|first_row_link| Self {
            first_row_link,
            first_column_link,
            cosets: order_of(&radices[..first_row_link]),
            block: BlockShape {
                rows: order_of(&radices[first_row_link..first_column_link]),
                columns: order_of(&radices[first_column_link..]),
            },
        });
        let is_within_limits = |Self { block, .. }: &Self| {
            block.rows <= MOST_LINES && block.bits() <= MOST_BOARDS_PER_BLOCK
        };
        shapes
            .filter(is_within_limits)
            .min_by_key(|shape| shape.row_sources() + EDGE_COST * shape.cosets * move_count)
            .expect("a block of one row is within the limits")
    }

    /// There is one for each element of the block's subgroup, and each row.
    pub(super) fn row_sources(&self) -> usize {
        self.block.bits() * self.block.rows
    }

    pub(super) fn words_per_row(&self) -> usize {
        self.block.row_bytes().div_ceil(size_of::<u64>())
    }
}
