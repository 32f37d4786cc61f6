//! Boards as the entries of a list.

use super::cells::finest_cells;
use super::{Entries, Listed};
use crate::error::{Result, refuse};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::read_board::{BoardReader, Reading};
use crate::puzzle::row_breaks::ROW_BREAK;
use crate::puzzle::tidy::OPENERS;
use crate::text::{folded_with_layout, quoted};

/// Advice on a bad row looks for a board that begins in one of this many columns.
const MAX_COLUMNS_TRIED: usize = 8;

pub(super) struct Boards<'a> {
    puzzle: &'a Puzzle,
    reader: BoardReader<'a>,
}

impl<'a> Boards<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            reader: BoardReader::new(&puzzle.start, puzzle.order),
        }
    }

    /// No words if there are too many.
    fn words(&self, text: &str) -> Vec<String> {
        let text = folded_with_layout(text);
        let words = self.reader.tidier.words(&text).unwrap_or_default();
        words.into_iter().map(|word| word.text.into()).collect()
    }

    /// How many of the names in a word are tiles, and how many names it has.
    fn tiles_in(&self, word: &str) -> (usize, usize) {
        let is_a_tile = |name: &&str| self.puzzle.notation().is_a_tile_or_blank(name);
        let tiles = self.reader.names_in(word).filter(is_a_tile).count();
        (tiles, self.reader.names_in(word).count())
    }

    /// Letters that are run together may spell a name by chance, as `id` does with the tiles A to I.
    fn is_tiles(&self, word: &str) -> bool {
        let (tiles, names) = self.tiles_in(word);
        tiles == names && (names == 1 || !word.chars().all(char::is_alphabetic))
    }

    /// Whether the words have more letters that are no tiles than one slip would make.
    fn has_other_letters(&self, words: &[String]) -> bool {
        let is_other = |name: &&str| {
            name.contains(char::is_alphabetic) && !self.puzzle.notation().is_a_tile_or_blank(name)
        };
        let names = words.iter().flat_map(|word| self.reader.names_in(word));
        names.filter(is_other).count() > 1
    }

    /// How many of the words' tiles one board could have. A date has many digits, but repeats them.
    fn tiles_for_one_board(&self, words: &[String]) -> usize {
        let mut unused = self.puzzle.start.rows().concat();
        let supply = unused.len();
        for name in words.iter().flat_map(|word| self.reader.names_in(word)) {
            if let Some(place) = unused.iter().position(|it| it.eq_ignore_ascii_case(name)) {
                unused.swap_remove(place);
            }
        }
        supply - unused.len()
    }

    fn is_among_columns(&self, row: &str) -> bool {
        let (_, cells) = finest_cells(row);
        let has_a_board = |width: usize| {
            let mut runs = cells.windows(width).take(MAX_COLUMNS_TRIED);
            width < cells.len() && runs.any(|run| self.is_entry(&run.join("\t")))
        };
        self.widths().into_iter().any(has_a_board)
    }

    fn is_a_scramble(&self, text: &str) -> bool {
        // A cube's moves have the letters of its tiles, and a long run of those is a board with a slip.
        let is_a_long_run =
            |word: &String| 2 * self.tiles_in(word).0 >= self.puzzle.notation().place_count();
        text.contains(char::is_alphabetic)
            && !self.words(text).iter().any(is_a_long_run)
            && self.puzzle.parse_scramble(text).is_ok()
    }
}

impl Entries for Boards<'_> {
    const NOUN: &'static str = "board";

    fn read(&self, text: &str, line: u64, id: Option<&str>) -> Result<Vec<Listed>> {
        let readings = self.reader.read_all(text)?;
        if readings.len() > 1 && !is_a_list(text) {
            refuse!("these are {} boards, where one is wanted", readings.len());
        }
        let listed = |reading| listed(reading, line, id.map(String::from));
        Ok(readings.into_iter().map(listed).collect())
    }

    fn is_blank(&self, row: &str) -> bool {
        let row = folded_with_layout(row);
        self.reader.tidier.scan(&row).next().is_none()
    }

    /// A title may have a number in it, as `Week 3` has, so most of the cell must be tiles.
    fn is_attempted_in(&self, cell: &str) -> bool {
        let mut words = self.words(cell);
        words.retain(|word| word != ROW_BREAK);
        if words.is_empty() {
            return !self.is_blank(cell);
        }
        let tile_words = words.iter().filter(|word| self.is_tiles(word)).count();
        let counts = words.iter().map(|word| self.tiles_in(word));
        let (tiles, names) = counts.fold((0, 0), |sum, next| (sum.0 + next.0, sum.1 + next.1));
        let tiles = match self.has_other_letters(&words) {
            true => self.tiles_for_one_board(&words),
            false => tiles,
        };
        let has_half_a_board = 2 * tiles >= self.puzzle.notation().place_count();
        2 * tile_words > words.len() || (has_half_a_board && 2 * tiles > names)
    }

    fn widths(&self) -> Vec<usize> {
        let notation = self.puzzle.notation();
        let mut widths = vec![notation.place_count(), notation.rows.len(), 1];
        widths.dedup();
        widths
    }

    fn advice(&self, text: &str) -> Option<String> {
        let rows = &self.puzzle.notation().rows;
        let words = self.words(text);
        let is_a_board = |words: &[String]| self.is_entry(&words.join(" "));
        let name_count = words
            .iter()
            .flat_map(|word| self.reader.names_in(word))
            .count();
        let is_a_row = name_count == rows[0].places().len() && rows.len() > 1;
        Some(match &words[..] {
            [keyword, _name] if keyword.starts_with("Scramble") => {
                "twsearch's scrambles need a file whose name ends in .scr".into()
            }
            [first, rest @ ..] if is_a_board(rest) => format!(
                "a whole board follows {}; for ids, give every row one, and a comma after it",
                quoted(first)
            ),
            _ if self.is_among_columns(text) => {
                "a whole board is among other columns, so remove those, or add a header".into()
            }
            _ if self.is_a_scramble(text) => "for a file of scrambles, use --scrambles".into(),
            _ if is_a_row => "a board goes on one line, with / between its rows".into(),
            _ => return None,
        })
    }
}

/// Whether several boards are a list from Python or JSON, and not the columns of one row of a table.
fn is_a_list(text: &str) -> bool {
    let before_bracket = text
        .find(|next| OPENERS.contains(next))
        .map(|end| &text[..end]);
    before_bracket.is_some_and(|before| !before.contains('"')) && !text.contains('\t')
}

fn listed(reading: Reading, line: u64, id: Option<String>) -> Listed {
    let Reading {
        pattern,
        was_read_clockwise,
    } = reading;
    match pattern.to_board() {
        Some(board) => Listed::Board {
            board,
            was_read_clockwise,
            line,
            id,
        },
        None => Listed::Pattern {
            pattern,
            was_read_clockwise,
            line,
            id,
        },
    }
}
