//! The lines and blocks of `.tws`, `.def` and `.scr` files.
//!
//! ```text
//! Move A            # a keyword opens a block
//! CORNER            # which has an entry for each set that it changes:
//! 2 3 1             # the pieces
//! 1 0 0             # and perhaps their orientations, or in a move their twists
//! End
//! ```

use std::ops::RangeInclusive;

use crate::error::{Result, refuse};
use crate::puzzle::limits::MAX_CELLS;
use crate::puzzle::start::PieceSet;
use crate::text::{counted, folded, natural, quoted, words};

/// A line that has at least one word outside its comment.
pub(super) struct Line<'a> {
    pub(super) number: u64,
    /// Without its comment.
    pub(super) text: &'a str,
    pub(super) words: Vec<String>,
}

impl Line<'_> {
    /// What follows the keyword, cut only at spaces, since a move's name may have `,` or `/` in it.
    pub(super) fn arguments(&self) -> Vec<String> {
        let text = folded(self.text);
        let (_, rest) = text
            .split_once(&self.words[0])
            .expect("a line has its own first word");
        let rest = rest.trim_matches([' ', ',']);
        rest.split_whitespace().map(String::from).collect()
    }
}

pub(super) fn lines_with_words(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all_lines = text.lines().zip(1..).map(|(line, number)| {
        let (text, _comment) = line.split_once('#').unwrap_or((line, ""));
        let words = words(text);
        Line {
            number,
            text,
            words,
        }
    });
    all_lines.filter(|line| !line.words.is_empty())
}

/// What a block describes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// Its pieces may be numbered freely and repeat, and `?` ignores an orientation.
    Position,
    /// It lists each piece once.
    Move,
}

/// Reads up to `End`. A set that the block leaves out stays as it is in `defaults`. The block counts
/// its pieces from `lowest`, and the result from 1.
pub(super) fn read_block<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    defaults: &[PieceSet],
    content: Content,
    lowest: usize,
) -> Result<Vec<PieceSet>> {
    let mut block = BlockReader {
        sets: defaults.to_vec(),
        content,
        lowest,
        is_given: vec![false; defaults.len()],
        next: Next::Heading,
    };
    for line in lines {
        block
            .read_line(&line.words)
            .map_err(|error| error.at(line.number))?;
        if block.next == Next::Nothing {
            return Ok(block.sets);
        }
    }
    refuse!("this block has no `End`")
}

/// What the next line of a block may be.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    /// A set's name, or `End`.
    Heading,
    /// The pieces of the set that has just been named.
    Pieces { set_index: usize },
    /// That set's orientations, or else a heading.
    Orientations { set_index: usize },
    /// The block has ended.
    Nothing,
}

/// What a block has said so far.
struct BlockReader {
    sets: Vec<PieceSet>,
    content: Content,
    lowest: usize,
    /// Whether the block has named each set.
    is_given: Vec<bool>,
    next: Next,
}

impl BlockReader {
    fn read_line(&mut self, words: &[String]) -> Result<()> {
        // `-1` counts as a number, so that it is refused as a bad one and not as a heading.
        let begins_a_number = |c: char| c.is_ascii_digit() || c == '?' || c == '-';
        // A set's name may begin with a digit too.
        let is_set_name = self.set_named(words).is_some();
        if words[0].starts_with(begins_a_number) && !is_set_name {
            self.read_numbers(words)
        } else {
            self.read_heading(words)
        }
    }

    /// The index of the set whose name is the whole line.
    fn set_named(&self, words: &[String]) -> Option<usize> {
        self.sets
            .iter()
            .position(|set| words == [set.name.as_str()])
    }

    fn read_numbers(&mut self, words: &[String]) -> Result<()> {
        match self.next {
            Next::Pieces { set_index } => {
                self.read_pieces(words, set_index)?;
                self.next = Next::Orientations { set_index };
            }
            Next::Orientations { set_index } => {
                self.read_orientations(words, set_index)?;
                self.next = Next::Heading;
            }
            Next::Heading => refuse!("expected a set's name or `End`, not more numbers"),
            Next::Nothing => unreachable!("no line is read after `End`"),
        }
        Ok(())
    }

    fn read_heading(&mut self, words: &[String]) -> Result<()> {
        if let Next::Pieces { set_index } = self.next {
            let name = &self.sets[set_index].name;
            refuse!("the set {} has no line of numbers", quoted(name));
        }
        if words == ["End"] {
            self.next = Next::Nothing;
            return Ok(());
        }
        let Some(set_index) = self.set_named(words) else {
            let names: Vec<&str> = self.sets.iter().map(|set| set.name.as_str()).collect();
            refuse!(
                "expected a set's name or `End`, not {}; the sets are {}",
                quoted(words.join(" ")),
                quoted(names.join(" "))
            );
        };
        if self.is_given[set_index] {
            refuse!("the set {} is given twice", quoted(&words[0]));
        }
        self.is_given[set_index] = true;
        self.next = Next::Pieces { set_index };
        Ok(())
    }

    fn read_pieces(&mut self, words: &[String], set_index: usize) -> Result<()> {
        let set = &mut self.sets[set_index];
        check_length(words, set)?;
        let kinds = match self.content {
            Content::Position => MAX_CELLS,
            Content::Move => set.pieces.len(),
        };
        *set = PieceSet::in_order(&set.name, words.len(), set.orientations);
        for (place, word) in words.iter().enumerate() {
            let written = parse_number(word, "a piece", self.lowest..=self.lowest + kinds - 1)?;
            let piece = written + 1 - self.lowest;
            if self.content == Content::Move && set.pieces[..place].contains(&piece) {
                refuse!("piece {written} appears twice in a move");
            }
            set.pieces[place] = piece;
        }
        Ok(())
    }

    fn read_orientations(&mut self, words: &[String], set_index: usize) -> Result<()> {
        let set = &mut self.sets[set_index];
        check_length(words, set)?;
        for (place, word) in words.iter().enumerate() {
            if word == "?" && self.content == Content::Position {
                set.looks[place] = 1;
            } else {
                let allowed = 0..=set.orientations - 1;
                set.start_orientations[place] = parse_number(word, "an orientation", allowed)?;
            }
        }
        set.check()
    }
}

fn check_length(words: &[String], set: &PieceSet) -> Result<()> {
    if words.len() != set.pieces.len() {
        refuse!(
            "the line has {}, but the set has {}",
            counted(words.len(), "number"),
            counted(set.pieces.len(), "piece")
        );
    }
    Ok(())
}

fn parse_number(word: &str, what: &str, allowed: RangeInclusive<usize>) -> Result<usize> {
    if let Some(number) = natural(word)
        && let Ok(number) = usize::try_from(number)
        && allowed.contains(&number)
    {
        return Ok(number);
    }
    if word.starts_with('?') {
        refuse!("the wildcard `?` stands only for an orientation in a position, and only alone");
    }
    refuse!(
        "{} is not {what} from {} to {}",
        quoted(word),
        allowed.start(),
        allowed.end()
    )
}
