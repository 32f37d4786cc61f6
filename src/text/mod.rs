//! Text as people have it, turned into words, and shown back safely.

mod amounts;
mod display;
#[cfg(test)]
mod dribble;
mod encoding;
mod number;
mod tokens;

pub use amounts::{bytes_text, grouped};
pub use display::visible;
pub(crate) use display::{counted, escaped, padded, quoted, shortened};
#[cfg(test)]
pub(crate) use dribble::{Dribble, chunk_sizes};
pub(crate) use encoding::decoded;
pub(crate) use number::natural;
pub(crate) use tokens::{MAX_LINE_WORDS, MAX_TOKEN_BYTES, Token, Tokens, folded, words};
