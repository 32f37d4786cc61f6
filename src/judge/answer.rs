//! Answering a whole input as it streams in.

use std::io::{self, Read, Write};

use super::Judge;
use super::case::{Case, CaseReader};
use super::format::Cases;
use super::plain::Plain;
use crate::error::{Error, Result};
use crate::text::decoded;

/// Short inputs are over before the fast path's tables would pay.
const CASES_BEFORE_FAST_PATH: u64 = 16;
const MOST_PENDING_BYTES: usize = 1 << 16;

/// The input, and the answers that must go out before any more of it is waited for.
struct Exchange<R, W> {
    input: R,
    output: W,
    pending: Vec<u8>,
}

impl<R, W: Write> Exchange<R, W> {
    fn flush(&mut self) -> Result<()> {
        let written = self
            .output
            .write_all(&self.pending)
            .and_then(|()| self.output.flush());
        self.pending.clear();
        written.map_err(Error::Write)
    }
}

impl<R: Read, W: Write> Read for Exchange<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.flush().map_err(io::Error::other)?;
        self.input.read(buffer)
    }
}

impl Judge {
    /// Answers every case, in constant memory, writing each answer before it waits for more input.
    /// `warn` hears of boards that repeat a tile and are answered `-1`. After an error in the input,
    /// every earlier answer has been written.
    pub fn answer(
        &mut self,
        input: impl Read,
        output: impl Write,
        warn: impl FnMut(Error),
    ) -> Result<()> {
        let mut reader = CaseReader::new(
            Exchange {
                input: decoded(input),
                output,
                pending: Vec::new(),
            },
            self.format.cases,
        );
        let answered = self.answer_each(&mut reader, warn);
        reader.tokens.source().flush().and(answered)
    }

    fn answer_each<R: Read, W: Write>(
        &mut self,
        reader: &mut CaseReader<Exchange<R, W>>,
        mut warn: impl FnMut(Error),
    ) -> Result<()> {
        let mut plain = None;
        while let Some((case, line)) = reader.next()? {
            self.admit(&case).map_err(|error| error.at(line))?;
            let exchange = reader.tokens.source();
            exchange.pending.extend(self.right_answer(&case).bytes());
            if let Some(tile) = case.repeated_tile() {
                warn(
                    Error::invalid(format!(
                        "the tile {tile} appears twice, so the board cannot be reached"
                    ))
                    .at(line),
                );
            }
            if exchange.pending.len() > MOST_PENDING_BYTES {
                exchange.flush()?;
            }
            if self.format.has_minus_one() && reader.seen == CASES_BEFORE_FAST_PATH {
                plain = Plain::new(self.format.cases != Cases::Counted).ok();
            }
            if let Some(plain) = &mut plain {
                self.skim(reader, plain);
            }
        }
        if self.is_interactive {
            Ok(())
        } else {
            reader.finish()
        }
    }

    fn skim<R: Read, W: Write>(
        &mut self,
        reader: &mut CaseReader<Exchange<R, W>>,
        plain: &mut Plain,
    ) {
        let room = reader.room();
        reader.tokens.skim(|input, exchange| {
            let taken = plain.answer(input, room, &mut exchange.pending, |tiles| {
                let steps = self.shortest(&Case::of(tiles))?;
                Some((steps.len(), self.written(Some(steps))))
            });
            reader.seen += taken.cases;
            reader.line += taken.line_feeds;
            (taken.bytes, taken.line_feeds)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::pack;
    use crate::testing::{Dribble, seeds, shuffled};

    fn run(judge: &mut Judge, input: impl Read) -> (String, Vec<String>) {
        let (mut output, mut messages) = (Vec::new(), Vec::new());
        let result = judge.answer(input, &mut output, |warning| {
            messages.push(warning.to_string())
        });
        messages.extend(result.err().map(|error| error.to_string()));
        (String::from_utf8(output).unwrap(), messages)
    }

    /// A few bytes at a time never fill the fast path's window, so the tokenizer reads them all.
    #[test]
    fn the_fast_path_equals_the_tokenizer_on_tidy_and_damaged_input() {
        let long_names = crate::Puzzle::from_toml(
            r#"start = "1 2 3 4 / 5 6 7 8"
            move = [{ name = "turn", cycles = "(1 2 3 4 5 6 7)" }, { name = "swap", cycles = "(1 2)" }]"#,
        );
        let [sicily, toy] = ["sicily1151", "thu-toy"].map(|name| name.parse().unwrap());
        let mut judges = [
            Judge::new(sicily),
            Judge::new(toy),
            Judge::with_puzzle(sicily, &long_names.unwrap()).unwrap(),
        ];
        for mut random in seeds(600) {
            let judge = &mut judges[random.usize(..3)];
            let case = |_| Case {
                limit: random.u64(..) >> random.choice([0, 31, 50, 59, 59, 59]).unwrap(),
                ..Case::of(pack(&shuffled(8, &mut random)))
            };
            let cases: Vec<Case> = (0..300).map(case).collect();
            let line_end = random
                .choice(["\n", "\n", "\r\n", " \n", "\r", "\n\n", " ", "\t"])
                .unwrap();
            let mut input = judge
                .format
                .cases
                .write(&cases)
                .replace('\n', line_end)
                .into_bytes();
            for _ in 0..random.usize(..4) {
                let (at, byte) = (
                    random.usize(..input.len()),
                    random.choice(*b"0123456789 \n\r,-/:x!\0\xff").unwrap(),
                );
                input.splice(
                    at..at + random.usize(..2),
                    [byte].into_iter().take(random.usize(..3)),
                );
            }
            assert_eq!(run(judge, &input[..]), run(judge, Dribble(&input, random)));
        }
    }

    #[test]
    fn no_bytes_cause_a_panic_in_any_format() {
        for format in crate::Format::all() {
            let mut judge = Judge::new(format);
            for mut random in seeds(300) {
                let mut input = format.sample.as_bytes().to_vec();
                (0..random.usize(1..6)).for_each(|_| {
                    input[random.usize(..format.sample.len())] =
                        [random.u8(..), b'1', b' '][random.usize(..3)]
                });
                let (_, messages) = run(&mut judge, &input[..]);
                assert!(
                    messages.iter().all(|message| message.starts_with("line ")
                        && !message.contains(char::is_control))
                );
            }
        }
    }
}
