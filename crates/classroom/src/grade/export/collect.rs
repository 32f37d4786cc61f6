//! Reading the chosen files of a container, and giving each to its student.
//!
//! A solid archive can only be read from its start. So every student's files are chosen first and
//! then read in one pass, which keeps the time linear in the size of the class.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::slice;

use magicboard_core::internal::text::shortened;

use super::HandIn;
use super::container::{Container, Content, Kind, Visitor, is_archive, joined, open_archive};
use super::fault::{Fault, Result};
use super::junk::{is_worth_reading, without_junk};
use super::limits::{Limit, Quota};
use super::names::{Entry, leaves_folder};
use crate::catalogue::Locale;
use crate::runner::SourceFile;

/// Enough for the path of a source inside a platform's folder and two archives.
const MAX_SHOWN_PATH_CHARS: usize = 200;

/// A hand-in while it is being read.
pub(super) struct Student {
    hand_in: HandIn,
    /// Shared with the decoders of the student's archives.
    quota: Rc<Quota>,
    locale: Locale,
}

impl Student {
    pub(super) fn new(student: String, locale: Locale) -> Self {
        let hand_in = HandIn {
            student,
            ..HandIn::default()
        };
        Self {
            hand_in,
            quota: Rc::new(Quota::for_student()),
            locale,
        }
    }

    pub(super) fn finish(mut self) -> HandIn {
        self.hand_in.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.hand_in.others.sort();
        self.hand_in.troubles.sort();
        self.hand_in
    }

    fn is_refused(&self) -> bool {
        self.hand_in.refusal.is_some()
    }

    fn report(&mut self, path: &str, fault: &Fault) {
        if self.is_refused() {
            return;
        }
        let line = fault.line(&shortened(path, MAX_SHOWN_PATH_CHARS), self.locale);
        if fault.is_refusal() {
            self.hand_in.refusal = Some(line);
            self.hand_in.files.clear();
            self.hand_in.others.clear();
        } else {
            self.hand_in.troubles.push(line);
        }
    }

    /// Notes a file that is not junk, and says whether to read it.
    fn admit(&mut self, path: &str, kind: &Kind, class: &Quota) -> Result<bool> {
        self.quota.spend(Limit::Files, 1)?;
        // The path stays in memory as a source does.
        self.quota.spend(Limit::Sources, path.len() as u64)?;
        class.spend(Limit::ClassSources, path.len() as u64)?;
        match kind {
            Kind::Unreadable(fault) => Err(fault.clone()),
            Kind::File { size } if is_worth_reading(path) => {
                // A size that the header admits to is refused without decompressing anything.
                let limit = if is_archive(path) {
                    Limit::Archives
                } else {
                    Limit::Sources
                };
                self.quota.check(limit, *size).map(|()| true)
            }
            _ => {
                self.hand_in.others.push(path.into());
                Ok(false)
            }
        }
    }
}

/// The files to read from one container.
pub(super) struct Collector<'a> {
    students: &'a mut [Student],
    class: &'a Quota,
    /// How many of the student's archives the files are inside.
    nesting: u64,
    /// The owner and the path of each file still to be read, by its index in the container.
    pending: BTreeMap<usize, (usize, String)>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(students: &'a mut [Student], class: &'a Quota) -> Self {
        Self {
            students,
            class,
            nesting: 0,
            pending: BTreeMap::new(),
        }
    }

    /// Chooses among the entries of the folder or archive at `root`, for student number `owner`.
    pub(super) fn choose(&mut self, owner: usize, root: &str, entries: &[Entry]) {
        let student = &mut self.students[owner];
        if let Some(entry) = entries.iter().find(|entry| leaves_folder(&entry.path)) {
            student.report(&joined(root, &entry.path), &Fault::LeavesFolder);
        }
        for entry in without_junk(entries) {
            if student.is_refused() {
                return;
            }
            let path = joined(root, &entry.path);
            match student.admit(&path, &entry.kind, self.class) {
                Ok(true) => drop(self.pending.insert(entry.index, (owner, path))),
                Ok(false) => {}
                Err(fault) => student.report(&path, &fault),
            }
        }
    }

    /// Reads the chosen files. The work of decoding is charged to `quota`.
    pub(super) fn read(mut self, container: &mut dyn Container, quota: &Quota) {
        let fault = container.read(&mut self, quota).err();
        let fault = fault.unwrap_or(Fault::Damaged);
        // Any file that is still pending lies beyond the fault.
        for (owner, path) in self.pending.into_values() {
            self.students[owner].report(&path, &fault);
        }
    }

    fn add_source(&mut self, owner: usize, path: &str, content: Content<'_>) -> Result<()> {
        let student = &mut self.students[owner];
        let bytes = match content {
            Content::OnDisk(file) => student.quota.read(Limit::Sources, file)?,
            Content::Stream(stream) => student.quota.read(Limit::Sources, stream)?,
        };
        self.class.spend(Limit::ClassSources, bytes.len() as u64)?;
        let (path, bytes) = (path.into(), bytes.into());
        student.hand_in.files.push(SourceFile { path, bytes });
        Ok(())
    }

    fn add_archive(&mut self, owner: usize, path: &str, content: Content<'_>) -> Result<()> {
        let student = &mut self.students[owner];
        let quota = Rc::clone(&student.quota);
        let nesting = self.nesting + 1;
        quota.check(Limit::Nesting, nesting)?;
        let mut archive = open_archive(content, &quota)?;
        let entries = archive.entries(&quota)?;
        let mut inner = Collector {
            nesting,
            ..Collector::new(slice::from_mut(student), self.class)
        };
        inner.choose(0, path, &entries);
        inner.read(&mut *archive, &quota);
        Ok(())
    }
}

impl Visitor for Collector<'_> {
    fn wants(&self, index: usize) -> bool {
        let file = self.pending.get(&index);
        file.is_some_and(|(owner, _)| !self.students[*owner].is_refused())
    }

    fn visit(&mut self, index: usize, content: Result<Content<'_>>) {
        let Some((owner, path)) = self.pending.remove(&index) else {
            return;
        };
        let add = if is_archive(&path) {
            Self::add_archive
        } else {
            Self::add_source
        };
        if let Err(fault) = content.and_then(|content| add(self, owner, &path, content)) {
            self.students[owner].report(&path, &fault);
        }
    }
}
