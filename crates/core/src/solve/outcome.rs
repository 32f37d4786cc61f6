//! The solver's answer to a query.

use crate::error::Stop;
use crate::puzzle::Sequence;

/// What a search found. Later releases may add variants.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The shortest sequence, and among those the first in the order of the puzzle's moves.
    Solved(Sequence),
    /// Only from a [best effort](crate::Query::best_effort): a sequence that arrives, but is not
    /// proved to be the shortest and first. It may vary with the machine's speed.
    Bounded {
        /// The shortest that was found.
        moves: Sequence,
        /// No shorter sequence exists.
        at_least: usize,
    },
    /// Proved: no sequence exists.
    Unreachable,
    /// Proved: no sequence is within the limit.
    TooFar,
    /// The budget ran out before any sequence was found.
    Stopped {
        /// No shorter sequence exists.
        at_least: usize,
        /// What ran out.
        reason: Stop,
    },
}

impl Outcome {
    /// Its name in the program's JSON, and in Python.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Bounded { .. } => "bounded",
            Self::Unreachable => "unreachable",
            Self::TooFar => "too-far",
            Self::Stopped { .. } => "stopped",
        }
    }

    /// The sequence that was found, whether or not it is the shortest.
    pub fn moves(&self) -> Option<&Sequence> {
        match self {
            Self::Solved(moves) | Self::Bounded { moves, .. } => Some(moves),
            Self::Unreachable | Self::TooFar | Self::Stopped { .. } => None,
        }
    }

    /// The lower bound on the length, where the search ended without settling the query.
    pub fn at_least(&self) -> Option<usize> {
        match self {
            Self::Bounded { at_least, .. } | Self::Stopped { at_least, .. } => Some(*at_least),
            Self::Solved(_) | Self::Unreachable | Self::TooFar => None,
        }
    }
}
