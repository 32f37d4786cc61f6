//! The strict check of a test input.

use std::io::Read;

use super::check::read_limited;
use super::{Cases, Judge};
use crate::error::{Result, refuse};
use crate::text::quoted;

impl Judge {
    /// Checks that an input is one that the judge could give: within its limits, with no repeated tile,
    /// and laid out byte for byte as its sample is. Returns the number of cases.
    pub fn validate(&mut self, input: impl Read) -> Result<usize> {
        let Some(mut input) = read_limited(input)? else {
            refuse!("the input is longer than the limit of 256 MiB")
        };
        if input.is_empty() {
            refuse!(1 => "the input is empty");
        }
        let mut cases = Vec::new();
        for (case, line) in self.read_cases(&input[..])? {
            match (case.repeated_tile(), self.format.cases) {
                (Some(tile), _) => refuse!(line => "the tile {tile} appears twice"),
                (_, Cases::Limited { highest }) if case.limit > highest => {
                    refuse!(line => "the move limit is above {highest}")
                }
                _ => cases.push(case),
            }
        }
        let mut expected = self.format.cases.write(&cases).into_bytes();
        if self.format.cases == Cases::Pairs {
            // A start and its target may also share a line.
            for (expected, found) in expected
                .iter_mut()
                .zip(&input)
                .skip(8)
                .step_by(18)
                .filter(|(_, found)| **found == b' ')
            {
                *expected = *found;
            }
        }
        // With a last line that is empty in both, neither can end without a difference being seen.
        for text in [&mut input, &mut expected] {
            text.push(b'\n');
        }
        let [found, expected] = [&input, &expected]
            .map(|text| text.split_inclusive(|&byte| byte == b'\n').chain([&[][..]]));
        let Some((line, (found, expected))) = (1..)
            .zip(found.zip(expected))
            .find(|(_, (found, expected))| found != expected)
        else {
            return Ok(cases.len());
        };
        match (
            found.strip_suffix(b"\n").unwrap_or(found),
            expected.trim_ascii_end(),
        ) {
            _ if found.is_empty() => refuse!(line - 1 => "the last line has no line feed"),
            (_, []) => {
                refuse!(line - u64::from(expected.is_empty()) => "expected the end of the input")
            }
            ([], expected) => refuse!(line => "expected {} on this line", quoted(expected)),
            (found, expected) => {
                refuse!(line => "expected exactly {}, not {}", quoted(expected), quoted(found))
            }
        }
    }
}
