//! Telling a full disk, which is our trouble, from a program's own failure.

use std::env::temp_dir;
use std::io;

use bstr::ByteSlice;
use magicboard_core::internal::text::quoted;
use magicboard_core::{Error, Result};

use super::project::Layout;
use crate::catalogue::Locale;
use crate::platform::MEBIBYTE;

/// With less than this free, a right program or its compiler may fail to write.
const NEEDED_BYTES: u64 = 16 * MEBIBYTE;
/// How a compiler says so. It deletes what it wrote, so the disk may look well enough afterwards.
const COMPLAINTS: [&str; 2] = ["space left on device", "quota exceeded"];

/// Checks the folder for temporary files, where everything is built and run.
pub(super) fn ensure_room(locale: Locale) -> Result<()> {
    match fs4::available_space(temp_dir()) {
        Ok(..NEEDED_BYTES) => Err(trouble(io::ErrorKind::StorageFull.into(), locale)),
        Ok(_) => Ok(()),
        Err(cause) => Err(trouble(cause, locale)),
    }
}

#[cfg(feature = "teachers")]
pub(super) fn has_room_for(bytes: u64) -> bool {
    fs4::available_space(temp_dir()).is_ok_and(|free| free >= bytes)
}

/// Checks the disk after a build that failed with these messages.
pub(super) fn ensure_build_had_room(messages: &str, layout: &Layout, locale: Locale) -> Result<()> {
    let is_quoted = |words| layout.copies.iter().any(|it| it.bytes.contains_str(words));
    match COMPLAINTS
        .iter()
        .any(|words| messages.contains(words) && !is_quoted(words))
    {
        true => Err(trouble(io::ErrorKind::StorageFull.into(), locale)),
        false => ensure_room(locale),
    }
}

/// The error for a failure to use that folder.
pub(super) fn trouble(cause: io::Error, locale: Locale) -> Error {
    let folder = quoted(temp_dir().as_os_str().as_encoded_bytes());
    Error::invalid(locale.scratch_unusable(folder, cause, NEEDED_BYTES / MEBIBYTE))
}
