//! Text as people have it, turned into words, and shown back safely.

mod display;
mod encoding;
mod lines;
mod number;
mod tokens;

pub use display::{counted, quoted, shortened, spreadsheet_text, visible};
pub use encoding::{decode, decoded};
pub(crate) use lines::{Line, Lines};
pub use number::natural;
pub(crate) use tokens::{MAX_TOKEN_BYTES, folded, folded_with_layout, words};
pub use tokens::{Token, Tokens};
