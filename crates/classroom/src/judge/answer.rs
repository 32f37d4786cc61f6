//! Answering a whole input as it streams in.

use std::io::{self, ErrorKind, Read, Write};

use magicboard_core::internal::text::decoded;
use magicboard_core::{Error, Result};

use super::case::{Case, Tiles};
use super::case_reader::CaseReader;
use super::fast_path::{FastPath, Solution};
use super::format::Cases;
use super::problem::{Judge, repeated_tile_error};

/// Short inputs are over before the fast path's tables would pay.
const CASES_BEFORE_FAST_PATH: u64 = 16;
/// Answers are written once this many bytes of them wait, so that memory stays constant.
const MAX_PENDING_BYTES: usize = 1 << 16;

/// The input, and the answers that must go out before any more of it is waited for.
///
/// Writing each answer by itself would be slow, but someone who is typing must not be kept
/// waiting. So answers gather here, and every read of the input first writes them.
struct Exchange<R, W> {
    input: R,
    output: W,
    pending: Vec<u8>,
}

impl<R, W: Write> Exchange<R, W> {
    fn new(input: R, output: W) -> Self {
        Self {
            input,
            output,
            pending: Vec::new(),
        }
    }

    fn flush(&mut self) -> Result<()> {
        let written = self.output.write_all(&self.pending);
        // Some of the bytes may have gone out before a failure, so none are tried again.
        self.pending.clear();
        written.map_err(Error::Write)?;
        self.output.flush().map_err(Error::Write)
    }
}

impl<R: Read, W: Write> Read for Exchange<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The tokenizer unwraps this error, so that it is still reported as a failure to write.
        self.flush().map_err(io::Error::other)?;
        self.input.read(buffer)
    }
}

impl Judge {
    /// Answers every case, in constant memory, writing each answer before it waits for more input.
    /// `warn` hears of boards that repeat a tile and are answered `-1`. After an error in the
    /// input, every earlier answer has been written. If the output turns out to be a closed pipe
    /// by then, the input's error is still the one returned.
    pub fn answer(
        &mut self,
        input: impl Read,
        output: impl Write,
        warn: impl FnMut(Error),
    ) -> Result<()> {
        let exchange = Exchange::new(decoded(input), output);
        let mut reader = CaseReader::new(exchange, self.format.cases);
        let answered = self.answer_each(&mut reader, warn);
        let flushed = reader.source().flush();
        match (answered, flushed) {
            // A caller may take a closed pipe as a normal end, so it must not hide a bad input.
            (Err(error), Err(flush_error)) if is_broken_pipe(&flush_error) => Err(error),
            (_, Err(flush_error)) => Err(flush_error),
            (answered, Ok(())) => answered,
        }
    }

    fn answer_each<R: Read, W: Write>(
        &mut self,
        reader: &mut CaseReader<Exchange<R, W>>,
        mut warn: impl FnMut(Error),
    ) -> Result<()> {
        let mut fast_path = None;
        while let Some((case, line)) = reader.next()? {
            self.admit(&case).map_err(|error| error.at(line))?;
            if let Some(warning) = repeated_tile_error(&case) {
                warn(warning.at(line));
            }
            self.answer_one(&case, reader.source())?;

            if reader.seen() == CASES_BEFORE_FAST_PATH {
                fast_path = self.new_fast_path();
            }
            if let Some(fast_path) = &mut fast_path {
                self.answer_buffered(reader, fast_path);
            }
        }
        if self.is_interactive {
            return Ok(());
        }
        reader.finish()
    }

    fn answer_one<R, W: Write>(
        &mut self,
        case: &Case,
        exchange: &mut Exchange<R, W>,
    ) -> Result<()> {
        let answer = self.right_answer(case);
        exchange.pending.extend(answer.as_bytes());
        if exchange.pending.len() > MAX_PENDING_BYTES {
            exchange.flush()?;
        }
        Ok(())
    }

    /// The fast path, if it reads this format and its tables fit in memory. Without it the answers
    /// are the same, and only come more slowly.
    fn new_fast_path(&self) -> Option<FastPath> {
        let has_limits = match self.format.cases {
            Cases::Limited { .. } => true,
            Cases::Counted => false,
            Cases::One | Cases::Pairs => return None,
        };
        FastPath::new(has_limits).ok()
    }

    /// Lets the fast path answer as many as it can of the cases that are already in the buffer.
    fn answer_buffered<R: Read, W: Write>(
        &mut self,
        reader: &mut CaseReader<Exchange<R, W>>,
        fast_path: &mut FastPath,
    ) {
        let room = reader.room();
        reader.skim(|input, exchange| {
            let solve = &mut |tiles| self.solve_for_fast_path(tiles);
            fast_path.answer(input, room, &mut exchange.pending, solve)
        });
    }

    fn solve_for_fast_path(&mut self, tiles: Tiles) -> Option<Solution> {
        let moves = self.shortest(&Case::of(tiles))?;
        Some(Solution {
            length: moves.len(),
            text: self.answer_text(moves),
        })
    }
}

fn is_broken_pipe(error: &Error) -> bool {
    matches!(error, Error::Write(cause) if cause.kind() == ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::judge::format::Format;
    use magicboard_core::Puzzle;
    use magicboard_testing::{Dribble, chunk_sizes, seeded};

    const LINE_ENDS: &[&str] = &["\n", "\n", "\r\n", " \n", "\r", "\n\n", " ", "\t"];
    /// Up to this many cases at the end of an input are too short to fill the fast path's window.
    const CASES_IN_LAST_WINDOW: u64 = 3;

    /// The output, and the messages of the warnings and of the error.
    fn run(judge: &mut Judge, input: impl Read) -> (String, Vec<String>) {
        let mut output = Vec::new();
        let mut messages = Vec::new();
        let warn = |warning: Error| messages.push(warning.to_string());
        if let Err(error) = judge.answer(input, &mut output, warn) {
            messages.push(error.to_string());
        }
        (String::from_utf8(output).unwrap(), messages)
    }

    /// How many cases of a well-formed input the fast path answers.
    fn count_by_fast_path(judge: &mut Judge, input: impl Read) -> u64 {
        let exchange = Exchange::new(decoded(input), io::sink());
        let mut reader = CaseReader::new(exchange, judge.format.cases);
        judge.answer_each(&mut reader, |_| {}).unwrap();
        reader.by_fast_path
    }

    /// How many of these cases the fast path must take, when they are laid out tidily.
    fn fewest_by_fast_path(judge: &Judge, cases: &[Case]) -> u64 {
        let has_limits = judge.format.cases != Cases::Counted;
        let is_readable = |case: &&Case| !has_limits || u32::try_from(case.limit).is_ok();
        let readable = cases.iter().filter(is_readable).count() as u64;
        readable.saturating_sub(CASES_BEFORE_FAST_PATH + CASES_IN_LAST_WINDOW)
    }

    #[derive(Clone, Copy, Debug)]
    enum JudgeKind {
        Limits,
        Count,
        /// Most of its answers are too long for the fast path to keep.
        LongNames,
    }

    impl JudgeKind {
        const ALL: &[Self] = &[Self::Limits, Self::Count, Self::LongNames];

        fn judge(self) -> Judge {
            const LONG_NAMES: &str = r#"
                start = "1 2 3 4 / 5 6 7 8"
                move = [
                    { name = "turn", cycles = "(1 2 3 4 5 6 7)" },
                    { name = "swap", cycles = "(1 2)" },
                ]"#;
            let sicily = "sicily1151".parse().unwrap();
            match self {
                Self::Limits => Judge::new(sicily),
                Self::Count => Judge::new("thu-toy".parse().unwrap()),
                Self::LongNames => {
                    let puzzle = Puzzle::from_toml(LONG_NAMES).unwrap();
                    Judge::with_puzzle(sicily, &puzzle).unwrap()
                }
            }
        }
    }

    /// Any board, with a limit that is near its length, has several digits, or may pass 32 bits.
    fn any_case() -> impl Strategy<Value = Case> {
        let limit = prop_oneof![
            3 => 0..32_u64,
            1 => 0..1_u64 << 14,
            1 => 0..1_u64 << 33,
            1 => any::<u64>(),
        ];
        let board = Just([0, 1, 2, 3, 4, 5, 6, 7]).prop_shuffle();
        (limit, board).prop_map(|(limit, board)| Case {
            limit,
            ..Case::of(board)
        })
    }

    /// A byte is deleted, or one is inserted, or both.
    #[derive(Clone, Debug)]
    struct Typo {
        place: Index,
        deletes: bool,
        inserted: Option<u8>,
    }

    impl Typo {
        fn apply(&self, input: &mut Vec<u8>) {
            // Earlier typos may have deleted all of a very short input.
            if input.is_empty() {
                return;
            }
            let start = self.place.index(input.len());
            let end = start + usize::from(self.deletes);
            input.splice(start..end, self.inserted);
        }
    }

    fn any_typo() -> impl Strategy<Value = Typo> {
        let byte = select(&b"0123456789 \n\r,-/:x!\0\xff"[..]);
        let inserted = proptest::option::weighted(0.7, byte);
        (any::<Index>(), any::<bool>(), inserted).prop_map(|(place, deletes, inserted)| Typo {
            place,
            deletes,
            inserted,
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        /// A few bytes at a time never fill the fast path's window, so the tokenizer reads them.
        #[test]
        fn the_fast_path_equals_the_tokenizer_on_tidy_and_damaged_input(
            kind in select(JudgeKind::ALL),
            cases in vec(any_case(), 0..400),
            line_end in select(LINE_ENDS),
            typos in vec(any_typo(), 0..4),
            chunk_sizes in chunk_sizes(),
        ) {
            let mut judge = kind.judge();
            let tidy = judge.format.cases.write(&cases);
            let mut damaged = tidy.replace('\n', line_end).into_bytes();
            for typo in &typos {
                typo.apply(&mut damaged);
            }

            // The comparison means something only if one side uses the fast path and one does not.
            let by_fast_path = count_by_fast_path(&mut judge, tidy.as_bytes());
            prop_assert!(by_fast_path >= fewest_by_fast_path(&judge, &cases), "it took only {by_fast_path}");
            let dribble = Dribble::new(tidy.as_bytes(), &chunk_sizes);
            prop_assert_eq!(count_by_fast_path(&mut judge, dribble), 0);

            for input in [tidy.as_bytes(), &damaged] {
                let fast = run(&mut judge, input);
                let slow = run(&mut judge, Dribble::new(input, &chunk_sizes));
                prop_assert_eq!(fast, slow);
            }
        }
    }

    #[test]
    fn no_bytes_cause_a_panic_in_any_format() {
        for format in Format::all() {
            // The runs share a judge, so that its table is built only once.
            let judge = RefCell::new(Judge::new(format));
            let byte = prop_oneof![any::<u8>(), Just(b'1'), Just(b' ')];
            let overwrites = vec((0..format.sample.len(), byte), 1..6);
            proptest!(seeded(300), |(overwrites in overwrites)| {
                let mut input = format.sample.as_bytes().to_vec();
                for (offset, byte) in overwrites {
                    input[offset] = byte;
                }
                let (_, messages) = run(&mut judge.borrow_mut(), &input[..]);
                for message in messages {
                    prop_assert!(message.starts_with("line "), "{format}: {message:?}");
                    prop_assert!(!message.contains(char::is_control), "{format}: {message:?}");
                }
            });
        }
    }
}
