//! The ksolve puzzle format, as twsearch reads it.
//!
//! A file declares its sets, and then has a `Solved` block and a block for each move:
//!
//! ```text
//! Set CORNER 3 2    # three pieces, with two orientations each
//! Solved
//! End
//! Move A
//! CORNER            # a block has an entry for each set that it changes
//! 2 3 1             # the pieces, from 1
//! 1 0 0             # optional: their orientations, or in a move their twists
//! End
//! ```

use std::ops::RangeInclusive;

use crate::error::{Result, refuse};
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::limits::{MAX_CELLS, check_cell_count};
use crate::puzzle::start::PieceSet;
use crate::text::{counted, natural, quoted, words};

/// A line that has at least one word outside its comment.
struct Line {
    number: u64,
    words: Vec<String>,
}

/// What a `Set` line declares.
struct Set {
    name: String,
    piece_count: usize,
    orientations: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum BlockKind {
    Solved,
    Move,
}

/// What a block says about one set.
struct Entry {
    /// The first line of numbers.
    pieces: Vec<usize>,
    /// The second line of numbers. In a move, these are twists.
    orientations: Vec<usize>,
}

pub(super) fn parse_tws(text: &str, default_name: &str) -> Result<Puzzle> {
    let mut reader = FileReader {
        name: default_name.to_string(),
        sets: Vec::new(),
        builder: None,
    };
    let mut lines = lines_with_words(text);
    let mut last_keyword_line = 1;
    while let Some(line) = lines.next() {
        last_keyword_line = line.number;
        // An error from inside a block has its own line already, and keeps it.
        reader
            .read_statement(&line.words, &mut lines)
            .map_err(|error| error.at(line.number))?;
    }
    reader.finish().map_err(|error| error.at(last_keyword_line))
}

fn lines_with_words(text: &str) -> impl Iterator<Item = Line> {
    let all_lines = text.lines().zip(1..).map(|(line, number)| Line {
        number,
        words: words(without_comment(line)),
    });
    all_lines.filter(|line| !line.words.is_empty())
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((before, _comment)) => before,
        None => line,
    }
}

/// What the file has said so far.
struct FileReader {
    name: String,
    sets: Vec<Set>,
    /// There is a builder once the `Solved` block has been read.
    builder: Option<PuzzleBuilder>,
}

impl FileReader {
    /// Reads a line that begins with a keyword. If it opens a block, that is taken from `lines`.
    fn read_statement(
        &mut self,
        words: &[String],
        lines: &mut impl Iterator<Item = Line>,
    ) -> Result<()> {
        let (keyword, arguments) = words.split_first().expect("blank lines are skipped");
        match (keyword.as_str(), arguments) {
            ("Name", [_, ..]) => {
                self.name = arguments.join(" ");
                Ok(())
            }
            ("Set", _) if self.builder.is_some() => {
                refuse!("every `Set` must come before `Solved`")
            }
            ("Set", [name, count, orientations]) => self.read_set(name, count, orientations),
            ("Solved", []) => self.read_solved(lines),
            ("Move", [name]) => self.read_move(name, lines),
            ("Name" | "Set" | "Solved" | "Move", _) => refuse!(
                "expected `Name NAME`, `Set NAME COUNT ORIENTATIONS`, `Solved` or `Move NAME`"
            ),
            _ => refuse!("the keyword {} is not supported", quoted(keyword)),
        }
    }

    fn read_set(&mut self, name: &str, piece_count: &str, orientations: &str) -> Result<()> {
        if self.sets.iter().any(|set| set.name == name) {
            refuse!("two sets are named {}", quoted(name));
        }
        self.sets.push(Set {
            name: name.to_string(),
            piece_count: parse_count(piece_count)?,
            orientations: parse_count(orientations)?,
        });
        // The builder checks this too, but only here is the line of the mistake known.
        let mut cell_count = 0;
        for set in &self.sets {
            cell_count += set.piece_count * set.orientations;
        }
        check_cell_count(cell_count)
    }

    fn read_solved(&mut self, lines: &mut impl Iterator<Item = Line>) -> Result<()> {
        if self.sets.is_empty() {
            refuse!("`Solved` needs a `Set` before it");
        }
        if self.builder.is_some() {
            refuse!("`Solved` is given twice");
        }
        let entries = read_block(lines, &self.sets, BlockKind::Solved)?;
        let mut piece_sets = Vec::new();
        for (set, entry) in self.sets.iter().zip(entries) {
            let pieces = PieceSet::new(&entry.pieces, set.orientations);
            piece_sets.push(pieces.with_start_orientations(&entry.orientations));
        }
        self.builder = Some(PuzzleBuilder::from_sets(&piece_sets)?);
        Ok(())
    }

    fn read_move(&mut self, name: &str, lines: &mut impl Iterator<Item = Line>) -> Result<()> {
        let Some(builder) = &mut self.builder else {
            refuse!("`Solved` must come before the first `Move`");
        };
        let entries = read_block(lines, &self.sets, BlockKind::Move)?;
        if is_rotation(name) {
            return Ok(());
        }
        builder.add_move(name, &gather_of(&self.sets, &entries))
    }

    fn finish(self) -> Result<Puzzle> {
        let Some(mut builder) = self.builder else {
            refuse!("the file has no `Solved` block");
        };
        if !builder.has_moves() {
            refuse!("the file has no `Move` block that is not a rotation");
        }
        builder.name(&self.name);
        builder.build()
    }
}

/// A count in a `Set` line. A huge one is lowered to just past the limit on cells, so that it is
/// still refused but cannot overflow when multiplied.
fn parse_count(word: &str) -> Result<usize> {
    match natural(word) {
        Some(count @ 1..) => Ok(count.min(MAX_CELLS as u64 + 1) as usize),
        _ => refuse!("{} is not a count from 1", quoted(word)),
    }
}

/// Reads up to `End`, and gives an entry for each set.
fn read_block(
    lines: &mut impl Iterator<Item = Line>,
    sets: &[Set],
    kind: BlockKind,
) -> Result<Vec<Entry>> {
    let mut block = BlockReader::new(sets, kind);
    for line in lines {
        block
            .read_line(&line.words)
            .map_err(|error| error.at(line.number))?;
        if block.next == Next::Nothing {
            return Ok(block.entries);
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
struct BlockReader<'a> {
    sets: &'a [Set],
    kind: BlockKind,
    entries: Vec<Entry>,
    /// Whether the block has named each set.
    is_given: Vec<bool>,
    next: Next,
}

impl<'a> BlockReader<'a> {
    fn new(sets: &'a [Set], kind: BlockKind) -> Self {
        // A set that the block leaves out has its pieces in order.
        let in_order = |set: &Set| Entry {
            pieces: (1..=set.piece_count).collect(),
            orientations: vec![0; set.piece_count],
        };
        Self {
            sets,
            kind,
            entries: sets.iter().map(in_order).collect(),
            is_given: vec![false; sets.len()],
            next: Next::Heading,
        }
    }

    fn read_line(&mut self, words: &[String]) -> Result<()> {
        // `?` and `-1` count as numbers, so that they are refused as bad ones and not as headings.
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
                let set = &self.sets[set_index];
                self.entries[set_index].pieces = parse_pieces(words, set, self.kind)?;
                self.next = Next::Orientations { set_index };
            }
            Next::Orientations { set_index } => {
                let set = &self.sets[set_index];
                self.entries[set_index].orientations = parse_orientations(words, set)?;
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
            let line = words.join(" ");
            refuse!("expected a set's name or `End`, not {}", quoted(line));
        };
        if self.is_given[set_index] {
            refuse!("the set {} is given twice", quoted(&words[0]));
        }
        self.is_given[set_index] = true;
        self.next = Next::Pieces { set_index };
        Ok(())
    }
}

/// A move must list each piece once. `Solved` may number its pieces freely, and repeat a number.
fn parse_pieces(words: &[String], set: &Set, kind: BlockKind) -> Result<Vec<usize>> {
    check_length(words, set)?;
    let highest = match kind {
        BlockKind::Solved => MAX_CELLS,
        BlockKind::Move => set.piece_count,
    };
    let mut pieces = Vec::new();
    for word in words {
        let piece = parse_number(word, "a piece", 1..=highest)?;
        if kind == BlockKind::Move && pieces.contains(&piece) {
            refuse!("piece {piece} appears twice in a move");
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

fn parse_orientations(words: &[String], set: &Set) -> Result<Vec<usize>> {
    check_length(words, set)?;
    let highest = set.orientations - 1;
    words
        .iter()
        .map(|word| parse_number(word, "an orientation", 0..=highest))
        .collect()
}

fn check_length(words: &[String], set: &Set) -> Result<()> {
    if words.len() != set.piece_count {
        refuse!(
            "the line has {}, but the set has {}",
            counted(words.len(), "number"),
            counted(set.piece_count, "piece")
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
    if word == "?" {
        refuse!("the wildcard `?` is not supported");
    }
    refuse!(
        "{} is not {what} from {} to {}",
        quoted(word),
        allowed.start(),
        allowed.end()
    )
}

/// A move's block as a gather of cells.
fn gather_of(sets: &[Set], entries: &[Entry]) -> Vec<usize> {
    let mut gather = Vec::new();
    for (set, entry) in sets.iter().zip(entries) {
        let first_cell_of_set = gather.len();
        for &piece in &entry.pieces {
            let old_place = piece - 1;
            // The format gives each twist at the place that the piece leaves.
            let twist = entry.orientations[old_place];
            let first_source = first_cell_of_set + old_place * set.orientations;
            for offset in 0..set.orientations {
                gather.push(first_source + (offset + twist) % set.orientations);
            }
        }
    }
    gather
}

/// Whether the move turns the whole puzzle, by twsearch's naming rule: `x`, `y2`, `z'`, or `Uv`.
fn is_rotation(name: &str) -> bool {
    let base = name.strip_suffix(['2', '\'']).unwrap_or(name);
    if matches!(base, "x" | "y" | "z") {
        return true;
    }
    let Some(face) = name.strip_suffix('v') else {
        return false;
    };
    !face.is_empty() && face.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}
