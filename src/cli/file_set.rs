//! Several files that belong together, written all or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use magicboard::Error;
use magicboard_core::internal::text::visible;
use tempfile::TempPath;

use crate::failure::{BAD_INPUT, Failure, Result};
use crate::interrupt;

pub(crate) fn shown(path: &Path) -> String {
    visible(path.as_os_str().as_encoded_bytes())
}

pub(crate) fn refuse_existing<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    match paths
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        Some(path) => {
            let path = shown(path);
            let message = format!("{path} exists, so nothing was written; --force overwrites it");
            Err(Failure::new(BAD_INPUT, message))
        }
        None => Ok(()),
    }
}

/// Each file is first written in full under another name. Only then are they all renamed, which
/// needs no more room on the disk. Folders are made as they are needed.
pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let failure = |path: &Path, error| Failure::about(path.display(), Error::Write(error));
    interrupt::deferred(|| {
        // Dropped after the drafts, so that each is empty again if there was a failure.
        let mut new_folders = NewFolders(Vec::new());
        let mut drafts = Vec::new();
        for (path, bytes) in files {
            let draft = draft_of(path, bytes, &mut new_folders);
            drafts.push(draft.map_err(|error| failure(path, error))?);
        }
        for (draft, path) in drafts {
            draft
                .persist(&path)
                .map_err(|error| failure(&path, error.error))?;
        }
        new_folders.0.clear();
        Ok(())
    })
}

/// The draft, and the place that it is for, at the end of any link.
fn draft_of(
    path: &Path,
    bytes: &[u8],
    new_folders: &mut NewFolders,
) -> io::Result<(TempPath, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    new_folders.make(folder)?;
    // An ordinary new file, so that it gets the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok((draft.into_temp_path(), path))
}

/// Folders that are removed again unless the list is cleared.
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.0.push(folder.into());
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            fs::remove_dir(folder).ok();
        }
    }
}
