//! Calls that fail in silence, and so are looked for in a program's text.
//!
//! The compiled program is searched too, since a call may be behind an `#ifndef`.

use std::fs::File;
use std::path::Path;

use bstr::ByteSlice;
use magicboard_core::internal::text::decode;

use super::code::Code;
use super::language::Runtime;
use super::program::Program;
use super::scratch::read_from;

/// A program's file is searched for calls only this far.
const MOST_SEARCHED_BYTES: u64 = 16 << 20;
/// How a source opens a file in C, C++ and Pascal, where a missing file gives no message.
const CALLS_THAT_OPEN: [&str; 4] = ["open(", "open (", "fstream ", "assign(input"];
/// The names that such a call leaves in a compiled program. Free Pascal leaves only its own.
const SYMBOLS_THAT_OPEN: [&str; 4] = ["freopen", "fopen", "fstreamIc", "FPC "];

impl Program {
    /// Whether it has a call that opens a file, and may go on in silence if that fails.
    pub(crate) fn may_open_files(&self) -> bool {
        let compiled = self.compiled();
        let Some(build) = &self.build else {
            return compiled.contains_str("freopen");
        };
        let has_any = |text: &[u8], names: &[&str]| names.iter().any(|it| text.contains_str(it));
        build.language().runtime == Runtime::MachineCode
            && has_any(&build.layout.text, &CALLS_THAT_OPEN)
            && has_any(&compiled, &SYMBOLS_THAT_OPEN)
    }

    /// Whether its source calls `system("pause")`. A confined program starts no shell to complain.
    pub(crate) fn may_pause(&self) -> bool {
        let Some(build) = &self.build else {
            return false;
        };
        let text = decode(&build.layout.text).to_ascii_lowercase();
        let code = Code::of(&text, build.language().family);
        let mut calls = code.text().match_indices("system");
        let is_given_pause = |(offset, name): (usize, &str)| {
            let after_name = &text[offset + name.len()..];
            (after_name.trim_start_matches([' ', '(', '"', '\''])).starts_with("pause")
        };
        calls.any(is_given_pause) && self.compiled().to_ascii_lowercase().contains_str("pause")
    }

    /// It is empty if it cannot be read.
    fn compiled(&self) -> Vec<u8> {
        // An interpreter comes first, and may make the calls itself, so the last file is taken.
        let path = self.words.iter().rfind(|word| Path::new(word).is_file());
        let file = path.and_then(|path| File::open(path).ok());
        let compiled = file.and_then(|file| read_from(file, 0, MOST_SEARCHED_BYTES).ok());
        compiled.unwrap_or_default()
    }
}
