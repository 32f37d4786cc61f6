//! What the text of one cell is.

use super::words::{folded, is_chinese};

/// No name or heading is longer. The cut bounds the memory of a long text that many cells share.
const MAX_CELL_CHARS: usize = 100;
/// What pasted text brings along unseen.
const ZERO_WIDTH: [char; 6] = [
    '\u{200b}', '\u{200e}', '\u{200f}', '\u{202c}', '\u{202d}', '\u{feff}',
];
/// Parts of the labels in a footer.
const CHINESE_LABELS: &str =
    "合计 总计 小计 平均 最高 最低 人数 签名 签字 备注 说明 教师 老师 制表 日期";
const ENGLISH_LABELS: &str = "total,average,count,signature,teacher,instructor,points possible";

/// The text on one line, without its padding or the marks that keep Excel from reading a number:
/// `="0123"` and `'0123`.
pub(super) fn tidied(text: &str) -> String {
    let kept = text.chars().take(MAX_CELL_CHARS);
    let text: String = kept.filter(|it| !ZERO_WIDTH.contains(it)).collect();
    let text = text.trim().trim_start_matches(['=', '\'', '`']);
    let mut tidy = String::new();
    for word in text.trim_matches('"').split_whitespace() {
        // A name of two characters is often padded to the width of three.
        let is_padding = tidy.ends_with(is_chinese) && word.starts_with(is_chinese);
        if !tidy.is_empty() && !is_padding {
            tidy.push(' ');
        }
        tidy += word;
    }
    tidy
}

/// The student number in a cell: digits, perhaps with letters and hyphens.
pub(super) fn student_number(cell: &str) -> Option<String> {
    let cell = folded(cell).replace(' ', "");
    // A star marks a student who is repeating the course, and `.0` a number that was a float.
    let number = cell.trim_matches('*');
    let number = number.strip_suffix(".0").unwrap_or(number);
    if has_thousands_separators(number) {
        return Some(number.replace([',', '.'], ""));
    }
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_' | '/');
    (has_digit(number) && number.chars().all(is_allowed)).then(|| number.into())
}

/// Whether it is like `20,230,001`, which a spreadsheet's number format makes of a student number.
fn has_thousands_separators(text: &str) -> bool {
    let groups: Vec<&str> = text.split([',', '.']).collect();
    let is_digits = |group: &&str| group.parse::<u16>().is_ok();
    groups.len() > 1 && groups.iter().all(is_digits) && groups[1..].iter().all(|it| it.len() == 3)
}

/// Whether it is in scientific notation, as `2.02301E+11` is.
pub(super) fn is_rounded(cell: &str) -> bool {
    cell.contains(['E', 'e']) && cell.contains(['.', '+']) && cell.parse::<f64>().is_ok()
}

/// Whether it looks like a name, even with no heading or number to say so.
pub(super) fn is_name(cell: &str) -> bool {
    has_letters(cell) && !has_digit(cell) && !cell.contains('@')
}

/// Whether it has two or more. One is more likely a sex, a grade or a unit.
pub(super) fn has_letters(cell: &str) -> bool {
    cell.chars().filter(|it| it.is_alphabetic()).count() > 1
}

/// Whether it belongs to a title or a footer.
pub(super) fn is_label(cell: &str) -> bool {
    let mut chinese = CHINESE_LABELS.split(' ');
    let mut english = ENGLISH_LABELS.split(',');
    cell.contains([':', '：'])
        || chinese.any(|label| cell.contains(label))
        || english.any(|label| cell.eq_ignore_ascii_case(label))
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(|it: char| it.is_ascii_digit())
}

/// A column as a spreadsheet names it: A for 0, and AA for 26.
pub(super) fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        rest => format!("{}{last}", column_letters(rest - 1)),
    }
}
