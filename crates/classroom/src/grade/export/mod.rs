//! Reading what a class handed in: a folder, or the archive that a course platform exports.
//!
//! ```text
//! list the names in the export                                   container/, names.rs
//! look through any lone folder, and find the students            layout.rs
//! choose each student's files by name                            junk.rs
//! read them in one pass, and do the same in each inner archive   collect.rs, limits.rs
//! ```
//!
//! Nothing is unpacked to disk and no link is followed, so no name can reach the teacher's files.

mod collect;
mod container;
mod fault;
mod junk;
mod layout;
mod limits;
pub(super) mod moodle;
mod names;
mod project;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use magicboard_core::internal::text::visible;
use magicboard_core::{Error, Result};

use crate::catalogue::Locale;
use crate::runner::SourceFile;
use collect::{Collector, Student};
use container::{Container, Content, Folder};
use fault::Fault;
use layout::Layout;
use limits::Quota;

/// Everything that a class handed in, held in memory.
#[derive(Debug)]
pub(super) struct Export {
    /// Sorted by student.
    pub(super) hand_ins: Vec<HandIn>,
    /// A line for each top-level thing that is nobody's homework. They are safe to print.
    pub(super) skipped: Vec<String>,
}

/// What one student handed in.
#[derive(Debug, Default)]
pub(super) struct HandIn {
    /// The name of the top-level file, folder or archive. It may hold control characters.
    pub(super) student: String,
    /// The sources and headers, sorted. A path starts at the top of the export, and treats an
    /// archive as a folder: `张三.zip/魔板/main.cpp`.
    pub(super) files: Vec<SourceFile>,
    /// The paths of the other files that are not junk, such as a report. They are sorted.
    pub(super) others: Vec<String>,
    /// A line for each file that could not be read. They are safe to print.
    pub(super) troubles: Vec<String>,
    /// Why none of the files is kept: a limit was passed, or a path leaves its folder.
    pub(super) refusal: Option<String>,
}

impl Export {
    /// Reads a folder or an archive. `own_files` are the teacher's files and folders, which are
    /// left out if they lie inside it.
    pub(super) fn read(path: &Path, own_files: &[PathBuf], locale: Locale) -> Result<Self> {
        let name = format!("`{}`", visible(path.as_os_str().as_encoded_bytes()));
        let unreadable = |fault: Fault| Error::invalid(fault.line(&name, locale));
        let quota = Quota::for_class();
        let container = open(path, own_files, &quota).map_err(unreadable)?;
        let mut layout = Layout::find(container, &quota, locale).map_err(unreadable)?;

        let (names, items): (Vec<_>, Vec<_>) = layout.take_students().into_iter().unzip();
        if names.is_empty() {
            layout.skipped.insert(0, locale.export_has_no_student(name));
            return Err(Error::invalid(layout.skipped.join("\n")));
        }
        let mut students: Vec<_> = names
            .into_iter()
            .map(|it| Student::new(it, locale))
            .collect();
        let mut collector = Collector::new(&mut students, &quota);
        for (owner, items) in items.into_iter().enumerate() {
            for item in items {
                let root = format!("{}{}", layout.prefix, item.name);
                collector.choose(owner, &root, &item.entries);
            }
        }
        collector.read(&mut *layout.container, &quota);

        let mut hand_ins: Vec<HandIn> = students.into_iter().map(Student::finish).collect();
        hand_ins.sort_by(|a, b| a.student.cmp(&b.student));
        let skipped = layout.skipped;
        Ok(Self { hand_ins, skipped })
    }
}

fn open(path: &Path, own_files: &[PathBuf], quota: &Quota) -> fault::Result<Box<dyn Container>> {
    // The kind is checked first, because opening a FIFO would wait for ever.
    let kind = fs::metadata(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if kind.is_dir() {
        Ok(Box::new(Folder::new(path, own_files)?))
    } else if kind.is_file() && container::is_archive(&name) {
        container::open_archive(Content::OnDisk(fs::File::open(path)?), quota)
    } else {
        Err(Fault::NotAnExport)
    }
}
