//! A program's output, read as a judge reads it: ASCII tokens, with no other tolerance.

use super::{Answers, Judge};
use crate::text::{natural, quoted};

/// What a program printed for one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reply {
    /// The number printed, in a format that has one.
    pub(crate) length: Option<i64>,
    /// Empty in a format that has no moves.
    pub(crate) moves: Vec<usize>,
}

pub(super) struct ReplyReader<'a> {
    rest: &'a [u8],
    answers: Answers,
    names: Vec<String>,
    is_compact: bool,
}

impl<'a> ReplyReader<'a> {
    pub(super) fn new(judge: &Judge, output: &'a [u8]) -> Self {
        let names = judge.puzzle.move_names().map(String::from).collect();
        Self {
            rest: output,
            answers: judge.format.answers,
            names,
            is_compact: judge.puzzle.sequence(Vec::new()).is_compact(),
        }
    }

    /// The next reply with its text, or why there is none.
    pub(super) fn next(&mut self) -> Result<(Reply, &'a [u8]), String> {
        let before = self.rest;
        let reply = if self.answers == Answers::Moves {
            self.line_of_moves()?
        } else {
            self.length_and_moves()?
        };
        Ok((reply, before[..before.len() - self.rest.len()].trim_ascii()))
    }

    /// What is left, if it is more than white space.
    pub(super) fn surplus(&self) -> Option<&'a [u8]> {
        Some(self.rest.trim_ascii()).filter(|rest| !rest.is_empty())
    }

    fn line_of_moves(&mut self) -> Result<Reply, String> {
        let line = self
            .rest
            .split_inclusive(|&byte| byte == b'\n')
            .next()
            .ok_or("the output ends before this case's line")?;
        self.rest = &self.rest[line.len()..];
        let mut steps = Vec::new();
        if self.is_compact {
            steps = self.run_of_moves(line.trim_ascii())?;
        } else {
            for word in line
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
            {
                steps.push(self.step(word).ok_or_else(|| self.not_moves(word))?);
            }
        }
        Ok(Reply {
            length: None,
            moves: steps,
        })
    }

    fn length_and_moves(&mut self) -> Result<Reply, String> {
        let word = self
            .peek()
            .ok_or("the output ends before this case's answer")?;
        let length = integer(word)
            .ok_or_else(|| format!("printed {} where a number belongs", quoted(word)))?;
        self.pass(word);
        let mut steps = Vec::new();
        while let Some(word) = self
            .peek()
            .filter(|_| self.answers != Answers::Length && length >= 0)
        {
            let is_owed = (steps.len() as i64) < length;
            let is_run = self.is_compact && self.answers != Answers::MovePerLine;
            let parsed = if is_run {
                self.run_of_moves(word)
            } else {
                self.step(word)
                    .map(|step| vec![step])
                    .ok_or_else(|| self.not_moves(word))
            };
            match parsed {
                // A number is the next case's, unless moves have digits for names and some are still owed.
                Ok(more) if is_owed || integer(word).is_none() => steps.extend(more),
                Err(cause) if is_owed && integer(word).is_none() => return Err(cause),
                _ => break,
            }
            self.pass(word);
            if is_run {
                break;
            }
        }
        if self.answers != Answers::Length && length > 0 && steps.is_empty() {
            return Err(format!(
                "printed the length {length}, but no moves after it"
            ));
        }
        Ok(Reply {
            length: Some(length),
            moves: steps,
        })
    }

    fn peek(&self) -> Option<&'a [u8]> {
        self.rest
            .trim_ascii_start()
            .split(u8::is_ascii_whitespace)
            .next()
            .filter(|word| !word.is_empty())
    }

    fn pass(&mut self, word: &[u8]) {
        self.rest = &self.rest.trim_ascii_start()[word.len()..];
    }

    fn step(&self, word: &[u8]) -> Option<usize> {
        self.names.iter().position(|name| name.as_bytes() == word)
    }

    fn run_of_moves(&self, word: &[u8]) -> Result<Vec<usize>, String> {
        let steps = |text: &str| {
            text.split_inclusive(|_| true)
                .map(|name| self.step(name.as_bytes()))
                .collect()
        };
        str::from_utf8(word)
            .ok()
            .and_then(steps)
            .ok_or_else(|| self.not_moves(word))
    }

    fn not_moves(&self, word: &[u8]) -> String {
        let wanted = if self.answers == Answers::MovePerLine {
            "a single move belongs"
        } else {
            "moves belong"
        };
        format!(
            "printed {} where {wanted}; the moves are {}",
            quoted(word),
            quoted(self.names.join(" "))
        )
    }
}

/// A number in its one usual spelling, saturating.
fn integer(word: &[u8]) -> Option<i64> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let size = i64::try_from(natural(digits).filter(|_| word == b"0" || digits[0] != b'0')?)
        .unwrap_or(i64::MAX);
    Some(if digits.len() < word.len() {
        -size
    } else {
        size
    })
}
