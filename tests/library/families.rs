//! The puzzles that are known by name.
