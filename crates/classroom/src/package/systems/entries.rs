//! The named text files of a package.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::package::problem::Problem;

#[derive(Default)]
pub(super) struct Entries(Vec<(String, String)>);

impl Entries {
    pub(super) fn add(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.0.push((name.into(), text.into()));
    }

    /// Adds each test as `NN.in` and `NN.out`, after this prefix.
    pub(super) fn add_tests(&mut self, prefix: &str, problem: &Problem) {
        for (name, test) in problem.named_tests() {
            self.add(format!("{prefix}{name}.in"), &test.input);
            self.add(format!("{prefix}{name}.out"), &test.output);
        }
    }

    pub(super) fn into_folder(self, folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = self.0.into_iter();
        entries
            .map(|(name, text)| (folder.join(name), text.into_bytes()))
            .collect()
    }

    pub(super) fn into_zip(self) -> Vec<u8> {
        self.zipped()
            .expect("a zip in memory, of files with different names, cannot fail")
    }

    /// Every file has the same date and says that it was made on Unix, so the bytes never vary.
    fn zipped(&self) -> ZipResult<Vec<u8>> {
        let options = SimpleFileOptions::default()
            .last_modified_time(zip::DateTime::default())
            .system(zip::System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in &self.0 {
            zip.start_file(name, options)?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// A string in JSON's quotes, which YAML reads the same way.
pub(super) fn yaml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
