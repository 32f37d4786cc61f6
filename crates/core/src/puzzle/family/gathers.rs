//! The tiles and moves that several families share.

/// The tiles 1, 2, 3, … up to `count`.
pub(super) fn numbered(count: usize) -> Vec<usize> {
    (1..=count).collect()
}

/// The gather that moves nothing. Doing a move to this list makes it that move's gather.
pub(super) fn unmoved(cell_count: usize) -> Vec<usize> {
    (0..cell_count).collect()
}

/// Each cell of the ring takes the tile of the next, and the last takes the tile of the first.
pub(super) fn shift_back(ring: impl IntoIterator<Item = usize>, cell_count: usize) -> Vec<usize> {
    let ring: Vec<usize> = ring.into_iter().collect();
    let mut gather = unmoved(cell_count);
    for (index, &cell) in ring.iter().enumerate() {
        gather[cell] = ring[(index + 1) % ring.len()];
    }
    gather
}

/// Each cell of the ring gives its tile to the next, and the last gives its tile to the first.
pub(super) fn shift_forward(
    ring: impl DoubleEndedIterator<Item = usize>,
    cell_count: usize,
) -> Vec<usize> {
    shift_back(ring.rev(), cell_count)
}

pub(super) fn reverse_first(count: usize, cell_count: usize) -> Vec<usize> {
    let mut gather = unmoved(cell_count);
    gather[..count].reverse();
    gather
}
