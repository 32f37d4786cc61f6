//! The tables for one kind of board, and the exact search in which a method and the proofs of
//! reachability take turns.

use std::ops::RangeInclusive;

use super::best_effort::Toolkit;
use super::exact::{Answer, Choice, Method, Stopped};
use super::memory::{Holder, Kind};
use super::reachability::{Question, Reachability};
use crate::budget::Resources;
use crate::error::Stop;
use crate::puzzle::Puzzle;

/// What the boards of a search are like, which decides the methods that it can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// Distinct tiles and one target. Renaming the tiles makes that the identity, so the same tables
    /// serve any target, and every method applies.
    Permutation,
    /// Identical tiles, and any number of targets, around which the tables are made.
    Colours,
    /// Targets that still have blanks.
    Blanks,
}

pub(super) struct Engine {
    pub(super) mode: Mode,
    /// Its tiles are distinct only in [`Mode::Permutation`].
    pub(super) puzzle: Puzzle,
    choice: Choice,
    /// `None` until a board needs it, and after its memory was needed for something else.
    pub(super) method: Option<Box<dyn Method>>,
    pub(super) reachability: Reachability,
    /// `None` until a best effort is asked for.
    pub(super) toolkit: Option<Toolkit>,
}

/// What a turn of the proofs of reachability came to.
enum Proof {
    Reachable,
    Unreachable,
    Undecided,
}

impl Engine {
    pub(super) fn new(mode: Mode, puzzle: Puzzle, choice: Choice) -> Self {
        Self {
            mode,
            reachability: Reachability::new(&puzzle),
            puzzle,
            choice,
            method: None,
            toolkit: None,
        }
    }

    /// The method, which is started if need be.
    pub(super) fn method(&mut self, resources: &Resources) -> Result<&mut dyn Method, Stop> {
        let method = match self.method.take() {
            Some(method) => method,
            None => self.choice.start(&self.puzzle, &resources.ledger)?,
        };
        Ok(self.method.insert(method).as_mut())
    }

    /// The same question may be asked again with further lengths, and the proofs then go on.
    pub(super) fn search(
        &mut self,
        question: &mut Question,
        lengths: RangeInclusive<usize>,
        resources: &mut Resources,
    ) -> Result<Answer, Stopped> {
        let Question { from, to, .. } = *question;
        if to.chunks(from.len()).any(|target| target == from) {
            return Ok(Answer::Found(Vec::new()));
        }
        let (shortest, max_moves) = lengths.into_inner();
        // Only a target with blanks can fit the start without being equal to it.
        let mut length = shortest.max(usize::from(self.mode != Mode::Blanks));
        resources.clock.check().map_err(Stopped::at(length))?;

        // One length at a time, for as long as the board might be unreachable.
        loop {
            let is_last_turn = length > max_moves;
            let proof = self.try_proofs(question, length, is_last_turn, resources);
            match proof.map_err(Stopped::at(length))? {
                Proof::Unreachable => return Ok(Answer::Unreachable),
                Proof::Undecided if !is_last_turn => {}
                Proof::Undecided | Proof::Reachable => {
                    return self.try_lengths(question, length..=max_moves, resources);
                }
            }
            match self.try_lengths(question, length..=length, resources)? {
                Answer::TooFar { at_least } => length = at_least,
                answer => return Ok(answer),
            }
        }
    }

    /// Gives the proofs their turn before a length is searched.
    fn try_proofs(
        &mut self,
        question: &mut Question,
        length: usize,
        is_last_turn: bool,
        resources: &Resources,
    ) -> Result<Proof, Stop> {
        let cost = self.method(resources)?.cost(length);
        // No proof is needed once there is one, nor by a method with no cost, which makes its own.
        let Some(cost) = cost.filter(|_| !question.is_proved_reachable) else {
            return Ok(Proof::Reachable);
        };
        let effort = match is_last_turn {
            false => cost,
            // With distinct tiles "too far" is said only of a reachable board, whatever that takes.
            true if self.mode == Mode::Permutation => f64::INFINITY,
            true => 0.0,
        };
        let reachability = &mut self.reachability;
        let is_reachable = reachability.work(question, effort, resources, &mut self.method)?;
        question.is_proved_reachable = is_reachable == Some(true);
        Ok(match is_reachable {
            Some(true) => Proof::Reachable,
            Some(false) => Proof::Unreachable,
            None => Proof::Undecided,
        })
    }

    fn try_lengths(
        &mut self,
        question: &Question,
        lengths: RangeInclusive<usize>,
        resources: &mut Resources,
    ) -> Result<Answer, Stopped> {
        let board_count = self.reachability.board_count();
        resources.board_count = board_count;
        let method = self.method(resources);
        let method = method.map_err(Stopped::at(*lengths.start()))?;
        if let Some(boards) = board_count {
            method.set_board_count(boards);
        }
        method.first_shortest(question.from, question.to, lengths, resources)
    }
}

impl Holder for Engine {
    fn bytes(&self, kind: Kind) -> usize {
        self.method.bytes(kind) + self.reachability.bytes(kind) + self.toolkit.bytes(kind)
    }

    fn release(&mut self, kind: Kind) {
        self.method.release(kind);
        self.reachability.release(kind);
        self.toolkit.release(kind);
    }
}
