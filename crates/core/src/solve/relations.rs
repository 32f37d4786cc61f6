//! What two moves do when one follows the other.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::perm::{MoveIndex, Perm};

/// What an earlier move and a later one do together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Cancel,
    /// They do what this one move does.
    Merge(u16),
    Commute,
    Unrelated,
}

pub(super) struct Relations {
    pub(super) moves: Vec<Perm>,
    indices: HashMap<Perm, MoveIndex>,
    /// By the later move and then the earlier. A row is made when it is first needed.
    rows: Vec<OnceLock<Vec<Relation>>>,
}

impl Relations {
    pub(super) fn new(moves: &[Perm]) -> Self {
        Self {
            moves: moves.into(),
            indices: moves.iter().cloned().zip(0..).collect(),
            rows: vec![OnceLock::new(); moves.len()],
        }
    }

    /// The move that does this, if there is one.
    pub(super) fn index_of(&self, perm: &Perm) -> Option<MoveIndex> {
        self.indices.get(perm).copied()
    }

    /// By the earlier move.
    pub(super) fn before(&self, later: MoveIndex) -> &[Relation] {
        let with = |earlier: &Perm| {
            let product = earlier.then(&self.moves[later]);
            match self.index_of(&product) {
                _ if product.is_sorted() => Relation::Cancel,
                Some(merged) => Relation::Merge(merged as u16),
                None if product == self.moves[later].then(earlier) => Relation::Commute,
                None => Relation::Unrelated,
            }
        };
        self.rows[later].get_or_init(|| self.moves.iter().map(with).collect())
    }
}
