//! What one student handed in, as programs.

use magicboard_core::internal::text::quoted;

use super::export::HandIn;
use crate::catalogue::Locale;
use crate::runner::{Project, SourceFile};

/// One student must not hold up the class. Sorting their files takes cubic time at worst.
const MOST_PROGRAMS: usize = 100;
const MOST_SOURCES: usize = 500;
const VISUAL_STUDIOS_FILES: [&str; 4] = [".dsp", ".sln", ".slnx", ".vcxproj"];
/// A reason names no more of a student's files than this.
const MOST_NAMED_FILES: usize = 3;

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

impl Homework {
    pub(super) fn of(hand_in: HandIn, locale: Locale) -> Self {
        let mut troubles: Vec<String> = hand_in
            .refusal
            .into_iter()
            .chain(hand_in.troubles)
            .collect();
        let projects = projects_in(&hand_in.files, &hand_in.others).unwrap_or_else(|| {
            troubles.insert(0, locale.too_many_programs(MOST_PROGRAMS, MOST_SOURCES));
            Vec::new()
        });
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

    /// Each begins at its own name. A folder round the whole class may have any student's name.
    pub(super) fn paths(&self) -> Vec<&str> {
        let entries = self.projects.iter().map(|project| &project.files[0].path);
        let all = entries.chain(&self.other_paths);
        all.filter_map(|path| Some(&path[path.find(&self.name)?..]))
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

/// `None` past the limits.
fn projects_in(files: &[SourceFile], other_paths: &[String]) -> Option<Vec<Project>> {
    if files.len() > MOST_SOURCES {
        return None;
    }
    let is_visual_studios =
        |path: &String| VISUAL_STUDIOS_FILES.iter().any(|it| path.ends_with(it));
    let is_from_visual_studio = other_paths.iter().any(is_visual_studios);
    let mut projects = Project::all_in(files);
    for project in &mut projects {
        project.is_from_visual_studio = is_from_visual_studio;
    }
    (projects.len() <= MOST_PROGRAMS).then_some(projects)
}
