//! The same moves from another start, and boards that are given set by set.

use super::board::Board;
use super::definition::Puzzle;
use super::notation::Row;
use super::order::Order;
use super::row_breaks::{has_row_breaks, split_rows, with_row_breaks};
use super::start::{PieceSet, board_of_rows, board_of_sets};
use super::tidy::Tidier;
use crate::error::{Result, refuse};
use crate::text::{counted, folded_with_layout, natural, quoted};

impl Puzzle {
    /// The same moves from another start, which has the same rows. Its tiles may be new, and may
    /// repeat. In a set a piece is a number, and `3:?` is one whose orientation is ignored.
    ///
    /// ```
    /// let puzzle = magicboard_core::Puzzle::named("lrx:4")?.with_start("red red red blue")?;
    /// let board = puzzle.apply(puzzle.start(), &puzzle.parse_moves("L")?)?;
    /// assert_eq!(board.to_string(), "red red blue red");
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn with_start(self, text: &str) -> Result<Self> {
        let rows = self.rows_of_names(text)?;
        if self.sets.is_empty() {
            let start = board_of_rows(&rows)?;
            return Ok(Self {
                start,
                untidied_start: None,
                ..self
            });
        }
        let sets = self
            .sets
            .iter()
            .zip(&rows)
            .map(|(old, names)| set_of(old, names));
        let sets: Vec<PieceSet> = sets.collect::<Result<_>>()?;
        self.with_sets(sets)
    }

    /// The caller vouches that these have the sizes of the puzzle's sets.
    pub(super) fn with_sets(self, sets: Vec<PieceSet>) -> Result<Self> {
        Ok(Self {
            start: board_of_sets(&sets)?,
            sets: sets.into(),
            ..self
        })
    }

    /// The board with these pieces. The caller vouches that they have the sizes of the puzzle's sets.
    pub(super) fn board_of_sets(&self, sets: &[PieceSet]) -> Result<Board> {
        let mut names = Vec::new();
        for (set, own) in sets.iter().zip(self.sets.iter()) {
            check_same_pieces(set, own)?;
            let places = set.pieces.iter().zip(&set.start_orientations);
            names.extend(places.map(|(piece, orientation)| format!("{piece}:{orientation}")));
        }
        Ok(self.board(self.notation().parse(&names, Order::Rows)?))
    }

    /// The name in each place of each row, where the names need not be the puzzle's.
    fn rows_of_names(&self, text: &str) -> Result<Vec<Vec<String>>> {
        let notation = self.notation();
        let text = folded_with_layout(text);
        let words = Tidier::for_new_tiles(&notation.names, &text).words(&text)?;
        let count = notation.place_count();
        let is_clockwise = self.order == Order::Clockwise;
        // The words are the tiles, or else the two rows with their tiles run together.
        let has_halves = is_clockwise && [count, 2].contains(&words.len());
        let middle = has_halves.then_some(words.len() / 2);
        let words = with_row_breaks(&words, Some(notation.rows.len()), middle);
        if has_row_breaks(&words) {
            return rows_as_marked(&words, &notation.rows);
        }
        let names = names_of(&words, count, "the start")?;
        let mut in_row_order =
            (0..count).map(|place| names[self.order.cell_at(place, count)].clone());
        let row_of = |row: &Row| in_row_order.by_ref().take(row.places().len()).collect();
        Ok(notation.rows.iter().map(row_of).collect())
    }
}

fn rows_as_marked(words: &[&str], rows: &[Row]) -> Result<Vec<Vec<String>>> {
    let written: Vec<&[&str]> = split_rows(words).collect();
    if written.len() != rows.len() {
        refuse!(
            "the start has {} rows, but this puzzle has {}",
            written.len(),
            rows.len()
        );
    }
    let mut named_rows = Vec::new();
    for (number, (words, row)) in (1..).zip(written.iter().zip(rows)) {
        named_rows.push(names_of(
            words,
            row.places().len(),
            &format!("row {number}"),
        )?);
    }
    Ok(named_rows)
}

/// A name for each place: the words, or else their characters, as in `1122`.
fn names_of(words: &[&str], count: usize, whole: &str) -> Result<Vec<String>> {
    if words.len() == count {
        return Ok(words.iter().map(|word| word.to_string()).collect());
    }
    // With more words than that, `10 11 12 1 2` is a start that is too short, and not 8 characters.
    if let [word] = words
        && word.chars().count() == count
    {
        return Ok(word.chars().map(String::from).collect());
    }
    refuse!(
        "{whole} has {}, but needs {count}",
        counted(words.len(), "tile")
    )
}

/// A set like `old`, with the pieces that are written as `3`, `3:1` or `3:?`.
fn set_of(old: &PieceSet, names: &[String]) -> Result<PieceSet> {
    let mut set = PieceSet::in_order(&old.name, names.len(), old.orientations);
    let number = |text: &str| {
        usize::try_from(natural(text)?)
            .ok()
            .filter(|&number| number < usize::MAX)
    };
    for (place, name) in names.iter().enumerate() {
        let (piece, orientation) = name.split_once(':').unwrap_or((name, "0"));
        match (number(piece), orientation, number(orientation)) {
            (Some(piece), "?", _) => (set.pieces[place], set.looks[place]) = (piece, 1),
            (Some(piece), _, Some(twist)) => {
                (set.pieces[place], set.start_orientations[place]) = (piece, twist)
            }
            _ => refuse!(
                "{} is not a piece: write 3, 3:1 with an orientation, or 3:?",
                quoted(name)
            ),
        }
    }
    Ok(set)
}

/// A board must have the pieces of the start, and say as much about their orientations.
fn check_same_pieces(set: &PieceSet, start: &PieceSet) -> Result<()> {
    let sorted = |set: &PieceSet| {
        let mut pieces = set.pieces.clone();
        pieces.sort_unstable();
        pieces
    };
    let name = quoted(&set.name);
    if sorted(set) != sorted(start) {
        refuse!(
            "the set {name} has other pieces than at the start: a partial goal must be the start"
        );
    }
    for (&piece, &looks) in set.pieces.iter().zip(&set.looks) {
        if start
            .looks_of(piece)
            .is_some_and(|wanted| !looks.is_multiple_of(wanted))
        {
            refuse!("the set {name} ignores an orientation that counts at the start");
        }
    }
    Ok(())
}
