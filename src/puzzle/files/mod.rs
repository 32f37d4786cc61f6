//! A reader for each file format. Each one feeds the puzzle builder.

mod load;
mod toml;
mod tws;
