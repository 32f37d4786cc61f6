//! A source without its comments and the contents of its strings, so that a search finds only code.
//!
//! What is left out becomes spaces. Line breaks stay, and so does the offset of every other byte.

use super::language::Family;

/// What opens a stretch of text, and what closes it.
type Delimiters = (&'static str, &'static str);

/// Stands at both ends of every string, whichever quotes it had.
const QUOTE: &str = "\"";

/// How a language marks the text that is not code.
struct Syntax {
    line_comment: &'static str,
    block_comments: &'static [Delimiters],
    /// Strings that may run over several lines.
    long_strings: &'static [Delimiters],
    /// Whether a backslash hides the quote that follows it.
    has_escapes: bool,
}

impl Syntax {
    fn of(family: Family) -> Self {
        let like_c = |long_strings| Self {
            line_comment: "//",
            block_comments: &[("/*", "*/")],
            long_strings,
            has_escapes: true,
        };
        match family {
            Family::C | Family::Cpp => like_c(&[("R\"(", ")\"")]),
            Family::Java => like_c(&[("\"\"\"", "\"\"\"")]),
            Family::Rust => like_c(&[("r#\"", "\"#")]),
            Family::Go => like_c(&[("`", "`")]),
            Family::Python => Self {
                line_comment: "#",
                block_comments: &[],
                ..like_c(&[("\"\"\"", "\"\"\""), ("'''", "'''")])
            },
            Family::Pascal => Self {
                block_comments: &[("{", "}"), ("(*", "*)")],
                has_escapes: false,
                ..like_c(&[])
            },
        }
    }

    /// The length of the comment with which `text` begins.
    fn comment(&self, text: &str) -> Option<usize> {
        match text.starts_with(self.line_comment) {
            true => Some(text.find(['\n', '\r']).unwrap_or(text.len())),
            false => delimited(text, self.block_comments),
        }
    }

    /// The length of the string with which `text` begins. A quote that is not closed on its line
    /// begins none, since the slip may be that a curly quote closes it.
    fn string(&self, text: &str) -> Option<usize> {
        if let Some(length) = delimited(text, self.long_strings) {
            return Some(length);
        }
        let mut characters = text.char_indices();
        let (_, quote) = characters
            .next()
            .filter(|(_, first)| "\"'".contains(*first))?;
        while let Some((offset, character)) = characters.next() {
            match character {
                '\n' => break,
                '\\' if self.has_escapes => _ = characters.next(),
                _ if character == quote => return Some(offset + 1),
                _ => {}
            }
        }
        None
    }
}

/// The length of the stretch with which `text` begins. One that is not closed runs to the end.
fn delimited(text: &str, kinds: &[Delimiters]) -> Option<usize> {
    let (open, close) = kinds.iter().find(|(open, _)| text.starts_with(open))?;
    let inside = text[open.len()..].find(close);
    Some(inside.map_or(text.len(), |inside| open.len() + inside + close.len()))
}

pub(crate) struct Code(String);

impl Code {
    pub(crate) fn of(source: &str, family: Family) -> Self {
        let syntax = Syntax::of(family);
        let mut code = String::with_capacity(source.len());
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            if let Some(length) = syntax.comment(rest) {
                code += &blanked(&rest.as_bytes()[..length]);
            } else if let Some(length) = syntax.string(rest).filter(|&length| length >= 2) {
                let inside = blanked(&rest.as_bytes()[1..length - 1]);
                code.extend([QUOTE, &inside, QUOTE]);
            } else if rest.starts_with("\\\"") || rest.starts_with("\\'") {
                // This is inside a string that was never closed, so it opens no other.
                code += &rest[..2];
            } else {
                code.push(first);
            }
            rest = source.get(code.len()..).unwrap_or_default();
        }
        Self(code)
    }

    pub(crate) fn text(&self) -> &str {
        &self.0
    }

    /// Each line that has code, trimmed, with its number from 1.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let trimmed = self.0.lines().map(str::trim_ascii);
        (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
    }

    /// It is empty if the line has no code.
    pub(super) fn line(&self, number: usize) -> &str {
        let found = self.lines().find(|&(other, _)| other == number);
        found.map_or("", |(_, line)| line)
    }

    /// The nearest earlier line of code, leaving out the preprocessor's.
    pub(super) fn line_before(&self, number: usize) -> Option<(usize, &str)> {
        let earlier = self.lines().take_while(|&(other, _)| other < number);
        earlier.filter(|(_, line)| !line.starts_with('#')).last()
    }

    /// The nearest later line of code, likewise.
    pub(super) fn line_after(&self, number: usize) -> Option<&str> {
        let mut later = self.lines().skip_while(|&(other, _)| other <= number);
        let found = later.find(|(_, line)| !line.starts_with('#'));
        found.map(|(_, line)| line)
    }

    pub(super) fn first_line_with(&self, word: &str) -> Option<usize> {
        let found = self.lines().find(|(_, line)| has_tokens(line, &[word]));
        found.map(|(number, _)| number)
    }
}

fn blanked(bytes: &[u8]) -> String {
    let blank = |&byte| if byte == b'\n' { '\n' } else { ' ' };
    bytes.iter().map(blank).collect()
}

pub(crate) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The words and punctuation marks of some code, each with its offset.
pub(crate) fn tokens_with_offsets(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = code;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let length = match is_in_word(first) {
            true => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
            false => first.len_utf8(),
        };
        let offset = code.len() - rest.len();
        let (token, after) = rest.split_at(length);
        rest = after;
        Some((offset, token))
    })
}

pub(super) fn tokens(code: &str) -> Vec<&str> {
    tokens_with_offsets(code).map(|(_, token)| token).collect()
}

/// Whether these tokens follow each other somewhere in `code`.
pub(super) fn has_tokens(code: &str, wanted: &[&str]) -> bool {
    tokens(code).windows(wanted.len()).any(|run| run == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left_and_it_stays_in_place() {
        for (family, source) in [
            (
                Family::Cpp,
                "/* ；\n； */ '；' \"\\\"；\" R\"(；\")\" x // ；",
            ),
            (Family::Python, "'''；\n；''' \"#；\" x # ；"),
            (Family::Pascal, "{ ；\n} (* ； *) '；\\' x // ；"),
            (Family::Go, "`；\n；` x `；"),
        ] {
            let code = Code::of(source, family);
            assert!(code.text().is_ascii(), "{source}");
            assert_eq!(code.text().find('x'), source.find('x'), "{source}");
            assert_eq!(code.first_line_with("x"), Some(2), "{source}");
        }
    }

    #[test]
    fn a_quote_that_is_not_closed_hides_nothing() {
        let source = "puts(\"A\\\"”);\nf(); `";
        assert_eq!(Code::of(source, Family::C).text(), source);
    }
}
