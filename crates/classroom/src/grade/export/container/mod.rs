//! One interface to a folder on disk and to each format of archive.

mod folder;
mod rar;
mod seven_zip;
mod tar;
mod zip;

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};

use super::fault::{Fault, Result};
use super::limits::{BYTES_PER_ENTRY, Limit, Quota};
use super::names::{self, Entry};
pub(super) use folder::Folder;

/// A `.docx` or a `.jar` is a zip too, but no program is handed in inside one.
const ARCHIVE_ENDINGS: [&str; 6] = [".zip", ".rar", ".7z", ".tar", ".tar.gz", ".tgz"];
/// A tar has its signature at this offset. Those of the other formats come first.
const TAR_SIGNATURE_OFFSET: usize = 257;

/// A folder or an archive.
pub(super) trait Container {
    /// Everything inside, at any depth, but not what is inside inner archives.
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()>;

    /// Gives the visitor each listed file that it wants. After an error, some were not reached.
    fn read(&mut self, visitor: &mut dyn Visitor, quota: &Quota) -> Result<()>;

    /// The list, with readable paths.
    fn entries(&mut self, quota: &Quota) -> Result<Vec<Entry>> {
        let mut listing = Listing {
            entries: Vec::new(),
            quota,
        };
        self.list(&mut listing)?;
        Ok(names::readable(&listing.entries))
    }
}

/// What receives the files of a container. A file is known by its index in the list.
pub(super) trait Visitor {
    fn wants(&self, index: usize) -> bool;
    fn visit(&mut self, index: usize, content: Result<Content<'_>>);
}

pub(super) enum Content<'a> {
    /// An archive on disk is read in place, so its size does not matter.
    OnDisk(File),
    Stream(&'a mut dyn Read),
}

#[derive(Clone)]
pub(super) enum Kind {
    /// `size` is the bytes to decompress, if the header is honest. It is 0 on disk.
    File {
        size: u64,
    },
    Folder,
    Unreadable(Fault),
}

/// An entry as the container stores it.
pub(super) struct RawEntry {
    pub(super) name: Vec<u8>,
    /// Whether the container says that the name is UTF-8.
    pub(super) is_unicode: bool,
    pub(super) kind: Kind,
}

/// A list of entries that cannot grow past the quota.
pub(super) struct Listing<'a> {
    entries: Vec<RawEntry>,
    quota: &'a Quota,
}

impl Listing<'_> {
    fn push(&mut self, name: &[u8], is_unicode: bool, kind: Kind) -> Result<()> {
        self.quota
            .spend(Limit::Entries, 1 + name.len() as u64 / BYTES_PER_ENTRY)?;
        let name = name.to_vec();
        self.entries.push(RawEntry {
            name,
            is_unicode,
            kind,
        });
        Ok(())
    }
}

/// The bytes of an archive, on disk or in memory.
trait Input: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Input for T {}

pub(super) fn is_archive(name: &str) -> bool {
    let name = name.to_lowercase();
    ARCHIVE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// `root/path`, or just `root` if the path is empty.
pub(super) fn joined(root: &str, path: &str) -> String {
    if path.is_empty() {
        root.into()
    } else {
        format!("{root}/{path}")
    }
}

/// Whether the mode of a Unix file is that of a symbolic link.
fn is_link_mode(mode: u64) -> bool {
    const TYPE_BITS: u64 = 0o170_000;
    const LINK: u64 = 0o120_000;
    mode & TYPE_BITS == LINK
}

/// Tells the format by its signature, since a student who is asked for a zip may rename a rar.
pub(super) fn open_archive(content: Content<'_>, quota: &Quota) -> Result<Box<dyn Container>> {
    let mut input: Box<dyn Input> = match content {
        Content::OnDisk(file) => Box::new(BufReader::new(file)),
        Content::Stream(stream) => Box::new(Cursor::new(quota.read(Limit::Archives, stream)?)),
    };
    let start = input.fill_buf()?;
    let is_tar = start
        .get(TAR_SIGNATURE_OFFSET..)
        .is_some_and(|it| it.starts_with(b"ustar"));
    Ok(match start {
        _ if is_tar => Box::new(tar::Tar::plain(input)),
        [0x1f, 0x8b, ..] => Box::new(tar::Tar::gzipped(input)),
        [b'R', b'a', b'r', b'!', ..] => Box::new(rar::Rar::open(input, quota)?),
        [b'7', b'z', 0xbc, 0xaf, ..] => Box::new(seven_zip::SevenZip::open(input, quota)?),
        // A zip is known by its end, and may start with anything.
        _ => Box::new(zip::Zip::new(input)),
    })
}

/// Opens one archive inside a container, and reads nothing else.
pub(super) fn open_inner(
    outer: &mut dyn Container,
    file: &Entry,
    quota: &Quota,
) -> Result<Box<dyn Container>> {
    struct Opener<'a> {
        index: usize,
        quota: &'a Quota,
        archive: Result<Box<dyn Container>>,
    }
    impl Visitor for Opener<'_> {
        fn wants(&self, index: usize) -> bool {
            index == self.index
        }
        fn visit(&mut self, _: usize, content: Result<Content<'_>>) {
            self.archive = content.and_then(|it| open_archive(it, self.quota));
        }
    }

    match &file.kind {
        Kind::File { size } => quota.check(Limit::Archives, *size)?,
        Kind::Unreadable(fault) => return Err(fault.clone()),
        Kind::Folder => {}
    }
    let mut opener = Opener {
        index: file.index,
        quota,
        archive: Err(Fault::Damaged),
    };
    outer.read(&mut opener, quota)?;
    opener.archive
}
