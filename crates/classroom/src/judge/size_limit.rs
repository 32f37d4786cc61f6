//! The limit on a stream that must be held in memory whole.

use std::io::Read;

use magicboard_core::{Error, Result};

/// The most that is read of a program's output, or of a test input to be validated.
const MAX_BYTES: u64 = 256 << 20;

/// All of a stream, or `None` past the limit.
pub(super) fn read_limited(source: impl Read) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    // One byte more tells a stream that passes the limit from one that just fills it.
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::Read)?;
    let fits = bytes.len() as u64 <= MAX_BYTES;
    Ok(fits.then_some(bytes))
}
