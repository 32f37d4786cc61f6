//! Files to read and write, where `-` is a standard stream.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use magicboard::Error;
use magicboard_core::internal::text::{decode, visible};
use same_file::Handle;

use crate::atomic_write::Destination;
use crate::failure::{BAD_INPUT, Failure, Result};

pub(crate) const STANDARD: &str = "-";
const MAX_TEXT_BYTES: u64 = 16 << 20;

pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read>,
    pub(crate) is_terminal: bool,
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path == STANDARD {
            return Ok(Self {
                name: "stdin".into(),
                reader: Box::new(io::stdin().lock()),
                is_terminal: io::stdin().is_terminal(),
            });
        }
        let file =
            File::open(path).map_err(|error| Failure::about(path.display(), Error::Read(error)))?;
        Ok(Self {
            name: path.display().to_string(),
            is_terminal: file.is_terminal(),
            reader: Box::new(file),
        })
    }

    /// The whole text, in whichever encoding it was saved. Its lines end in a line feed.
    pub(crate) fn read_text(self) -> Result<String> {
        // One byte past the limit is enough to show that a file is too large, or endless.
        let mut limited = self.reader.take(MAX_TEXT_BYTES + 1);
        let mut bytes = Vec::new();
        let read = limited.read_to_end(&mut bytes);
        read.map_err(|error| Failure::about(&self.name, Error::Read(error)))?;
        if limited.limit() == 0 {
            let cause = Error::invalid("the file is larger than the limit of 16 MiB");
            return Err(Failure::about(self.name, cause));
        }
        Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }
}

/// A regular file is replaced whole by [`finish`](Self::finish), or not at all.
pub(crate) struct Output {
    pub(crate) name: String,
    sink: Sink,
}

enum Sink {
    /// Stdout, a device or a pipe.
    Direct(Box<dyn Write>),
    /// The output gathers in a file with no name, so nothing is left behind however the program ends.
    Replacing {
        spool: File,
        destination: Destination,
    },
}

impl Output {
    /// Refuses to write over any of `inputs`.
    pub(crate) fn create<'a>(
        path: &Path,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let name = if path == STANDARD {
            "stdout".into()
        } else {
            path.display().to_string()
        };
        let file = regular_file(path, Handle::stdout);
        let is_the_same = |input: &PathBuf| regular_file(input, Handle::stdin) == file;
        if file.is_some() && inputs.into_iter().any(is_the_same) {
            let message = format!("{}: the output is also an input", visible(name));
            return Err(Failure::new(BAD_INPUT, message));
        }
        let is_stdout = path == STANDARD || (file.is_some() && file == Handle::stdout().ok());
        let sink = if is_stdout {
            Ok(Sink::Direct(Box::new(io::stdout().lock())))
        } else {
            Sink::open(path)
        };
        Ok(Self {
            sink: sink.map_err(|error| Failure::about(&name, Error::Write(error)))?,
            name,
        })
    }

    pub(crate) fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Direct(writer) => writer,
            Sink::Replacing { spool, .. } => spool,
        }
    }

    pub(crate) fn finish(self) -> Result<()> {
        let finished = match self.sink {
            Sink::Direct(mut writer) => writer.flush(),
            Sink::Replacing {
                mut spool,
                destination,
            } => spool
                .rewind()
                .and_then(|()| destination.replace_with(spool)),
        };
        finished.map_err(|error| Failure::about(self.name, Error::Write(error)))
    }

    /// Finishes after work that went wrong. If that wrote nothing, an old file is left alone.
    pub(crate) fn finish_unless_empty(self) -> Result<()> {
        if let Sink::Replacing { spool, .. } = &self.sink
            && spool.metadata().is_ok_and(|spool| spool.len() == 0)
        {
            return Ok(());
        }
        self.finish()
    }

    pub(crate) fn finish_with(self, text: &str) -> Result<()> {
        self.finish_by(|writer| writer.write_all(text.as_bytes()).map_err(Error::Write))
    }

    /// Lets `write` make the whole of the output.
    pub(crate) fn finish_by(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> magicboard::Result<()>,
    ) -> Result<()> {
        write(self.writer()).map_err(|error| Failure::about(&self.name, error))?;
        self.finish()
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there shows that it may be written, and changes nothing.
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Direct(Box::new(file))),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let destination = Destination::of(path)?;
        Ok(Self::Replacing {
            spool: tempfile::tempfile_in(destination.folder())?,
            destination,
        })
    }
}

/// A path that is safe to print.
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

/// Refuses to write over the file that an input was read from.
pub(crate) fn refuse_overwriting<'a>(
    input: &Option<PathBuf>,
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let is_input = |path: &&PathBuf| {
        let is_same = |input| same_file::is_same_file(path, input).unwrap_or(false);
        path.is_file() && input.as_ref().is_some_and(is_same)
    };
    match paths.into_iter().find(is_input) {
        Some(path) => {
            let message = format!("{}: the output is also an input", shown(path));
            Err(Failure::new(BAD_INPUT, message))
        }
        None => Ok(()),
    }
}

/// The identity of the file at a path, or of the standard stream for `-`, if it is a regular file.
fn regular_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if path == STANDARD {
        standard().ok()?
    } else if path.is_file() {
        Handle::from_path(path).ok()?
    } else {
        // Opening a named pipe could block.
        return None;
    };
    let is_regular = handle.as_file().metadata().ok()?.is_file();
    is_regular.then_some(handle)
}
