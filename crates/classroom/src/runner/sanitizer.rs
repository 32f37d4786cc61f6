//! The address and undefined-behaviour sanitizers of GCC and Clang, and reading their reports.

/// The checks left out are those that right contest programs trip with no harm, as when they pack
/// eight tiles into an `int`.
pub(super) const FLAGS: [&str; 5] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize=shift-base,alignment,nonnull-attribute",
    "-fno-sanitize-recover=all",
];

/// A judge rejects neither a leak nor `delete` in place of `delete[]`.
pub(super) const OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// The sanitizers use more stack and memory than the program alone, so they may cause the errors that
/// begin with these words.
const NOT_THE_PROGRAMS_FAULT: [&str; 5] =
    ["stack-overflow", "out", "allocator", "failed", "requested"];
/// Words in an undefined-behaviour report that show it to be about memory.
const ABOUT_MEMORY: [&str; 3] = ["out of bounds", "insufficient space", "pointer"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SanitizerReport {
    /// In the sanitizer's own words, such as `stack-buffer-overflow`.
    pub(crate) error: String,
    /// The innermost line that is in the program's own source, from 1.
    pub(crate) line: Option<usize>,
    pub(crate) is_about_memory: bool,
}

impl SanitizerReport {
    pub(super) fn find(stderr: &str, source_name: &str) -> Option<Self> {
        if let Some((_, report)) = stderr.split_once("ERROR: AddressSanitizer: ") {
            let error = report.split_whitespace().next()?.trim_end_matches(':');
            return (!NOT_THE_PROGRAMS_FAULT.contains(&error)).then(|| Self {
                error: error.into(),
                line: first_line_in(report, source_name),
                is_about_memory: true,
            });
        }
        let (before, report) = stderr.split_once(": runtime error: ")?;
        let place = before.lines().next_back()?;
        let error = report.lines().next()?;
        Some(Self {
            error: error.into(),
            line: first_line_in(place, source_name).or_else(|| first_line_in(report, source_name)),
            is_about_memory: ABOUT_MEMORY.iter().any(|words| error.contains(words)),
        })
    }
}

/// The number in the first `main.cpp:12`.
fn first_line_in(text: &str, source_name: &str) -> Option<usize> {
    let (_, after) = text.split_once(&format!("{source_name}:"))?;
    let mut numbers = after.split(|character: char| !character.is_ascii_digit());
    numbers.next()?.parse().ok()
}
