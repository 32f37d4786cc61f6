//! A board from the names of its tiles. `read_board.rs` first removes whatever else people write.
//!
//! A word can be a million characters long, and each character can be a tile name. So the names are
//! checked and counted as they go by, and nothing is stored until the board has the right size.

use super::notation::{Notation, Row, as_tile};
use super::order::Order;
use super::pattern::{BLANK, without_blanks};
use super::row_breaks::{ROW_BREAK, has_row_breaks, split_rows};
use crate::error::{Error, Result, refuse};
use crate::perm::Tile;
use crate::text::{counted, natural, quoted};

impl Notation {
    /// The tile in each cell of a written board.
    pub(super) fn parse(&self, words: &[impl AsRef<str>], order: Order) -> Result<Box<[Tile]>> {
        without_blanks(&self.parse_with_blanks(words, order)?)
    }

    /// The same, with `None` in each cell of a blank place.
    pub(super) fn parse_with_blanks(
        &self,
        words: &[impl AsRef<str>],
        order: Order,
    ) -> Result<Box<[Option<Tile>]>> {
        if let Err(error) = self.check_shape(words) {
            self.check_for_strays(words)?;
            return Err(error);
        }
        let cells = self.read_tiles(words)?;
        let tiles: Vec<Tile> = cells.iter().copied().flatten().collect();
        self.check_supply(&tiles)?;
        if has_row_breaks(words) {
            return Ok(cells.into());
        }
        let listed_at = |cell| cells[order.cell_at(cell, cells.len())];
        Ok((0..cells.len()).map(listed_at).collect())
    }

    /// A stray character says more than the wrong number of tiles that it leads to.
    fn check_for_strays(&self, words: &[impl AsRef<str>]) -> Result<()> {
        // With sets, which names are right depends on the row, so the shape must be right first.
        if self.has_sets {
            return Ok(());
        }
        for name in self.written_names(words) {
            // Without sets, every row allows every tile.
            self.find_tile(name, &self.rows[0])?;
        }
        Ok(())
    }

    fn check_shape(&self, words: &[impl AsRef<str>]) -> Result<()> {
        if has_row_breaks(words) {
            return self.check_rows(words);
        }
        let found = self.written_names(words).count();
        let wanted = self.place_count();
        if found != wanted {
            refuse!(
                "the board has {}, but this puzzle has {wanted}",
                counted(found, "tile")
            );
        }
        Ok(())
    }

    pub(super) fn place_count(&self) -> usize {
        self.rows.iter().map(|row| row.places().len()).sum()
    }

    fn check_rows(&self, words: &[impl AsRef<str>]) -> Result<()> {
        let row_count = split_rows(words).count();
        if row_count != self.rows.len() {
            refuse!(
                "the board has {row_count} rows, but this puzzle has {}",
                self.rows.len()
            );
        }
        for (row_index, row_words) in split_rows(words).enumerate() {
            let found = self.written_names(row_words).count();
            let wanted = self.rows[row_index].places().len();
            if found != wanted {
                refuse!(
                    "row {} has {}, but needs {wanted}",
                    row_index + 1,
                    counted(found, "tile")
                );
            }
        }
        Ok(())
    }

    /// The cells in the order that they are written. The shape must be right.
    fn read_tiles(&self, words: &[impl AsRef<str>]) -> Result<Vec<Option<Tile>>> {
        let mut names = self.written_names(words);
        let mut cells = Vec::new();
        for row in &self.rows {
            for _ in row.places() {
                let name = names.next().expect("there is a name for each place");
                match self.find_tile(name, row)? {
                    Some(first_tile) => cells.extend(self.piece(row, first_tile).map(Some)),
                    None => cells.extend(std::iter::repeat_n(None, row.orientations)),
                }
            }
        }
        Ok(cells)
    }

    /// Whether this may be written in some place of a board.
    pub(super) fn is_a_tile_or_blank(&self, written: &str) -> bool {
        let fits = |row| self.tile_named(written, row).is_some();
        written == BLANK || self.rows.iter().any(fits)
    }

    /// The tile that has this name in this row, or `None` for a blank.
    fn find_tile(&self, written: &str, row: &Row) -> Result<Option<Tile>> {
        match self.tile_named(written, row) {
            None if written != BLANK => Err(self.not_a_tile(written, row)),
            tile => Ok(tile),
        }
    }

    fn tile_named(&self, written: &str, row: &Row) -> Option<Tile> {
        let exactly = |name: &str| {
            let tile = row.tiles.clone().find(|&tile| self.names[tile] == name);
            tile.map(as_tile)
        };
        if let Some(tile) = exactly(written) {
            return Some(tile);
        }
        if !self.has_sets {
            return self.only_tile_in_any_case(written);
        }
        // A piece may be written in an orientation that looks like another, and `3` as `3:0`.
        let (piece, orientation) = written.split_once(':').unwrap_or((written, "0"));
        let upright = exactly(piece).or_else(|| exactly(&format!("{piece}:?")))?;
        let twist = usize::try_from(natural(orientation)?).ok()?;
        self.piece(row, upright).nth(twist)
    }

    fn only_tile_in_any_case(&self, written: &str) -> Option<Tile> {
        let fits = |&tile: &usize| lower_case(&self.names[tile]).eq(lower_case(written));
        let mut tiles = (0..self.names.len()).filter(fits);
        let first = tiles.next()?;
        tiles.next().is_none().then_some(as_tile(first))
    }

    fn not_a_tile(&self, written: &str, row: &Row) -> Error {
        let allowed = self.names[row.tiles.clone()].join(" ");
        Error::invalid(format!(
            "{} is not a tile here; the tiles are {}",
            quoted(written),
            quoted(allowed)
        ))
    }

    /// The tile names in some words.
    fn written_names<'w>(&'w self, words: &'w [impl AsRef<str>]) -> impl Iterator<Item = &'w str> {
        let is_compact = self.is_compact();
        let names_in = move |word: &'w _| self.names_in(AsRef::as_ref(word), is_compact);
        words.iter().flat_map(names_in)
    }

    /// The tile names in one word. Where the names are [compact](Self::is_compact), `5876` is four
    /// of them. On any puzzle, `???` is three blanks.
    pub(super) fn names_in<'w>(
        &self,
        word: &'w str,
        is_compact: bool,
    ) -> impl Iterator<Item = &'w str> + use<'w> {
        let has_orientation = self.has_sets && word.contains(':');
        let is_run_together = (is_compact && !has_orientation) || self.is_a_run_of_blanks(word);
        let names = word.split_inclusive(move |_| is_run_together);
        names.filter(|&name| name != ROW_BREAK)
    }

    fn is_a_run_of_blanks(&self, word: &str) -> bool {
        word.bytes().all(|byte| BLANK.as_bytes() == [byte])
            && !self.names.iter().any(|name| name == word)
    }

    /// Whether tile names may be written with nothing between them.
    pub(super) fn is_compact(&self) -> bool {
        self.names.iter().all(|name| {
            let mut characters = name.chars().skip(1);
            // In a set, a piece of one character may have its orientation after it.
            characters
                .next()
                .is_none_or(|second| self.has_sets && second == ':')
        })
    }
}

fn lower_case(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}
