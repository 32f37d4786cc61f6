//! twsearch's files of scrambles.
//!
//! ```text
//! Scramble first          # a position, as a block with pieces from 1; ScrambleState counts from 0
//! CORNER
//! 2 3 1
//! End
//! ScrambleAlg second      # the position that some moves make of the start
//! R U R' U'
//! End
//! ```

use super::blocks::{Content, Line, lines_with_words, read_block};
use crate::error::{Result, refuse};
use crate::puzzle::board::Board;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::scramble::Scramble;
use crate::text::quoted;

/// A board from a file of scrambles, which is to be solved back to the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scrambled {
    /// The board itself.
    pub board: Board,
    /// The moves that made it, if the file gives them.
    pub scramble: Option<Scramble>,
}

pub(super) fn parse_scr(text: &str, puzzle: &Puzzle) -> Result<Vec<Scrambled>> {
    let read_scramble = puzzle.scramble_reader();
    let mut lines = lines_with_words(text);
    let mut entries = Vec::new();
    while let Some(heading) = lines.next() {
        let entry = match heading.words[0].as_str() {
            "Scramble" => read_position(&mut lines, puzzle, 1),
            "ScrambleState" | "StartState" => read_position(&mut lines, puzzle, 0),
            "ScrambleAlg" => moves_under(&heading, &mut lines)
                .and_then(|moves| read_scramble(&moves, Some(heading.number)))
                .and_then(|scramble| made_by(scramble, puzzle)),
            keyword => refuse!(heading.number =>
                "the keyword {} is not supported: expected `Scramble`, `ScrambleState` or `ScrambleAlg`",
                quoted(keyword)
            ),
        };
        entries.push(entry.map_err(|error| error.at(heading.number))?);
    }
    if entries.is_empty() {
        refuse!("the file has no scramble");
    }
    Ok(entries)
}

fn read_position<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    puzzle: &Puzzle,
    lowest: usize,
) -> Result<Scrambled> {
    if puzzle.sets.is_empty() {
        refuse!("a position needs a puzzle with sets of pieces, such as a .tws file");
    }
    let sets = read_block(lines, &puzzle.sets, Content::Position, lowest)?;
    Ok(Scrambled {
        board: puzzle.board_of_sets(&sets)?,
        scramble: None,
    })
}

/// The text up to `End`. Its first line stands for the heading's, so that errors get the right lines.
fn moves_under<'a>(heading: &Line, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<String> {
    // Moves on the heading's own line would otherwise be taken for more of its name, and lost.
    if heading.arguments().len() > 1 {
        refuse!("expected `ScrambleAlg NAME`, with a name of one word and the moves below it");
    }
    let mut text = String::new();
    let mut last_number = heading.number;
    for line in lines {
        if line.words == ["End"] {
            return Ok(text);
        }
        text.extend((last_number..line.number).map(|_| '\n'));
        text += line.text;
        last_number = line.number;
    }
    refuse!("this block has no `End`")
}

fn made_by(scramble: Scramble, puzzle: &Puzzle) -> Result<Scrambled> {
    Ok(Scrambled {
        board: scramble.apply(puzzle.start())?,
        scramble: Some(scramble),
    })
}
