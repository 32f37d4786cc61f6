//! Moodle's exports, in which one student may have several top-level items.
//!
//! ```text
//! 张三_12345_assignsubmission_file_/main.cpp         a folder, with or without the last `_`
//! 张三_12345_assignsubmission_onlinetext_/           a second folder
//! 张三_12345_assignsubmission_file_main.cpp          or flat files
//! ```

use super::container::joined;
use super::layout::Item;

/// Moodle puts this between the student and the kind of submission.
pub(in crate::grade) const MARK: &str = "_assignsubmission_";

/// Pairs an item with a key that is the same for all the items of one student. A flat file
/// `…_file_main.cpp` becomes `…_file_/main.cpp`, so that an `#include` finds its header.
pub(super) fn with_owner(mut item: Item) -> (String, Item) {
    let Some((student, rest)) = item.name.split_once(MARK) else {
        return (item.name.clone(), item);
    };
    let key = format!("{student}{MARK}");
    if let Some((kind, file)) = rest.split_once('_').filter(|(_, file)| !file.is_empty()) {
        for entry in &mut item.entries {
            entry.path = joined(file, &entry.path);
        }
        item.name = format!("{key}{kind}_");
    }
    (key, item)
}
