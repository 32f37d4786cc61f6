//! The naive search that the judges' answers are held against. It shares nothing with the library.

use std::collections::{BTreeMap, VecDeque};

/// A puzzle is its start, by rows, and the start after each move.
pub(crate) const MAGIC: (&str, &[&str]) = ("12348765", &["87651234", "41235876", "17248635"]);
pub(crate) const SICILY_1515: (&str, &[&str]) = ("12345678", &["34127856", "23416785", "13745268"]);
pub(crate) const BOJ_1682: (&str, &[&str]) = (
    "12348765",
    &["87651234", "41235876", "13648275", "52348761"],
);

/// Every board, by rows, with its first shortest sequence.
pub(crate) fn search((start, pictures): (&str, &[&str])) -> BTreeMap<String, String> {
    let mut answers = BTreeMap::from([(start.to_string(), String::new())]);
    let mut queue = VecDeque::from([start.to_string()]);
    while let Some(board) = queue.pop_front() {
        for (name, picture) in ('A'..).zip(pictures) {
            let next: String = picture
                .chars()
                .map(|tile| board.as_bytes()[start.find(tile).unwrap()] as char)
                .collect();
            if !answers.contains_key(&next) {
                answers.insert(next.clone(), format!("{}{name}", answers[&board]));
                queue.push_back(next);
            }
        }
    }
    answers
}

/// Turns rows into clockwise order, and back.
pub(crate) fn clockwise(board: &str) -> String {
    board[..4].chars().chain(board[4..].chars().rev()).collect()
}

pub(crate) fn spaced(digits: &str) -> String {
    digits
        .chars()
        .map(String::from)
        .collect::<Vec<_>>()
        .join(" ")
}
