//! Where each path begins, and where it may end.

use magicboard::{Board, Pattern, Puzzle, Target};

use super::args::Args;
use crate::failure::{Failure, Result};

pub(super) struct Ends {
    pub(super) from: Board,
    pub(super) to: Target,
    /// The id of the table's row that asked for it.
    pub(super) id: Option<String>,
}

/// What the flags say about the ends of every path.
pub(super) struct Route<'a> {
    args: &'a Args,
    puzzle: &'a Puzzle,
    /// The start, or the board of `--from`.
    pub(super) origin: Board,
    /// Those of `--or`.
    others: Vec<Pattern>,
    /// Where the paths back end, once one has been asked for.
    home: Option<Target>,
}

impl<'a> Route<'a> {
    pub(super) fn new(args: &'a Args, puzzle: &'a Puzzle) -> Result<Self> {
        let origin = match &args.from {
            Some(text) => args.puzzle.board(puzzle, Some("--from"), text)?,
            None => puzzle.start().clone(),
        };
        if let Some(list) = &args.free {
            let checked = puzzle.clone().with_moves(list);
            checked.map_err(|error| Failure::about("--free", error))?;
        }
        let other = |text: &String| args.puzzle.pattern(puzzle, Some("--or"), text);
        let mut route = Self {
            args,
            puzzle,
            origin,
            others: args.or.iter().map(other).collect::<Result<_>>()?,
            home: None,
        };
        if args.has_scrambles() && !args.board.is_empty() {
            route.home = Some(route.target(args.target(puzzle)?)?);
        }
        Ok(route)
    }

    /// The path for a board that was given: to it, or with `--restore` back from it.
    pub(super) fn for_board(
        &mut self,
        board: Pattern,
        id: Option<String>,
    ) -> magicboard::Result<Ends> {
        if self.args.restore {
            return self.back_from(board.try_into()?, id);
        }
        Ok(Ends {
            from: self.origin.clone(),
            to: self.target(board)?,
            id,
        })
    }

    pub(super) fn back_from(
        &mut self,
        from: Board,
        id: Option<String>,
    ) -> magicboard::Result<Ends> {
        let to = match self.home.take() {
            Some(home) => home,
            None => self.target(self.origin.clone().into())?,
        };
        self.home = Some(to.clone());
        Ok(Ends { from, to, id })
    }

    fn target(&self, first: Pattern) -> magicboard::Result<Target> {
        let patterns = [first].into_iter().chain(self.others.iter().cloned());
        self.puzzle.target(patterns, self.args.free.as_deref())
    }
}
