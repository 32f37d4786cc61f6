//! One beam search, from the start to the ball around the target.
//!
//! The beam begins at its heuristic's highest horizon and steps down as it nears the target, as a
//! diffusion is run backwards. The horizon at which a board scores lowest is the likeliest length of
//! the walk that made it, so the leading board itself shows when to step.

use super::history::History;
use super::level::{Level, Step};
use super::pace::{Pace, Trial, Width};
use super::seen::Seen;
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::search::{Ball, MoveSet, hash};
use crate::solve::best_effort::finishing::WORTH_TRYING;
use crate::solve::best_effort::heuristic::{Heuristic, Misplaced, Score};

/// A beam remembers about this many levels for each word of [`Seen`] that a board of its width has.
const LEVELS_PER_SEEN_WORD: usize = 4;
const FEWEST_SEEN_WORDS: usize = 1 << 17;
/// The two levels in hand take up to this many times the room of one full one.
const LEVELS_HELD: usize = 4;
/// Scoring a whole board is slow beside a narrow level, so the horizon is looked at only this often.
const LEVELS_PER_LOOK: usize = 4;
/// A beam waits for a gain only as long as 3-cycles would take for this many pieces.
const PIECES_OF_PATIENCE: f64 = 4.0;

/// When a run gives up, and how it judges its near misses.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// A run is planned to beat this, and gives up once it is well past it.
    pub(crate) best_length: usize,
    /// What 3-cycles take to bring a piece home, if the puzzle has them.
    pub(crate) moves_per_piece: Option<f64>,
}

/// What a run came to.
pub(crate) enum Ending {
    Arrived(Vec<MoveIndex>),
    /// The paths to its near misses. It got stuck, or ran out of time or memory.
    Missed(Vec<Vec<MoveIndex>>),
}

/// The lowest score at the horizon in hand, and the level that had it.
struct Record {
    score: Score,
    depth: usize,
}

pub(super) struct Run<'a, const N: usize> {
    pub(super) moves: &'a MoveSet<N>,
    pub(super) ball: &'a Ball<N>,
    pub(super) heuristic: &'a mut dyn Heuristic<N>,
    pub(super) misplaced: &'a Misplaced<N>,
    pub(super) width: Width,
    pub(super) cells: usize,
    pub(super) limits: Limits,
    pub(super) resources: &'a Resources,
}

impl<const N: usize> Run<'_, N> {
    /// The trial is `None` if the time or the memory ran out.
    pub(super) fn search(&mut self, start: &[u8; N]) -> (Ending, Option<Trial>) {
        let mut pace = Pace::new(self.width, self.widest(), self.resources.clock.elapsed());
        let mut history = History::new(self.moves.gathers.len(), &self.resources.ledger);
        let last_level = self.make_levels(start, &mut pace, &mut history);
        let trial = last_level.is_ok().then(|| pace.trial());
        let ending = match last_level {
            Ok(Some(level)) => Ending::Arrived(self.path_into_ball(&level, &history)),
            Ok(None) | Err(_) => Ending::Missed(history.paths_to_near_misses()),
        };
        (ending, trial)
    }

    /// Gives the level that meets the ball, unless the beam gets stuck.
    fn make_levels(
        &mut self,
        start: &[u8; N],
        pace: &mut Pace,
        history: &mut History,
    ) -> Result<Option<Level<N>>, Stop> {
        let Resources { clock, ledger, .. } = self.resources;
        let seen_words = (self.seen_words_per_board() * pace.width()).max(FEWEST_SEEN_WORDS);
        let mut seen = Pages::<u64>::zeroed(seen_words, ledger)?;
        let seen = Seen(seen.as_atomic());
        seen.add(hash(start));

        let mut horizon = self.heuristic.horizons() - 1;
        self.heuristic.set_horizon(horizon);
        let mut level = Level::only(start, self.heuristic.standing(start), ledger);
        let mut record = Record {
            score: Score::MAX,
            depth: 0,
        };
        let mut was_stuck = false;
        let mut has_arrived = self.ball.distance_to(start).is_some();
        while !has_arrived {
            let step = Step {
                parents: &level,
                moves: self.moves,
                heuristic: self.heuristic,
                misplaced: self.misplaced,
                seen,
                ball: self.ball,
            };
            let made = step.make(pace.wanted(), self.resources)?;
            self.resources.tick();
            history.add_level(made.arrivals)?;
            history.add_near_misses(&made.near_misses, self.limits);
            level = made.level;
            has_arrived = made.meets_ball;
            pace.after_level(made.passed, level.len(), clock.elapsed());

            let depth = history.depth();
            let is_in_time =
                has_arrived || depth as f64 <= WORTH_TRYING * self.limits.best_length as f64;
            let Some((score, leader)) = made.leader.filter(|_| is_in_time) else {
                return Ok(None);
            };
            if score < record.score {
                record = Record { score, depth };
            }
            let is_stuck = depth - record.depth > self.patience();
            let is_due = depth.is_multiple_of(LEVELS_PER_LOOK)
                && self.heuristic.is_likelier_below(&leader, horizon);
            if !has_arrived && (is_stuck || is_due) {
                // A lower horizon may show a way on, but two in a row seldom do.
                if horizon == 0 || is_stuck && was_stuck {
                    return Ok(None);
                }
                was_stuck = is_stuck;
                horizon -= 1;
                self.heuristic.set_horizon(horizon);
                level.score_again(self.heuristic, self.resources)?;
                record = Record {
                    score: Score::MAX,
                    depth,
                };
            }
        }
        Ok(Some(level))
    }

    /// How many levels a beam may go without a gain. It may need to turn the board all the way
    /// round, twice.
    fn patience(&self) -> usize {
        let few_pieces = self
            .limits
            .moves_per_piece
            .map_or(usize::MAX, |it| (PIECES_OF_PATIENCE * it) as usize);
        few_pieces.min(2 * self.cells)
    }

    /// Rotations can bring a board back after as many moves as there are cells. A beam that had
    /// forgotten it by then would go round for ever.
    fn seen_words_per_board(&self) -> usize {
        self.cells.div_ceil(LEVELS_PER_SEEN_WORD)
    }

    /// The width that the memory allows.
    fn widest(&self) -> usize {
        let levels = match self.width {
            Width::Narrowest => 0,
            Width::ToFill(_, earlier) => earlier.levels,
        };
        // The history is given room for a run twice as long as the last.
        let bytes_per_board = LEVELS_HELD * Level::<N>::BYTES_PER_BOARD
            + self.seen_words_per_board() * size_of::<u64>()
            + 2 * levels * self.moves.gathers.len() / 8;
        let room = self.resources.ledger.room_for_tables();
        usize::try_from(room).unwrap_or(usize::MAX) / bytes_per_board
    }

    /// The path to a board of the last level that is in the ball, and then down the ball.
    fn path_into_ball(&self, level: &Level<N>, history: &History) -> Vec<MoveIndex> {
        let mut boards = level.boards().enumerate();
        let met = boards.find(|(_, board)| self.ball.distance_to(board).is_some());
        let (position, board) = met.expect("the level meets the ball");
        let mut moves = history.path_to(history.depth(), position);
        // The ball was grown by undoing moves, so its path out is the path in, backwards.
        moves.extend(self.ball.first_sequence(board).into_iter().rev());
        moves
    }
}
