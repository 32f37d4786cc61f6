//! `apply --input`: marks a file of hand-ins.
//!
//! ```text
//! for each line: check that it answers what the teacher set, and replay its moves
//! for each exercise: search once for the fewest moves, below the length of its shortest hand-in
//! ```

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use magicboard::{Board, Puzzle, Target};

use super::args::{Args, PlayArgs};
use super::hand_in::{HandIn, unreadable};
use super::verdict::{Distance, Exercise, Verdict};
use crate::failure::{BAD_INPUT, DONE, Failure, NO_SOLUTION, Result, after_printing};
use crate::interrupt;
use crate::puzzle_options::PuzzleArgs;
use crate::shell;
use crate::streams::{Input, Output, STANDARD, shown};

/// An `.xlsx` workbook begins with this.
const ZIP_SIGNATURE: &str = "PK\x03\x04";

/// A hand-in whose moves have been replayed.
struct Marked {
    label: String,
    /// The flags that name its exercise, unless the line was refused before that was known.
    exercise: Option<String>,
    verdict: Verdict,
}

struct Class<'a> {
    /// What the teacher set. A part that is `None` is left to each line.
    puzzle: Option<(&'a PuzzleArgs, Puzzle)>,
    from: Option<Board>,
    target: Option<Target>,
    /// By their flags.
    exercises: HashMap<String, Exercise>,
}

impl Args {
    pub(super) fn mark_class(&self, path: &PathBuf) -> Result {
        // This refuses a stdout that is the input file itself.
        Output::create(STANDARD.as_ref(), [path])?;
        let mut class = Class::new(&self.play)?;
        let text = Input::open(path)?.read_text()?;
        if text.starts_with(ZIP_SIGNATURE) {
            let message = format!("{}: save this workbook as CSV", shown(path));
            return Err(Failure::new(BAD_INPUT, message));
        }
        let hand_ins = HandIn::read_all(&text).into_iter();
        let all: Vec<Marked> = hand_ins.map(|hand_in| class.mark(hand_in)).collect();
        if all.is_empty() {
            let message = format!("{}: there is nothing to mark", shown(path));
            return Err(Failure::new(BAD_INPUT, message));
        }
        let status = match all.iter().all(|marked| marked.length().is_some()) {
            true => DONE,
            false => NO_SOLUTION,
        };
        after_printing(self.print(&class, &all), status)
    }

    fn print(&self, class: &Class, all: &[Marked]) -> Result<()> {
        let mut distances = HashMap::new();
        for marked in all.iter().take_while(|_| !interrupt::has_happened()) {
            let flags = marked.exercise.as_deref().unwrap_or_default();
            let verdict = match &marked.verdict {
                Verdict::Fails { reason } => reason.clone(),
                &Verdict::Arrives { length } => {
                    if !distances.contains_key(flags) {
                        let alike = all.iter().filter(|other| other.exercise == marked.exercise);
                        let shortest = alike.filter_map(Marked::length).fold(length, usize::min);
                        let exercise = &class.exercises[flags];
                        distances.insert(flags, Distance::of(exercise, shortest, &self.budget)?);
                    }
                    distances[flags].compared_with(length)
                }
            };
            let mut columns = vec![marked.label.as_str(), &verdict];
            if class.target.is_none() {
                columns.extend(marked.exercise.as_deref());
            }
            writeln!(io::stdout(), "{}", columns.join("\t"))?;
        }
        Ok(())
    }
}

impl Marked {
    /// The number of its moves, if they arrive.
    fn length(&self) -> Option<usize> {
        match self.verdict {
            Verdict::Arrives { length } => Some(length),
            Verdict::Fails { .. } => None,
        }
    }
}

impl<'a> Class<'a> {
    /// A board means nothing without its puzzle, nor a target without the board that play begins
    /// at. So where the teacher gives one, the others are set too, if only by their defaults.
    fn new(set: &'a PlayArgs) -> Result<Self> {
        let puzzle = set.puzzle.load()?;
        let has_board = set.from.is_some() || set.to.is_some();
        let has_puzzle = has_board || set.puzzle.is_given();
        Ok(Self {
            from: has_board.then_some(set.first_board(&puzzle)?),
            target: set.target(&puzzle)?,
            puzzle: has_puzzle.then_some((&set.puzzle, puzzle)),
            exercises: HashMap::new(),
        })
    }

    fn mark(&mut self, HandIn { label, play }: HandIn) -> Marked {
        let replayed = match play {
            Some(play) => play.and_then(|play| self.replay(&play)),
            None => Err(unreadable("there is no `magicboard apply` command")),
        };
        let (exercise, verdict) = replayed.unwrap_or_else(|failure| {
            // A mistake in a puzzle file is quoted on further lines.
            let cause = failure.message.lines().next().unwrap_or_default();
            let reason = format!("unreadable: {cause}");
            (None, Verdict::Fails { reason })
        });
        Marked {
            label,
            exercise,
            verdict,
        }
    }

    /// Gives the flags of the exercise that the line was marked against, and the verdict.
    fn replay(&mut self, play: &PlayArgs) -> Result<(Option<String>, Verdict)> {
        let refusal = |what: &str| {
            let reason = format!("not accepted: it is for another {what}");
            Ok((None, Verdict::Fails { reason }))
        };
        let (puzzle_args, puzzle) = match &self.puzzle {
            Some((set, puzzle)) => match play.puzzle.difference_from(set, puzzle)? {
                Some(what) => return refusal(what),
                None => (*set, puzzle.clone()),
            },
            None => (&play.puzzle, play.puzzle.load()?),
        };
        let from = play.first_board(&puzzle)?;
        if self.from.as_ref().is_some_and(|set| *set != from) {
            return refusal("starting board");
        }
        let target = match (&self.target, play.target(&puzzle)?) {
            (_, None) => return Err(unreadable("the command has no --to")),
            (None, Some(own)) => own,
            (Some(set), Some(own)) if is_part_of(&own, set) => set.clone(),
            (Some(_), Some(_)) => return refusal("target"),
        };

        let moves = puzzle.parse_scramble(&play.moves.join(" "))?;
        let mut flags = puzzle_args.handout_flags(&puzzle);
        flags.extend(shell::board_flags(&puzzle, &from, target.first()));
        let flags = shell::joined(&flags);
        let exercise = Exercise {
            puzzle,
            from,
            target,
        };
        let verdict = exercise.mark(&moves)?;
        self.exercises.insert(flags.clone(), exercise);
        Ok((Some(flags), verdict))
    }
}

/// A handout may show a solved cube in another orientation than the teacher typed.
fn is_part_of(own: &Target, set: &Target) -> bool {
    let board = own.first().to_board();
    own.first() == set.first() || board.is_some_and(|board| set.contains(&board))
}
