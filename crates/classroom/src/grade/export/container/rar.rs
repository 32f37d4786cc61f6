//! A rar archive, of version 4 or 5. In a solid one, each file depends on all those before it.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use rars::{
    Archive, ArchiveReadOptions, ArchiveReader, ErrorKind, ExtractionDecision,
    ExtractionErrorAction,
};

use super::super::limits::{MAX_DICTIONARY_BYTES, MIB};
use super::{
    Container, Content, Fault, Input, Kind, Limit, Listing, Quota, Result, Visitor, is_link_mode,
};

/// The decoder streams any larger file, so the junk in a solid archive takes little memory.
const MAX_BUFFERED_BYTES: u64 = 32 * MIB;

pub(super) struct Rar(Archive);

impl Rar {
    pub(super) fn open(input: Box<dyn Input>, quota: &Quota) -> Result<Self> {
        let options = ArchiveReadOptions::new().with_max_header_bytes(quota.index_bytes());
        let archive = ArchiveReader::read_reader_with_options(input, options);
        Ok(Self(archive.map_err(|error| fault(&error))?))
    }
}

impl Container for Rar {
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()> {
        for member in self.0.members() {
            let file = &member.meta;
            let kind = if file.is_redirection || is_link_mode(file.file_attr) {
                Kind::Unreadable(Fault::Link)
            } else if file.is_directory {
                Kind::Folder
            } else if file.is_encrypted {
                Kind::Unreadable(Fault::Password)
            } else {
                Kind::File {
                    size: file.unpacked_size,
                }
            };
            listing.push(&file.name, member.name_is_unicode(), kind)?;
        }
        Ok(())
    }

    fn read(&mut self, visitor: &mut dyn Visitor, quota: &Quota) -> Result<()> {
        let count = self.0.member_refs().count();
        let Some(last) = (0..count).rfind(|&index| visitor.wants(index)) else {
            return Ok(());
        };
        let is_solid = self.0.is_solid();
        let options = ArchiveReadOptions::new()
            .with_max_total_output_bytes(quota.left(Limit::Scanned))
            .with_max_reader_workspace_bytes(MAX_DICTIONARY_BYTES)
            .with_rar50_buffered_decode_limit(MAX_BUFFERED_BYTES);

        // The decoder writes a file and then checks it, so it is passed on when the next one starts.
        let current = Rc::new(RefCell::new(None));
        let mut indices = 0..;
        let mut within_quota = Ok(());
        let outcome = self.0.extract_with_control_and_errors(
            options,
            |member| {
                pass_on(current.take(), visitor);
                let Some(index) = indices.next().filter(|&index| index <= last) else {
                    return Ok(ExtractionDecision::Stop);
                };
                let file = &member.meta;
                let is_needed_later = is_solid && !file.is_directory && !file.is_redirection;
                if !visitor.wants(index) && !is_needed_later {
                    return Ok(ExtractionDecision::Skip);
                }
                within_quota = quota.spend(Limit::Scanned, file.unpacked_size);
                Ok(if within_quota.is_err() {
                    ExtractionDecision::Stop
                } else if visitor.wants(index) {
                    current.replace(Some((index, Ok(Vec::new()))));
                    ExtractionDecision::Extract(Box::new(Buffer(Rc::clone(&current))))
                } else {
                    ExtractionDecision::Extract(Box::new(io::sink()))
                })
            },
            |_, error| {
                if let Some((_, bytes)) = &mut *current.borrow_mut() {
                    *bytes = Err(fault(error));
                }
                Ok(ExtractionErrorAction::Continue)
            },
        );
        outcome.map_err(|error| fault(&error))?;
        pass_on(current.take(), visitor);
        within_quota
    }
}

/// A file's index, with its bytes or the reason why there are none.
type Decoded = (usize, Result<Vec<u8>>);

fn pass_on(file: Option<Decoded>, visitor: &mut dyn Visitor) {
    match file {
        Some((index, Ok(bytes))) => visitor.visit(index, Ok(Content::Stream(&mut &bytes[..]))),
        Some((index, Err(fault))) => visitor.visit(index, Err(fault)),
        None => {}
    }
}

/// The file being decoded. It is shared, because the decoder does not give its writer back.
struct Buffer(Rc<RefCell<Option<Decoded>>>);

impl Write for Buffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if let Some((_, Ok(bytes))) = &mut *self.0.borrow_mut() {
            bytes.extend_from_slice(more);
        }
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn fault(error: &rars::Error) -> Fault {
    match error.kind() {
        ErrorKind::PasswordRequired | ErrorKind::BadPassword => Fault::Password,
        // The decoder for encryption is not built in.
        _ if matches!(error.root_cause(), rars::Error::FeatureDisabled { .. }) => Fault::Password,
        ErrorKind::UnsupportedFeature | ErrorKind::ResourceLimit => Fault::Unsupported,
        _ => Fault::Damaged,
    }
}
