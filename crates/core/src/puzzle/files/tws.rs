//! twsearch's `.tws` format, and ksolve's `.def`, from which it grew.
//!
//! A file declares its sets, and then has a [block](super::blocks) for the start and for each move:
//!
//! ```text
//! Set CORNER 3 2          # three pieces, with two orientations each
//! Solved                  # or StartState, with pieces from 0
//! End
//! Move A                  # or MoveTransformation, with pieces from 0
//! CORNER
//! 2 3 1
//! End
//! MoveSequence B A A      # a searched move that is made of others
//! MoveAlias C A           # another name, which is only read
//! ```

use super::blocks::{Content, Line, lines_with_words, read_block};
use super::sets::{declare, gather_of, role_of};
use crate::error::{Result, refuse};
use crate::puzzle::builder::PuzzleBuilder;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::derived::{Definition, Role};
use crate::puzzle::start::PieceSet;
use crate::text::{natural, quoted};

/// How each keyword is used.
const USAGES: [&str; 8] = [
    "Name NAME",
    "Set NAME COUNT ORIENTATIONS",
    "Solved",
    "StartState",
    "Move NAME",
    "MoveTransformation NAME",
    "MoveSequence NAME MOVES",
    "MoveAlias NAME MOVE",
];

pub(super) fn parse_tws(text: &str, default_name: &str) -> Result<Puzzle> {
    let mut reader = FileReader {
        name: default_name.to_string(),
        sets: Vec::new(),
        builder: None,
        definitions: Vec::new(),
    };
    let mut lines = lines_with_words(text);
    let mut last_keyword_line = 1;
    while let Some(line) = lines.next() {
        last_keyword_line = line.number;
        // An error from inside a block has its own line already, and keeps it.
        reader
            .read_statement(&line, &mut lines)
            .map_err(|error| error.at(line.number))?;
    }
    reader.finish().map_err(|error| error.at(last_keyword_line))
}

/// What the file has said so far.
struct FileReader {
    name: String,
    /// As they are declared, with their pieces in order.
    sets: Vec<PieceSet>,
    /// There is a builder once the start has been read.
    builder: Option<PuzzleBuilder>,
    definitions: Vec<Definition>,
}

impl FileReader {
    /// Reads a line that begins with a keyword. If it opens a block, that is taken from `lines`.
    fn read_statement<'a>(
        &mut self,
        line: &Line,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<()> {
        let (keyword, words) = line.words.split_first().expect("blank lines are skipped");
        match (keyword.as_str(), words, &line.arguments()[..]) {
            // PuzzleGeometry gives every puzzle this name, so the file's own says more.
            ("Name", [name], _) if name == "PuzzleGeometryPuzzle" => {}
            ("Name", [_, ..], _) => self.name = words.join(" "),
            ("Set", ..) if self.builder.is_some() => {
                refuse!("every `Set` must come before `Solved`")
            }
            ("Set", [name, count, orientations], _) => {
                declare(
                    &mut self.sets,
                    name,
                    parse_count(count)?,
                    parse_count(orientations)?,
                )?;
            }
            ("Solved", [], _) => self.read_start(lines, 1)?,
            ("StartState", [], _) => self.read_start(lines, 0)?,
            ("Move", _, [name]) => self.read_move(name, lines, 1)?,
            ("MoveTransformation", _, [name]) => self.read_move(name, lines, 0)?,
            ("MoveSequence", _, [name, moves @ ..]) if !moves.is_empty() => {
                self.derive(name, moves.join(" "), role_of(name, Role::Searched), line);
            }
            ("MoveAlias", _, [name, other]) => {
                self.derive(name, other.clone(), Role::Unsearched, line)
            }
            _ => refuse!("{}", why_refused(keyword)),
        }
        Ok(())
    }

    fn read_start<'a>(
        &mut self,
        lines: &mut impl Iterator<Item = Line<'a>>,
        lowest: usize,
    ) -> Result<()> {
        if self.sets.is_empty() {
            refuse!("`Solved` needs a `Set` before it");
        }
        if self.builder.is_some() {
            refuse!("`Solved` is given twice");
        }
        let start = read_block(lines, &self.sets, Content::Position, lowest)?;
        self.builder = Some(PuzzleBuilder::for_cubers(&start)?);
        Ok(())
    }

    fn read_move<'a>(
        &mut self,
        name: &str,
        lines: &mut impl Iterator<Item = Line<'a>>,
        lowest: usize,
    ) -> Result<()> {
        let Some(builder) = &mut self.builder else {
            refuse!("`Solved` must come before the first `Move`");
        };
        let mut sets = read_block(lines, &self.sets, Content::Move, lowest)?;
        // A move that counts from 1 is in ksolve's style, which gives each twist at the place that the
        // piece leaves. The other style gives it where the piece arrives.
        if lowest == 1 {
            for set in &mut sets {
                let twists = set
                    .pieces
                    .iter()
                    .map(|piece| set.start_orientations[piece - 1]);
                set.start_orientations = twists.collect();
            }
        }
        builder.define(name, &gather_of(&sets), role_of(name, Role::Searched))
    }

    fn derive(&mut self, name: &str, text: String, role: Role, line: &Line) {
        self.definitions.push(Definition {
            name: name.to_string(),
            text,
            role,
            line: line.number,
        });
    }

    fn finish(self) -> Result<Puzzle> {
        let Some(mut builder) = self.builder else {
            refuse!("the file has no `Solved` block");
        };
        builder.derive(self.definitions)?;
        if !builder.has_moves() {
            refuse!("the file has no `Move` block that is not a rotation");
        }
        builder.name(&self.name);
        builder.build()
    }
}

fn parse_count(word: &str) -> Result<u64> {
    match natural(word) {
        Some(count @ 1..) => Ok(count),
        _ => refuse!("{} is not a count from 1", quoted(word)),
    }
}

fn why_refused(keyword: &str) -> String {
    if let Some(usage) = USAGES
        .iter()
        .find(|usage| usage.split(' ').next() == Some(keyword))
    {
        return format!("expected `{usage}`");
    }
    let reason = match keyword {
        "Illegal" | "Block" => ": it makes the moves depend on the board",
        "ForbiddenPairs" | "ForbiddenGroups" | "MoveLimits" => {
            ": it makes a move depend on the moves before it"
        }
        "Ignore" => {
            ": give pieces one number to ignore their places, and `?` to ignore an orientation"
        }
        "Multiplicators" | "ParallelMoves" => ": it is not needed, so remove its block",
        _ if keyword.starts_with("Scramble") => " in a puzzle: this is a file of scrambles",
        _ => "",
    };
    format!("the keyword {} is not supported{reason}", quoted(keyword))
}
