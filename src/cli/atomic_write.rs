//! Replacing files atomically: each is written in full to a temporary file in its own folder, which
//! is then renamed over it. A failure, or Ctrl-C, leaves the old file as it was.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use magicboard::Error;
use tempfile::TempPath;

use crate::failure::{Failure, Result};
use crate::interrupt;

/// Where a regular file is, or would be, at the end of any symbolic links.
pub(crate) struct Destination(PathBuf);

impl Destination {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        match fs::canonicalize(path) {
            Ok(path) if path.is_file() => Ok(Self(path)),
            Ok(_) => Err(io::Error::other("it is not a regular file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                // Follow a dangling link. A loop of links would have given another error.
                let mut end = Self(std::path::absolute(path)?);
                while let Ok(target) = fs::read_link(&end.0) {
                    end = Self(end.folder().join(target));
                }
                Ok(end)
            }
            Err(error) => Err(error),
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    pub(crate) fn replace_with(self, contents: impl Read) -> io::Result<()> {
        interrupt::deferred(|| self.draft(contents)?.commit())
    }

    fn draft(self, mut contents: impl Read) -> io::Result<Draft> {
        // Tempfile's own files are private. An ordinary new file gets the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(self.folder(), |it| File::create_new(it))?;
        if let Ok(old) = self.0.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        io::copy(&mut contents, file.as_file_mut())?;
        Ok(Draft {
            file: file.into_temp_path(),
            destination: self,
        })
    }
}

/// A finished temporary file, which is deleted unless it is committed.
struct Draft {
    file: TempPath,
    destination: Destination,
}

impl Draft {
    fn commit(self) -> io::Result<()> {
        Ok(self.file.persist(self.destination.0)?)
    }
}

/// Writes several files, all or none, and makes their folders. None is renamed until all have been
/// written, since renaming needs no more room on the disk.
pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let failure = |path: &Path, error| Failure::about(path.display(), Error::Write(error));
    interrupt::deferred(|| {
        // This is dropped after the drafts, so after a failure its folders are empty again.
        let mut new_folders = NewFolders(Vec::new());
        let mut drafts = Vec::new();
        for (path, bytes) in files {
            let draft = Destination::of(path).and_then(|destination| {
                new_folders.make(destination.folder())?;
                destination.draft(&bytes[..])
            });
            drafts.push((path, draft.map_err(|error| failure(path, error))?));
        }
        for (path, draft) in drafts {
            draft.commit().map_err(|error| failure(path, error))?;
        }
        new_folders.0.clear();
        Ok(())
    })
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
