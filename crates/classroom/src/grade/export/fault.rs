//! Why something in an export cannot be read.

use std::io;

use super::limits::Limit;
use crate::catalogue::Locale;

pub(super) type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug)]
pub(super) enum Fault {
    NotAnExport,
    Link,
    /// A FIFO, a socket or a device.
    Special,
    Damaged,
    Password,
    Unsupported,
    /// An error of the operating system, in its own words.
    System(String),
    LeavesFolder,
    /// The limit that was passed, and its value.
    Over(Limit, u64),
}

impl Fault {
    /// Whether the student's whole hand-in is refused. After any other fault, the rest still counts.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self, Self::LeavesFolder | Self::Over(..))
    }

    /// The message about `name`, which must be safe to print.
    pub(super) fn line(&self, name: &str, locale: Locale) -> String {
        let cause = match self {
            Self::NotAnExport => locale.neither_folder_nor_archive(),
            Self::Link => locale.link_is_not_followed(),
            Self::Special => locale.not_a_regular_file(),
            Self::Damaged => locale.archive_is_damaged(),
            Self::Password => locale.archive_has_password(),
            Self::Unsupported => locale.archive_is_unsupported(),
            Self::System(cause) => cause.clone(),
            Self::LeavesFolder => locale.path_leaves_its_folder(),
            Self::Over(limit, most) => limit.message(*most, locale),
        };
        locale.unreadable(name, cause)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        // An error with no code comes from a decoder, and its words would not help a teacher.
        match error.raw_os_error() {
            Some(_) => Self::System(error.to_string()),
            None => Self::Damaged,
        }
    }
}
