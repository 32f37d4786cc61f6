//! The strict check of a test input.
//!
//! It reads the cases tolerantly, writes them again as the judge would, and compares the two texts.
//! So there is no second, strict parser to keep in agreement with the first.

use std::io::Read;

use magicboard_core::Result;
use magicboard_core::internal::refuse;
use magicboard_core::internal::text::{grouped, quoted};

use super::case::{CELLS, Case};
use super::format::Cases;
use super::problem::Judge;
use super::size_limit::read_limited;

/// The bytes of a case in a format of pairs: two boards of digits, each with one byte after it.
const PAIR_BYTES: usize = 2 * (CELLS + 1);

impl Judge {
    /// Checks that an input is one that the judge could give: within its limits, with no repeated
    /// tile, and laid out byte for byte as its sample is. Returns the number of cases.
    pub fn validate(&mut self, input: impl Read) -> Result<usize> {
        let Some(input) = read_limited(input)? else {
            refuse!("the input is longer than the limit of 256 MiB");
        };
        if input.is_empty() {
            refuse!(1 => "the input is empty");
        }

        let mut cases = Vec::new();
        for (case, line) in self.read_cases(&input[..])? {
            self.validate_case(&case).map_err(|error| error.at(line))?;
            cases.push(case);
        }

        let most = self.format.cases.most();
        if self.format.cases == Cases::Counted && !(1..=most).contains(&cases.len()) {
            refuse!(1 => "the count must be from 1 to {}", grouped(most));
        }

        let mut expected = self.format.cases.write(&cases).into_bytes();
        if self.format.cases == Cases::Pairs {
            allow_pairs_on_one_line(&input, &mut expected);
        }
        compare_lines(&input, &expected)?;
        Ok(cases.len())
    }

    fn validate_case(&self, case: &Case) -> Result<()> {
        if let Some(tile) = case.repeated_tile() {
            refuse!("the tile {tile} appears twice");
        }
        if let Cases::Limited { highest } = self.format.cases
            && case.limit > highest
        {
            refuse!("the move limit is above {highest}");
        }
        Ok(())
    }
}

/// A start and its target may share a line, so expect a space between them where the input has one.
fn allow_pairs_on_one_line(input: &[u8], expected: &mut [u8]) {
    for after_start in (CELLS..expected.len()).step_by(PAIR_BYTES) {
        if input.get(after_start) == Some(&b' ') {
            expected[after_start] = b' ';
        }
    }
}

/// Fails at the first line that differs.
fn compare_lines(input: &[u8], expected: &[u8]) -> Result<()> {
    // Split like this, a text that ends with a line feed has an empty last line. The expected text
    // has no other empty line.
    let mut input_lines = input.split(|&byte| byte == b'\n');
    let mut expected_lines = expected.split(|&byte| byte == b'\n');
    for line in 1.. {
        match (input_lines.next(), expected_lines.next()) {
            (Some(found), Some(expected)) => compare_line(found, expected, line)?,
            (None, Some(_)) => refuse!(line - 1 => "the last line has no line feed"),
            (Some(_), None) => refuse!(line - 1 => "expected the end of the input"),
            (None, None) => break,
        }
    }
    Ok(())
}

fn compare_line(found: &[u8], expected: &[u8], line: u64) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    if expected.is_empty() {
        refuse!(line => "expected the end of the input");
    }
    if found.is_empty() {
        refuse!(line => "expected {} on this line", quoted(expected));
    }
    refuse!(line => "expected exactly {}, not {}", quoted(expected), quoted(found))
}
