//! Command lines for people to copy, quoted so that sh, PowerShell and cmd read them alike.

use std::fmt::Display;

use magicboard::{Board, Puzzle};
use magicboard_core::internal::text::visible;

/// Some shell gives each of these a meaning between double quotes.
const SPECIAL_IN_QUOTES: [char; 8] = ['"', '$', '`', '!', '%', '“', '”', '„'];

/// The words for a flag and its value. On its own, a value such as `-1 2` would be taken for a flag.
pub(crate) fn flag(name: &str, value: impl Display) -> Vec<String> {
    let value = value.to_string();
    match value.starts_with('-') {
        true => vec![format!("{name}={value}")],
        false => vec![name.into(), value],
    }
}

/// The flags of `apply` that say where play begins and ends.
pub(crate) fn board_flags(puzzle: &Puzzle, from: &Board, target: impl Display) -> Vec<String> {
    match from == puzzle.start() {
        true => flag("--to", target),
        false => [flag("--from", from), flag("--to", target)].concat(),
    }
}

/// The words as one line, which is safe to print.
pub(crate) fn joined(words: &[String]) -> String {
    let words: Vec<String> = words.iter().map(|word| quoted(&visible(word))).collect();
    words.join(" ")
}

fn quoted(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "-_:./".contains(character);
    // A backslash stays as it is before a letter, as in a path on Windows.
    let has_escape = word.contains(r"\\") || word.ends_with('\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if !word.contains(SPECIAL_IN_QUOTES) && !has_escape {
        format!("\"{word}\"")
    } else {
        // The three shells share no quoting for this word, so it is written for sh.
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
