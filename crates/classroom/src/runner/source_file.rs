//! One file of a program, held in memory.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use magicboard_core::internal::text::decode;

use super::language::{Family, Language};

/// Notepad adds this to a name, and Explorer then hides it.
const NOTEPADS_EXTENSION: &str = ".txt";
const HEADER_EXTENSIONS: [&str; 6] = ["h", "hpp", "hh", "hxx", "inl", "inc"];

/// A source or a header, as it was handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceFile {
    /// With `/` between the parts. It is the student's text, so it is never opened as a path.
    pub(crate) path: String,
    pub(crate) bytes: Arc<[u8]>,
}

impl SourceFile {
    /// Whether a file with this path may be part of a program.
    pub(crate) fn is_wanted(path: &str) -> bool {
        Self::is_source(path) || Self::is_header(path)
    }

    pub(crate) fn is_source(path: &str) -> bool {
        Language::of(Path::new(intended(path))).is_some()
    }

    pub(crate) fn is_header(path: &str) -> bool {
        let extension = Path::new(intended(path)).extension().unwrap_or_default();
        let mut known = HEADER_EXTENSIONS.iter();
        known.any(|it| extension.eq_ignore_ascii_case(it))
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes)
    }

    /// The path without the `.txt` that Notepad may have added.
    pub(super) fn intended_path(&self) -> &str {
        intended(&self.path)
    }

    /// It is empty at the top.
    pub(super) fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The name without its extension.
    pub(super) fn stem(&self) -> &str {
        let name = intended(self.name());
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// It is greater for a file that shares more folders with this one, and then for one less deep.
    pub(super) fn nearness(&self, other: &Self) -> (usize, Reverse<usize>) {
        let pairs = self.folder().split('/').zip(other.folder().split('/'));
        let shared = pairs.take_while(|(own, others)| own == others).count();
        (shared, Reverse(other.path.matches('/').count()))
    }

    /// A header has none, since it is not built by itself.
    pub(super) fn language(&self) -> Option<&'static Language> {
        Language::of(Path::new(intended(&self.path)))
    }

    /// A header is read as C++.
    pub(crate) fn family(&self) -> Family {
        self.language().map_or(Family::Cpp, |it| it.family)
    }
}

/// The path that the student meant: `main.cpp` for `main.cpp.txt`.
fn intended(path: &str) -> &str {
    let start = path.len().saturating_sub(NOTEPADS_EXTENSION.len());
    match path.split_at_checked(start) {
        Some((rest, end)) if end.eq_ignore_ascii_case(NOTEPADS_EXTENSION) => rest,
        _ => path,
    }
}
