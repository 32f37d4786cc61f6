//! Shortening a sequence: any sub-path of it can be replaced by a shorter one that does the same.
//!
//! A window slides along the sequence, and the exact search looks for a shorter path across it. When
//! a whole pass gains little, the window is made longer.

use super::best::Best;
use crate::budget::Resources;
use crate::error::Stop;
use crate::perm::{MoveIndex, Perm};
use crate::puzzle::PuzzleBuilder;
use crate::solve::exact::{Choice, Method};

const SHORTEST_WINDOW: usize = 4;
/// A pass is repeated with the same window if it removed more than one move in this many.
const MOVES_PER_GAIN: usize = 50;

pub(super) struct Shortener {
    moves: Vec<Perm>,
    /// For the same moves on distinct tiles, whose tables serve every sub-path.
    method: Box<dyn Method>,
}

impl Shortener {
    pub(super) fn new(moves: Vec<Perm>, resources: &Resources) -> Result<Self, Stop> {
        let puzzle = PuzzleBuilder::unnamed(&Perm::identity(moves[0].len()), &moves);
        let method = Choice::best_for(&puzzle).start(&puzzle, &resources.ledger)?;
        Ok(Self { moves, method })
    }

    pub(super) fn bytes(&self) -> usize {
        self.method.bytes()
    }

    /// It returns only once a window has covered the whole sequence.
    pub(super) fn shorten(&mut self, best: &mut Best, resources: &Resources) -> Result<(), Stop> {
        let mut window = SHORTEST_WINDOW;
        while let Some(moves) = best.moves().filter(|_| best.gap() > 0) {
            let length = moves.len();
            let _lease = resources.ledger.lease(2 * size_of_val(moves))?;
            let mut done = Vec::with_capacity(length);
            let mut ahead: Vec<MoveIndex> = moves.iter().rev().copied().collect();
            let passed = self.pass(&mut done, &mut ahead, window, resources);
            // What a stopped pass has gained is kept too.
            done.extend(ahead.into_iter().rev());
            best.offer(&done)?;
            passed?;
            if window >= length {
                break;
            }
            if length - best.length() <= length / MOVES_PER_GAIN {
                window += window.div_ceil(5);
            }
        }
        Ok(())
    }

    /// Takes the moves from `ahead`, where the next is last, and leaves them or fewer in `done`.
    fn pass(
        &mut self,
        done: &mut Vec<MoveIndex>,
        ahead: &mut Vec<MoveIndex>,
        window: usize,
        resources: &Resources,
    ) -> Result<(), Stop> {
        let identity = Perm::identity(self.moves[0].len());
        while !ahead.is_empty() {
            resources.clock.check()?;
            resources.tick();
            let start = ahead.len().saturating_sub(window);
            let sub_path = ahead[start..].iter().rev();
            let shorter = 0..=sub_path.len() - 1;
            let effect = sub_path.fold(identity.clone(), |board, &index| {
                board.then(&self.moves[index])
            });
            let answer = self
                .method
                .first_shortest(&identity, &effect, shorter, resources)?;
            match answer.found() {
                Some(moves) => {
                    ahead.splice(start.., moves.into_iter().rev());
                    // The moves before it may now cancel too.
                    let back = done.len().saturating_sub(window / 2);
                    ahead.extend(done.drain(back..).rev());
                }
                None => {
                    let on = if start == 0 {
                        0
                    } else {
                        ahead.len() - window.div_ceil(4)
                    };
                    done.extend(ahead.drain(on..).rev());
                }
            }
        }
        Ok(())
    }
}
