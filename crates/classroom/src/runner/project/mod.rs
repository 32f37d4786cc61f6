//! The files of one program, and how they are laid out for a compiler. The file that has `main` is
//! the program's *entry*.

mod includes;
mod layout;
mod paths;
#[cfg(feature = "teachers")]
mod references;
#[cfg(feature = "teachers")]
mod sorting;
mod visual_studio;

pub(crate) use layout::Adaptation;
pub(super) use layout::{FileCopy, Layout};
pub(super) use visual_studio::line_of_void_main;

use super::language::{Family, Language};
use super::source_file::SourceFile;

/// The files of one program.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(crate) language: &'static Language,
    /// The entry comes first.
    pub(crate) files: Vec<SourceFile>,
    /// Whether it came with one of that IDE's project files.
    pub(crate) is_from_visual_studio: bool,
    /// The first this many files are given to the compiler, which finds the rest by itself.
    compiled: usize,
    /// What the compiler is given beyond its language's own flags.
    flags: &'static [&'static str],
}

impl Project {
    pub(super) fn of_one(file: SourceFile, language: &'static Language) -> Self {
        Self {
            language,
            files: vec![file],
            compiled: 1,
            flags: &[],
            is_from_visual_studio: false,
        }
    }

    /// Other ways to build it, in case some of its sources are drafts that were left lying about.
    pub(super) fn fallbacks(&self) -> Vec<Self> {
        let entry_alone = Self {
            compiled: 1,
            ..self.clone()
        };
        let first_definition_wins = Self {
            flags: &["-Wl,--allow-multiple-definition"],
            ..self.clone()
        };
        match (self.compiled, self.language.family) {
            (1, _) => Vec::new(),
            (3.., Family::C | Family::Cpp) => vec![entry_alone, first_definition_wins],
            _ => vec![entry_alone],
        }
    }
}
