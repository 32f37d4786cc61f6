//! All that the other crates of this workspace use beyond the public API. It is not for users, and
//! may change in any release.
#![allow(missing_docs)]

mod colour;
mod description;
mod group_summary;
mod reversed;
mod unchecked;

// For drawing boards.
pub use colour::is_dark;

// For the page.
pub use description::Description;
pub use group_summary::{GroupSummary, StrongGenerators};
pub use reversed::reversed;

// For the judges, which work on bare arrays of eight tiles.
pub use unchecked::{Unchecked, tiles_of};

pub use crate::perm::rank::{EIGHT_FACTORIAL, EightRanker, unrank};
pub use crate::perm::vector::prefetch;
pub use crate::perm::{MoveIndex, Perm, Tile};
pub use crate::solve::Table;

// For keeping to a budget, and refusing bad input.
pub use crate::budget::{Clock, Lease, Ledger, Pages, Resources, Workers};
pub use crate::refuse;

/// Reading people's text, and showing it back safely.
pub mod text {
    pub use crate::amounts::{bytes_text, grouped};
    pub use crate::text::{
        Token, Tokens, counted, decode, decoded, natural, quoted, shortened, spreadsheet_text,
        visible,
    };
}
