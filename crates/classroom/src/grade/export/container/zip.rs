//! A zip archive. Each file is compressed by itself, so junk costs nothing to pass.

use std::io::Read;

use zip::SUPPORTED_COMPRESSION_METHODS;
use zip::read::{Config, OwnedZipFileEntry, ZipReadOptions};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::{Container, Content, Fault, Input, Kind, Limit, Listing, Quota, Result, Visitor};

/// The bit of an entry's flags that says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

pub(super) struct Zip {
    input: Box<dyn Input>,
    files: Vec<OwnedZipFileEntry>,
}

impl Zip {
    pub(super) fn new(input: Box<dyn Input>) -> Self {
        Self {
            input,
            files: Vec::new(),
        }
    }
}

impl Container for Zip {
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()> {
        // `ZipArchive` would keep only one of two files with the same name.
        let mut directory = ZipIterable::try_new(&mut self.input, Config::default())?;
        for file in directory.files()? {
            let file = file?;
            let kind = if file.is_symlink() {
                Kind::Unreadable(Fault::Link)
            } else if file.is_dir() {
                Kind::Folder
            } else {
                Kind::File { size: file.size() }
            };
            let is_unicode = file.flags().as_u16() & UTF8_FLAG != 0;
            listing.push(file.name_raw(), is_unicode, kind)?;
            self.files.push(file.into());
        }
        Ok(())
    }

    fn read(&mut self, visitor: &mut dyn Visitor, quota: &Quota) -> Result<()> {
        for (index, file) in self.files.iter().enumerate() {
            if visitor.wants(index) {
                match open(file, &mut self.input, quota) {
                    Ok(mut stream) => visitor.visit(index, Ok(Content::Stream(&mut stream))),
                    Err(fault) => visitor.visit(index, Err(fault)),
                }
            }
        }
        Ok(())
    }
}

fn open<'a>(
    file: &'a OwnedZipFileEntry,
    input: &'a mut Box<dyn Input>,
    quota: &Quota,
) -> Result<impl Read + use<'a>> {
    if file.encrypted() {
        return Err(Fault::Password);
    }
    if !SUPPORTED_COMPRESSION_METHODS.contains(&file.compression()) {
        return Err(Fault::Unsupported);
    }
    // Many entries may share the same compressed bytes, so the archive's size is no bound.
    quota.spend(Limit::Scanned, file.compressed_size())?;
    Ok(file.as_ref().with_reader(input, ZipReadOptions::new())?)
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(_) => Self::Unsupported,
            _ => Self::Damaged,
        }
    }
}
