//! Boards as text. Tiles that moved are in brackets, and in colour where the stream shows it.

use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use magicboard::{Board, Step};
use unicode_width::UnicodeWidthStr;

pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default().bold();
const CAPTION_WIDTH: usize = 8;

/// Stdout, which drops colour unless it is a terminal that wants it.
pub(crate) fn stdout() -> anstream::Stdout {
    anstream::stdout()
}

pub(crate) fn board(out: &mut impl Write, caption: &str, board: &Board) -> io::Result<()> {
    marked(out, caption, board, &[])
}

pub(crate) fn step(out: &mut impl Write, caption: &str, step: &Step) -> io::Result<()> {
    marked(out, caption, &step.board, &step.moved)
}

/// The board with a caption to its left, and a blank line below.
fn marked(
    out: &mut impl Write,
    caption: &str,
    board: &Board,
    moved: &[Vec<bool>],
) -> io::Result<()> {
    let rows = board.rows();
    let tile_width = rows
        .iter()
        .flatten()
        .map(|tile| tile.width())
        .max()
        .unwrap_or(0);
    let margin = caption.width().max(CAPTION_WIDTH) + 1;
    for (row, tiles) in rows.iter().enumerate() {
        let caption = if row == 0 { caption } else { "" };
        let mut line = format!("{caption}{}", " ".repeat(margin - caption.width()));
        for (column, tile) in tiles.iter().enumerate() {
            let tile = " ".repeat(tile_width - tile.width()) + tile;
            let has_moved = moved.get(row).is_some_and(|row| row[column]);
            line += &if has_moved {
                format!("{ACCENT}[{tile}]{ACCENT:#}")
            } else {
                format!(" {tile} ")
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}
