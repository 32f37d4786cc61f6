//! A store's folder: its lock, its files' names, and writing a file so that a crash at any moment
//! leaves it whole or absent.
//!
//! A file is written under a temporary name, synced, and then renamed. A shard's name has the
//! puzzle's fingerprint in it, as does a temporary one, and no other name is ever deleted.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::{self, Fault, Reader, Writer};
use crate::census::sweep::levels::Version;
use crate::error::{Error, Result};

const INDEX: &str = "census.index";
const LOCK: &str = "census.lock";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    Index,
    Shard(Version),
    /// A file that is being written, by a random number.
    Part(u64),
}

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

    /// Makes the folder if need be, and keeps other runs out until the file is closed. The system
    /// closes it even if the process is killed.
    pub(super) fn lock(&self) -> Result<File> {
        let made = fs::create_dir_all(&self.path);
        made.map_err(|error| Error::failed(&self.path, "cannot make the folder", error))?;
        let path = self.path.join(LOCK);
        let failed = |error| Error::failed(&path, "cannot lock", error);
        let file = open_to_write(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(self.refusal("another run is using this store")),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }

    /// An error about the store as a whole.
    pub(super) fn refusal(&self, cause: impl Into<String>) -> Error {
        Error::refused(&self.path, cause)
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
        let free = free.map_err(|error| Error::failed(&self.path, "cannot use", error))?;
        let size_of = |name| fs::metadata(self.path_of(name)).map_or(0, |it| it.len());
        Ok(free + self.own_files().map(size_of).sum::<u64>())
    }

    /// The shards and temporary files of this puzzle.
    pub(super) fn own_files(&self) -> impl Iterator<Item = Name> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| self.parse(entry.file_name().to_str()?))
    }

    /// A file that cannot be removed now only wastes space, and is tried again after the next level.
    pub(super) fn remove(&self, name: Name) {
        let remove = |()| fs::remove_file(self.path_of(name));
        self.before(Step::Remove).and_then(remove).ok();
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
            let cause = match fault {
                Fault::Unreadable(error) => return Error::failed(&path, "cannot read", error),
                Fault::NotOurs => "this file is damaged, or is not of a census".into(),
                Fault::LaterFormat(format) => {
                    format!("this file has format {format}, which needs a later magicboard")
                }
                Fault::OtherPuzzle => {
                    "this store is of another puzzle, start or set of moves".into()
                }
                Fault::Damaged => "this file is damaged".into(),
            };
            Error::refused(&path, cause)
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
        // Two machines may be making the same shard, and each needs a file of its own.
        let part = Name::Part(RandomState::new().hash_one((std::process::id(), SystemTime::now())));
        let write = || {
            if let Some(obsolete) = obsolete {
                match self.rename(obsolete, part) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    renamed => renamed?,
                }
            }
            let mut file = open_to_write(&self.path_of(part))?;
            file::write(&mut Stepwise(self, &file), self.fingerprint, contents)?;
            let len = file.stream_position()?;
            self.before(Step::Write)?;
            file.set_len(len)?;
            Ok(Draft { file, part, name })
        };
        write().map_err(|error| self.abandon(part, name, error))
    }

    /// The second half, which waits for the disk.
    pub(super) fn publish(&self, Draft { file, part, name }: Draft) -> Result<()> {
        let publish = || {
            self.before(Step::SyncFile)?;
            file.sync_data()?;
            drop(file);
            self.rename(part, name)
        };
        publish().map_err(|error| self.abandon(part, name, error))
    }

    /// Makes the renames so far outlast a power cut.
    pub(super) fn sync(&self) -> Result<()> {
        // Windows has no call for this. NTFS logs renames in order, so a cut loses only the last.
        let sync = |()| match cfg!(unix) {
            true => File::open(&self.path)?.sync_all(),
            false => Ok(()),
        };
        let synced = self.before(Step::SyncFolder).and_then(sync);
        synced.map_err(|error| Error::failed(&self.path, "cannot write", error))
    }

    fn abandon(&self, part: Name, name: Name, error: io::Error) -> Error {
        self.remove(part);
        Error::failed(&self.path_of(name), "cannot write", error)
    }

    fn rename(&self, from: Name, to: Name) -> io::Result<()> {
        self.before(Step::Rename)?;
        fs::rename(self.path_of(from), self.path_of(to))
    }

    fn before(&self, _step: Step) -> io::Result<()> {
        #[cfg(test)]
        super::tests::before(_step, &self.path)?;
        Ok(())
    }

    fn path_of(&self, name: Name) -> PathBuf {
        self.path.join(self.text_of(name))
    }

    fn text_of(&self, name: Name) -> String {
        let fingerprint = self.fingerprint;
        match name {
            Name::Index => INDEX.into(),
            Name::Shard(Version { shard, distance }) => {
                format!("{fingerprint:016x}-{shard}-{distance}.shard")
            }
            Name::Part(number) => format!("{fingerprint:016x}-{number}.part"),
        }
    }

    /// Only a name that [`text_of`](Self::text_of) would give, to the letter.
    fn parse(&self, text: &str) -> Option<Name> {
        let name = match text.split(['-', '.']).collect::<Vec<_>>()[..] {
            [_, shard, distance, _] => Name::Shard(Version {
                shard: shard.parse().ok()?,
                distance: distance.parse().ok()?,
            }),
            [_, number, _] => Name::Part(number.parse().ok()?),
            _ => return None,
        };
        (self.text_of(name) == text).then_some(name)
    }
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
        self.0.before(Step::Write)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
