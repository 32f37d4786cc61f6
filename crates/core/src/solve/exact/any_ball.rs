//! A ball of any width, for the code that plans and keeps accounts.
//!
//! Code that names a width is compiled five times. Only the hot loops gain from that, so the rest
//! sees a ball through this trait, and is compiled once.

use crate::budget::Clock;
use crate::error::Stop;
use crate::perm::MoveIndex;
use crate::perm::vector::Backend;
use crate::search::{AutomatonState, Ball};

/// A method with no comment is [`Ball`]'s of the same name.
pub(crate) trait AnyBall: Send + Sync {
    fn radius(&self) -> usize;
    fn len(&self) -> usize;
    fn is_complete(&self) -> bool;
    fn branching(&self) -> f64;
    fn repeat_rate(&self) -> f64;
    fn expected_level(&self, distance: usize) -> f64;
    fn expected_growth(&self, radius: usize) -> f64;

    /// The bytes of one packed board.
    fn width(&self) -> usize;
    /// The bytes that storing a board takes, with its share of the index.
    fn bytes_per_board(&self) -> usize;
    /// It makes room for this many times the boards that it expects in a level.
    fn spare_room(&self) -> f64;
    fn backend(&self) -> Backend;
    /// A level's packed boards end to end, and the automaton's state at each.
    fn flat_level(&self, distance: usize) -> (&[u8], &[AutomatonState]);
    /// The first shortest sequence to the board at this place in a level.
    fn sequence_to(&self, distance: usize, place: usize) -> Vec<MoveIndex>;
    /// Whether the automaton lets these moves follow a state.
    fn allows(&self, state: AutomatonState, moves: &[MoveIndex]) -> bool;
    /// Adds a level, and takes no more memory than that is expected to need.
    fn grow_snugly(&mut self, clock: &Clock) -> Result<(), Stop>;
}

/// The memory that a ball's boards and index take.
pub(crate) fn bytes_of(ball: &dyn AnyBall) -> usize {
    ball.len() * ball.bytes_per_board()
}

/// About how many sequences of this length a walk from the ball's root would try.
pub(super) fn sequences(ball: &dyn AnyBall, length: usize) -> f64 {
    let stored = length.min(ball.radius());
    ball.expected_level(stored) * ball.branching().powf((length - stored) as f64)
}

impl<const N: usize> AnyBall for Ball<N> {
    fn radius(&self) -> usize {
        Ball::radius(self)
    }

    fn len(&self) -> usize {
        Ball::len(self)
    }

    fn is_complete(&self) -> bool {
        Ball::is_complete(self)
    }

    fn branching(&self) -> f64 {
        Ball::branching(self)
    }

    fn repeat_rate(&self) -> f64 {
        Ball::repeat_rate(self)
    }

    fn expected_level(&self, distance: usize) -> f64 {
        Ball::expected_level(self, distance)
    }

    fn expected_growth(&self, radius: usize) -> f64 {
        Ball::expected_growth(self, radius)
    }

    fn width(&self) -> usize {
        N
    }

    fn bytes_per_board(&self) -> usize {
        Self::BYTES_PER_BOARD
    }

    fn spare_room(&self) -> f64 {
        Self::SPARE_ROOM
    }

    fn backend(&self) -> Backend {
        self.moves.backend
    }

    fn flat_level(&self, distance: usize) -> (&[u8], &[AutomatonState]) {
        let (boards, states) = self.level(distance);
        (boards.as_flattened(), states)
    }

    fn sequence_to(&self, distance: usize, place: usize) -> Vec<MoveIndex> {
        self.first_sequence(&self.level(distance).0[place])
    }

    fn allows(&self, state: AutomatonState, moves: &[MoveIndex]) -> bool {
        let step = |state, &next| self.moves.automaton.after(state, next);
        moves.iter().try_fold(state, step).is_some()
    }

    fn grow_snugly(&mut self, clock: &Clock) -> Result<(), Stop> {
        self.reserve_next_level()?;
        self.grow(clock)
    }
}
