//! Where the rows of a written board end. In order of strength, they are marked by:
//!
//! ```text
//! a slash                               5 8 7 6 / 4 1 2 3
//! groups                                [5, 8, 7, 6], [4, 1, 2, 3]     5 8 7 6; 4 1 2 3
//! a separator found only in the middle  5876,4123                      5,8,7,6 4,1,2,3
//! ```
//!
//! The last matters only to a puzzle that is read clockwise, and that has two equal rows.

use super::tidy::Word;

pub(super) const ROW_BREAK: &str = "/";

/// A doubled one is an empty cell of a table.
const SEPARATORS: [&str; 8] = ["\n", "\t", ",", " ", "\"", "\t\t", ",,", ";;"];

/// The words between each closing bracket or divider and the next.
pub(super) fn groups<'w, 't>(words: &'w [Word<'t>]) -> impl Iterator<Item = &'w [Word<'t>]> {
    words.chunk_by(|_, next| !next.begins_group)
}

/// The words' text, with `/` wherever they mark a row. A puzzle that is being defined has no
/// `row_count` yet. `middle` is the word that would begin the second of two equal rows.
pub(super) fn with_row_breaks<'w>(
    words: &'w [Word],
    row_count: Option<usize>,
    middle: Option<usize>,
) -> Vec<&'w str> {
    let has_slashes = words.iter().any(|word| word.text == ROW_BREAK);
    let group_count = groups(words).count();
    // In `5;8;7;6;3;2;1;4` the groups are only tiles.
    let are_groups_tiles = group_count == words.len() && Some(group_count) != row_count;
    let are_groups_rows = group_count > 1 && !are_groups_tiles;
    let middle = middle.filter(|&middle| stands_out(words, middle));

    let mut texts = Vec::with_capacity(words.len() + 1);
    for (index, word) in words.iter().enumerate() {
        let begins_row = match are_groups_rows {
            true => index > 0 && word.begins_group,
            false => Some(index) == middle,
        };
        if begins_row && !has_slashes {
            texts.push(ROW_BREAK);
        }
        texts.push(&*word.text);
    }
    texts
}

/// Whether some separator comes before this word, and between no others.
fn stands_out(words: &[Word], middle: usize) -> bool {
    SEPARATORS.iter().any(|separator| {
        let has_it = |index: usize| words[index].gap.contains(separator);
        has_it(middle) && (1..words.len()).all(|index| index == middle || !has_it(index))
    })
}

/// The words of each row.
pub(super) fn split_rows<W: AsRef<str>>(words: &[W]) -> impl Iterator<Item = &[W]> {
    words.split(|word| word.as_ref() == ROW_BREAK)
}

pub(super) fn has_row_breaks(words: &[impl AsRef<str>]) -> bool {
    words.iter().any(|word| word.as_ref() == ROW_BREAK)
}
