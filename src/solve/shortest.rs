//! Every shortest sequence: counted, or listed in order.
//!
//! Both follow only the moves after which the target is still in time, and ask the solver's method
//! which those are. So they work at any size that it does, and add nothing to its tables.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::{Miss, Solver};
use crate::error::{Result, Stop};
use crate::perm::Perm;
use crate::puzzle::{Board, Sequence};

/// What a layer of the count may take outside the budget, which the search may have used up.
const FREE_BYTES: usize = 4 << 20;

impl Solver {
    /// The number of shortest sequences, which is 0 if there is none. It fails if the budget runs out.
    ///
    /// ```
    /// # use magicboard::{Budget, Puzzle, Solver};
    /// let puzzle = Puzzle::magic_board();
    /// let target = puzzle.parse_board("5876/4123")?;
    /// let mut solver = Solver::new(&puzzle, &Budget::default())?;
    /// assert_eq!(solver.count(puzzle.start(), &target)?, 2u8.into());
    /// let all: Vec<_> = solver.all(puzzle.start(), &target)?.collect::<Result<_, _>>()?;
    /// assert_eq!([all[0].to_string(), all[1].to_string()], ["AB", "BA"]);
    /// # Ok::<(), magicboard::Error>(())
    /// ```
    pub fn count(&mut self, from: &Board, to: &Board) -> Result<BigUint> {
        let Some(first) = found(self.first(from, to, usize::MAX)?)? else {
            return Ok(BigUint::ZERO);
        };
        let (moves, mut lease) = (self.puzzle.perms(), self.meter.lease());
        let mut layer = HashMap::from([(from.cells.clone(), BigUint::from(1u8))]);
        for moves_left in (0..first.len()).rev() {
            let mut next: HashMap<Box<[u8]>, BigUint> = HashMap::new();
            for (board, ways) in &layer {
                for child in moves.iter().map(|step| step.apply(board)) {
                    if let Some(known) = next.get_mut(&child) {
                        *known += ways;
                    } else if self.is_in_time(&child, to, moves_left)? {
                        // The map's share allows for its spare room, and for its copy while it grows.
                        let entry = 176 + child.len() + ways.bits() as usize / 8;
                        let bytes = ((layer.len() + next.len()) * entry).saturating_sub(FREE_BYTES);
                        self.meter.resize(&mut lease, bytes as u64)?;
                        next.insert(child, ways.clone());
                    }
                }
            }
            layer = next;
        }
        Ok(layer.into_values().sum())
    }

    /// Every shortest sequence, in order, each found when it is asked for. A budget that runs out gives
    /// one error, and ends the list.
    pub fn all<'a>(
        &'a mut self,
        from: &Board,
        to: &Board,
    ) -> Result<impl Iterator<Item = Result<Sequence>> + use<'a>> {
        let mut upcoming = found(self.first(from, to, usize::MAX)?)?;
        let (from, to, moves) = (from.clone(), to.clone(), self.puzzle.perms());
        let mut has_begun = false;
        Ok(std::iter::from_fn(move || {
            if std::mem::replace(&mut has_begun, true) {
                match self.successor(upcoming.take()?, &from, &to, &moves) {
                    Ok(next) => upcoming = next,
                    Err(stop) => return Some(Err(stop.into())),
                }
            }
            Some(Ok(self.puzzle.sequence(upcoming.clone()?)))
        }))
    }

    /// The next shortest sequence: the last move that can rise does, and the rest is solved afresh.
    fn successor(
        &mut self,
        mut steps: Vec<usize>,
        from: &Board,
        to: &Board,
        moves: &[Perm],
    ) -> Result<Option<Vec<usize>>, Stop> {
        self.meter.check()?;
        let length = steps.len();
        let mut board = steps
            .iter()
            .fold(from.cells.clone(), |board, &step| moves[step].apply(&board));
        while let Some(last) = steps.pop() {
            board = moves[last].inverse().apply(&board);
            let moves_left = length - steps.len() - 1;
            for (step, perm) in moves.iter().enumerate().skip(last + 1) {
                if let Some(rest) = found(self.method.first(
                    &perm.apply(&board),
                    &to.cells,
                    moves_left..=moves_left,
                ))? {
                    steps.push(step);
                    steps.extend(rest);
                    return Ok(Some(steps));
                }
            }
        }
        Ok(None)
    }

    fn is_in_time(&mut self, board: &[u8], to: &Board, moves_left: usize) -> Result<bool, Stop> {
        self.meter.check()?;
        Ok(found(self.method.confirm(board, &to.cells, moves_left))?.is_some())
    }
}

fn found<T>(result: Result<T, Miss>) -> Result<Option<T>, Stop> {
    match result {
        Err(Miss::Stopped { reason, .. }) => Err(reason),
        other => Ok(other.ok()),
    }
}
