//! Telling one student's project from a folder that holds a class.

use std::collections::BTreeSet;

use super::junk::without_junk;
use super::moodle;
use super::names::Entry;
use crate::runner::SourceFile;

/// A folder with more items than this is a class, even if a student's stray header lies in it.
const MAX_PROJECT_ITEMS: usize = 16;
/// The ends of the names of project files, in lower case.
const PROJECT_FILES: [&str; 13] = [
    ".cbp",
    ".dev",
    ".dsp",
    ".dsw",
    ".iml",
    ".sln",
    ".slnx",
    ".vcxproj",
    "cargo.toml",
    "cmakelists.txt",
    "go.mod",
    "makefile",
    "pom.xml",
];

/// Whether a folder is plainly one student's: it has a header or a project file beside sources.
pub(super) fn is_project(entries: &[Entry]) -> bool {
    let paths: Vec<&str> = without_junk(entries).map(|it| it.path.as_str()).collect();
    let items: BTreeSet<_> = paths.iter().map(|path| path.split('/').next()).collect();
    if items.len() > MAX_PROJECT_ITEMS || paths.iter().any(|path| path.contains(moodle::MARK)) {
        return false;
    }
    let has_file = |test: fn(&str) -> bool| paths.iter().any(|it| !it.contains('/') && test(it));
    let is_project_file = |name: &str| {
        PROJECT_FILES
            .iter()
            .any(|end| name.to_lowercase().ends_with(end))
    };
    // A project file often lies a level above its sources.
    (has_file(SourceFile::is_header) && has_file(SourceFile::is_source))
        || (has_file(is_project_file) && paths.iter().any(|path| SourceFile::is_source(path)))
}
