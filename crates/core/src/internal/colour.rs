//! What text and pictures both need to know about a tile's colour.

/// Whether white text reads better than black on this colour. The weights are those of luma in
/// ITU-R BT.601.
pub fn is_dark(colour: [u8; 3]) -> bool {
    let [red, green, blue] = colour.map(f64::from);
    0.299 * red + 0.587 * green + 0.114 * blue < 120.0
}
