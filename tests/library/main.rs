//! The library, through its public interface.

mod arrays;
mod census;
mod checker;
mod families;
mod files;
mod formats;
mod input;
mod judges;
mod layers;
mod lists;
mod manual;
mod notation;
mod random;
mod reachability;
mod reference;
mod scrambles;
mod sets;
mod shared;

use magicboard::{Error, Judge};
use magicboard_testing::seeded;

fn judge(format: &str) -> Judge {
    Judge::new(format.parse().unwrap())
}

/// The output, the warnings, and the error if there was one.
fn try_answer(format: &str, input: impl AsRef<[u8]>) -> (String, Vec<String>, Option<Error>) {
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let result = judge(format).answer(input.as_ref(), &mut output, |warning| {
        warnings.push(warning.to_string())
    });
    (String::from_utf8(output).unwrap(), warnings, result.err())
}

#[track_caller]
fn answer(format: &str, input: impl AsRef<[u8]>) -> String {
    let (output, warnings, error) = try_answer(format, input);
    assert!(
        warnings.is_empty() && error.is_none(),
        "{warnings:?} {error:?}"
    );
    output
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes_of)
        .collect()
}
