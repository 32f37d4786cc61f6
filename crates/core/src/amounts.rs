//! Sizes and large numbers, as people read them.

use std::fmt::Display;

const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/// A size such as `1.5 GiB`. It is rounded up, so that the amount named is enough.
pub fn bytes_text(bytes: f64) -> String {
    let power = ((bytes.log2() / 10.0) as usize).min(UNITS.len() - 1);
    match bytes / 1024f64.powi(power as i32) {
        amount if amount < 1024.0 => format!("{} {}", (amount * 10.0).ceil() / 10.0, UNITS[power]),
        _ => "more than 1,000 EiB".into(),
    }
}

/// A whole number with commas between the thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}
