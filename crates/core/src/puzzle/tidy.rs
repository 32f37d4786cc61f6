//! Removes what Python, spreadsheets and people put around a board's tiles.
//!
//! ```text
//! array([[2, 6, 8, 4], [1, 3, 7, 5]])   # a comment      two groups: 2 6 8 4, and 1 3 7 5
//! "2","6","8","4"                                        one group
//! 2.0;6.0;8.0;4.0                                        four groups of one word
//! ```
//!
//! A character that is part of some tile's name is never removed.

use crate::error::{Result, refuse};
use crate::text::MAX_LINE_WORDS;

const QUOTES: &str = "\"'“”‘";
const OPENERS: &str = "[({【";
const CLOSERS: &str = "])}】";
const DIVIDERS: &str = ";|";
/// Python prints an array or a number inside a call whose name has one of these.
const CALLS: [&str; 4] = ["array", "tensor", "int", "float"];

/// What a spreadsheet shows in a cell that it cannot work out. A row that begins so is no comment.
const ERROR_CELLS: [&str; 7] = [
    "#N", "#DIV", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];

pub(super) type Group = Vec<String>;

/// The words between each closing bracket or divider and the next.
pub(super) fn groups(words: &[String], tile_names: &[String]) -> Result<Vec<Group>> {
    let mut tidier = Tidier {
        in_tiles: tile_names.concat(),
        groups: vec![Group::new()],
        word_count: 0,
        open_calls: Vec::new(),
    };
    let is_a_tile = |word: &String| tile_names.contains(word);
    let is_an_error = |word: &str| {
        word.split(';')
            .take(1)
            .any(|cell| ERROR_CELLS.contains(&cell))
    };
    let starts_a_comment =
        |word: &String| word.starts_with('#') && !is_a_tile(word) && !is_an_error(word);
    for word in words.iter().take_while(|word| !starts_a_comment(word)) {
        if !word.starts_with("dtype=") {
            tidier.read(word)?;
        }
    }
    tidier.groups.retain(|group| !group.is_empty());
    Ok(tidier.groups)
}

/// The words of one board, with `/` between the groups if those are its rows.
pub(super) fn joined(groups: &[Group], row_count: usize) -> Vec<String> {
    let are_tiles = groups.iter().all(|group| group.len() == 1) && groups.len() != row_count;
    match are_tiles {
        true => groups.concat(),
        false => groups.join(&"/".to_string()),
    }
}

struct Tidier {
    /// Every character of a tile's name.
    in_tiles: String,
    groups: Vec<Group>,
    word_count: usize,
    /// For each bracket that is open, whether it belongs to a call, and so groups nothing.
    open_calls: Vec<bool>,
}

impl Tidier {
    fn read(&mut self, word: &str) -> Result<()> {
        let mut rest = word;
        while let Some((offset, mark)) = rest.char_indices().find(|&(_, next)| self.is_mark(next)) {
            let before = &rest[..offset];
            rest = &rest[offset + mark.len_utf8()..];
            let is_call = mark == '(' && CALLS.iter().any(|call| before.contains(call));
            if !is_call {
                self.push(before)?;
            }
            if OPENERS.contains(mark) {
                self.open_calls.push(is_call);
            }
            let ends_a_list = CLOSERS.contains(mark) && self.open_calls.pop() != Some(true);
            if ends_a_list || DIVIDERS.contains(mark) {
                self.end_group();
            }
        }
        self.push(rest)
    }

    fn is_mark(&self, character: char) -> bool {
        let is_among = |marks: &&str| marks.contains(character);
        [QUOTES, OPENERS, CLOSERS, DIVIDERS].iter().any(is_among)
            && !self.in_tiles.contains(character)
    }

    fn push(&mut self, word: &str) -> Result<()> {
        let word = match self.in_tiles.contains(['.', '。']) {
            true => word.to_string(),
            false => without_point(word),
        };
        if word.is_empty() {
            return Ok(());
        }
        self.word_count += 1;
        if self.word_count > MAX_LINE_WORDS {
            refuse!("the line has more than 4,096 words");
        }
        self.groups
            .last_mut()
            .expect("there is always a group")
            .push(word);
        Ok(())
    }

    fn end_group(&mut self) {
        if self.groups.last().is_some_and(|group| !group.is_empty()) {
            self.groups.push(Group::new());
        }
    }
}

/// Drops a full stop, and turns `2.0` and `2E+00` into `2`.
fn without_point(word: &str) -> String {
    let word = word.trim_end_matches(['.', '。']);
    match word.parse::<f64>() {
        Ok(number) if word.contains(['.', '+']) && number.fract() == 0.0 => number.to_string(),
        _ => word.to_string(),
    }
}
