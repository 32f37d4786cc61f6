//! The ways in which a text file separates its cells.

/// Of equally common ones, the last is chosen.
const DELIMITERS: [char; 4] = [',', '，', ';', '\t'];

/// The text as a CSV reader can take it, and its delimiter, which is the one on most lines.
pub(super) fn as_csv(text: &str) -> (String, u8) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Some systems end each field with a tab, so that Excel keeps it as text.
    let text = text.replace("\t,", ",").replace("\t\n", "\n");
    let lines_with = |sign: char| text.lines().filter(|line| line.contains(sign)).count();
    let commonest = DELIMITERS.into_iter().max_by_key(|&sign| lines_with(sign));
    match commonest.filter(|&sign| lines_with(sign) > 0) {
        Some('，') => (text.replace('，', ","), b','),
        Some(sign) => (text, sign as u8),
        // A list that was typed by hand may have only a space after each number.
        None => {
            let split = |line: &str| line.trim().replacen([' ', '\u{3000}'], "\t", 1) + "\n";
            (text.lines().map(split).collect(), b'\t')
        }
    }
}
