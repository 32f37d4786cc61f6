//! A store's folder: locking it, and writing a file so that a crash at any moment leaves it whole
//! or absent. A file is written under a temporary name, synced, and then renamed.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::file::{self, Fault, Reader, Writer};
use super::name::Name;
use crate::error::{Error, Result};
use crate::text::visible;

/// What changes the disk. Tests make each step fail in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Write,
    Rename,
    SyncFile,
    SyncFolder,
    Remove,
}

/// A file that is written, but is not yet safe on the disk.
pub(super) struct Draft {
    file: File,
    part: Name,
    name: Name,
}

/// It keeps other runs out until it is dropped, or its process ends.
pub(super) struct Lock(File);

impl Drop for Lock {
    /// Closing the file is not enough while a forked process has a copy of it.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

#[derive(Clone)]
pub(super) struct Folder {
    path: PathBuf,
    fingerprint: u64,
}

impl Folder {
    pub(super) fn new(path: &Path, fingerprint: u64) -> Self {
        Self {
            path: path.into(),
            fingerprint,
        }
    }

    /// Makes the folder if need be.
    pub(super) fn lock(&self) -> Result<Lock> {
        let made = fs::create_dir_all(&self.path);
        made.map_err(|error| failed(&self.path, "cannot make the folder", error))?;
        let path = self.path_of(Name::Lock);
        let cannot_lock = |error| failed(&path, "cannot lock", error);
        let file = open_to_write(&path).map_err(cannot_lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Lock(file)),
            Err(TryLockError::WouldBlock) => Err(self.refusal("another run is using this store")),
            Err(TryLockError::Error(error)) => Err(cannot_lock(error)),
        }
    }

    /// An error about the store as a whole.
    pub(super) fn refusal(&self, cause: &str) -> Error {
        error_about(&self.path, cause, None)
    }

    pub(super) fn has(&self, name: Name) -> bool {
        self.path_of(name).exists()
    }

    /// The space that this store's shards take now, and what they could take besides.
    pub(super) fn room(&self) -> Result<u64> {
        let path = std::path::absolute(&self.path);
        let free = path.and_then(|path| {
            let existing = path.ancestors().find(|folder| folder.is_dir());
            fs4::available_space(existing.unwrap_or(&path))
        });
        let free = free.map_err(|error| failed(&self.path, "cannot use", error))?;
        let size_of = |name| fs::metadata(self.path_of(name)).map_or(0, |it| it.len());
        Ok(free + self.own_files().map(size_of).sum::<u64>())
    }

    /// The shards and temporary files of this puzzle.
    pub(super) fn own_files(&self) -> impl Iterator<Item = Name> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| Name::parse(entry.file_name().to_str()?, self.fingerprint))
    }

    /// A file that cannot be removed now only wastes space, and is tried again after the next level.
    pub(super) fn remove(&self, name: Name) {
        self.take(Step::Remove, || fs::remove_file(self.path_of(name)))
            .ok();
    }

    pub(super) fn read<T>(
        &self,
        name: Name,
        contents: impl FnOnce(&mut Reader) -> Result<T, Fault>,
    ) -> Result<T> {
        let path = self.path_of(name);
        let file = File::open(&path).map_err(Fault::from);
        let result = file.and_then(|file| file::read(file, self.fingerprint, contents));
        result.map_err(|fault| {
            let cause: String = match fault {
                Fault::Unreadable(error) => return failed(&path, "cannot read", error),
                Fault::NotOurs => "this file is damaged, or is not of a census".into(),
                Fault::LaterFormat(format) => {
                    format!("this file has format {format}, which needs a later magicboard")
                }
                Fault::OtherPuzzle => {
                    "this store is of another puzzle, start or set of moves".into()
                }
                Fault::Damaged => "this file is damaged".into(),
            };
            error_about(&path, &cause, None)
        })
    }

    /// The first half of writing a file. It is written over `obsolete`, if that exists: space that a
    /// disk has given out already is quicker to fill than new space.
    pub(super) fn draft(
        &self,
        name: Name,
        obsolete: Option<Name>,
        contents: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<Draft> {
        let part = Name::random_part();
        let write = || {
            if let Some(obsolete) = obsolete {
                self.recycle(obsolete, part)?;
            }
            let mut file = open_to_write(&self.path_of(part))?;
            file::write(&mut Stepwise(self, &file), self.fingerprint, contents)?;
            let len = file.stream_position()?;
            self.take(Step::Write, || file.set_len(len))?;
            Ok(Draft { file, part, name })
        };
        write().map_err(|error| self.abandon(part, name, error))
    }

    /// The second half, which waits for the disk.
    pub(super) fn publish(&self, Draft { file, part, name }: Draft) -> Result<()> {
        let publish = || {
            self.take(Step::SyncFile, || file.sync_data())?;
            drop(file);
            // A twin of this task was quicker. On NFS, replacing its file would fail its readers.
            if name != Name::Index && self.has(name) {
                self.remove(part);
                return Ok(());
            }
            self.rename(part, name)
        };
        publish().map_err(|error| self.abandon(part, name, error))
    }

    /// Makes the renames so far outlast a power cut.
    pub(super) fn sync(&self) -> Result<()> {
        let sync = || match cfg!(unix) {
            true => File::open(&self.path)?.sync_all(),
            // Windows cannot sync a folder. But NTFS logs renames in order, and syncing the index
            // writes that log as far as the index's own.
            false if self.has(Name::Index) => open_to_write(&self.path_of(Name::Index))?.sync_all(),
            false => Ok(()),
        };
        let synced = self.take(Step::SyncFolder, sync);
        synced.map_err(|error| failed(&self.path, "cannot write", error))
    }

    fn recycle(&self, obsolete: Name, part: Name) -> io::Result<()> {
        // A backup made of hard links would be written over too.
        #[cfg(unix)]
        if fs::metadata(self.path_of(obsolete)).is_ok_and(|it| it.nlink() > 1) {
            self.remove(obsolete);
            return Ok(());
        }
        match self.rename(obsolete, part) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            renamed => renamed,
        }
    }

    fn abandon(&self, part: Name, name: Name, error: io::Error) -> Error {
        self.remove(part);
        failed(&self.path_of(name), "cannot write", error)
    }

    fn rename(&self, from: Name, to: Name) -> io::Result<()> {
        self.take(Step::Rename, || {
            fs::rename(self.path_of(from), self.path_of(to))
        })
    }

    fn take<T>(&self, _step: Step, action: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        #[cfg(test)]
        super::tests::before(_step, &self.path)?;
        action()
    }

    fn path_of(&self, name: Name) -> PathBuf {
        self.path.join(name.text(self.fingerprint))
    }
}

fn error_about(path: &Path, cause: &str, source: Option<io::Error>) -> Error {
    Error::Store {
        path: path.into(),
        message: format!("{}: {cause}", visible(path.as_os_str().as_encoded_bytes())),
        source,
    }
}

/// The error for something that the system would not do.
fn failed(path: &Path, action: &str, error: io::Error) -> Error {
    error_about(path, &format!("{action}: {error}"), Some(error))
}

/// Makes the file if need be, and keeps any contents.
fn open_to_write(path: &Path) -> io::Result<File> {
    File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(path)
}

/// A file each of whose writes is a [`Step`].
struct Stepwise<'a>(&'a Folder, &'a File);

impl Write for Stepwise<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.take(Step::Write, || self.1.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
