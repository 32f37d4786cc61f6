//! A reader for each file format. Those that define a puzzle all feed the builder.

mod blocks;
mod kpuzzle;
mod load;
mod scr;
mod sets;
mod toml;
mod toml_boards;
mod tws;

pub use scr::Scrambled;
