//! A source as the tokens that a disguise seldom changes.
//!
//! Layout, comments, imports, brackets and types are left out, because they can be changed without
//! understanding the program. Names, operators and the words that steer the program remain.

use crate::runner::{Code, Family, is_in_word, tokens_with_offsets};

/// A file is read up to this many words and punctuation marks, which bounds the memory used.
/// Any source of 1 MiB fits, such as one that lists all the answers.
const MAX_WORDS: usize = 1 << 20;

/// The words that steer a program, in any of the languages. Other words are names.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "break", "case", "class", "continue", "def", "downto", "elif", "else", "fn", "for",
    "func", "function", "if", "in", "loop", "match", "new", "or", "procedure", "repeat",
    "return", "struct", "switch", "to", "until", "while",
];

/// These can be added, dropped or exchanged with little effect on what a program does.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    // Grouping.
    "{", "}", "(", ")", "]", ";", ",", ":", "\\", "begin", "end", "then", "do",
    // Qualifiers.
    "const", "constexpr", "final", "inline", "let", "mut", "private", "pub", "public", "register",
    "static", "std", "var",
    // Types.
    "auto", "bool", "boolean", "byte", "char", "double", "float", "i32", "i64", "int", "int64",
    "integer", "long", "longint", "short", "signed", "size_t", "u32", "u64", "u8", "unsigned",
    "usize", "void",
];

/// These begin a statement that only names a library or another type.
#[rustfmt::skip]
const IMPORTS: &[&str] = &["from", "import", "package", "typedef", "use", "uses", "using"];

/// What is compared in place of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// A keyword or an operator.
    Symbol(&'a str),
    /// A number, a string, or a whole table of them. The problem dictates the moves and the
    /// answers, so equal values are no sign of copying.
    Constant,
}

/// The source without its comments and the contents of its strings. Pascal ignores case.
pub(super) fn code_of(source: &str, family: Family) -> String {
    let code = Code::of(source, family);
    match family {
        Family::Pascal => code.text().to_ascii_lowercase(),
        _ => code.text().to_owned(),
    }
}

/// Each token of some code, with the number of its line.
pub(super) fn tokens(code: &str, family: Family) -> Vec<(Token<'_>, usize)> {
    let (words, lines): (Vec<_>, Vec<_>) = words(code).take(MAX_WORDS).unzip();
    let mut tokens = Vec::new();
    let mut next = 0;
    while next < words.len() {
        let (token, length) = first_token(&words[next..], family);
        tokens.extend(token.map(|token| (token, lines[next])));
        next += length;
    }
    tokens.dedup_by(|(a, _), (b, _)| [*a, *b] == [Token::Constant; 2]);
    tokens
}

/// The words and punctuation marks outside imports and directives, each with its line.
fn words(code: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = (1..).zip(code.lines());
    // Compilers also end a line at a lone carriage return.
    let lines = lines.flat_map(|(number, line)| line.split('\r').map(move |part| (number, part)));
    let lines = lines.filter(|(_, line)| !line.trim_start().starts_with('#'));
    lines.flat_map(|(number, line)| {
        let statements = line.split_inclusive(';').filter(|it| !is_import(it));
        let words = statements.flat_map(tokens_with_offsets);
        words.map(move |(_, word)| (word, number))
    })
}

fn is_import(statement: &str) -> bool {
    let mut words = tokens_with_offsets(statement).map(|(_, word)| word);
    let has_keyword = words.next().is_some_and(|it| IMPORTS.contains(&it));
    // A variable may be called `from`, but then no word follows it.
    has_keyword && words.next().is_some_and(|it| it.starts_with(is_in_word))
}

/// The token with which `words` begin, unless it is left out, and how many words it takes.
fn first_token<'a>(words: &[&'a str], family: Family) -> (Option<Token<'a>>, usize) {
    let has_type_before_name = matches!(family, Family::C | Family::Cpp | Family::Java);
    match *words {
        // Every way to count up or down by one becomes the bare name.
        ["+", "+", ..] | ["-", "-", ..] => (None, 2),
        ["+" | "-", "=", "1", ..] => (None, 3),
        [left, "=", right, "+" | "-", "1", ..] if left == right => (Token::of(left), 5),
        // A condition is easily turned round: `n == 0` is `!n`, and `i < 8` is `i <= 7`.
        ["=" | "!", "=", "0", ..] => (None, 3),
        ["=" | "!", "=", ..] => (Token::of("=="), 2),
        ["!" | "not", ..] => (None, 1),
        [order @ ("<" | ">"), "=", ..] => (Token::of(order), 2),
        // In `Node next`, the first name is a type.
        [first, second, ..] if has_type_before_name && is_name(first) && is_name(second) => {
            (None, 1)
        }
        [word, ..] => (Token::of(word), 1),
        [] => (None, 1),
    }
}

fn is_name(word: &str) -> bool {
    matches!(Token::of(word), Some(Token::Name(_)))
}

impl<'a> Token<'a> {
    /// An ignored word makes no token.
    fn of(word: &'a str) -> Option<Self> {
        Some(match word.as_bytes() {
            b"false" | b"False" | b"true" | b"True" => Self::Constant,
            [b'0'..=b'9' | b'"', ..] => Self::Constant,
            _ if IGNORED.contains(&word) => return None,
            _ if word.starts_with(is_in_word) && !KEYWORDS.contains(&word) => Self::Name(word),
            _ => Self::Symbol(word),
        })
    }
}
