//! Finding the submissions in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use magicboard_core::internal::text::{quoted, visible};
use magicboard_core::{Error, Result};

use crate::catalogue::Locale;
use crate::runner::{Language, Source};

const ARCHIVES: [&str; 5] = ["zip", "rar", "7z", "gz", "tar"];

/// The source files in a folder and in the folders inside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// Sorted by name.
    pub submissions: Vec<Submission>,
    /// A line for each file that is not a submission, saying why. They are safe to print.
    pub skipped: Vec<String>,
    pub(super) locale: Locale,
}

/// One source file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    /// Its path from the class's folder, with `/` between the parts.
    pub name: String,
    /// The file.
    pub source: Source,
}

impl Class {
    /// It fails if the folder has no source file, or the compiler for one is missing. `locale` is
    /// the language of every message and report about the class.
    pub fn read(folder: impl AsRef<Path>, locale: Locale) -> Result<Self> {
        let folder = folder.as_ref();
        let name = quoted(folder.as_os_str().as_encoded_bytes());
        let mut class = Self {
            submissions: Vec::new(),
            skipped: Vec::new(),
            locale,
        };
        let paths =
            paths_in(folder).map_err(|cause| Error::invalid(locale.unreadable(&name, cause)))?;
        for path in paths {
            class.add(&path, "")?;
        }
        if class.submissions.is_empty() {
            let mut lines = vec![locale.no_submissions(name, Language::known_extensions())];
            lines.extend(class.skipped);
            return Err(Error::invalid(lines.join("\n")));
        }
        class.submissions.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(class)
    }

    /// `prefix` is the name of the folder that the path is in.
    fn add(&mut self, path: &Path, prefix: &str) -> Result<()> {
        let file_name = path.file_name().expect("an entry of a folder has a name");
        // A name that is not Unicode is written with escapes, which keeps two such names apart.
        let escaped = || visible(file_name.as_encoded_bytes());
        let name = format!(
            "{prefix}{}",
            file_name.to_str().map_or_else(escaped, String::from)
        );
        if let Some(cause) = self.why_skipped(path) {
            self.skip(&name, cause);
        } else if path.is_dir() {
            match paths_in(path) {
                Ok(paths) => paths
                    .iter()
                    .try_for_each(|path| self.add(path, &format!("{name}/")))?,
                Err(cause) => self.skip(&name, cause.to_string()),
            }
        } else {
            let source = Source::new(path, self.locale)?;
            match source.read() {
                Ok(_) => self.submissions.push(Submission { name, source }),
                Err(cause) => self.skip(&name, cause.to_string()),
            }
        }
        Ok(())
    }

    fn why_skipped(&self, path: &Path) -> Option<String> {
        let extension = path.extension().unwrap_or_default();
        // macOS puts a `._li.cpp` beside each file in an archive.
        if path.file_name()?.as_encoded_bytes().starts_with(b".") {
            Some(self.locale.is_hidden())
        } else if path.is_dir() {
            // Following links could go round for ever.
            path.is_symlink().then(|| self.locale.is_linked_folder())
        } else if ARCHIVES
            .iter()
            .any(|archive| extension.eq_ignore_ascii_case(archive))
        {
            Some(self.locale.is_archive())
        } else {
            let is_source = path.is_file() && Language::of(path).is_some();
            (!is_source).then(|| self.locale.not_source())
        }
    }

    fn skip(&mut self, name: &str, cause: String) {
        self.skipped.push(self.locale.skipped(visible(name), cause));
    }
}

fn paths_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = entries.collect::<std::io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}
