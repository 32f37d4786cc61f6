//! Choosing the game that a page opens on, and writing the page.

use std::time::Duration;

use magicboard::{
    Board, Budget, Outcome, Puzzle, Query, Scramble, Sequence, Solver, random_boards, render,
};
use magicboard_core::internal::text::counted;

use super::args::Args;
use super::random::{Direction, path_of_length};
use crate::failure::{DONE, Failure, NO_SOLUTION, Result, STOPPED, advice, tell};
use crate::progress::Bar;
use crate::puzzle_options::{joined, refuse_stray_moves, refuse_stray_time, scramble};
use crate::shell;
use crate::streams::Output;

/// A handout's board is drawn again if it is the start, but some puzzles have no other board.
const MOST_DRAWS: usize = 100;
/// A handout does not need its board's distance, so bounds that are found in this time will do.
const TIME_FOR_BOUNDS: Duration = Duration::from_secs(2);
/// A best effort overruns its time to find a first sequence. It is stopped after this long.
const MOST_TIME_FOR_BOUNDS: Duration = Duration::from_secs(4);

struct Game {
    from: Board,
    to: Board,
    /// What the solver knows of the path between them.
    outcome: Outcome,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        let output = Output::create(&self.output, &self.puzzle.files())?;
        let is_given = !self.board.is_empty() || self.scramble.is_some();
        let game = match self.distance {
            Some(distance) => self.game_at(&puzzle, distance)?,
            None if is_given => self.given_game(&puzzle)?,
            None if self.no_answers => self.random_game(&puzzle)?,
            None => {
                output.finish_with(&render::page(&puzzle, None, &self.budget.budget())?)?;
                return Ok(DONE);
            }
        };
        output.finish_with(&self.html(&puzzle, &game)?)?;
        if !is_given {
            self.tell_what_was_drawn(&game);
        }
        if self.no_answers {
            self.tell_how_to_mark(&puzzle, &game);
        }
        Ok(DONE)
    }

    fn html(&self, puzzle: &Puzzle, Game { from, to, outcome }: &Game) -> Result<String> {
        // A best effort may have used all the time, and the little work that is left must not lose it.
        let budget = self.budget.budget().timeout(Duration::MAX);
        let flags = self.puzzle.handout_flags(puzzle);
        Ok(match self.no_answers {
            true => render::handout(puzzle, from, to, &flags, &budget)?,
            false => render::page(puzzle, Some((from, outcome)), &budget)?,
        })
    }

    fn direction(&self) -> Direction {
        match self.puzzle.is_twisty() {
            true => Direction::ToStart,
            false => Direction::FromStart,
        }
    }

    fn given_game(&self, puzzle: &Puzzle) -> Result<Game> {
        let parse = |text: &String| scramble(puzzle, text);
        let scramble = self.scramble.as_ref().map(parse).transpose()?;
        let (start, board) = (puzzle.start(), self.given_board(puzzle)?);
        let (from, to) = match &scramble {
            Some(scramble) => (scramble.apply(start)?, board),
            None => self.direction().ends(start.clone(), board),
        };
        // For a handout, any sequence at all shows that the homework can be done.
        let best_effort = self
            .best_effort
            .or(self.no_answers.then_some(Duration::ZERO));
        let ends = [&from, &to];
        let outcome = solve(puzzle, ends, scramble, best_effort, self.budget.budget())?;
        require_sequence(&outcome)?;
        Ok(Game { from, to, outcome })
    }

    /// The board among the arguments, or else the start.
    fn given_board(&self, puzzle: &Puzzle) -> Result<Board> {
        if self.board.is_empty() {
            return Ok(puzzle.start().clone());
        }
        if self.best_effort.is_some() {
            refuse_stray_time(puzzle, &self.board)?;
        }
        if self.scramble.is_some() {
            refuse_stray_moves(puzzle, &self.board)?;
        }
        self.puzzle.board(puzzle, None, &joined(&self.board))
    }

    fn game_at(&self, puzzle: &Puzzle, distance: usize) -> Result<Game> {
        let (from, moves) =
            path_of_length(puzzle, self.direction(), distance, self.seed, &self.budget)?;
        let to = puzzle.apply(&from, &moves)?;
        let outcome = Outcome::Solved(moves);
        Ok(Game { from, to, outcome })
    }

    fn random_game(&self, puzzle: &Puzzle) -> Result<Game> {
        let start = puzzle.start();
        let draws = random_boards(puzzle, start, self.seed, &self.budget.budget())?;
        let board = draws.take(MOST_DRAWS).find(|board| board != start);
        let board = board.unwrap_or(start.clone());
        let (from, to) = self.direction().ends(start.clone(), board);
        let budget = self.budget.budget_or_within(MOST_TIME_FOR_BOUNDS);
        let outcome = solve(puzzle, [&from, &to], None, Some(TIME_FOR_BOUNDS), budget)?;
        Ok(Game { from, to, outcome })
    }

    fn tell_what_was_drawn(&self, Game { from, to, outcome }: &Game) {
        let length = outcome.moves().map(Sequence::len);
        let distance = match (outcome.at_least(), length) {
            (Some(bound), Some(length)) if bound < length => {
                format!("between {bound} and {length} moves")
            }
            (_, Some(length)) => counted(length, "move"),
            (bound, None) => format!("at least {}", counted(bound.unwrap_or(0), "move")),
        };
        tell(match self.direction() {
            Direction::FromStart => format!("note: the target is {to}, {distance} from the start"),
            Direction::ToStart => format!("note: play begins at {from}, {distance} from solved"),
        });
    }

    fn tell_how_to_mark(&self, puzzle: &Puzzle, Game { from, to, .. }: &Game) {
        let mut flags = self.puzzle.own_flags(puzzle);
        flags.extend(shell::board_flags(puzzle, from, to));
        let flags = shell::joined(&flags);
        tell(
            "note: to mark the hand-ins, put each on a line of a FILE, after the student's name, and run",
        );
        tell(format!("  magicboard apply {flags} --input FILE"));
    }
}

fn solve(
    puzzle: &Puzzle,
    [from, to]: [&Board; 2],
    scramble: Option<Scramble>,
    best_effort: Option<Duration>,
    budget: Budget,
) -> Result<Outcome> {
    let target = puzzle.target([to.clone().into()], None)?;
    // Undoing a scramble may take many moves, and only a best effort has a use for them.
    let scramble = scramble.filter(|_| best_effort.is_some());
    let undoing = scramble.and_then(|scramble| scramble.undoing_into(from, &target));
    let query = Query::to_set(from, &target)
        .best_effort(best_effort)
        .knowing(undoing.as_ref());
    let bar = Bar::default();
    let mut solver = Solver::new(puzzle, &bar.watch_solver(budget, best_effort.is_some()))?;
    Ok(bar.during(|| solver.answer(&query))?)
}

fn require_sequence(outcome: &Outcome) -> Result<()> {
    match *outcome {
        Outcome::Solved(_) | Outcome::Bounded { .. } => Ok(()),
        Outcome::Stopped { at_least, reason } => {
            let cause = advice(reason);
            let message = format!("the board needs at least {at_least} moves: {cause}");
            Err(Failure::new(STOPPED, message))
        }
        _ => {
            let message = "the board is unreachable, so no page was written";
            Err(Failure::new(NO_SOLUTION, message))
        }
    }
}
