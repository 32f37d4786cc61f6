//! The one tokenizer: a stream of UTF-8, cut into words in constant memory.

use std::io::{ErrorKind, Read};

use super::{push_visible, quoted};
use crate::error::{Error, Result, refuse};

/// The longest token in a stream, so that endless junk is refused quickly.
pub(crate) const MAX_TOKEN_BYTES: usize = 1024;
/// The most text on one line, where input is read by lines.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A word, or `/`. Full-width forms are folded to ASCII, and control codes are made visible.
#[derive(Debug, PartialEq)]
pub(crate) struct Token {
    pub(crate) text: String,
    pub(crate) line: u64,
}

/// A line that is not blank.
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) words: Result<Vec<String>>,
}

enum Piece {
    Word(String),
    /// The beginning of a word that is past the limit.
    Overlong(String),
    LineEnd,
}

/// Reads no further than it must, so that a caller can answer before more input is needed.
pub(crate) struct Tokens<R> {
    source: R,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    source_ended: bool,
    line: u64,
    after_carriage_return: bool,
    max_token_bytes: usize,
}

impl<R: Read> Tokens<R> {
    pub(crate) fn new(source: R) -> Self {
        Self::with_limits(source, 1 << 16, MAX_TOKEN_BYTES)
    }

    pub(super) fn with_limits(source: R, buffer_bytes: usize, max_token_bytes: usize) -> Self {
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

    pub(crate) fn next(&mut self) -> Result<Option<Token>> {
        loop {
            match self.piece()? {
                Some(Piece::Word(text)) => {
                    return Ok(Some(Token {
                        text,
                        line: self.line,
                    }));
                }
                Some(Piece::Overlong(text)) => return Err(self.overlong(&text)),
                Some(Piece::LineEnd) => {}
                None => return Ok(None),
            }
        }
    }

    /// An overlong token spoils only its line; an overlong line ends the input.
    pub(crate) fn next_line(&mut self) -> Result<Option<Line>> {
        let mut line = Line {
            number: self.line,
            words: Ok(Vec::new()),
        };
        let mut bytes = 0;
        loop {
            match self.piece()? {
                Some(Piece::Word(text)) => {
                    bytes += text.len() + 1;
                    if let Ok(words) = &mut line.words {
                        words.push(text);
                    }
                }
                Some(Piece::Overlong(text)) => {
                    bytes += self.max_token_bytes;
                    line.words = line.words.and(Err(self.overlong(&text)));
                }
                Some(Piece::LineEnd) if bytes == 0 => line.number = self.line,
                Some(Piece::LineEnd) | None => return Ok((bytes > 0).then_some(line)),
            }
            if bytes > MAX_LINE_BYTES {
                refuse!(line.number => "the line is longer than the limit of 1 MiB");
            }
        }
    }

    pub(crate) fn source(&mut self) -> &mut R {
        &mut self.source
    }

    /// Lends the bytes at hand to a fast path, which returns how many bytes and line feeds it took.
    /// It must stop just after a word.
    pub(crate) fn skim(&mut self, fast_path: impl FnOnce(&[u8], &mut R) -> (usize, u64)) {
        let (bytes, lines) = fast_path(&self.buffer[self.start..self.end], &mut self.source);
        self.start += bytes;
        self.line += lines;
    }

    fn overlong(&self, text: &str) -> Error {
        let limit = self.max_token_bytes;
        Error::invalid(format!(
            "{} is longer than the limit of {limit} bytes",
            quoted(text)
        ))
        .at(self.line)
    }

    fn piece(&mut self) -> Result<Option<Piece>> {
        let mut word = String::new();
        let mut bytes = 0;
        while let Some((c, width)) = self.peek()? {
            let ends_word = c.is_some_and(|c| c == '/' || is_separator(c));
            if ends_word && bytes > 0 {
                break;
            }
            let byte = self.buffer[self.start];
            self.start += width;
            let continues_line_end =
                std::mem::replace(&mut self.after_carriage_return, c == Some('\r'));
            match c {
                Some('\n') if continues_line_end => {}
                Some('\r' | '\n') => {
                    self.line += 1;
                    return Ok(Some(Piece::LineEnd));
                }
                Some('/') => return Ok(Some(Piece::Word("/".into()))),
                Some(_) if ends_word => {}
                Some(c) => push_visible(&mut word, c),
                None => word += &super::visible([byte]),
            }
            bytes += if ends_word { 0 } else { width };
            if bytes > self.max_token_bytes {
                return Ok(Some(Piece::Overlong(word)));
            }
        }
        Ok((bytes > 0).then_some(Piece::Word(word)))
    }

    /// The next character, folded, and its width in bytes. A byte that is not UTF-8 is no character.
    fn peek(&mut self) -> Result<Option<(Option<char>, usize)>> {
        loop {
            let ahead = &self.buffer[self.start..self.end.min(self.start + 4)];
            if let Some(&byte) = ahead.first().filter(|byte| byte.is_ascii()) {
                return Ok(Some((Some(byte.into()), 1)));
            }
            if let Some(c) = ahead
                .utf8_chunks()
                .next()
                .and_then(|chunk| chunk.valid().chars().next())
            {
                return Ok(Some((Some(fold(c)), c.len_utf8())));
            }
            let is_cut_short = str::from_utf8(ahead)
                .err()
                .is_none_or(|error| error.error_len().is_none());
            if self.source_ended || !is_cut_short {
                return Ok((!ahead.is_empty()).then_some((None, 1)));
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.source_ended = true,
            Ok(bytes) => self.end += bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.downcast().unwrap_or_else(Error::Read)),
        }
        Ok(())
    }
}

/// Besides white space and commas: Ctrl-Z, and the invisible marks that come with pasted text.
fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | '、' | '\x1a' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
        )
}

/// What an input method or a word processor makes of ASCII.
fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '−' | '–' => '-',
        '’' | '′' => '\'',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Dribble, seeds};
    use crate::text::{decoded, words};

    fn all(source: impl Read) -> Vec<Result<Token, String>> {
        let mut tokens = Tokens::new(decoded(source));
        std::iter::from_fn(|| tokens.next().map_err(|error| error.to_string()).transpose())
            .collect()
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
        let lines: Vec<_> = all(&b"a\r\nb\rc\n\nd\r\r\ne"[..])
            .into_iter()
            .map(|t| t.unwrap().line)
            .collect();
        assert_eq!(lines, [1, 2, 3, 5, 7]);
    }

    #[test]
    fn a_token_may_fill_the_limit_but_not_pass_it() {
        assert!(all(&[b'9'; MAX_TOKEN_BYTES][..])[0].is_ok());
        assert!(all(&[b'9'; MAX_TOKEN_BYTES + 1][..])[0].is_err());
        assert!(Tokens::new(std::io::repeat(0)).next_line().is_err());
    }

    #[test]
    fn any_bytes_give_the_same_printable_words_at_any_chunk_boundary() {
        let fragments = [
            "1", " ", "\r", "\n", "１", "−", "\u{feff}", "\u{3000}", "🙂", "/",
        ];
        for mut random in seeds(500) {
            let mut bytes = random
                .choice([&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"])
                .unwrap()
                .to_vec();
            for _ in 0..random.usize(..60) {
                match random.choice(fragments).filter(|_| random.u8(..4) > 0) {
                    Some(fragment) => bytes.extend(fragment.bytes()),
                    None => bytes.push(random.u8(..)),
                }
            }
            let whole = all(&bytes[..]);
            assert_eq!(all(Dribble(&bytes, random)), whole, "{bytes:?}");
            for token in whole {
                let text = token.unwrap().text;
                assert!(!text.contains(char::is_control), "{text:?}");
                assert_eq!(words(&text), [text]);
            }
        }
    }
}
