//! Reading the brackets of written moves.
//!
//! The reader keeps a stack of the brackets that are open. Each turn is added to the innermost, and a
//! closing bracket makes that a group, which is added to the next one out.

use super::tree::{Group, Item, Shape};
use super::vocabulary::{MAX_EXPONENT_DIGITS, Vocabulary, powers_at};
use crate::error::{Result, refuse};
use crate::puzzle::moves::PUNCTUATION;
use crate::text::{folded, quoted};

const MAX_DEPTH: usize = 100;

/// Reads moves. If they come from a file, `first_line` says where they begin, and errors have lines.
pub(crate) fn parse(
    text: &str,
    vocabulary: &Vocabulary,
    first_line: Option<u64>,
) -> Result<Vec<Item>> {
    let mut reader = Reader {
        vocabulary,
        outside: Vec::new(),
        brackets: Vec::new(),
    };
    let mut line = first_line;
    for (number, text) in (0..).zip(text.lines()) {
        line = first_line.map(|first| first + number);
        reader
            .read_line(&folded(text))
            .map_err(|error| error.at_any(line))?;
    }
    reader.finish().map_err(|error| error.at_any(line))
}

/// A bracket that is not yet closed.
struct Bracket {
    opener: char,
    /// In square brackets: the `:` or `,` once it has come, and what came before it.
    first_part: Option<(char, Vec<Item>)>,
    items: Vec<Item>,
}

struct Reader<'a> {
    vocabulary: &'a Vocabulary<'a>,
    outside: Vec<Item>,
    /// The innermost is last.
    brackets: Vec<Bracket>,
}

impl Reader<'_> {
    fn read_line(&mut self, line: &str) -> Result<()> {
        for word in line.split_whitespace() {
            // A name such as `(1,0)` is known by standing between spaces.
            if let Some(turn) = self.whole_name_with_punctuation(word) {
                self.items().push(turn);
            } else if word.starts_with("//") && self.vocabulary.exact_turn("/").is_none() {
                // Cubers write their comments so.
                break;
            } else {
                self.read_word(word)?;
            }
        }
        Ok(())
    }

    fn whole_name_with_punctuation(&self, word: &str) -> Option<Item> {
        let word = Some(word).filter(|word| word.contains(PUNCTUATION))?;
        self.vocabulary.exact_turn(word).map(Item::Turn)
    }

    fn read_word(&mut self, mut rest: &str) -> Result<()> {
        while let Some(first) = rest.chars().next() {
            let after_first = &rest[first.len_utf8()..];
            rest = match first {
                '(' | '[' => self.open(first).map(|()| after_first)?,
                ')' | ']' => self.close(first, after_first)?,
                ',' | ':' => self.divide(first).map(|()| after_first)?,
                _ => self.read_turns(rest)?,
            };
        }
        Ok(())
    }

    /// Reads up to the next punctuation, and gives the text from there on.
    fn read_turns<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let (names, rest) = text.split_at(text.find(PUNCTUATION).unwrap_or(text.len()));
        // Cubers write a pause as a dot.
        if names.bytes().all(|byte| byte == b'.') && self.vocabulary.cut(names).is_err() {
            return Ok(rest);
        }
        let turns = self.vocabulary.cut(names)?;
        self.items().extend(turns.into_iter().map(Item::Turn));
        Ok(rest)
    }

    fn open(&mut self, opener: char) -> Result<()> {
        if self.brackets.len() == MAX_DEPTH {
            refuse!("the brackets are nested past the limit of {MAX_DEPTH}");
        }
        self.brackets.push(Bracket {
            opener,
            first_part: None,
            items: Vec::new(),
        });
        Ok(())
    }

    fn divide(&mut self, mark: char) -> Result<()> {
        match self.brackets.last_mut() {
            Some(Bracket {
                opener: '[',
                first_part: Some(_),
                ..
            }) => {
                refuse!("square brackets take one `,` or `:`, as in [R, U] or [x: U]")
            }
            Some(bracket @ Bracket { opener: '[', .. }) => {
                bracket.first_part = Some((mark, std::mem::take(&mut bracket.items)));
            }
            _ if mark == ':' => refuse!("a `:` belongs in square brackets, as in [x: U]"),
            // Anywhere else, a comma is as good as a space.
            _ => {}
        }
        Ok(())
    }

    /// Makes a group, with the power at the front of `after`, and gives the text that follows that.
    fn close<'t>(&mut self, closer: char, after: &'t str) -> Result<&'t str> {
        let opener = if closer == ')' { '(' } else { '[' };
        let Some(bracket) = self.brackets.pop_if(|bracket| bracket.opener == opener) else {
            refuse!("a `{closer}` has no `{opener}` to match it");
        };
        let shape = match bracket.first_part {
            Some((':', first)) => Shape::Conjugate(first, bracket.items),
            Some((_, first)) => Shape::Commutator(first, bracket.items),
            None if opener == '(' => Shape::Plain(bracket.items),
            None => refuse!("square brackets need a `,` or a `:`, as in [R, U] or [x: U]"),
        };
        let (length, exponent) = powers_at(after.as_bytes()).last().unwrap_or((0, 1));
        let (power, rest) = after.split_at(length);
        self.check_power_ends(power, rest)?;
        self.items()
            .push(Item::Group(Box::new(Group { shape, exponent })));
        Ok(rest)
    }

    fn check_power_ends(&self, power: &str, rest: &str) -> Result<()> {
        let is_digit = |character: char| character.is_ascii_digit();
        if power.ends_with(is_digit) && rest.starts_with(is_digit) {
            refuse!("a power has more than the limit of {MAX_EXPONENT_DIGITS} digits");
        }
        let runs_on =
            power.ends_with(is_digit) && !rest.is_empty() && !rest.starts_with(PUNCTUATION);
        if runs_on
            && self
                .vocabulary
                .names()
                .iter()
                .any(|name| name.text.starts_with(is_digit))
        {
            let text = quoted(format!("{power}{rest}"));
            refuse!("{text} after a bracket can be read in two ways: add a space");
        }
        Ok(())
    }

    fn items(&mut self) -> &mut Vec<Item> {
        match self.brackets.last_mut() {
            Some(innermost) => &mut innermost.items,
            None => &mut self.outside,
        }
    }

    fn finish(self) -> Result<Vec<Item>> {
        match self.brackets.last() {
            Some(bracket) => refuse!("a `{}` is never closed", bracket.opener),
            None => Ok(self.outside),
        }
    }
}
