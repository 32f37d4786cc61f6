//! Cuts text into words, without what Python, spreadsheets and people put around a board's tiles.
//!
//! ```text
//! array([[2, 6, 8, 4], [1, 3, 7, 5]])   # a comment      two groups: 2 6 8 4, and 1 3 7 5
//! "2","6","8","4"                                        one group
//! 2.0;6.0;8.0;4.0                                        four groups of one word
//! ```
//!
//! A *mark* is a quote, a bracket or a divider. A *group* ends at a closing bracket or a divider.
//! A character that is part of some tile's name is never a mark.

use std::borrow::Cow;

use crate::error::{Result, refuse};

/// The most words in one board or one row of a list. That is far more than any board has, and each
/// word takes tens of bytes of memory, however short it is.
const MAX_WORDS: usize = 4096;

const QUOTES: &str = "\"'“”‘";
pub(super) const OPENERS: &str = "[({【";
const CLOSERS: &str = "])}】";
const DIVIDERS: &str = ";|";
/// Python prints an array, a number or a string inside a call whose name has one of these.
const CALLS: [&str; 5] = ["array", "tensor", "int", "float", "str"];
/// What NumPy and PyTorch print after the numbers of an array.
const KEYWORD_ARGUMENTS: [&str; 2] = ["dtype=", "device="];

/// What a spreadsheet shows in a cell that it cannot work out. A row that begins so is no comment.
pub(super) const ERROR_CELLS: [&str; 7] = [
    "#N", "#DIV", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];

/// A tile's name, several that are run together, or `/`.
pub(super) struct Word<'t> {
    pub(super) text: Cow<'t, str>,
    /// All that was written between the last word and this one.
    pub(super) gap: &'t str,
    pub(super) begins_group: bool,
}

/// What may be dropped from the text of one puzzle's boards.
pub(super) struct Tidier<'a> {
    tile_names: &'a [String],
    marks: Vec<char>,
    /// A new tile may be a colour such as `#f00`, or end in a full stop.
    are_tiles_new: bool,
}

impl<'a> Tidier<'a> {
    pub(super) fn new(tile_names: &'a [String]) -> Self {
        let in_tiles = tile_names.concat();
        let marks = [QUOTES, OPENERS, CLOSERS, DIVIDERS].map(str::chars);
        let marks = marks.into_iter().flatten();
        Self {
            tile_names,
            marks: marks.filter(|&mark| !in_tiles.contains(mark)).collect(),
            are_tiles_new: false,
        }
    }

    /// For a start, whose tiles may have any names. A character is then a mark only if `text` uses
    /// it as one, so that `U U'` stays two different tiles.
    pub(super) fn for_new_tiles(old_names: &'a [String], text: &str) -> Self {
        let text = text.trim();
        let inside = text.trim_start_matches(|next| QUOTES.contains(next));
        let is_a_list = inside.starts_with(|first| OPENERS.contains(first))
            || inside
                .split_once('(')
                .is_some_and(|(name, _)| is_a_call(name));
        let is_a_bracket = |next| OPENERS.contains(next) || CLOSERS.contains(next);
        let pieces = || text.split(|next| is_separator(next) || is_a_bracket(next));
        let is_a_quote = |next| QUOTES.contains(next);
        let has_quotes = pieces().any(|piece| piece.starts_with(is_a_quote))
            && pieces().any(|piece| piece.ends_with(is_a_quote));

        let mut tidier = Self::new(old_names);
        tidier.are_tiles_new = true;
        tidier.marks.retain(|&mark| match mark {
            _ if QUOTES.contains(mark) => has_quotes,
            _ if DIVIDERS.contains(mark) => !text.starts_with(mark) && !text.ends_with(mark),
            _ => is_a_list,
        });
        tidier
    }

    /// The text must be [folded](crate::text::folded_with_layout).
    pub(super) fn words<'t>(&self, text: &'t str) -> Result<Vec<Word<'t>>> {
        let words: Vec<Word> = self.scan(text).take(MAX_WORDS + 1).collect();
        if words.len() > MAX_WORDS {
            refuse!("the line has more than 4,096 words");
        }
        Ok(words)
    }

    /// The same words, one at a time and with no limit.
    pub(super) fn scan<'t>(&self, text: &'t str) -> impl Iterator<Item = Word<'t>> {
        Scanner {
            tidier: self,
            rest: text,
            open_calls: Vec::new(),
        }
    }

    fn ends_word(&self, character: char) -> bool {
        !character.is_ascii_alphanumeric()
            && (is_separator(character) || character == '/' || self.marks.contains(&character))
    }

    fn is_a_tile(&self, word: &str) -> bool {
        self.tile_names.iter().any(|name| name == word)
    }

    fn starts_a_comment(&self, word: &str) -> bool {
        if !word.starts_with('#') || self.are_tiles_new || ERROR_CELLS.contains(&word) {
            return false;
        }
        let begins_with = |name: &String| {
            let beginning = word.get(..name.len());
            beginning.is_some_and(|beginning| beginning.eq_ignore_ascii_case(name))
        };
        !self.tile_names.iter().any(begins_with)
    }

    fn is_a_keyword_argument(&self, word: &str) -> bool {
        KEYWORD_ARGUMENTS.iter().any(|key| word.starts_with(key)) && !self.is_a_tile(word)
    }

    /// Turns `2.0` and `2E+00` into `2`, and drops the full stop of a sentence.
    fn without_point<'t>(&self, word: &'t str) -> Cow<'t, str> {
        if !word.contains(['.', '。', '+']) || self.is_a_tile(word) {
            return word.into();
        }
        // Tiles that are run together may have a point among them.
        if !self.are_tiles_new && (self.is_a_tile(".") || self.is_a_tile("。")) {
            return word.into();
        }
        let trimmed = word.trim_end_matches(['.', '。']);
        // A sign alone does not make a float: `+1` may be a name.
        let is_a_float = word.contains(['.', 'e', 'E']);
        match trimmed.parse::<f64>() {
            Ok(number) if is_a_float && trimmed == word && number.fract() == 0.0 => {
                number.to_string().into()
            }
            Err(_) if self.are_tiles_new => word.into(),
            _ if trimmed == word => word.into(),
            _ => self.without_point(trimmed),
        }
    }
}

struct Scanner<'a, 't> {
    tidier: &'a Tidier<'a>,
    rest: &'t str,
    /// For each bracket that is open, whether it belongs to a call, and so groups nothing.
    open_calls: Vec<bool>,
}

impl<'t> Iterator for Scanner<'_, 't> {
    type Item = Word<'t>;

    fn next(&mut self) -> Option<Word<'t>> {
        let tidier = self.tidier;
        let from_gap = self.rest;
        let mut begins_group = false;
        loop {
            let gap = &from_gap[..from_gap.len() - self.rest.len()];
            let first = self.rest.chars().next()?;
            let word = match first {
                '/' => self.take_bytes(1),
                _ if tidier.ends_word(first) => {
                    begins_group |= self.pass_mark(first);
                    continue;
                }
                _ => self.take_until(|next| tidier.ends_word(next)),
            };
            if tidier.starts_a_comment(word) {
                self.take_until(|next| next == '\n');
            } else if tidier.is_a_keyword_argument(word) {
                self.take_until(|next| next == ')');
            } else if self.rest.starts_with('(') && is_a_call(word) {
                self.take_bytes(1);
                self.open_calls.push(true);
            } else if let text = tidier.without_point(word)
                && !text.is_empty()
            {
                return Some(Word {
                    text,
                    gap,
                    begins_group,
                });
            }
        }
    }
}

impl<'t> Scanner<'_, 't> {
    fn take_bytes(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'t str {
        self.take_bytes(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    /// Passes a mark or a separator, and says whether it ends a group.
    fn pass_mark(&mut self, mark: char) -> bool {
        self.take_bytes(mark.len_utf8());
        if is_separator(mark) {
            return false;
        }
        if OPENERS.contains(mark) {
            self.open_calls.push(false);
        }
        let ends_a_list = CLOSERS.contains(mark) && self.open_calls.pop() != Some(true);
        ends_a_list || DIVIDERS.contains(mark)
    }
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | ',' | '\t' | '\n')
}

fn is_a_call(name: &str) -> bool {
    !name.contains(' ') && CALLS.iter().any(|call| name.contains(call))
}
