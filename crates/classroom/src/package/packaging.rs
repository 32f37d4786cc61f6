//! What a package is asked for, and what it is.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use magicboard_core::Result;

use super::problem::Problem;
use super::systems::{domjudge, hustoj, hydro, luogu, plain};
use crate::catalogue::Locale;
use crate::judge::Judge;

/// A judge system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    /// Hydro: a zip.
    Hydro,
    /// HUSTOJ: one FPS XML file.
    Hustoj,
    /// DOMjudge, and Kattis's tools: a zip.
    Domjudge,
    /// Luogu: a zip of the tests, and the statements beside it.
    Luogu,
    /// Any other: a folder.
    Plain,
}

/// How a package is to be made. The same settings give the same bytes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Packaging {
    system: System,
    seed: u64,
    most_cases: NonZeroUsize,
    locale: Locale,
}

/// A package that is ready to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Package {
    /// Each file's path and bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// How many tests it has, the sample among them.
    pub tests: usize,
    /// What must be done by hand before the system judges rightly, if anything.
    pub next_step: Option<String>,
}

impl Packaging {
    /// Seed 0, in English, with tests that rise to every board.
    pub fn new(system: System) -> Self {
        Self {
            system,
            seed: 0,
            most_cases: NonZeroUsize::MAX,
            locale: Locale::English,
        }
    }

    /// Chooses the tests.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Bounds a test's size, as for [`Judge::generate_rising`].
    pub fn cases(self, most_cases: NonZeroUsize) -> Self {
        Self { most_cases, ..self }
    }

    /// The language of the title, of any error, and of the statement where only one fits.
    pub fn locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// Makes the files for a package at `path`, and writes none. It fails if the puzzle or the
    /// tests would not suit a judge.
    pub fn make(&self, judge: &mut Judge, path: impl AsRef<Path>) -> Result<Package> {
        let path = path.as_ref();
        let problem = Problem::new(judge, self.seed, self.most_cases, self.locale)?;
        let files = match self.system {
            System::Hydro => vec![(path.into(), hydro(&problem))],
            System::Hustoj => vec![(path.into(), hustoj(&problem))],
            System::Domjudge => vec![(path.into(), domjudge(&problem))],
            System::Luogu => luogu(&problem, path),
            System::Plain => plain(&problem, path),
        };
        let next_step = match self.system {
            System::Hustoj if problem.needs_checker() => Some(self.locale.next_on_hustoj()),
            System::Luogu if problem.needs_checker() => Some(self.locale.next_on_luogu()),
            _ => None,
        };
        Ok(Package {
            next_step,
            files,
            tests: problem.tests.len(),
        })
    }
}
