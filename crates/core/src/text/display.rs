//! Text for messages: safe to print in a terminal, and short.

/// The most characters of someone's text that a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

/// Writes control codes, and bytes that are not UTF-8, as escapes such as `\x00`.
///
/// ```
/// assert_eq!(magicboard_core::internal::text::visible(b"\0AB\xff"), r"\x00AB\xff");
/// ```
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            push_visible(&mut text, character);
        }
        for &byte in chunk.invalid() {
            push_escaped_byte(&mut text, byte);
        }
    }
    text
}

/// Appends a character, or its escape if it cannot be printed safely.
pub(super) fn push_visible(text: &mut String, character: char) {
    match character {
        '\0'..='\x1f' | '\x7f' => push_escaped_byte(text, character as u8),
        // Terminal controls, invisible spaces, changes of direction, and what XML forbids.
        '\u{80}'..='\u{a0}'
        | '\u{200b}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{feff}'
        | '\u{fffe}'
        | '\u{ffff}' => text.extend(character.escape_unicode()),
        _ => text.push(character),
    }
}

pub(super) fn push_escaped_byte(text: &mut String, byte: u8) {
    text.push_str(&format!("\\x{byte:02x}"));
}

/// Someone's text for a message: visible, short and in backticks.
pub fn quoted(bytes: impl AsRef<[u8]>) -> String {
    format!("`{}`", shortened(bytes, MAX_QUOTED_CHARS))
}

/// Visible text, cut after `max_chars` characters.
pub fn shortened(bytes: impl AsRef<[u8]>, max_chars: usize) -> String {
    let bytes = bytes.as_ref();
    // The text may be huge, and one character past the cut is enough to show that it goes on.
    let enough_bytes = (max_chars + 1) * char::MAX_LEN_UTF8;
    let text = visible(&bytes[..bytes.len().min(enough_bytes)]);
    match text.char_indices().nth(max_chars) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// Visible text that a spreadsheet will not take for a formula.
pub fn spreadsheet_text(text: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    match text.trim_start().starts_with(FORMULA_SIGNS) {
        true => format!("'{}", visible(text)),
        false => visible(text),
    }
}

/// A count with its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
