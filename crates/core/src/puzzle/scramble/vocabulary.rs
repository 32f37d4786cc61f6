//! Cutting a word into moves.
//!
//! A word may be several turns run together, such as `RU2R'`, and is accepted if it can be cut in
//! exactly one way. To count the ways, go from left to right: each turn that fits at an offset
//! carries the ways of reaching that offset on to the turn's end.

use std::collections::HashMap;

use super::case::Faces;
use super::tree::Turn;
use crate::error::{Error, Result};
use crate::perm::Perm;
use crate::puzzle::moves::Dialect;
use crate::text::{natural, quoted, shortened};

/// A message lists at most this many characters of the moves' names.
const MAX_LISTED_CHARS: usize = 200;
/// An exponent with so many digits fits 64 bits.
pub(super) const MAX_EXPONENT_DIGITS: usize = 18;

/// A name that may be written.
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    /// `None` while a file's moves are still being worked out from each other.
    pub(crate) perm: Option<&'a Perm>,
    /// A name that a metric made, such as `R2`, is not defined, and takes no further power.
    pub(crate) is_defined: bool,
    pub(crate) is_searched: bool,
}

impl Name<'_> {
    /// On 20 pancakes `F23` is a slip, and not `F2` three times. So after a name that ends in a
    /// digit, only those exponents are read that a metric could print.
    fn takes(&self, exponent: i64) -> bool {
        let ends_in_a_digit = self.text.ends_with(|last: char| last.is_ascii_digit());
        let is_printable = |perm: &Perm| (2..perm.period()).contains(&exponent.unsigned_abs());
        self.is_defined
            && (!ends_in_a_digit || exponent == -1 || self.perm.is_none_or(is_printable))
    }
}

pub(crate) struct Vocabulary<'a> {
    names: Vec<Name<'a>>,
    /// The indices of the names that are alike but for case.
    by_lower_case: HashMap<Vec<u8>, Vec<usize>>,
    /// The different lengths of the names, in bytes and falling.
    lengths: Vec<usize>,
    /// By name: whether it must be written in its own case.
    is_a_face: Vec<bool>,
}

/// How names are compared.
#[derive(Clone, Copy)]
enum Case {
    Exact,
    /// Ignored, except in the names of faces.
    Forgiven,
    Ignored,
}

/// Which moves may have a power after them.
#[derive(Clone, Copy, PartialEq)]
enum Powers {
    /// The metric has named the powers of the searched moves, so a printed answer needs no others.
    OfUnsearchedMoves,
    OfAllMoves,
}

/// The plainest reading of a word wins.
const READINGS: [(Case, Powers); 4] = [
    (Case::Exact, Powers::OfUnsearchedMoves),
    (Case::Exact, Powers::OfAllMoves),
    (Case::Forgiven, Powers::OfUnsearchedMoves),
    (Case::Forgiven, Powers::OfAllMoves),
];

/// What came of cutting a word into turns.
enum Reading {
    Unique(Vec<Turn>),
    Ambiguous,
    /// Turns cover the word as far as this offset, and no further.
    StuckAt(usize),
}

/// In how many ways a beginning of the word can be cut into turns.
#[derive(Clone, Copy, PartialEq)]
enum Ways {
    None,
    /// The beginning is empty, so it needs no turns.
    Empty,
    /// There is one way, whose last turn begins at this offset.
    One(usize),
    Several,
}

/// A turn that fits at some offset.
struct Fit {
    turn: Turn,
    /// The bytes of its name, and of that with its power.
    name_length: usize,
    length: usize,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(names: Vec<Name<'a>>, dialect: Dialect) -> Self {
        let texts: Vec<&str> = names.iter().map(|name| name.text).collect();
        let mut by_lower_case: HashMap<_, Vec<_>> = HashMap::new();
        for (index, text) in texts.iter().enumerate() {
            let key = text.as_bytes().to_ascii_lowercase();
            by_lower_case.entry(key).or_default().push(index);
        }
        let mut lengths: Vec<usize> = texts.iter().map(|text| text.len()).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths.dedup();
        let faces = Faces::among(&texts, dialect);
        Self {
            is_a_face: texts.iter().map(|text| faces.include(text)).collect(),
            names,
            by_lower_case,
            lengths,
        }
    }

    pub(super) fn names(&self) -> &[Name<'a>] {
        &self.names
    }

    /// By name: whether it must be written in its own case.
    pub(super) fn faces(&self) -> &[bool] {
        &self.is_a_face
    }

    /// The turn that is the whole of this word, in its exact case.
    pub(crate) fn exact_turn(&self, word: &str) -> Option<Turn> {
        self.whole_turn(word.as_bytes(), (Case::Exact, Powers::OfAllMoves))
    }

    /// Reads one turn, or several run together if they can be told apart in only one way.
    pub(super) fn cut(&self, word: &str) -> Result<Vec<Turn>> {
        let word = word.as_bytes();
        let mut furthest = 0;
        for rules in READINGS {
            match self.read(word, rules) {
                Reading::Unique(turns) => return Ok(turns),
                Reading::Ambiguous => {
                    let advice = "use the exact names, with spaces";
                    let cause = format!("{} can be read in two ways: {advice}", quoted(word));
                    return Err(Error::invalid(cause));
                }
                Reading::StuckAt(offset) => furthest = offset,
            }
        }
        Err(self.no_move_fits(&word[furthest..]))
    }

    fn no_move_fits(&self, rest: &[u8]) -> Error {
        let names: Vec<&str> = self.names.iter().map(|name| name.text).collect();
        let names = shortened(names.join(" "), MAX_LISTED_CHARS);
        let reason = match self.fits(rest, (Case::Ignored, Powers::OfAllMoves)).first() {
            Some(fit) => format!(
                ": to a cuber, a face in lower case is a wide move, so {} is not {}",
                quoted(&rest[..fit.name_length]),
                quoted(self.names[fit.turn.name_index].text)
            ),
            None => String::new(),
        };
        Error::invalid(format!(
            "no move fits {}{reason}; the moves are {names}",
            quoted(rest)
        ))
    }

    fn read(&self, word: &[u8], rules: (Case, Powers)) -> Reading {
        // A whole name wins, or a move `UR` could never be written in a puzzle that has `U` and `R`.
        if let Some(turn) = self.whole_turn(word, rules) {
            return Reading::Unique(vec![turn]);
        }
        let ways = self.count_ways(word, rules);
        match ways[word.len()] {
            Ways::Empty | Ways::One(_) => Reading::Unique(self.walk_back(word, &ways, rules)),
            Ways::Several => Reading::Ambiguous,
            Ways::None => {
                let furthest = ways.iter().rposition(|&ways| ways != Ways::None);
                Reading::StuckAt(furthest.expect("offset 0 is always reached"))
            }
        }
    }

    /// The turn that is the whole word, if there is exactly one.
    fn whole_turn(&self, word: &[u8], rules: (Case, Powers)) -> Option<Turn> {
        let fits = self.fits(word, rules);
        let mut whole = fits.iter().filter(|fit| fit.length == word.len());
        let first = whole.next()?;
        whole.next().is_none().then_some(first.turn)
    }

    /// For each offset, up to the word's length, the ways to cut the word before it into turns.
    fn count_ways(&self, word: &[u8], rules: (Case, Powers)) -> Vec<Ways> {
        let mut ways = vec![Ways::None; word.len() + 1];
        ways[0] = Ways::Empty;
        for offset in 0..word.len() {
            if ways[offset] == Ways::None {
                continue;
            }
            for fit in self.fits(&word[offset..], rules) {
                let end = offset + fit.length;
                let is_only_way = ways[end] == Ways::None && ways[offset] != Ways::Several;
                ways[end] = if is_only_way {
                    Ways::One(offset)
                } else {
                    Ways::Several
                };
            }
        }
        ways
    }

    /// The turns of a word that can be cut in one way, found from the last to the first.
    fn walk_back(&self, word: &[u8], ways: &[Ways], rules: (Case, Powers)) -> Vec<Turn> {
        let mut turns = Vec::new();
        let mut end = word.len();
        while end > 0 {
            let Ways::One(start) = ways[end] else {
                unreachable!("each offset along the only way is itself reached in one way");
            };
            let turn = self.whole_turn(&word[start..end], rules);
            turns.push(turn.expect("one turn led from there to here"));
            end = start;
        }
        turns.reverse();
        turns
    }

    /// The turns with which this text can begin. Of two that end alike, the longer name wins, so a
    /// move that is named `R2` is not also the square of `R`.
    fn fits(&self, text: &[u8], (case, powers): (Case, Powers)) -> Vec<Fit> {
        let mut fits: Vec<Fit> = Vec::new();
        for &name_length in self.lengths.iter().filter(|&&length| length <= text.len()) {
            let (written, rest) = text.split_at(name_length);
            for name_index in self.names_like(written, case) {
                let name = &self.names[name_index];
                let may_have_a_power = powers == Powers::OfAllMoves || !name.is_searched;
                let mut endings = vec![(0, 1)];
                if may_have_a_power {
                    endings.extend(powers_at(rest).filter(|&(_, exponent)| name.takes(exponent)));
                }
                for (power_length, exponent) in endings {
                    let length = name_length + power_length;
                    let wins =
                        |other: &Fit| other.length == length && other.name_length > name_length;
                    if !fits.iter().any(wins) {
                        let turn = Turn {
                            name_index,
                            exponent,
                        };
                        fits.push(Fit {
                            turn,
                            name_length,
                            length,
                        });
                    }
                }
            }
        }
        fits
    }

    fn names_like(&self, written: &[u8], case: Case) -> impl Iterator<Item = usize> {
        let alike = self.by_lower_case.get(&written.to_ascii_lowercase());
        alike.into_iter().flatten().copied().filter(move |&index| {
            let is_exact = self.names[index].text.as_bytes() == written;
            match case {
                Case::Exact => is_exact,
                Case::Forgiven => is_exact || !self.is_a_face[index],
                Case::Ignored => true,
            }
        })
    }
}

/// The length and exponent of each power with which this text can begin, by rising length.
pub(super) fn powers_at(text: &[u8]) -> impl Iterator<Item = (usize, i64)> {
    let is_part = |byte: &&u8| byte.is_ascii_digit() || **byte == b'\'';
    let longest = text
        .iter()
        .take(MAX_EXPONENT_DIGITS + 1)
        .take_while(is_part)
        .count();
    (1..=longest).filter_map(|length| Some((length, exponent_of(&text[..length])?)))
}

/// A power is `'`, `2`, `2'` or `'2`, with any number.
fn exponent_of(power: &[u8]) -> Option<i64> {
    let (sign, digits) = match power {
        b"'" => return Some(-1),
        [b'\'', digits @ ..] | [digits @ .., b'\''] => (-1, digits),
        digits => (1, digits),
    };
    let number = natural(digits).filter(|_| digits.len() <= MAX_EXPONENT_DIGITS)?;
    Some(sign * number as i64)
}
