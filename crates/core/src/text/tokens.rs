//! The one tokenizer: a stream of UTF-8, cut into words in constant memory.
//!
//! The plain method is to read all the text and split it:
//!
//! ```text
//! for each character:
//!     fold it to ASCII, if it is a look-alike such as `１`
//!     if it is a separator or `/`: the word ends, and `/` is a word of its own
//!     otherwise: add it to the word, as an escape if it is not safe to print
//! ```
//!
//! This file gives the same words, with these changes:
//!
//! - **A fixed buffer, refilled only when it holds no whole character.** An input may be larger
//!   than memory, and someone who is typing expects an answer before they type more.
//! - **A limit on a word.** Endless junk would otherwise fill memory.
//! - **The buffer can be lent out**, by [`Tokens::skim`]. A caller that knows the layout can then
//!   read it without making a string of each word.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use super::display::{push_escaped_byte, push_visible, quoted};
use crate::error::{Error, Result};

/// The longest token in a stream, so that endless junk is refused quickly.
pub(crate) const MAX_TOKEN_BYTES: usize = 1024;
/// How much of a stream is read at once: as much as a pipe holds on Linux.
const BUFFER_BYTES: usize = 1 << 16;

/// A word, or `/`. Full-width forms are folded to ASCII, and control codes are made visible.
#[derive(Debug, PartialEq)]
pub struct Token {
    /// The word.
    pub text: String,
    /// Its line, counted from 1.
    pub line: u64,
}

/// What the text is cut into.
enum Lexeme {
    Word(String),
    /// The beginning of a word that is past the limit.
    Overlong(String),
}

/// The smallest unit of the text.
#[derive(Clone, Copy)]
enum Symbol {
    /// A character, already folded, and the number of bytes that it takes in the input.
    Char { character: char, width: usize },
    /// A byte that is not UTF-8.
    StrayByte(u8),
}

impl Symbol {
    fn width(self) -> usize {
        match self {
            Self::Char { width, .. } => width,
            Self::StrayByte(_) => 1,
        }
    }

    /// Its character, if that is one that ends a word.
    fn delimiter(self) -> Option<char> {
        match self {
            Self::Char { character, .. } if character == '/' || is_separator(character) => {
                Some(character)
            }
            _ => None,
        }
    }
}

/// The tokens of a string. It cannot be endless, so they may have any length.
pub(crate) fn words(text: &str) -> Vec<String> {
    let buffer_bytes = text.len() + char::MAX_LEN_UTF8;
    let mut tokens = Tokens::with_limits(text.as_bytes(), buffer_bytes, usize::MAX);
    let mut words = Vec::new();
    while let Some(token) = tokens
        .next_token()
        .expect("a string has no read error or limit")
    {
        words.push(token.text);
    }
    words
}

/// The text as [`words`] would show it, but uncut. Every separator but a comma becomes a space.
pub(crate) fn folded(text: &str) -> String {
    folded_with_layout(text).replace(['\t', '\n'], " ")
}

/// As [`folded`], but tabs and line ends stay, since they may mark a board's rows.
pub(crate) fn folded_with_layout(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text.into();
    }
    let mut result = String::with_capacity(text.len());
    for character in text.chars().map(fold) {
        match character {
            ',' | '、' => result.push(','),
            '\t' => result.push('\t'),
            '\n' | '\r' => result.push('\n'),
            _ if is_separator(character) => result.push(' '),
            _ => push_visible(&mut result, character),
        }
    }
    result.into()
}

/// Reads no further than it must, so that a caller can answer before more input is needed.
pub struct Tokens<R> {
    source: R,
    /// The bytes from `start` to `end` have been read from the source, but not yet used.
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    source_ended: bool,
    /// The line that `start` is on, counted from 1.
    line: u64,
    /// Whether the last character was a carriage return, so that `\r\n` counts as one line end.
    after_carriage_return: bool,
    max_token_bytes: usize,
}

impl<R: Read> Tokens<R> {
    /// The source must be UTF-8.
    pub fn new(source: R) -> Self {
        Self::with_limits(source, BUFFER_BYTES, MAX_TOKEN_BYTES)
    }

    fn with_limits(source: R, buffer_bytes: usize, max_token_bytes: usize) -> Self {
        Self {
            source,
            buffer: vec![0; buffer_bytes].into(),
            start: 0,
            end: 0,
            source_ended: false,
            line: 1,
            after_carriage_return: false,
            max_token_bytes,
        }
    }

    /// The next token, on whichever line it is.
    pub fn next_token(&mut self) -> Result<Option<Token>> {
        let lexeme = self.next_lexeme()?;
        let line = self.line;
        match lexeme {
            Some(Lexeme::Word(text)) => Ok(Some(Token { text, line })),
            Some(Lexeme::Overlong(text)) => Err(self.overlong_error(&text)),
            None => Ok(None),
        }
    }

    /// The reader that this was made from.
    pub fn source(&mut self) -> &mut R {
        &mut self.source
    }

    /// Lends the unused bytes of the buffer to a fast path, which returns how many bytes and line
    /// feeds it took. It must stop just after a word.
    pub fn skim(&mut self, fast_path: impl FnOnce(&[u8], &mut R) -> (usize, u64)) {
        let unused = &self.buffer[self.start..self.end];
        let (bytes, line_feeds) = fast_path(unused, &mut self.source);
        self.start += bytes;
        self.line += line_feeds;
    }

    fn overlong_error(&self, text: &str) -> Error {
        let limit = self.max_token_bytes;
        let cause = format!("{} is longer than the limit of {limit} bytes", quoted(text));
        Error::invalid(cause).at(self.line)
    }

    /// Passes separators until a word comes.
    fn next_lexeme(&mut self) -> Result<Option<Lexeme>> {
        while let Some(symbol) = self.peek()? {
            let Some(delimiter) = symbol.delimiter() else {
                return self.read_word().map(Some);
            };
            let is_end_of_crlf = self.after_carriage_return && delimiter == '\n';
            self.after_carriage_return = delimiter == '\r';
            self.start += symbol.width();
            match delimiter {
                '\r' | '\n' if !is_end_of_crlf => self.line += 1,
                '/' => return Ok(Some(Lexeme::Word("/".into()))),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Reads the word that begins here, and leaves the delimiter that follows it.
    fn read_word(&mut self) -> Result<Lexeme> {
        self.after_carriage_return = false;
        let mut word = String::new();
        let mut bytes = 0;
        while let Some(symbol) = self.peek()? {
            if symbol.delimiter().is_some() {
                break;
            }
            match symbol {
                Symbol::Char { character, .. } => push_visible(&mut word, character),
                Symbol::StrayByte(byte) => push_escaped_byte(&mut word, byte),
            }
            self.start += symbol.width();
            bytes += symbol.width();
            if bytes > self.max_token_bytes {
                return Ok(Lexeme::Overlong(word));
            }
        }
        Ok(Lexeme::Word(word))
    }

    /// The next symbol, which stays in the buffer, or `None` at the end of the input.
    fn peek(&mut self) -> Result<Option<Symbol>> {
        loop {
            let unused = &self.buffer[self.start..self.end];
            let (character, width) = bstr::decode_utf8(unused);
            if let Some(character) = character.map(fold) {
                return Ok(Some(Symbol::Char { character, width }));
            }
            // Bytes that reach the end of the buffer may be the first part of a character.
            if width < unused.len() || self.source_ended {
                return Ok(unused.first().copied().map(Symbol::StrayByte));
            }
            self.refill()?;
        }
    }

    /// Moves the unused bytes to the front of the buffer, and reads once into the space behind.
    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.source_ended = true,
            Ok(bytes) => self.end += bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // A source may wrap an error of this library, such as a failure to write answers.
            Err(error) => return Err(error.downcast().unwrap_or_else(Error::Read)),
        }
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    match character {
        ',' | '、' => true,
        // Ctrl-Z, with which Windows ends typed input.
        '\x1a' => true,
        // The zero-width spaces and direction marks that come with pasted text.
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => true,
        _ => character.is_whitespace(),
    }
}

/// Undoes what an input method or a word processor makes of ASCII.
fn fold(character: char) -> char {
    match character {
        // The full-width forms are in the same order as ASCII.
        '！'..='～' => {
            let offset = character as u32 - '！' as u32;
            char::from(b'!' + offset as u8)
        }
        '−' | '–' => '-',
        '’' | '′' => '\'',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use magicboard_testing::{Dribble, chunk_sizes};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::seeded;
    use crate::text::encoding::decoded;

    /// Every token of a stream, with the message of each error in its place.
    fn all_tokens(source: impl Read) -> Vec<Result<Token, String>> {
        let mut tokens = Tokens::new(decoded(source));
        let mut results = Vec::new();
        while let Some(result) = tokens.next_token().transpose() {
            results.push(result.map_err(|error| error.to_string()));
        }
        results
    }

    #[test]
    fn folds_splits_and_escapes() {
        assert_eq!(
            words("１，2\u{a0}−3/x\0\u{3000}B’\x1a"),
            ["1", "2", "-3", "/", r"x\x00", "B'"]
        );
    }

    #[test]
    fn counts_every_kind_of_line_end_once() {
        let lines: Vec<_> = all_tokens(&b"a\r\nb\rc\n\nd\r\r\ne"[..])
            .into_iter()
            .map(|token| token.unwrap().line)
            .collect();
        assert_eq!(lines, [1, 2, 3, 5, 7]);
    }

    #[test]
    fn a_token_may_fill_the_limit_but_not_pass_it() {
        assert!(all_tokens(&[b'9'; MAX_TOKEN_BYTES][..])[0].is_ok());
        assert!(all_tokens(&[b'9'; MAX_TOKEN_BYTES + 1][..])[0].is_err());
        assert!(Tokens::new(std::io::repeat(0)).next_token().is_err());
    }

    /// Characters of every width and stray bytes, perhaps after a byte-order mark.
    fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
        const MARKS: &[&[u8]] = &[b"", b"\xef\xbb\xbf", b"\xff\xfe"];
        const CHARACTERS: &[&str] = &[
            "1", " ", "\r", "\n", "１", "−", "\u{feff}", "\u{3000}", "🙂", "/",
        ];
        let fragment = prop_oneof![
            3 => select(CHARACTERS).prop_map(|text| text.as_bytes().to_vec()),
            1 => any::<u8>().prop_map(|byte| vec![byte]),
        ];
        (select(MARKS), vec(fragment, 0..60))
            .prop_map(|(mark, fragments)| [mark, &fragments.concat()].concat())
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_bytes_give_the_same_printable_words_at_any_chunk_boundary(
            bytes in awkward_bytes(),
            chunk_sizes in chunk_sizes(),
        ) {
            let whole = all_tokens(&bytes[..]);
            let dribbled = all_tokens(Dribble::new(&bytes, &chunk_sizes));
            prop_assert_eq!(&dribbled, &whole);
            for token in whole {
                let text = token.unwrap().text;
                prop_assert!(!text.contains(char::is_control), "{text:?}");
                prop_assert_eq!(words(&text), [text]);
            }
        }
    }
}
