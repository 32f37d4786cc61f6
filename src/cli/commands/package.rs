//! `package`: a whole problem, for a judge system to import.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use magicboard::package::{Package, Packaging, System};
use magicboard::{Error, Format, Judge, Locale, Puzzle};

use crate::atomic_write::write_all;
use crate::failure::{BAD_INPUT, DONE, Failure, Result, tell};
use crate::options::{JudgeArgs, LocaleName, case_count, locale};
use crate::streams::{STANDARD, refuse_existing, refuse_overwriting, shown};
use crate::units::{parse_bytes, parse_seconds};

#[derive(Clone, Copy, ValueEnum)]
enum SystemName {
    /// A zip
    Hydro,
    /// One FPS XML file
    Hustoj,
    /// A zip, which Kattis's tools read too
    Domjudge,
    /// A zip of the tests, and the statements beside it
    Luogu,
    /// A folder, for any other system
    Plain,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The judge system
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
    system: SystemName,
    /// The file to write, or for plain the folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of cases in the largest test, or `all` for every board [default: as on the judge]
    #[arg(long, value_name = "K|all", value_parser = case_count())]
    cases: Option<NonZeroUsize>,
    /// The time allowed for one test [default: the judge's, or less if the system needs it]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory allowed for one test, such as 128M [default: the judge's]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    memory_limit: Option<u64>,
    /// The language of messages, the title, and the statement where only one fits [default: your locale's]
    #[arg(long, ignore_case = true)]
    lang: Option<LocaleName>,
    /// Overwrite files that are already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let locale = locale(self.lang, false);
        if self.output.as_path() == STANDARD {
            return Err(refusal(locale.package_needs_a_file()));
        }
        // The puzzle is loaded here, so that its errors are in the user's language.
        let mut judge = match &self.judge.puzzle {
            Some(path) => judge_with_puzzle(self.judge.format, path, locale)?,
            None => Judge::new(self.judge.format),
        };

        let package = self.packaging(locale).make(&mut judge, &self.output)?;
        for (path, _) in &package.files {
            if !self.force && refuse_existing([path]).is_err() {
                return Err(refusal(locale.package_file_exists(shown(path))));
            }
            if refuse_overwriting(&self.judge.puzzle, [path]).is_err() {
                return Err(refusal(locale.package_file_is_input(shown(path))));
            }
        }
        write_all(&package.files)
            .map_err(|failure| refusal(locale.package_was_not_written(failure.message)))?;
        self.report(&package, locale);
        Ok(DONE)
    }

    fn packaging(&self, locale: Locale) -> Packaging {
        let system = match self.system {
            SystemName::Hydro => System::Hydro,
            SystemName::Hustoj => System::Hustoj,
            SystemName::Domjudge => System::Domjudge,
            SystemName::Luogu => System::Luogu,
            SystemName::Plain => System::Plain,
        };
        let mut packaging = Packaging::new(system).seed(self.seed).locale(locale);
        if let Some(most) = self.cases {
            packaging = packaging.cases(most);
        }
        if let Some(time) = self.time_limit {
            packaging = packaging.time_limit(time);
        }
        if let Some(bytes) = self.memory_limit {
            packaging = packaging.memory_limit(bytes);
        }
        packaging
    }

    fn report(&self, package: &Package, locale: Locale) {
        for (path, _) in &package.files {
            if !path.starts_with(&self.output) {
                tell(locale.wrote_file(shown(path)));
            }
        }
        tell(locale.wrote_package(shown(&self.output), package.tests));
        for note in &package.notes {
            tell(locale.package_note(note));
        }
        let next_test = self
            .output
            .join(format!("tests/{:02}.in", package.tests + 1));
        if next_test.exists() {
            tell(locale.older_tests_remain(shown(&next_test)));
        }
    }
}

fn judge_with_puzzle(format: Format, path: &Path, locale: Locale) -> Result<Judge> {
    let about_puzzle = |error| Failure::about(path.display(), error);
    let puzzle = Puzzle::load(path, None).map_err(|error| {
        let is_unreadable = matches!(error, Error::Read(_));
        let cause = about_puzzle(error).message;
        refusal(match is_unreadable {
            true => locale.puzzle_is_unreadable(cause),
            false => locale.puzzle_is_malformed(cause),
        })
    })?;
    for doubt in puzzle.warnings() {
        tell(locale.puzzle_is_doubtful(shown(path), doubt));
    }
    Judge::with_puzzle_in(format, &puzzle, locale).map_err(about_puzzle)
}

fn refusal(message: String) -> Failure {
    Failure::new(BAD_INPUT, message)
}
