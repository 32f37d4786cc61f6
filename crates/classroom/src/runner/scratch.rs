//! The files of one run.
//!
//! A program's streams are files and not pipes. So nothing here blocks on a program that does not
//! read its input, or on a descendant that holds a stream open.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use magicboard_core::internal::text::decoded;

use super::process::Ending;

/// A run that prints more than this is cut off.
pub(crate) const MAX_OUTPUT_BYTES: u64 = 8 << 20;
/// No file may pass this. It is for debugging output on stderr, and for all that a compiler writes.
pub(super) const MAX_FILE_BYTES: u64 = 128 << 20;
/// An empty file or folder takes up room too.
const LEAST_ENTRY_BYTES: u64 = 8 << 10;

/// Where a program finds its input and leaves its output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Streams {
    Standard,
    Files { input: String, output: String },
}

/// The program's own folder holds only what a judge would put there.
pub(super) struct Scratch {
    pub(super) folder: tempfile::TempDir,
    pub(super) stdin: File,
    pub(super) stdout: File,
    pub(super) stderr: File,
    /// What it may put in its folder, with the input that is there already.
    room: u64,
}

impl Scratch {
    pub(super) fn new(input: &str, streams: &Streams) -> io::Result<Self> {
        let mut scratch = Self {
            folder: tempfile::tempdir()?,
            stdin: new_stream()?,
            stdout: new_stream()?,
            stderr: new_stream()?,
            room: MAX_OUTPUT_BYTES + input.len() as u64,
        };
        if let Streams::Files { input: name, .. } = streams {
            fs::write(scratch.folder.path().join(name), input)?;
        } else {
            scratch.stdin.write_all(input.as_bytes())?;
            scratch.stdin.rewind()?;
        }
        Ok(scratch)
    }

    fn file_names(&self) -> impl Iterator<Item = OsString> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name())
    }

    /// The limit on writing that the program has passed, if any.
    pub(super) fn excess(&self) -> Option<Ending> {
        if size_of_file(&self.stdout) > MAX_OUTPUT_BYTES
            || size_of_file(&self.stderr) > MAX_FILE_BYTES
        {
            return Some(Ending::TooMuchOutput);
        }
        is_overfull(self.folder.path(), self.room).then_some(Ending::TooManyFiles)
    }

    pub(super) fn has_stray_output(&self, streams: &Streams) -> bool {
        let Streams::Files { input, output } = streams else {
            return self.file_names().next().is_some();
        };
        size_of_file(&self.stdout) > 0
            || self
                .file_names()
                .any(|name| name != **input && name != **output)
    }

    pub(super) fn output(&self, streams: &Streams) -> io::Result<Option<Vec<u8>>> {
        let raw = match streams {
            Streams::Standard => read_from(&self.stdout, 0, MAX_OUTPUT_BYTES)?,
            Streams::Files { output, .. } => {
                // Opening a named pipe would wait for ever.
                let path = Some(self.folder.path().join(output)).filter(|path| path.is_file());
                let Some(file) = path.and_then(|path| File::open(path).ok()) else {
                    return Ok(None);
                };
                read_from(file, 0, MAX_OUTPUT_BYTES)?
            }
        };
        let mut text = Vec::new();
        decoded(&raw[..]).read_to_end(&mut text)?;
        Ok(Some(text))
    }
}

/// A file with no name. On Linux it is in memory, where a full disk cannot spoil it, and a confined
/// program can still open it as `/dev/stdin`.
pub(super) fn new_stream() -> io::Result<File> {
    cfg_select! {
        target_os = "linux" => {
            Ok(rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC)?.into())
        }
        _ => tempfile::tempfile(),
    }
}

/// Whether a folder and those inside it hold more than `room` bytes.
pub(super) fn is_overfull(folder: &Path, room: u64) -> bool {
    let mut bytes = 0;
    let mut waiting = vec![folder.to_path_buf()];
    while let Some(folder) = waiting.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            // It is nested too deeply to be measured.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return true,
            // It has just been deleted.
            Err(_) => continue,
        };
        for entry in entries.flatten() {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            bytes += metadata.len().max(LEAST_ENTRY_BYTES);
            if bytes > room {
                return true;
            }
            if metadata.is_dir() {
                waiting.push(entry.path());
            }
        }
    }
    false
}

pub(super) fn size_of_file(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Up to `most` bytes, from `start` on.
pub(super) fn read_from(mut file: impl Read + Seek, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
