//! Text as people have it, turned into words, and shown back safely.

mod tokens;

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) use tokens::{Line, MAX_TOKEN_BYTES, Token, Tokens};

/// Drops a byte-order mark, and turns UTF-16 into UTF-8.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// The tokens of a string. It cannot be endless, so they may have any length.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut tokens = Tokens::with_limits(text.as_bytes(), text.len() + 4, usize::MAX);
    std::iter::from_fn(|| tokens.next().ok()?)
        .map(|token| token.text)
        .collect()
}

/// Writes control codes, and bytes that are not UTF-8, as escapes such as `\x00`.
///
/// ```
/// assert_eq!(magicboard::visible(b"\0AB\xff"), r"\x00AB\xff");
/// ```
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        chunk
            .valid()
            .chars()
            .for_each(|c| push_visible(&mut text, c));
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

fn push_visible(text: &mut String, c: char) {
    match c {
        '\0'..='\x1f' | '\x7f' => *text += &format!("\\x{:02x}", c as u32),
        // Terminal controls, invisible spaces, changes of direction, and what XML forbids.
        '\u{80}'..='\u{a0}'
        | '\u{200b}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => text.extend(c.escape_unicode()),
        _ => text.push(c),
    }
}

/// Someone's text for a message: visible, short and in backticks.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("`{}`", shortened(bytes, 60))
}

/// Visible text, cut after `most` characters.
pub(crate) fn shortened(bytes: impl AsRef<[u8]>, most: usize) -> String {
    let bytes = bytes.as_ref();
    let text = visible(&bytes[..bytes.len().min(4 * most + 4)]);
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// A count with its noun: `1 move`, `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A run of decimal digits as a number, saturating at the largest.
pub(crate) fn natural(digits: impl AsRef<[u8]>) -> Option<u64> {
    let digits = digits.as_ref();
    let push = |number: u64, digit: &u8| {
        number
            .saturating_mul(10)
            .saturating_add(u64::from(digit - b'0'))
    };
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, push))
}
