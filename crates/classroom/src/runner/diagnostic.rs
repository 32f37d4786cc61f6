//! Reading the errors out of a compiler's messages.
//!
//! GCC is asked to speak English. javac follows the system's language, so its Chinese is read too.

use magicboard_core::internal::text::decode;

use super::language::Family;

/// What marks an error, as against a warning or a note, after the place in a message.
const ERROR_MARKS: [&str; 7] = [
    " error: ",
    " Error: ",
    " Fatal: ",
    "错误:",
    "错误：",
    // The linker's, which have no word for their severity.
    ": undefined reference",
    ": multiple definition",
];
/// Compilers quote names with any of these. They are all read as `'`.
const QUOTES: [char; 4] = ['‘', '’', '`', '"'];
/// javac names a symbol that it cannot find on a later line, after one of these.
const SYMBOL_LABELS: [&str; 2] = ["symbol:", "符号:"];
/// That line follows the source line and the caret.
const LINES_TO_SYMBOL: usize = 3;

/// One error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Diagnostic {
    /// In the student's source, from 1. A linker's error has none.
    pub(super) line: Option<usize>,
    /// The line of the messages that states the error.
    pub(super) heading: String,
    /// The symbol that javac could not find.
    pub(super) symbol: Option<String>,
}

impl Diagnostic {
    /// The errors about the file `copy_name`, in the order in which they were printed.
    pub(super) fn all(messages: &str, copy_name: &str, family: Family) -> Vec<Self> {
        let lines: Vec<&str> = messages.lines().collect();
        match family {
            Family::Python => from_python(&lines, copy_name).into_iter().collect(),
            Family::Rust => from_rustc(&lines, copy_name),
            Family::Go => from_go(&lines, copy_name),
            _ => from_marked_lines(&lines, copy_name),
        }
    }

    fn new(line: Option<usize>, heading: &str) -> Self {
        Self {
            line,
            heading: heading.trim().into(),
            symbol: None,
        }
    }

    /// Whether the heading has this phrase, in which `'` stands for any quote.
    pub(super) fn says(&self, phrase: &str) -> bool {
        self.with_plain_quotes().contains(phrase)
    }

    /// What stands in the heading where `pattern` has `{}`, as in `'{}' undeclared`.
    pub(super) fn capture(&self, pattern: &str) -> Option<String> {
        let (before, after) = pattern.split_once("{}")?;
        let heading = self.with_plain_quotes();
        let captured = if after.is_empty() {
            heading.split_once(before)?.1
        } else if before == "'" {
            heading.split_once(after)?.0.rsplit_once(before)?.1
        } else {
            heading.split_once(before)?.1.split_once(after)?.0
        };
        Some(captured.into())
    }

    fn with_plain_quotes(&self) -> String {
        self.heading.replace(QUOTES, "'")
    }
}

/// A compiler's messages as text. Each line is decoded by itself, because a compiler that speaks
/// GBK still quotes a UTF-8 source as it is.
pub(super) fn decode_messages(messages: &[u8]) -> String {
    let lines = messages.split_inclusive(|&byte| byte == b'\n');
    lines.map(decode).collect()
}

/// GCC, Clang and javac write `main.c:3:9: error: …`, and Free Pascal `main.pas(3,9) Error: …`.
fn from_marked_lines(lines: &[&str], copy_name: &str) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    // An error inside a library's header comes after the student's line that led there.
    let mut last_mentioned = None;
    for (index, text) in lines.iter().enumerate() {
        last_mentioned = line_number(text, copy_name).or(last_mentioned);
        let Some(place) = place_of_error(text) else {
            continue;
        };
        // The linker's places are names and addresses, with no line number.
        let has_line = line_number(place, copy_name).is_some() || ends_in_line_number(place);
        let mut error = Diagnostic::new(last_mentioned.filter(|_| has_line), text);
        error.symbol = lines
            .get(index + LINES_TO_SYMBOL)
            .and_then(|text| symbol(text));
        errors.push(error);
    }
    errors
}

/// What comes before the severity, if this line states an error.
fn place_of_error(text: &str) -> Option<&str> {
    let mark = ERROR_MARKS
        .iter()
        .filter_map(|mark| text.find(mark))
        .min()?;
    let place = text[..mark]
        .trim_end_matches(" fatal")
        .trim_end_matches("致命");
    // A source line that is quoted may have the same words in a string, and so may a warning.
    let is_quotation = text.starts_with([' ', '\t']) || place.contains(['"', '|']);
    let is_warning = place.contains("warning: ");
    (!is_quotation && !is_warning).then(|| place.trim_end_matches([' ', ':']))
}

fn ends_in_line_number(place: &str) -> bool {
    let last_part = place.rsplit_once(':').map(|(_, last)| last);
    last_part.and_then(leading_number).is_some()
}

/// The name in `symbol:   method solve(int)`.
fn symbol(text: &str) -> Option<String> {
    let mut labels = SYMBOL_LABELS.iter();
    let described = labels.find_map(|label| text.trim_start().strip_prefix(label))?;
    let without_parameters = described.split('(').next()?;
    Some(without_parameters.split_whitespace().last()?.into())
}

/// rustc writes `error: …`, and on the next line ` --> main.rs:3:9`.
fn from_rustc(lines: &[&str], copy_name: &str) -> Vec<Diagnostic> {
    let errors = lines.windows(2).filter(|pair| pair[0].starts_with("error"));
    errors
        .map(|pair| Diagnostic::new(line_number(pair[1], copy_name), pair[0]))
        .collect()
}

/// Go has no warnings, so it writes just `./main.go:3:9: …`.
fn from_go(lines: &[&str], copy_name: &str) -> Vec<Diagnostic> {
    let all = lines
        .iter()
        .map(|text| Diagnostic::new(line_number(text, copy_name), text));
    all.filter(|error| error.line.is_some()).collect()
}

/// Python stops at one error. It writes `File "main.py", line 3` above it, or `(main.py, line 3)`
/// after it.
fn from_python(lines: &[&str], copy_name: &str) -> Option<Diagnostic> {
    let heading = lines.iter().rfind(|text| text.contains("Error: "))?;
    let line = lines.iter().find_map(|text| {
        let (_, after) = text.split_once(copy_name)?;
        leading_number(after.trim_start_matches('"').strip_prefix(", line ")?)
    });
    Some(Diagnostic::new(line, heading))
}

/// The number in `main.c:3` or `main.pas(3`.
fn line_number(text: &str, copy_name: &str) -> Option<usize> {
    let (_, after) = text.split_once(copy_name)?;
    leading_number(after.strip_prefix([':', '('])?)
}

pub(super) fn leading_number(text: &str) -> Option<usize> {
    let digits = text.split(|next: char| !next.is_ascii_digit()).next()?;
    digits.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(messages: &str) -> Vec<Option<usize>> {
        let errors = Diagnostic::all(messages, "main.cpp", Family::Cpp);
        errors.iter().map(|error| error.line).collect()
    }

    #[test]
    fn warnings_and_quoted_source_are_not_errors() {
        let messages = "main.cpp:2:1: warning: unused\n    2 | f(); // error: none\n\
            main.cpp:5:3: 错误：expected ‘;’\nmain.cpp:6:1: fatal error: a.h: No such file\n";
        assert_eq!(lines_of(messages), [Some(5), Some(6)]);
    }

    #[test]
    fn an_error_in_a_header_has_the_line_that_led_there_and_a_linkers_has_none() {
        let messages = "main.cpp:9:13:   required from here\n\
            C:/MinGW/include/stl_function.h:408:20: error: no match for 'operator<'\n";
        assert_eq!(lines_of(messages), [Some(9)]);

        let messages = "main.cpp:2:1: warning: unused\n\
            main.cpp:(.text+0x14): undefined reference to `f()'\n\
            collect2: error: ld returned 1 exit status\n";
        assert_eq!(lines_of(messages), [None, None]);
    }

    #[test]
    fn gbk_messages_may_quote_a_source_in_utf8() {
        let gbk = b"Main.java:2: \xb4\xed\xce\xf3: \xd0\xe8\xd2\xaa';'\n";
        let messages = [gbk, "int 魔板\n".as_bytes(), b"1 \xb8\xf6\xb4\xed\xce\xf3"].concat();
        let expected = "Main.java:2: 错误: 需要';'\nint 魔板\n1 个错误";
        assert_eq!(decode_messages(&messages), expected);
    }
}
