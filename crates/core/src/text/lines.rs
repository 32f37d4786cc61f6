//! A stream, cut into lines of text as they arrive.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::encoding::LineDecoder;
use crate::error::{Error, Result, refuse};

/// A line that is longer may never end.
const MAX_LINE_BYTES: usize = 1 << 20;

pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: u64,
    pub(crate) text: String,
}

/// Lines that end in a line feed, a carriage return or both. It ends after an error.
pub(crate) struct Lines<R> {
    source: BufReader<R>,
    decoder: LineDecoder,
    count: u64,
    /// A line is given at its carriage return, since whoever sent it may be waiting for an answer.
    /// So a line feed that follows is still to be passed.
    after_carriage_return: bool,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    /// The source must not be UTF-16.
    pub(crate) fn new(source: R) -> Self {
        Self {
            source: BufReader::new(source),
            decoder: LineDecoder::default(),
            count: 0,
            after_carriage_return: false,
            has_ended: false,
        }
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer.map_err(Error::Read)?,
            };
            if buffer.is_empty() {
                self.has_ended = true;
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            if line.len() > MAX_LINE_BYTES {
                refuse!(self.count + 1 => "the line is longer than the limit of 1 MiB");
            }
            if end.is_some() {
                self.after_carriage_return = buffer[length] == b'\r';
                self.source.consume(length + 1);
                return Ok(Some(line));
            }
            self.source.consume(length);
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        if self.has_ended {
            return None;
        }
        let bytes = self.read_line().transpose()?;
        self.has_ended |= bytes.is_err();
        self.count += 1;
        Some(bytes.map(|bytes| Line {
            number: self.count,
            text: self.decoder.decode(&bytes),
        }))
    }
}
