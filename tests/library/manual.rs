//! The Rust example in the manual.

use magicboard::{PuzzleBuilder, Result};

#[test]
fn the_example_on_arrays_runs_as_it_is_shown() -> Result<()> {
    let mut builder = PuzzleBuilder::new(&[5, 5, 7])?; // a repeated number means identical tiles
    builder.add_move("L", &[1, 2, 0])?;
    let puzzle = builder.build()?;

    let board = puzzle.board_from_array(&[5, 7, 5])?;
    let moves = puzzle.sequence_from_indices(&[0])?;
    assert_eq!(puzzle.apply(&board, &moves)?.to_array(), [7, 5, 5]);

    let (_, example) = include_str!("../../docs/puzzles.md")
        .split_once("```rust")
        .unwrap();
    let (example, _) = example.split_once("```").unwrap();
    for line in example.lines() {
        assert!(include_str!("manual.rs").contains(line), "{line}");
    }
    Ok(())
}
