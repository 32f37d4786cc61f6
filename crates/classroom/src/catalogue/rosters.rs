//! Reading a roster, and finding its students.

use super::locale::messages;

messages! {
    pub(crate) fn empty_roster() {
        "the roster lists no student",
        "名单里没有学生",
    }
}
