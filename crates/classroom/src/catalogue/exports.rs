//! Reading what a class handed in.

use super::locale::messages;

messages! {
    pub(crate) fn is_a_link() {
        "it is a link",
        "是链接",
    }
}
