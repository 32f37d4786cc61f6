//! Making GCC build what was written for Visual Studio.
//!
//! `visual_studio.h` defines its functions, such as `scanf_s`, and takes the place of its headers.

use bstr::ByteSlice;

use super::includes::included_by;
use super::layout::{FileCopy, Layout, with_include_replaced};
use crate::runner::code::{Code, tokens, tokens_with_offsets};
use crate::runner::language::Family;
use crate::runner::source_file::SourceFile;

const HEADER_NAME: &str = "visual_studio.h";
const HEADER: &str = include_str!("visual_studio.h");
const REPLACED_HEADERS: [&str; 9] = [
    "conio.h",
    "corecrt.h",
    "crtdbg.h",
    "pch.h",
    "sdkddkver.h",
    "stdafx.h",
    "targetver.h",
    "tchar.h",
    "windows.h",
];
/// Visual Studio refuses `scanf` and `strcpy` until a source switches that off with one of these.
const SWITCHES: [&str; 2] = ["_CRT_SECURE_NO_WARNINGS", "4996"];
const NAMES_OF_MAIN: [&str; 2] = ["main", "_tmain"];
/// It has as many letters as `main`, so that no column moves.
const RENAMED_MAIN: &str = "mai_";

pub(super) fn is_used_in(file: &SourceFile) -> bool {
    let text = file.text();
    let code = Code::of(&text, Family::Cpp);
    let defined: Vec<&str> = HEADER
        .lines()
        .filter_map(|line| tokens(line.strip_prefix("#define ")?).first().copied())
        .chain(SWITCHES)
        .collect();
    tokens(code.text()).iter().any(|it| defined.contains(it))
        || text
            .lines()
            .any(|line| includes_a_replaced_header(line.as_bytes()))
        || line_of_void_main(&text).is_some()
}

/// GCC takes `void main` in C, but the program then ends with any exit status.
pub(in crate::runner) fn line_of_void_main(text: &str) -> Option<usize> {
    let main = void_mains(text).pop()?;
    Some(text[..main.offset].matches('\n').count() + 1)
}

/// The copies must be UTF-8.
pub(super) fn adapt(layout: &mut Layout) {
    for copy in &mut layout.copies {
        let replaced = |line: &[u8]| match includes_a_replaced_header(line) {
            true => with_include_replaced(line, HEADER_NAME),
            false => line.to_vec(),
        };
        copy.bytes = copy
            .bytes
            .lines_with_terminator()
            .flat_map(replaced)
            .collect();
    }
    let entry = &mut layout.copies[0];
    entry.bytes = with_int_main(entry.bytes.to_str_lossy().into()).into();
    layout
        .arguments
        .splice(0..0, ["-include".into(), HEADER_NAME.into()]);
    layout.copies.push(FileCopy {
        path: HEADER_NAME.into(),
        own_name: HEADER_NAME.into(),
        bytes: HEADER.into(),
    });
}

fn includes_a_replaced_header(line: &[u8]) -> bool {
    included_by(line).is_some_and(|path| REPLACED_HEADERS.contains(&&*path))
}

/// A `void main` is renamed and called from a new `main`, since it may have a bare `return`.
fn with_int_main(mut text: String) -> String {
    let mains = void_mains(&text);
    for main in mains.iter().rev() {
        text.replace_range(main.offset..main.offset + main.length, RENAMED_MAIN);
    }
    if let Some(main) = mains.last() {
        let arguments = if main.has_parameters {
            "argc, argv"
        } else {
            ""
        };
        text += &format!(
            "\nint main(int argc, char **argv) {{ {RENAMED_MAIN}({arguments}); return 0; }}\n"
        );
    }
    text
}

/// Where the name of a `void main` stands.
struct VoidMain {
    offset: usize,
    length: usize,
    has_parameters: bool,
}

fn void_mains(text: &str) -> Vec<VoidMain> {
    let code = Code::of(text, Family::Cpp);
    let tokens: Vec<(usize, &str)> = tokens_with_offsets(code.text()).collect();
    let void_main = |run: &[(usize, &str)]| match *run {
        [(_, "void"), (offset, name), (_, "("), (_, next)] if NAMES_OF_MAIN.contains(&name) => {
            Some(VoidMain {
                offset,
                length: name.len(),
                has_parameters: ![")", "void"].contains(&next),
            })
        }
        _ => None,
    };
    tokens.windows(4).filter_map(void_main).collect()
}
