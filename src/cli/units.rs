//! Sizes and times, as people write them.

use std::time::Duration;

/// The first letter of each unit, from bytes up.
const UNITS: &str = "BKMGTPE";

pub(crate) fn parse_bytes(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    match (number.trim().parse::<f64>(), power_of_1024(unit)) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("expected a size such as 512M or 4G".into()),
    }
}

/// `MiB`, `MB` and `M` all mean the same, in either case.
fn power_of_1024(unit: &str) -> Option<usize> {
    let unit = unit.to_ascii_uppercase();
    if unit.is_empty() {
        return Some(0);
    }
    let letter = match unit.as_bytes() {
        [letter] => letter,
        [letter, b'B'] | [letter, b'I', b'B'] if *letter != b'B' => letter,
        _ => return None,
    };
    UNITS.bytes().position(|known| known == *letter)
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 10 or 0.5".into())
}
