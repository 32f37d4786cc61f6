//! Numbers in someone's text.

/// A run of decimal digits as a number. One that is too large becomes `u64::MAX`.
pub fn natural(digits: impl AsRef<[u8]>) -> Option<u64> {
    let digits = digits.as_ref();
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let mut number: u64 = 0;
    for digit in digits {
        let value = u64::from(digit - b'0');
        number = number.saturating_mul(10).saturating_add(value);
    }
    Some(number)
}
