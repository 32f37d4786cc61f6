//! Boards as text. Tiles that moved are in brackets, and in colour where the stream shows it.

mod shape;

use std::collections::HashMap;
use std::io::{self, Write};

use anstream::ColorChoice;
use clap::builder::styling::{Ansi256Color, AnsiColor, Style};
use magicboard::{Puzzle, Step};
use magicboard_core::internal::is_dark;
use unicode_width::UnicodeWidthStr;

use shape::{Shape, Slot, TERMINAL_WIDTH, widest};

pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default().bold();
const CAPTION_WIDTH: usize = 8;

/// Stdout, which drops colour unless it is a terminal that wants it.
pub(crate) fn stdout() -> anstream::Stdout {
    anstream::stdout()
}

/// How one puzzle's boards are drawn.
pub(crate) struct Drawing {
    /// `None` if boards are drawn as their rows.
    shape: Option<Shape>,
    /// By tile name.
    colours: HashMap<String, Style>,
}

impl Drawing {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let tile_width = widest(puzzle.tile_names());
        let fitted = |places| Shape::of_places(places, tile_width);
        // A painted tile ends in a space, which plain text should not have at the end of a line.
        let shows_colour = stdout().current_choice() != ColorChoice::Never;
        let colour_of = |name| puzzle.colour_of(name).filter(|_| shows_colour);
        let styled = |name| Some((String::from(name), painted(colour_of(name)?)));
        Self {
            shape: puzzle.places().and_then(fitted),
            colours: puzzle.tile_names().filter_map(styled).collect(),
        }
    }

    /// `rows` are those of a board, or of a pattern.
    pub(crate) fn board(
        &self,
        out: &mut impl Write,
        caption: &str,
        rows: &[Vec<&str>],
    ) -> io::Result<()> {
        self.marked(out, caption, rows, &[])
    }

    pub(crate) fn step(&self, out: &mut impl Write, caption: &str, step: &Step) -> io::Result<()> {
        self.marked(out, caption, &step.board.rows(), &step.moved.concat())
    }

    /// The board with a caption to its left, and a blank line below.
    fn marked(
        &self,
        out: &mut impl Write,
        mut caption: &str,
        rows: &[Vec<&str>],
        moved: &[bool],
    ) -> io::Result<()> {
        let names = rows.concat();
        let shape = match &self.shape {
            Some(shape) => shape,
            None => &Shape::of_rows(rows),
        };
        let mut margin = caption.width().max(CAPTION_WIDTH) + 1;
        if self.shape.is_some() && margin + shape.width() > TERMINAL_WIDTH {
            writeln!(out, "{caption}")?;
            (caption, margin) = ("", 0);
        }
        for slots in &shape.lines {
            let mut line = format!("{caption}{}", " ".repeat(margin - caption.width()));
            let mut end = 0;
            for &Slot { column, index } in slots {
                let has_moved = moved.get(index) == Some(&true);
                line += &" ".repeat(column - end);
                line += &self.tile(names[index], shape.tile_width, has_moved);
                end = column + shape.slot_width();
            }
            writeln!(out, "{}", line.trim_end())?;
            caption = "";
        }
        writeln!(out)
    }

    fn tile(&self, name: &str, width: usize, has_moved: bool) -> String {
        let padded = " ".repeat(width - name.width()) + name;
        let (text, plain_style) = if has_moved {
            (format!("[{padded}]"), ACCENT)
        } else {
            (format!(" {padded} "), Style::new())
        };
        let style = self.colours.get(name).unwrap_or(&plain_style);
        format!("{style}{text}{style:#}")
    }
}

/// Black or white text on this colour.
fn painted(colour: [u8; 3]) -> Style {
    let text = if is_dark(colour) { [255; 3] } else { [0; 3] };
    nearest_of_256(text).on(nearest_of_256(colour))
}

/// Not every terminal shows every colour, but nearly all have xterm's 6×6×6 cube of them.
fn nearest_of_256(colour: [u8; 3]) -> Ansi256Color {
    const FIRST_IN_CUBE: u8 = 16;
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [red, green, blue] = colour.map(|channel| {
        let nearest = (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(channel));
        nearest.unwrap_or(0u8)
    });
    Ansi256Color(FIRST_IN_CUBE + 36 * red + 6 * green + blue)
}
