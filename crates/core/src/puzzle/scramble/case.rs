//! Where letter case cannot be forgiven.
//!
//! To a cuber `R` turns one layer and `r` turns two. A puzzle may define only one of them, and the
//! other must then be refused, since reading it as the first would give another position.

use crate::puzzle::moves::Dialect;

const CUBE_FACES: &str = "UDLRFB";
/// The usual names of the faces of any solid include these letters.
const LETTERS_OF_A_SOLID: &str = "UFRL";

/// Which of a puzzle's moves are named after faces.
#[derive(Clone, Copy)]
pub(super) enum Faces {
    None,
    /// Those that are spelt with a cube's letters, such as `R`, `2u` or `DBL`.
    OfACube,
    /// All those in capitals too. A megaminx has the faces `A`, `C`, `E` and `I` as well.
    OfAnySolid,
}

impl Faces {
    pub(super) fn among(names: &[&str], dialect: Dialect) -> Self {
        let is_used = |letter| names.iter().any(|name| name.contains(letter));
        if dialect == Dialect::Plain {
            Self::None
        } else if LETTERS_OF_A_SOLID.chars().all(is_used) {
            Self::OfAnySolid
        } else if names.contains(&"A") {
            // These moves are lettered A, B, C, so B is not the back of anything.
            Self::None
        } else {
            Self::OfACube
        }
    }

    /// Whether this name in the other case would be another move.
    pub(super) fn include(self, name: &str) -> bool {
        let mut letters = name.chars().filter(char::is_ascii_alphabetic);
        let is_a_cubes = |letter: char| CUBE_FACES.contains(letter.to_ascii_uppercase());
        match self {
            Self::None => false,
            Self::OfAnySolid if letters.clone().all(|letter| letter.is_ascii_uppercase()) => true,
            Self::OfACube | Self::OfAnySolid => letters.all(is_a_cubes),
        }
    }
}
