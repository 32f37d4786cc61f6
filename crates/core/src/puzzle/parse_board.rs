//! A board from the names of its tiles. `board_list.rs` first removes whatever else people write.
//!
//! A word can be a million characters long, and each character can be a tile name. So the names are
//! checked and counted as they go by, and nothing is stored until the board has the right size.

use super::notation::{Notation, Row, as_tile};
use super::order::Order;
use crate::error::{Error, Result, refuse};
use crate::perm::Tile;
use crate::text::{counted, natural, quoted};

impl Notation {
    /// The tile in each cell of a written board.
    pub(super) fn parse(&self, words: &[String], order: Order) -> Result<Box<[Tile]>> {
        self.check_for_strays(words)?;
        self.check_shape(words)?;
        let tiles = self.read_tiles(words)?;
        self.check_supply(&tiles)?;
        if has_row_breaks(words) {
            Ok(tiles.into())
        } else {
            Ok(order.listing(tiles.len()).apply(&tiles))
        }
    }

    /// Stray brackets and the like would otherwise be reported as a wrong number of tiles.
    fn check_for_strays(&self, words: &[String]) -> Result<()> {
        // With sets, which names are right depends on the row, so the shape must be checked first.
        if self.has_sets {
            return Ok(());
        }
        for name in self.written_names(words) {
            // Without sets, every row allows every tile.
            self.find_tile(name, &self.rows[0])?;
        }
        Ok(())
    }

    fn check_shape(&self, words: &[String]) -> Result<()> {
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

    fn check_rows(&self, words: &[String]) -> Result<()> {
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

    /// The tiles in the order that they are written. The shape must be right.
    fn read_tiles(&self, words: &[String]) -> Result<Vec<Tile>> {
        let mut names = self.written_names(words);
        let mut tiles = Vec::new();
        for row in &self.rows {
            for _ in row.places() {
                let name = names.next().expect("there is a name for each place");
                let first_tile = self.find_tile(name, row)?;
                tiles.extend(self.piece(row, first_tile));
            }
        }
        Ok(tiles)
    }

    /// The tile that has this name in this row.
    fn find_tile(&self, written: &str, row: &Row) -> Result<Tile> {
        let tile_named = |name: &str| row.tiles.clone().find(|&tile| self.names[tile] == name);
        if let Some(tile) = tile_named(written) {
            return Ok(as_tile(tile));
        }
        // A piece may be written in an orientation that looks like another, and `3` as `3:0`.
        let (piece, orientation) = written.split_once(':').unwrap_or((written, "0"));
        if self.has_sets
            && let Some(upright) = tile_named(piece).or_else(|| tile_named(&format!("{piece}:?")))
            && let Some(twist) = natural(orientation).and_then(|twist| usize::try_from(twist).ok())
            && let Some(tile) = self.piece(row, as_tile(upright)).nth(twist)
        {
            return Ok(tile);
        }
        Err(self.not_a_tile(written, row))
    }

    fn not_a_tile(&self, written: &str, row: &Row) -> Error {
        let allowed = self.names[row.tiles.clone()].join(" ");
        Error::invalid(format!(
            "{} is not a tile here; the tiles are {}",
            quoted(written),
            quoted(allowed)
        ))
    }

    /// The tile names in some words. Where every name is one character, `5876` is four of them.
    pub(super) fn written_names<'a>(
        &'a self,
        words: &'a [String],
    ) -> impl Iterator<Item = &'a str> {
        let is_compact = self.is_compact();
        let tile_words = words.iter().filter(|word| !is_row_break(word));
        tile_words.flat_map(move |word| {
            let each_character_ends_a_name = is_compact && !self.has_orientation(word);
            word.split_inclusive(move |_| each_character_ends_a_name)
        })
    }

    /// Whether tile names may be written with nothing between them.
    fn is_compact(&self) -> bool {
        let mut pieces = self.names.iter().map(|name| match name.split_once(':') {
            Some((piece, _orientation)) if self.has_sets => piece,
            _ => name,
        });
        pieces.all(|piece| piece.chars().count() == 1)
    }

    /// Whether a word is a piece with its orientation, such as `3:1`.
    fn has_orientation(&self, word: &str) -> bool {
        self.has_sets && word.contains(':')
    }
}

/// The words of each row.
pub(super) fn split_rows(words: &[String]) -> impl Iterator<Item = &[String]> {
    words.split(|word| is_row_break(word))
}

pub(super) fn has_row_breaks(words: &[String]) -> bool {
    words.iter().any(|word| is_row_break(word))
}

fn is_row_break(word: &str) -> bool {
    word == "/"
}
