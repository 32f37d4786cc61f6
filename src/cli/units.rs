//! Sizes, times and large numbers, as people write them.

use std::fmt::Display;
use std::time::Duration;

const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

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
    if unit.is_empty() {
        return Some(0);
    }
    UNITS.iter().position(|name| {
        let forms = [name, &name[..1], &name.replace('i', "")];
        forms.iter().any(|form| form.eq_ignore_ascii_case(unit))
    })
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 10 or 0.5".into())
}

/// Rounded up, so that the amount named is enough.
pub(crate) fn bytes_text(bytes: f64) -> String {
    let power = ((bytes.log2() / 10.0) as usize).min(UNITS.len() - 1);
    match bytes / 1024f64.powi(power as i32) {
        amount if amount < 1024.0 => format!("{} {}", (amount * 10.0).ceil() / 10.0, UNITS[power]),
        _ => "more than 1,000 EiB".into(),
    }
}

/// With commas between the thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}
