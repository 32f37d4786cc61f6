//! Stacks of pancakes, where a move turns over the top few. The first tile is the top one.

use super::gathers::{numbered, reverse_first};
use crate::error::Result;
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::start::PieceSet;

const GOLDEN: &str = "#f2cf85";
const BURNT: &str = "#5c3a21";

pub(super) fn pancake(count: usize) -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::new(&numbered(count))?;
    for flipped in 2..=count {
        builder.add_move(&format!("F{flipped}"), &reverse_first(flipped, count))?;
    }
    builder.places(&stack(count))?;
    Ok(builder)
}

/// Each pancake has a cell for each side, so reversing the cells also turns each pancake over.
pub(super) fn burnt(count: usize) -> Result<PuzzleBuilder> {
    let mut builder = PuzzleBuilder::from_sets(&[PieceSet::new(&numbered(count), 2)])?;
    for flipped in 1..=count {
        let gather = reverse_first(2 * flipped, 2 * count);
        builder.add_move(&format!("F{flipped}"), &gather)?;
    }
    for pancake in 1..=count {
        builder.colour(&format!("{pancake}"), GOLDEN)?;
        builder.colour(&format!("{pancake}:1"), BURNT)?;
    }
    builder.places(&stack(count))?;
    Ok(builder)
}

fn stack(count: usize) -> Vec<[f64; 2]> {
    (0..count).map(|depth| [0.0, depth as f64]).collect()
}
