//! A 7z archive. Its files are compressed together in blocks, each read from its start.

use std::io;

use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Error, Password};

use super::super::limits::MAX_DICTIONARY_BYTES;
use super::{
    Container, Content, Fault, Input, Kind, Limit, Listing, Quota, Result, Visitor, is_link_mode,
};

/// The Windows attribute of a link. The attributes' upper 16 bits hold the Unix mode, if any.
const REPARSE_POINT: u32 = 0x400;
const THREADS: u32 = 1;

pub(super) struct SevenZip {
    input: Box<dyn Input>,
    archive: Archive,
}

impl SevenZip {
    pub(super) fn open(mut input: Box<dyn Input>, quota: &Quota) -> Result<Self> {
        let limit = kibibytes(quota.index_bytes());
        let archive = Archive::read_with_memory_limit(&mut input, &Password::empty(), limit)?;
        Ok(Self { input, archive })
    }

    /// Decodes a block as far as its last wanted file.
    fn read_block(&mut self, block: usize, visitor: &mut dyn Visitor, quota: &Quota) -> Result<()> {
        let mut index = self.archive.stream_map.block_first_file_index[block];
        let (password, limit) = (Password::empty(), kibibytes(MAX_DICTIONARY_BYTES));
        let decoder = BlockDecoder::new_with_memory_limit(
            THREADS,
            limit,
            block,
            &self.archive,
            &password,
            &mut self.input,
        );
        let Some(last) = (index..index + decoder.entry_count()).rfind(|&it| visitor.wants(it))
        else {
            return Ok(());
        };
        let sizes = self.archive.files[index..=last]
            .iter()
            .map(|file| file.size);
        quota.spend(Limit::Scanned, sizes.fold(0, u64::saturating_add))?;
        decoder.for_each_entries(&mut |_, stream| {
            if visitor.wants(index) {
                visitor.visit(index, Ok(Content::Stream(stream)));
            }
            index += 1;
            Ok(index <= last)
        })?;
        Ok(())
    }
}

impl Container for SevenZip {
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()> {
        let mut files = self.archive.files.iter();
        files.try_for_each(|file| listing.push(file.name.as_bytes(), true, kind(file)))
    }

    fn read(&mut self, visitor: &mut dyn Visitor, quota: &Quota) -> Result<()> {
        // An empty file is in no block.
        for (index, file) in self.archive.files.iter().enumerate() {
            if !file.has_stream && visitor.wants(index) {
                visitor.visit(index, Ok(Content::Stream(&mut io::empty())));
            }
        }
        // A damaged block does not spoil the others.
        let mut outcome = Ok(());
        for block in 0..self.archive.blocks.len() {
            outcome = outcome.and(self.read_block(block, visitor, quota));
        }
        outcome
    }
}

fn kind(file: &ArchiveEntry) -> Kind {
    let attributes = file.windows_attributes;
    if attributes & REPARSE_POINT != 0 || is_link_mode((attributes >> 16).into()) {
        Kind::Unreadable(Fault::Link)
    } else if file.is_directory {
        Kind::Folder
    } else {
        Kind::File { size: file.size }
    }
}

fn kibibytes(bytes: u64) -> usize {
    (bytes / 1024) as usize
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::PasswordRequired => Self::Password,
            // The decoder for encryption is not built in, so it is an unknown method.
            Error::UnsupportedCompressionMethod(method) if method.contains("AES") => Self::Password,
            Error::UnsupportedCompressionMethod(_)
            | Error::Unsupported(_)
            | Error::MaxMemLimited { .. } => Self::Unsupported,
            _ => Self::Damaged,
        }
    }
}
