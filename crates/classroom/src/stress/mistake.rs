//! The mistakes that a test can name.

use std::fmt;

use crate::catalogue::Locale;

type Message = fn(Locale) -> String;

/// A known mistake. It prints as a sentence that a beginner can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A target equal to the start is not handled.
    SolvedBoard,
    /// Rows and clockwise order are confused.
    ReadingOrder,
    /// The move limit is off by one.
    LimitOffByOne,
    /// Ties are not broken alphabetically.
    Ties,
    /// The search runs the wrong way.
    Direction,
    /// The moves are printed in reverse.
    Reversed,
    /// The start or the moves are another judge's.
    OtherPuzzle,
    /// Boards with equal hashes are taken for each other.
    HashCollisions,
    /// A buffer or queue is too small for the farthest boards.
    TooSmall,
    /// A NUL byte is printed.
    NulByte,
    /// State is left over from the previous case.
    LeftoverState,
    /// A pair's start and target are relabelled the wrong way round.
    Relabelling,
    /// One or more moves are not the puzzle's.
    WrongMove,
    /// A prompt or other text is printed beside right answers.
    ExtraText,
    /// Files are used where the judge gives stdin and stdout.
    LeftoverFiles,
    /// The judge's own files are not used.
    FileNames,
    /// The length printed is not that of the moves.
    WrongLength,
    /// The answers are right, but the exit status is not 0.
    ExitStatus,
    /// The same input gives different results.
    Unstable,
    /// Memory outside an array or an allocation is used.
    OutOfBounds,
    /// Something else happens that C or C++ leaves undefined.
    UndefinedBehaviour,
    /// Each case is searched for afresh, so a long input takes too long.
    SearchesAfresh,
}

impl Mistake {
    /// A key that is the same in every language and release, such as `limit-off-by-one`.
    pub fn id(self) -> &'static str {
        let (id, _, _) = self.texts();
        id
    }

    /// A few words, for a table.
    pub fn title(self, locale: Locale) -> String {
        let (_, title, _) = self.texts();
        title(locale)
    }

    /// What is wrong, and what to do about it.
    pub fn advice(self, locale: Locale) -> String {
        let (_, _, advice) = self.texts();
        advice(locale)
    }

    fn texts(self) -> (&'static str, Message, Message) {
        match self {
            Self::SolvedBoard => (
                "solved-board",
                Locale::solved_board_title,
                Locale::solved_board_advice,
            ),
            Self::ReadingOrder => (
                "reading-order",
                Locale::reading_order_title,
                Locale::reading_order_advice,
            ),
            Self::LimitOffByOne => (
                "limit-off-by-one",
                Locale::limit_off_by_one_title,
                Locale::limit_off_by_one_advice,
            ),
            Self::Ties => ("ties", Locale::ties_title, Locale::ties_advice),
            Self::Direction => (
                "direction",
                Locale::direction_title,
                Locale::direction_advice,
            ),
            Self::Reversed => ("reversed", Locale::reversed_title, Locale::reversed_advice),
            Self::OtherPuzzle => (
                "other-puzzle",
                Locale::other_puzzle_title,
                Locale::other_puzzle_advice,
            ),
            Self::HashCollisions => (
                "hash-collisions",
                Locale::hash_collisions_title,
                Locale::hash_collisions_advice,
            ),
            Self::TooSmall => (
                "too-small",
                Locale::too_small_title,
                Locale::too_small_advice,
            ),
            Self::NulByte => ("nul-byte", Locale::nul_byte_title, Locale::nul_byte_advice),
            Self::LeftoverState => (
                "leftover-state",
                Locale::leftover_state_title,
                Locale::leftover_state_advice,
            ),
            Self::Relabelling => (
                "relabelling",
                Locale::relabelling_title,
                Locale::relabelling_advice,
            ),
            Self::WrongMove => (
                "wrong-move",
                Locale::wrong_move_title,
                Locale::wrong_move_advice,
            ),
            Self::ExtraText => (
                "extra-text",
                Locale::extra_text_title,
                Locale::extra_text_advice,
            ),
            Self::LeftoverFiles => (
                "leftover-files",
                Locale::leftover_files_title,
                Locale::leftover_files_advice,
            ),
            Self::FileNames => (
                "file-names",
                Locale::file_names_title,
                Locale::file_names_advice,
            ),
            Self::WrongLength => (
                "wrong-length",
                Locale::wrong_length_title,
                Locale::wrong_length_advice,
            ),
            Self::ExitStatus => (
                "exit-status",
                Locale::exit_status_title,
                Locale::exit_status_advice,
            ),
            Self::Unstable => ("unstable", Locale::unstable_title, Locale::unstable_advice),
            Self::OutOfBounds => (
                "out-of-bounds",
                Locale::out_of_bounds_title,
                Locale::out_of_bounds_advice,
            ),
            Self::UndefinedBehaviour => (
                "undefined-behaviour",
                Locale::undefined_behaviour_title,
                Locale::undefined_behaviour_advice,
            ),
            Self::SearchesAfresh => (
                "searches-afresh",
                Locale::searches_afresh_title,
                Locale::searches_afresh_advice,
            ),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.advice(Locale::English))
    }
}
