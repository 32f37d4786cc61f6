//! The online judges: answering their inputs, checking outputs, and making tests.

mod answer;
mod case;
mod check;
mod format;
mod generate;
mod plain;
mod reply;
mod validate;

use std::fmt::Write;

use case::CaseReader;
pub(crate) use case::{Case, Tiles};
pub use check::{Checker, Verdict};
pub use format::Format;
pub(crate) use format::{Answers, Cases};
pub(crate) use generate::Targets;
pub use generate::Test;
pub(crate) use reply::Reply;

use crate::error::{Result, refuse};
use crate::puzzle::{Board, Puzzle};
use crate::search::pack;
use crate::solve::Table;
use crate::text::decoded;

/// A judge's problem, with the table that solves it.
///
/// ```
/// use magicboard::Judge;
///
/// let mut output = Vec::new();
/// let input = "4\n5 8 7 6\n4 1 2 3\n-1\n";
/// Judge::new("sicily1151".parse()?).answer(input.as_bytes(), &mut output, |_warning| {})?;
/// assert_eq!(output, b"2  AB\n");
/// # Ok::<(), magicboard::Error>(())
/// ```
pub struct Judge {
    pub(crate) format: Format,
    pub(crate) puzzle: Puzzle,
    pub(crate) table: Table,
    is_interactive: bool,
}

impl Judge {
    /// The judge with its own puzzle.
    pub fn new(format: Format) -> Self {
        Self::of(
            format,
            Puzzle::named(format.puzzle).expect("every format names a built-in puzzle"),
        )
    }

    /// The judge with another start or other moves, on a 2×4 board of the tiles 1–8.
    pub fn with_puzzle(format: Format, puzzle: &Puzzle) -> Result<Self> {
        let has_shape = puzzle.start().rows().iter().map(Vec::len).eq([4, 4]);
        if !has_shape
            || !puzzle.is_rankable()
            || puzzle.notation().names != ["1", "2", "3", "4", "5", "6", "7", "8"]
        {
            refuse!("a judge's puzzle must have two rows of four, with the tiles 1 to 8");
        }
        Ok(Self::of(format, puzzle.clone()))
    }

    /// Whether someone is typing the input. If so, [`answer`](Self::answer) returns after the last
    /// board that the format calls for, without waiting to see that nothing follows.
    #[must_use]
    pub fn interactive(self, is_interactive: bool) -> Self {
        Self {
            is_interactive,
            ..self
        }
    }

    pub(crate) fn of(format: Format, puzzle: Puzzle) -> Self {
        Self {
            format,
            table: Table::new(&puzzle.perms()),
            puzzle,
            is_interactive: false,
        }
    }

    /// Turns tiles as the judge lists them into row order, and back.
    pub(crate) fn relisted(&self, tiles: &[u8]) -> Tiles {
        std::array::from_fn(|at| tiles[self.format.order.cell_at(at, 8)])
    }

    /// Where a case's moves begin, and where they must end, in row order.
    fn end_tiles(&self, case: &Case) -> [Tiles; 2] {
        let start = case.start.map_or_else(
            || pack(&self.puzzle.start().cells),
            |start| self.relisted(&start),
        );
        let board = self.relisted(&case.board);
        if self.format.restores {
            [board, start]
        } else {
            [start, board]
        }
    }

    pub(crate) fn ends(&self, case: &Case) -> [Board; 2] {
        self.end_tiles(case).map(|tiles| self.puzzle.board(tiles))
    }

    /// Where these moves lead from the case's beginning.
    pub(crate) fn made(&self, case: &Case, steps: &[usize]) -> Board {
        self.puzzle.board(
            self.puzzle
                .sequence(steps.into())
                .applied_to(&self.end_tiles(case)[0]),
        )
    }

    /// The first shortest sequence, whatever the case's limit.
    pub(crate) fn shortest(&mut self, case: &Case) -> Option<Vec<usize>> {
        let [from, to] = self.end_tiles(case);
        case.repeated_tile()
            .is_none()
            .then(|| self.table.path(&from, &to))?
    }

    /// The first shortest sequence, if it is within the case's limit.
    pub(crate) fn solution(&mut self, case: &Case) -> Option<Vec<usize>> {
        self.shortest(case)
            .filter(|steps| steps.len() as u64 <= case.limit)
    }

    pub(crate) fn right_answer(&mut self, case: &Case) -> String {
        let solution = self.solution(case);
        self.written(solution)
    }

    fn written(&self, solution: Option<Vec<usize>>) -> String {
        let Some(moves) = solution.map(|steps| self.puzzle.sequence(steps)) else {
            return "-1\n".into();
        };
        let (length, mut text) = (moves.len(), String::with_capacity(32));
        // Writing to a string cannot fail.
        let _ = match self.format.answers {
            Answers::LengthAndMoves { if_solved, .. } if length == 0 => {
                write!(text, "0\n{if_solved}")
            }
            Answers::LengthAndMoves { gap, .. } => writeln!(text, "{length}{gap}{moves}"),
            Answers::MovePerLine => {
                write!(
                    text,
                    "{length}\n{}",
                    moves
                        .names()
                        .flat_map(|name| [name, "\n"])
                        .collect::<String>()
                )
            }
            Answers::Moves => writeln!(text, "{moves}"),
            Answers::Length => writeln!(text, "{length}"),
        };
        text
    }

    /// Refuses a case for which the format has no answer.
    fn admit(&mut self, case: &Case) -> Result<()> {
        match case.repeated_tile() {
            _ if self.format.has_minus_one() || self.shortest(case).is_some() => Ok(()),
            Some(tile) => refuse!("the tile {tile} appears twice, so the board cannot be reached"),
            None => refuse!(
                "these moves cannot reach the board, and {} has no answer for that",
                self.format
            ),
        }
    }

    /// A whole input's cases, each with its line.
    fn read_cases(&mut self, input: impl std::io::Read) -> Result<Vec<(Case, u64)>> {
        let (mut reader, mut cases) = (
            CaseReader::new(decoded(input), self.format.cases),
            Vec::new(),
        );
        while let Some((case, line)) = reader.next()? {
            self.admit(&case).map_err(|error| error.at(line))?;
            cases.push((case, line));
        }
        reader.finish().map(|()| cases)
    }
}
