//! The names of a store's files. Any that may be deleted has the puzzle's fingerprint in it, so that
//! it cannot be mistaken for someone else's.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use crate::census::sweep::levels::Version;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    Index,
    Lock,
    Shard(Version),
    /// A file that is being written.
    Part(u64),
}

impl Name {
    /// Two machines may be making the same shard, and each needs a file of its own.
    pub(super) fn random_part() -> Self {
        // Forked processes share their random keys, so the process and the time are mixed in.
        Self::Part(RandomState::new().hash_one((std::process::id(), SystemTime::now())))
    }

    pub(super) fn text(self, fingerprint: u64) -> String {
        match self {
            Self::Index => "census.index".into(),
            Self::Lock => "census.lock".into(),
            Self::Shard(Version { shard, distance }) => {
                format!("{fingerprint:016x}-{shard}-{distance}.shard")
            }
            Self::Part(number) => format!("{fingerprint:016x}-{number}.part"),
        }
    }

    /// The shard or part that has this very [`text`](Self::text), if any does.
    pub(super) fn parse(text: &str, fingerprint: u64) -> Option<Self> {
        let name = match text.split(['-', '.']).collect::<Vec<_>>()[..] {
            [_, shard, distance, _] => Self::Shard(Version {
                shard: shard.parse().ok()?,
                distance: distance.parse().ok()?,
            }),
            [_, number, _] => Self::Part(number.parse().ok()?),
            _ => return None,
        };
        (name.text(fingerprint) == text).then_some(name)
    }
}
