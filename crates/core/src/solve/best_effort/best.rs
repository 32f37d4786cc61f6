//! The shortest sequence so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::{Lease, Ledger};
use crate::error::Stop;
use crate::perm::MoveIndex;

pub(crate) struct Best {
    moves: Option<Vec<MoveIndex>>,
    lease: Lease,
    /// The same as [`length`](Self::length), for the threads that report progress.
    pub(crate) shared_length: Arc<AtomicUsize>,
    /// No sequence is shorter.
    pub(crate) at_least: usize,
}

impl Best {
    pub(crate) fn new(at_least: usize, ledger: &Ledger) -> Self {
        Self {
            moves: None,
            lease: ledger.empty_lease(),
            shared_length: Arc::new(usize::MAX.into()),
            at_least,
        }
    }

    pub(crate) fn moves(&self) -> Option<&[MoveIndex]> {
        self.moves.as_deref()
    }

    pub(crate) fn into_moves(self) -> Option<Vec<MoveIndex>> {
        self.moves
    }

    /// It is `usize::MAX` until there is a sequence.
    pub(crate) fn length(&self) -> usize {
        self.moves().map_or(usize::MAX, <[_]>::len)
    }

    pub(crate) fn is_shortest(&self) -> bool {
        self.length() <= self.at_least
    }

    /// Keeps a sequence unless it is longer. Another of the same length gives new stretches to try.
    pub(crate) fn offer(&mut self, moves: Vec<MoveIndex>) -> Result<(), Stop> {
        if moves.len() <= self.length() {
            self.lease.grow_to(size_of_val(&moves[..]))?;
            self.shared_length.store(moves.len(), Relaxed);
            self.moves = Some(moves);
        }
        Ok(())
    }
}
