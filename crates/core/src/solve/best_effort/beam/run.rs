//! One beam search, from the start to the ball around the target.
//!
//! The beam begins on its guide's highest rung and steps down as it nears the target, as a diffusion
//! is run backwards. The rung on which a board scores lowest is the likeliest length of the walk that
//! made it, so the leading board itself shows when to step.

use super::level::{Arrivals, Level, Step};
use super::pace::{Pace, Trial, Width};
use super::seen::Seen;
use crate::budget::{Pages, Resources};
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::search::{Ball, MoveSet, hash};
use crate::solve::best_effort::guide::{Guide, Score};

/// A beam remembers about so many levels for each word of [`Seen`] that a board of its width has.
const LEVELS_PER_SEEN_WORD: usize = 4;
const FEWEST_SEEN_WORDS: usize = 1 << 17;
/// A beam may need to turn the board all the way round, twice, between one gain and the next.
const PATIENCE_PER_CELL: usize = 2;
/// The two levels in hand take up to this many times the room of one full one.
const LEVELS_HELD: usize = 4;
/// Scoring a whole board is slow beside a narrow level, so the rung is looked at only this often.
const LEVELS_PER_LOOK: usize = 4;
const SAMPLE_OF_A_LEVEL: usize = 32;

/// When a beam steps down a rung.
#[derive(Clone, Copy)]
pub(super) enum Descent {
    /// It stays this many rungs above the likeliest, or below it if this is negative.
    Lagging(isize),
    /// Only once its score stops falling. Identical tiles make a board look nearer than it is.
    WhenStalled,
}

/// The lowest score on the rung in hand, and the level that had it.
struct Record {
    score: Score,
    depth: usize,
}

impl Record {
    fn none_since(depth: usize) -> Self {
        let score = Score::MAX;
        Self { score, depth }
    }
}

pub(super) struct Run<'a, const N: usize> {
    pub(super) moves: &'a MoveSet<N>,
    pub(super) ball: &'a Ball<N>,
    pub(super) guide: &'a Guide,
    pub(super) descent: Descent,
    pub(super) width: Width,
    pub(super) cells: usize,
    /// A run that needs more is given up.
    pub(super) most_levels: usize,
    pub(super) resources: &'a Resources,
}

impl<const N: usize> Run<'_, N> {
    /// The moves to the target, unless the beam gets stuck.
    pub(super) fn search(&self, start: &[u8; N]) -> Result<Option<(Vec<MoveIndex>, Trial)>, Stop> {
        let Resources { clock, ledger, .. } = self.resources;
        let guide = self.guide;
        let mut pace = Pace::new(self.width, self.widest(), clock.elapsed());
        let seen_words = (self.seen_words_per_board() * pace.width()).max(FEWEST_SEEN_WORDS);
        let mut seen = Pages::<u64>::zeroed(seen_words, ledger)?;
        let seen = Seen(seen.as_atomic());
        seen.add(hash(start));

        let mut scale = guide.on_rung(guide.rungs() - 1, ledger)?;
        let mut ball_score = self.ball_score(scale.rung);
        let mut level = Level::only(start, guide.score(start, scale.rung), ledger);
        let mut history: Vec<Arrivals> = Vec::new();
        let mut history_lease = ledger.empty_lease();
        let mut record = Record::none_since(0);
        let mut was_stuck = false;
        let mut has_arrived = self.ball.distance_to(start).is_some();
        while !has_arrived {
            let step = Step {
                parents: &level,
                moves: self.moves,
                scale: &scale,
                seen,
                ball: self.ball,
                ball_score,
            };
            let made = step.make(pace.wanted(), self.resources)?;
            self.resources.tick();
            history_lease.grow(size_of_val(&made.arrivals.0[..]))?;
            history_lease.push(&mut history, made.arrivals)?;
            level = made.level;
            has_arrived = made.meets_ball;
            pace.after_level(made.passed, level.len(), clock.elapsed());

            let depth = history.len();
            let Some((score, leader)) = made.leader.filter(|_| depth <= self.most_levels) else {
                return Ok(None);
            };
            if score < record.score {
                record = Record { score, depth };
            }
            let stalled_for = depth - record.depth;
            let is_stuck = stalled_for > PATIENCE_PER_CELL * self.cells;
            let is_due = scale.rung > 0
                && match self.descent {
                    Descent::Lagging(lag) => {
                        depth.is_multiple_of(LEVELS_PER_LOOK)
                            && self.is_too_high(scale.rung, lag, &leader)
                    }
                    Descent::WhenStalled => stalled_for > self.cells / 2,
                };
            if !has_arrived && (is_stuck || is_due) {
                // A lower rung may show a way on, but two in a row seldom do.
                if scale.rung == 0 || is_stuck && was_stuck {
                    return Ok(None);
                }
                was_stuck = is_stuck;
                scale = guide.on_rung(scale.rung - 1, ledger)?;
                ball_score = self.ball_score(scale.rung);
                level.score_again(guide, scale.rung, self.resources)?;
                record = Record::none_since(depth);
            }
        }
        Ok(Some((self.moves_through(&level, &history), pace.trial())))
    }

    /// About the highest score in the ball, from a sample of each level.
    fn ball_score(&self, rung: usize) -> Score {
        let levels = (0..=self.ball.radius()).map(|distance| self.ball.level(distance).0);
        let sample =
            levels.flat_map(|boards| boards.iter().step_by(boards.len() / SAMPLE_OF_A_LEVEL + 1));
        let scores = sample.map(|board| self.guide.score(board, rung));
        scores.max().expect("a ball has its root")
    }

    /// Rotations can bring a board back after as many moves as there are cells. A beam that had
    /// forgotten it by then would go round for ever.
    fn seen_words_per_board(&self) -> usize {
        self.cells.div_ceil(LEVELS_PER_SEEN_WORD)
    }

    /// The width that the memory allows.
    fn widest(&self) -> usize {
        let levels = match self.width {
            Width::Fixed(_) => 0,
            Width::ToFill(_, earlier) => earlier.levels,
        };
        // The history is given room for a run twice as long as the last.
        let bytes_per_board = LEVELS_HELD * Level::<N>::BYTES_PER_BOARD
            + self.seen_words_per_board() * size_of::<u64>()
            + 2 * levels * self.moves.gathers.len() / 8;
        let room = self.resources.ledger.room_for_tables();
        usize::try_from(room).unwrap_or(usize::MAX) / bytes_per_board
    }

    fn is_too_high(&self, rung: usize, lag: isize, leader: &[u8; N]) -> bool {
        let guide = self.guide;
        let likeliest = rung.saturating_add_signed(-lag).min(guide.rungs() - 1);
        likeliest > 0 && guide.score(leader, likeliest - 1) < guide.score(leader, likeliest)
    }

    /// The way back from a level that meets the ball, and then the way down the ball.
    fn moves_through(&self, level: &Level<N>, history: &[Arrivals]) -> Vec<MoveIndex> {
        let mut boards = level.boards().enumerate();
        let met = boards.find(|(_, board)| self.ball.distance_to(board).is_some());
        let (mut position, board) = met.expect("the level meets the ball");

        let mut moves = Vec::new();
        for arrivals in history.iter().rev() {
            let (parent, move_index) = arrivals.of(position, self.moves.gathers.len());
            moves.push(move_index);
            position = parent;
        }
        moves.reverse();
        // The ball was grown by undoing moves, so its way out is the way in, backwards.
        moves.extend(self.ball.first_sequence(board).into_iter().rev());
        moves
    }
}
