//! A tar archive, plain or compressed with gzip. It has no index, so it is read once for the names
//! and once for the files.

use std::cell::Cell;
use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;
use tar::{Archive, Entry, EntryType};

use super::super::limits::MIB;
use super::{Container, Content, Fault, Input, Kind, Limit, Listing, Quota, Result, Visitor};

/// The most between one file and the next. The parser would keep a name of any length in memory.
const MAX_HEADER_BYTES: u64 = MIB;

pub(super) struct Tar {
    input: Box<dyn Input>,
    is_gzipped: bool,
}

impl Tar {
    pub(super) fn plain(input: Box<dyn Input>) -> Self {
        Self {
            input,
            is_gzipped: false,
        }
    }

    pub(super) fn gzipped(input: Box<dyn Input>) -> Self {
        Self {
            input,
            is_gzipped: true,
        }
    }

    fn for_each(
        &mut self,
        mut each: impl FnMut(usize, Entry<'_, Metered<'_>>) -> Result<()>,
    ) -> Result<()> {
        self.input.rewind()?;
        let stream: Box<dyn Read> = if self.is_gzipped {
            Box::new(MultiGzDecoder::new(&mut self.input))
        } else {
            Box::new(&mut self.input)
        };
        let allowance = Cell::new(MAX_HEADER_BYTES);
        let mut archive = Archive::new(Metered {
            stream,
            allowance: &allowance,
        });
        for (index, entry) in archive.entries()?.enumerate() {
            let entry = entry?;
            allowance.set(entry.size().saturating_add(MAX_HEADER_BYTES));
            each(index, entry)?;
        }
        // The checksum of gzip is at the very end.
        io::copy(&mut archive.into_inner(), &mut io::sink())?;
        Ok(())
    }
}

impl Container for Tar {
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()> {
        let mut position = 0;
        self.for_each(|_, entry| {
            let size = entry.size();
            // Counting by position takes in the headers too.
            let end = entry.raw_file_position().saturating_add(size);
            listing
                .quota
                .spend(Limit::Scanned, end.saturating_sub(position))?;
            position = end;
            let kind = match entry.header().entry_type() {
                EntryType::Regular | EntryType::Continuous => Kind::File { size },
                EntryType::Directory => Kind::Folder,
                EntryType::Symlink | EntryType::Link => Kind::Unreadable(Fault::Link),
                // `git archive` writes a comment as an entry. One with no name is left out.
                EntryType::XGlobalHeader => return listing.push(b"", false, Kind::Folder),
                _ => Kind::Unreadable(Fault::Special),
            };
            listing.push(&entry.path_bytes(), false, kind)
        })
    }

    fn read(&mut self, visitor: &mut dyn Visitor, _: &Quota) -> Result<()> {
        self.for_each(|index, mut entry| {
            if visitor.wants(index) {
                visitor.visit(index, Ok(Content::Stream(&mut entry)));
            }
            Ok(())
        })
    }
}

/// A stream that fails once its allowance of bytes is used up.
struct Metered<'a> {
    stream: Box<dyn Read + 'a>,
    allowance: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}
