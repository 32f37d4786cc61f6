//! Boards and moves as arrays of a fixed width, so that a move is one vector shuffle.
//!
//! The width is the `N` of `[u8; N]` throughout the searches: 16, 32, 64, 128 or 256 bytes.

/// Evaluates the body with `$width` as the narrowest width that holds `$cells`.
macro_rules! with_width {
    ($cells:expr, |$width:ident| $body:expr) => {
        with_width!($cells, $width, $body, 16 32 64 128 256)
    };
    ($cells:expr, $width:ident, $body:expr, $($bytes:literal)+) => {
        match $cells.next_power_of_two().max(16) {
            $($bytes => {
                const $width: usize = $bytes;
                $body
            })+
            _ => unreachable!("a puzzle has at most 256 cells"),
        }
    };
}
pub(crate) use with_width;

/// Pads a board or a move to the width. Each padding cell holds its own index, so that a padded
/// move leaves the padding alone.
pub(crate) fn pack<const N: usize>(cells: &[u8]) -> [u8; N] {
    std::array::from_fn(|cell| cells.get(cell).copied().unwrap_or(cell as u8))
}

/// The board after a move, without vector code. It is too slow for a hot loop.
pub(crate) fn after<const N: usize>(board: &[u8; N], gather: &[u8; N]) -> [u8; N] {
    gather.map(|source| board[usize::from(source)])
}

/// A folded-multiply hash, with one multiplication for each sixteen bytes. The constants are
/// arbitrary odd numbers.
#[inline(always)]
pub(crate) fn hash<const N: usize>(board: &[u8; N]) -> u64 {
    let mix = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let mut hash = 0x9e37_79b9_7f4a_7c15;
    for lane in board.as_chunks::<16>().0 {
        let [low, high]: [u64; 2] = bytemuck::cast(*lane);
        hash = mix(low ^ hash, high ^ 0xd6e8_feb8_6659_fd93);
    }
    mix(hash, 0xa076_1d64_78bd_642f)
}

/// Maps a hash to `0..len` by multiply and shift. That uses its high bits, and leaves the low ones
/// for other uses.
#[inline(always)]
pub(crate) fn scale(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}
