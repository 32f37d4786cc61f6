//! A source file, and turning it into a program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use magicboard_core::internal::Clock;
use magicboard_core::internal::text::quoted;
use magicboard_core::{Budget, Error, Result};

use super::builder::{Builder, Built, Confined};
use super::language::Language;
use super::project::Project;
use super::source_file::SourceFile;
use crate::catalogue::Locale;
use crate::platform::Platform;

/// Even a solution that lists every answer takes only about 1 MiB.
const MAX_SOURCE_MEBIBYTES: u64 = 16;

/// A source file in C, C++, Python, Java, Pascal, Rust or Go, whose compiler is installed.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    builder: Builder,
}

impl Source {
    /// It fails if the extension is unknown, or that language's compiler is not found. It is looked
    /// for on the PATH, and on Windows also where Dev-C++ and Code::Blocks install theirs.
    /// `locale` is the language of every message about it.
    pub fn new(path: impl Into<PathBuf>, locale: Locale) -> Result<Self> {
        let path = path.into();
        let name = path.as_os_str().as_encoded_bytes();
        let Some(language) = Language::of(&path) else {
            let known = Language::known_extensions();
            return Err(Error::invalid(
                locale.unknown_extension(quoted(name), known),
            ));
        };
        let builder = Builder::new(language, name, locale)?;
        Ok(Self { path, builder })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Builds it in a scratch folder, which lasts as long as the program does. The compiler and the
    /// program are confined where the system allows it. It fails if the file cannot be read, or the
    /// budget runs out.
    pub fn build(&self, budget: &Budget) -> Result<Built> {
        self.build_for(&Platform::GENEROUS, &Clock::start(budget))
    }

    /// Builds it as this judge would.
    pub(crate) fn build_for(&self, platform: &Platform, clock: &Clock) -> Result<Built> {
        let name = self.path.file_name().unwrap_or_default();
        let file = SourceFile {
            path: name.to_string_lossy().into(),
            bytes: self.read()?.into(),
        };
        let project = Project::of_one(file, self.builder.language);
        match self.builder.confined(clock)? {
            Confined::Yes(confined) => confined.build(&project, platform, clock),
            Confined::No(_) => self.builder.build(&project, platform, clock),
        }
    }

    fn read(&self) -> Result<Vec<u8>> {
        let locale = self.builder.locale;
        let name = quoted(self.path.as_os_str().as_encoded_bytes());
        let most = MAX_SOURCE_MEBIBYTES << 20;
        let mut text = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut text))
            .map_err(|cause| Error::invalid(locale.unreadable(&name, cause)))?;
        if text.len() as u64 > most {
            let message = locale.source_too_large(name, MAX_SOURCE_MEBIBYTES);
            return Err(Error::invalid(message));
        }
        Ok(text)
    }
}
