//! The `#include` lines of C and C++, and the files that they name.

use bstr::ByteSlice;
use magicboard_core::internal::text::decode;

use crate::runner::source_file::SourceFile;

/// In angle brackets these are the library's, even if a student has a header of the same name.
const STANDARD_HEADERS: [&str; 9] = [
    "assert.h", "ctype.h", "limits.h", "malloc.h", "math.h", "stdio.h", "stdlib.h", "string.h",
    "time.h",
];

/// Each takes a look at every file, so no more of one file's are followed.
pub(super) const MOST_INCLUDES: usize = 200;

/// The path that a line includes, in lower case and with `/`, since Windows takes either.
pub(super) fn included_by(line: &[u8]) -> Option<String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let directive = line.trim_ascii_start().strip_prefix(b"#")?;
    let operand = directive.trim_ascii_start().strip_prefix(b"include")?;
    let (&bracket, rest) = operand.trim_ascii_start().split_first()?;
    let path = &rest[..rest.find_byteset("\">")?];
    let path = decode(path).to_ascii_lowercase().replace('\\', "/");
    let is_standard = bracket == b'<' && STANDARD_HEADERS.contains(&&*path);
    (b"\"<".contains(&bracket) && !is_standard).then_some(path)
}

/// The index of the file that `from` means by an included path. An IDE's search paths are not
/// known, so any file with that name will do. The longest match wins, and then the nearest.
pub(super) fn resolve(path: &str, from: &SourceFile, files: &[SourceFile]) -> Option<usize> {
    let shared_parts = |file: &SourceFile| {
        let parts = file.intended_path().rsplit('/').zip(path.rsplit('/'));
        parts
            .take_while(|(own, wanted)| own.eq_ignore_ascii_case(wanted))
            .count()
    };
    (0..files.len())
        .filter(|&index| shared_parts(&files[index]) > 0 && files[index].path != from.path)
        .max_by_key(|&index| (shared_parts(&files[index]), from.nearness(&files[index])))
}
