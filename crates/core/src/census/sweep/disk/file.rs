//! What every file of a store has around its contents: a header, and a checksum at the end.
//! `docs/store.md` describes the format.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Take, Write};

use crc32fast::Hasher;

const MAGIC: [u8; 8] = *b"MAGICBRD";
const FORMAT: u32 = 1;
const CHECKSUM_BYTES: u64 = 4;
/// What the header and the checksum add to a file.
pub(super) const FRAME_BYTES: u64 = 20 + CHECKSUM_BYTES;
/// Small enough to stay in a cache between the system's copy, the checksum and its use. From
/// 128 KiB up, glibc may map fresh memory for each buffer, as it does in Dask's workers.
pub(super) const BUFFER_BYTES: usize = 64 << 10;

pub(super) type Reader = BufReader<Checksummed<Take<File>>>;

/// Why a file cannot be used.
pub(super) enum Fault {
    Unreadable(io::Error),
    NotOurs,
    LaterFormat(u32),
    OtherPuzzle,
    Damaged,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::Damaged,
            _ => Self::Unreadable(error),
        }
    }
}

/// A reader that keeps the CRC-32 of what passes through it.
pub(super) struct Checksummed<T> {
    inner: T,
    hasher: Hasher,
}

impl<T: Read> Read for Checksummed<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.inner.read(buffer)?;
        self.hasher.update(&buffer[..len]);
        Ok(len)
    }
}

/// Unlike a `BufWriter`, it writes only whole buffers, and so whole pages. Before it can change a
/// part of a page in an old file, the system must fetch the rest from the disk.
pub(super) struct Writer<'a> {
    file: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// Of the bytes that have left the buffer.
    hasher: Hasher,
}

impl Writer<'_> {
    pub(super) fn bytes(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while let Some((fitting, rest)) = bytes.split_at_checked(BUFFER_BYTES - self.buffer.len()) {
            self.buffer.extend_from_slice(fitting);
            self.hasher.update(&self.buffer);
            self.file.write_all(&self.buffer)?;
            self.buffer.clear();
            bytes = rest;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn number(&mut self, number: u64) -> io::Result<()> {
        self.bytes(&number.to_le_bytes())
    }

    fn finish(mut self) -> io::Result<()> {
        self.hasher.update(&self.buffer);
        self.buffer.extend(self.hasher.finalize().to_le_bytes());
        self.file.write_all(&self.buffer)
    }
}

pub(super) fn write(
    file: &mut dyn Write,
    fingerprint: u64,
    contents: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = Writer {
        file,
        buffer: Vec::with_capacity(BUFFER_BYTES),
        hasher: Hasher::new(),
    };
    out.bytes(&MAGIC)?;
    out.bytes(&FORMAT.to_le_bytes())?;
    out.number(fingerprint)?;
    contents(&mut out)?;
    out.finish()
}

/// `contents` reads the file before its checksum is known, so it must bear any bytes at all.
pub(super) fn read<T>(
    file: File,
    fingerprint: u64,
    contents: impl FnOnce(&mut Reader) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let checked_bytes = file.metadata()?.len().saturating_sub(CHECKSUM_BYTES);
    let checksummed = Checksummed {
        inner: file.take(checked_bytes),
        hasher: Hasher::new(),
    };
    let mut input = BufReader::with_capacity(BUFFER_BYTES, checksummed);
    if bytes(&mut input)? != MAGIC {
        return Err(Fault::NotOurs);
    }
    let format = u32::from_le_bytes(bytes(&mut input)?);
    let result = if format != FORMAT {
        Err(Fault::LaterFormat(format))
    } else if number(&mut input)? != fingerprint {
        Err(Fault::OtherPuzzle)
    } else {
        contents(&mut input)
    };

    // Damage can look like any other fault, so the checksum has the last word.
    io::copy(&mut input, &mut io::sink())?;
    let Checksummed { inner, hasher } = input.into_inner();
    if bytes(&mut inner.into_inner())? != hasher.finalize().to_le_bytes() {
        return Err(Fault::Damaged);
    }
    result
}

pub(super) fn bytes<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn number(input: &mut Reader) -> io::Result<u64> {
    bytes(input).map(u64::from_le_bytes)
}
