//! Bytes into text, in the encodings in which editors and shells save it.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a whole file, in whichever encoding it was saved.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few names are little to go on. Most users write Chinese, so this hint favours GBK.
    let encoding = detector.guess(Some(b"cn"), Utf8Detection::Allow);
    // A byte-order mark overrules the guess, and is dropped.
    let (text, _, _) = encoding.decode(bytes);
    text
}

/// A stream as UTF-8, with no byte-order mark. An encoding cannot be guessed before the stream ends,
/// so only UTF-16 that is marked as such is converted, and all other bytes pass unchanged.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}
