//! Input that arrives a few bytes at a time, as it may from a pipe.

use std::io::{self, Read};
use std::iter::Cycle;
use std::slice;

use proptest::collection::vec;
use proptest::strategy::Strategy;

/// A reader that gives its bytes in chunks of the given sizes, which repeat.
pub struct Dribble<'a> {
    bytes: &'a [u8],
    chunk_sizes: Cycle<slice::Iter<'a, usize>>,
}

impl<'a> Dribble<'a> {
    /// There must be at least one size.
    pub fn new(bytes: &'a [u8], chunk_sizes: &'a [usize]) -> Self {
        Self {
            bytes,
            chunk_sizes: chunk_sizes.iter().cycle(),
        }
    }
}

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let chunk_size = *self.chunk_sizes.next().expect("there is a chunk size");
        let size = chunk_size.min(buffer.len());
        self.bytes.read(&mut buffer[..size])
    }
}

/// Sizes for a [`Dribble`], small enough to cut characters and words in two.
pub fn chunk_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(1..=5_usize, 1..20)
}
