//! Telling a student's work from what systems, editors and compilers leave beside it.
//!
//! Names are compared in lower case, as Windows ignores case.

use super::container::{Kind, is_archive};
use super::names::Entry;
use crate::runner::SourceFile;

/// What file managers leave in any folder.
const CLUTTER: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];
/// Files and folders that hold only what a tool wrote or downloaded.
const GENERATED: [&str; 9] = [
    "__pycache__",
    "activate_this.py",
    "cmakeccompilerid.c",
    "cmakecxxcompilerid.cpp",
    "cmakefiles",
    "ipch",
    "node_modules",
    "site-packages",
    "dist-packages",
];
/// Folders that belong to a tool, but in which beginners do save their programs.
const TOOL_FOLDERS: [&str; 9] = [
    ".vscode", "build", "debug", "obj", "out", "release", "target", "x64", "x86",
];
/// Python environments. A beginner may save a program in one, but not in the folders inside it.
const ENVIRONMENTS: [&str; 3] = [".venv", "env", "venv"];

/// Whose a path is. A path takes the last of these that any of its parts has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Student,
    ToolFolder,
    Generated,
}

/// Whether a name is hidden, or was left by a file manager or by Office. No student has one.
pub(super) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || CLUTTER.contains(&&*name.to_lowercase())
}

/// Whether a folder with this name is junk when it is inside a hand-in.
pub(super) fn is_junk_folder(name: &str) -> bool {
    origin_of_name(&name.to_lowercase(), true) != Origin::Student
}

/// Whether a file may be part of a program, or may hold one.
pub(super) fn is_worth_reading(path: &str) -> bool {
    SourceFile::is_wanted(path) || is_archive(path)
}

/// The entries that are not junk, without the folders. The paths must start inside the hand-in, so
/// that a student may have any name.
pub(super) fn without_junk(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    let is_file = |entry: &&Entry| matches!(entry.kind, Kind::File { .. });
    let is_own_source =
        |it: &Entry| SourceFile::is_source(&it.path) && origin(&it.path) == Origin::Student;
    let has_own_source = entries.iter().filter(is_file).any(is_own_source);
    let files = entries.iter().filter(|it| !matches!(it.kind, Kind::Folder));
    files.filter(move |entry| match origin(&entry.path) {
        Origin::Student => true,
        Origin::ToolFolder => !has_own_source && is_worth_reading(&entry.path),
        Origin::Generated => false,
    })
}

fn origin(path: &str) -> Origin {
    let path = path.to_lowercase();
    let mut origin = Origin::Student;
    let mut is_in_environment = false;
    let mut names = path.split('/').peekable();
    while let Some(name) = names.next() {
        let is_folder = names.peek().is_some();
        if is_in_environment && is_folder {
            return Origin::Generated;
        }
        is_in_environment = ENVIRONMENTS.contains(&name);
        origin = origin.max(origin_of_name(name, is_folder));
    }
    origin
}

fn origin_of_name(name: &str, is_folder: bool) -> Origin {
    let is_tools = TOOL_FOLDERS.contains(&name)
        || ENVIRONMENTS.contains(&name)
        || name.starts_with("cmake-build-");
    if is_folder && is_tools {
        Origin::ToolFolder
    } else if is_clutter(name) || GENERATED.contains(&name) {
        Origin::Generated
    } else {
        Origin::Student
    }
}
