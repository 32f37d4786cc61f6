//! A class: who is in it, and the programs that each student handed in.

use std::path::{Path, PathBuf};

use magicboard_core::internal::text::{quoted, visible};
use magicboard_core::{Error, Result};

use super::export::{Export, HandIn};
use super::roster::{Enrolled, Match, Roster};
use crate::catalogue::Locale;
use crate::runner::{Language, Project};

/// One student must not hold up the class. Sorting their files takes cubic time at worst.
const MOST_PROGRAMS: usize = 100;
const MOST_SOURCES: usize = 500;
const VISUAL_STUDIOS_FILES: [&str; 4] = [".dsp", ".sln", ".slnx", ".vcxproj"];
/// A reason names no more of a student's files than this.
const MOST_NAMED_FILES: usize = 3;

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

/// One top-level file, folder or archive.
#[derive(Clone, Debug)]
pub(super) struct Homework {
    pub(super) name: String,
    pub(super) projects: Vec<Project>,
    /// The paths of the files that are part of no program.
    other_paths: Vec<String>,
    /// What could not be read, in lines that are safe to print.
    pub(super) troubles: Vec<String>,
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

impl Homework {
    fn of(hand_in: HandIn, locale: Locale) -> Self {
        let mut troubles: Vec<String> = hand_in
            .refusal
            .into_iter()
            .chain(hand_in.troubles)
            .collect();
        let projects = (hand_in.files.len() <= MOST_SOURCES)
            .then(|| Project::all_in(&hand_in.files))
            .filter(|projects| projects.len() <= MOST_PROGRAMS);
        if projects.is_none() {
            troubles.insert(0, locale.too_many_programs(MOST_PROGRAMS, MOST_SOURCES));
        }
        let mut projects = projects.unwrap_or_default();
        let is_its_project =
            |path: &String| VISUAL_STUDIOS_FILES.iter().any(|it| path.ends_with(it));
        let is_from_visual_studio = hand_in.others.iter().any(is_its_project);
        for project in &mut projects {
            project.is_from_visual_studio = is_from_visual_studio;
        }
        let mut other_paths = hand_in.others;
        if projects.is_empty() {
            other_paths.extend(hand_in.files.into_iter().map(|file| file.path));
        }
        Self {
            name: hand_in.student,
            projects,
            other_paths,
            troubles,
        }
    }

    fn paths(&self) -> Vec<&str> {
        let entries = self.projects.iter().map(|project| &project.files[0].path);
        entries
            .chain(&self.other_paths)
            .map(String::as_str)
            .collect()
    }

    /// Why it has no program.
    pub(super) fn lack(&self, locale: Locale) -> String {
        if let Some(trouble) = self.troubles.first() {
            return trouble.clone();
        }
        let name_of = |path: &String| quoted(path.rsplit('/').next().unwrap_or_default());
        let mut names: Vec<String> = self
            .other_paths
            .iter()
            .take(MOST_NAMED_FILES)
            .map(name_of)
            .collect();
        if self.other_paths.len() > MOST_NAMED_FILES {
            names.push("…".into());
        }
        match names.is_empty() {
            true => locale.holds_nothing(),
            false => locale.holds_only(names.join(", ")),
        }
    }
}
