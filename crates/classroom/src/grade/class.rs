//! A class: who is in it, and the programs that each student handed in.

use std::path::{Path, PathBuf};

use magicboard_core::internal::text::{quoted, visible};
use magicboard_core::{Error, Result};

use super::export::Export;
use super::homework::Homework;
use super::roster::{Enrolled, Match, Roster};
use crate::catalogue::Locale;
use crate::runner::Language;

/// A copy of all that a class handed in. Nothing on disk is read again.
#[derive(Clone, Debug)]
pub struct Class {
    pub(super) members: Vec<Member>,
    /// A line for each thing at the top that is nobody's homework, saying why. They are safe to
    /// print.
    pub skipped: Vec<String>,
    pub(super) locale: Locale,
}

/// One student.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) enrolled: Option<Enrolled>,
    /// None, for one who is absent. A roster may show that several are the same student's.
    pub(super) homework: Vec<Homework>,
    pub(super) note: Option<String>,
}

impl Class {
    /// Reads a folder or an archive. It fails if that holds no program at all. `locale` is the
    /// language of every message and report about the class.
    pub fn read(path: impl AsRef<Path>, locale: Locale) -> Result<Self> {
        Self::read_without(path, &[], locale)
    }

    /// The same, where the teacher's own files or folders may lie among the homework.
    pub fn read_without(
        path: impl AsRef<Path>,
        own_files: &[PathBuf],
        locale: Locale,
    ) -> Result<Self> {
        let path = path.as_ref();
        let export = Export::read(path, own_files, locale)?;
        let homework: Vec<Homework> = export
            .hand_ins
            .into_iter()
            .map(|it| Homework::of(it, locale))
            .collect();
        if (homework.iter()).all(|it| it.projects.is_empty() && it.troubles.is_empty()) {
            let name = quoted(path.as_os_str().as_encoded_bytes());
            let message = locale.no_submissions(name, Language::known_extensions());
            return Err(Error::invalid(message));
        }
        Ok(Self {
            members: homework.into_iter().map(Member::with).collect(),
            skipped: export.skipped,
            locale,
        })
    }

    /// Puts the students in the roster's order, with those who handed in nothing. Homework that
    /// fits nobody on it, or several, follows under its own name.
    #[must_use]
    pub fn with_roster(mut self, roster: &Roster) -> Self {
        let locale = self.locale;
        let mut enrolled: Vec<Member> = roster.students.iter().map(Member::enrolled).collect();
        let mut strangers = Vec::new();
        for homework in self.members.drain(..).flat_map(|member| member.homework) {
            let note = match roster.find(&homework.name, &homework.paths()) {
                Match::One(index) => {
                    // A file inside may be a friend's, so the teacher should look.
                    if roster.find(&homework.name, &[]) != Match::One(index) {
                        enrolled[index]
                            .add_note(locale.matched_from_inside(quoted(&homework.name)));
                    }
                    enrolled[index].homework.push(homework);
                    continue;
                }
                Match::Several(indices) => {
                    for &index in &indices {
                        enrolled[index].add_note(locale.may_own(quoted(&homework.name)));
                    }
                    let names: Vec<String> = indices
                        .iter()
                        .map(|&it| visible(&enrolled[it].name))
                        .collect();
                    locale.fits_several_students(names.join(", "))
                }
                Match::Nobody => locale.not_on_roster(),
            };
            strangers.push(Member {
                note: Some(note),
                ..Member::with(homework)
            });
        }
        self.members = enrolled;
        self.members.append(&mut strangers);
        self
    }
}

impl Member {
    fn with(homework: Homework) -> Self {
        Self {
            name: homework.name.clone(),
            enrolled: None,
            homework: vec![homework],
            note: None,
        }
    }

    fn add_note(&mut self, note: String) {
        self.note = Some(match &self.note {
            Some(earlier) => format!("{earlier}; {note}"),
            None => note,
        });
    }

    fn enrolled(enrolled: &Enrolled) -> Self {
        Self {
            name: format!("{} {}", enrolled.number, enrolled.name)
                .trim()
                .into(),
            enrolled: Some(enrolled.clone()),
            homework: Vec::new(),
            note: None,
        }
    }
}
