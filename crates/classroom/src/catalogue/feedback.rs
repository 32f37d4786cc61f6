//! The pages of feedback.

use super::locale::messages;

messages! {
    pub(crate) fn marks_title() {
        "Marks",
        "成绩",
    }
}
