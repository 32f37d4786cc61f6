//! Bytes into text, in the encodings in which editors and shells save it.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a whole file or message, in whichever encoding it was saved.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = new_detector();
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for line in lines.filter(|line| !is_comment(line)) {
        detector.feed(line, false);
    }
    decode_as_guessed(bytes, &detector)
}

/// Decodes a stream as its lines arrive, by all that has been seen of it so far.
#[derive(Default)]
pub(super) struct LineDecoder {
    /// There is one from the first line that is not UTF-8.
    detector: Option<EncodingDetector>,
}

impl LineDecoder {
    pub(super) fn decode(&mut self, line: &[u8]) -> String {
        if line.is_ascii() || (self.detector.is_none() && str::from_utf8(line).is_ok()) {
            return String::from_utf8_lossy(line).into();
        }
        if is_comment(line) {
            return decode(line).into();
        }
        let detector = self.detector.get_or_insert_with(new_detector);
        detector.feed(line, false);
        detector.feed(b"\n", false);
        decode_as_guessed(line, detector).into()
    }
}

fn new_detector() -> EncodingDetector {
    EncodingDetector::new(Iso2022JpDetection::Deny)
}

/// A comment that was pasted in from another encoding must not change how the names are read.
fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"#")
}

fn decode_as_guessed<'a>(bytes: &'a [u8], detector: &EncodingDetector) -> Cow<'a, str> {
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
