//! The boards of a TOML puzzle: its `start`, and a move's `board`. Each is text or an array.

use toml::Value;

use crate::error::{Result, refuse};
use crate::puzzle::board::Board;
use crate::puzzle::limits::MAX_CELLS;
use crate::puzzle::order::Order;
use crate::puzzle::read_board::BoardReader;
use crate::puzzle::row_breaks::{ROW_BREAK, split_rows, with_row_breaks};
use crate::puzzle::tidy::Tidier;
use crate::text::{folded_with_layout, quoted, words};

/// What a `start` may mean, as tiles with `/` between the rows. Any word may be a tile, and no size
/// is known yet, so only the moves can show that the likeliest meaning is wrong.
pub(super) struct Starts {
    pub(super) likeliest: Vec<String>,
    pub(super) others: Vec<Vec<String>>,
}

pub(super) fn starts_in(start: &Value) -> Result<Starts> {
    let Value::String(text) = start else {
        return Ok(Starts {
            likeliest: words_of_array(start)?,
            others: Vec::new(),
        });
    };
    let as_written = words(text);
    let text = folded_with_layout(text);
    let tidied = match Tidier::for_new_tiles(&[], &text).words(&text) {
        Ok(words) => {
            let words = with_row_breaks(&words, None, None);
            words.into_iter().map(String::from).collect()
        }
        // The builder names the limit that matters, which is on cells.
        Err(_) => as_written.clone(),
    };
    let mut others = vec![as_written];
    if is_run_together(&tidied) {
        let characters = tidied.iter().flat_map(|word| word.chars());
        // A word may be huge. With a `/` after each tile, this many is still past the limit.
        let enough = characters.take(2 * MAX_CELLS + 1);
        others.push(enough.map(String::from).collect());
    }
    Ok(Starts {
        likeliest: tidied,
        others,
    })
}

/// A warning about a start that fits the moves, but is hardly the one that was meant.
pub(super) fn doubt_about(start: &[String]) -> Option<String> {
    let has_a_mark = |word: &&String| word.contains(['[', ']', '(', ')', ';']);
    let (tile, advice) = match start.iter().find(has_a_mark) {
        Some(tile) => (tile, "if that is meant, write an array of names"),
        None if is_run_together(start) => (&start[0], "put spaces between its tiles"),
        None => return None,
    };
    let tile = quoted(tile);
    Some(format!("`start` has a tile named {tile}: {advice}"))
}

/// Whether each row is one long word, as in `1234/8765`.
fn is_run_together(start: &[String]) -> bool {
    split_rows(start).all(|row| matches!(row, [word] if word.chars().count() > 1))
}

/// Whether only a separator in its middle keeps a move's `board` from being read clockwise.
pub(super) fn has_rows_without_slash(board: &Value, start: &Board, order: Order) -> bool {
    let is_by_rows = |text: &str| {
        let reading = BoardReader::new(start, order).read_one(text);
        !text.contains(ROW_BREAK) && reading.is_ok_and(|it| !it.was_read_clockwise)
    };
    order == Order::Clockwise && board.as_str().is_some_and(is_by_rows)
}

/// The gather that turns the start into a move's `board`.
pub(super) fn gather_to(board: &Value, start: &Board, order: Order) -> Result<Vec<usize>> {
    if !start.notation.has_distinct_tiles() {
        refuse!("with identical tiles a `board` does not say which went where: use `cycles`");
    }
    let text = match board {
        Value::String(text) => text.clone(),
        array => words_of_array(array)?.join("\t"),
    };
    BoardReader::new(start, order).gather_to(&text)
}

/// The tiles of an array, or of an array of rows with `/` between them.
fn words_of_array(board: &Value) -> Result<Vec<String>> {
    let Value::Array(items) = board else {
        refuse!("a board is text such as \"1 2 3\", or an array such as [1, 2, 3]");
    };
    let names_in = |row: &Vec<Value>| row.iter().map(tile_name).collect::<Result<Vec<_>>>();
    let rows: Option<Vec<_>> = items.iter().map(Value::as_array).collect();
    let Some(rows) = rows else {
        return names_in(items);
    };
    let rows: Vec<Vec<String>> = rows.into_iter().map(names_in).collect::<Result<_>>()?;
    Ok(rows.join(&ROW_BREAK.to_string()))
}

fn tile_name(tile: &Value) -> Result<String> {
    match tile {
        Value::Integer(number) => Ok(number.to_string()),
        Value::String(name) => Ok(name.clone()),
        _ => refuse!(
            "a tile is a whole number or text, and not this {}",
            tile.type_str()
        ),
    }
}
