//! The limits that keep one hand-in, such as a zip bomb, from using up the time or the memory.

use std::cell::Cell;
use std::io::Read;

use super::fault::{Fault, Result};
use crate::catalogue::Locale;

pub(super) const MIB: u64 = 1 << 20;

/// Levels of archives in one hand-in. A platform's zip round a student's own makes only two.
const MAX_NESTING: u64 = 4;
/// The largest dictionary for a decoder. It is twice what 7-Zip's strongest preset uses.
pub(super) const MAX_DICTIONARY_BYTES: u64 = 512 * MIB;
/// The room for an entry's name. A longer name counts as several entries.
pub(super) const BYTES_PER_ENTRY: u64 = 256;

#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    /// Files that are not junk.
    Files,
    /// Names that are listed, junk included.
    Entries,
    /// Bytes of sources and headers, which stay in memory.
    Sources,
    /// The same, for the whole class.
    ClassSources,
    /// Bytes of archives inside archives. Each is in memory only while it is read.
    Archives,
    /// Bytes that pass through a decoder. In a solid archive, that includes some of the junk.
    Scanned,
    Nesting,
}

impl Limit {
    const COUNT: usize = Self::Nesting as usize + 1;

    fn for_student(self) -> u64 {
        match self {
            // Homework has a few dozen files at most.
            Self::Files => 2_000,
            // A Python environment with large packages has tens of thousands.
            Self::Entries => 100_000,
            // Even a solution that lists every answer takes only about 1 MiB.
            Self::Sources => 16 * MIB,
            Self::ClassSources => 1024 * MIB,
            // Visual Studio leaves some 300 MB of precompiled headers in a project.
            Self::Archives => 512 * MIB,
            Self::Scanned => 2048 * MIB,
            Self::Nesting => MAX_NESTING,
        }
    }

    /// The limit for the folder or archives that hold all the students.
    fn for_class(self) -> u64 {
        match self {
            // These leave room for 600 students, with 5,000 entries and 400 MiB each.
            Self::Entries => 3_000_000,
            Self::Scanned => 256 * 1024 * MIB,
            // The whole class may be in one inner archive.
            Self::Archives => 2048 * MIB,
            _ => self.for_student(),
        }
    }

    pub(super) fn message(self, most: u64, locale: Locale) -> String {
        match self {
            Self::Files => locale.over_file_limit(most),
            Self::Entries => locale.over_entry_limit(most),
            Self::Sources => locale.over_source_limit(most / MIB),
            Self::ClassSources => locale.over_class_source_limit(most / MIB),
            Self::Archives => locale.over_archive_limit(most / MIB),
            Self::Scanned => locale.over_scan_limit(most / MIB),
            Self::Nesting => locale.over_nesting_limit(most),
        }
    }
}

/// How much of each limit a student, or the class, has used.
pub(super) struct Quota {
    most: fn(Limit) -> u64,
    used: [Cell<u64>; Limit::COUNT],
}

impl Quota {
    pub(super) fn for_student() -> Self {
        Self {
            most: Limit::for_student,
            used: Default::default(),
        }
    }

    pub(super) fn for_class() -> Self {
        Self {
            most: Limit::for_class,
            used: Default::default(),
        }
    }

    pub(super) fn left(&self, limit: Limit) -> u64 {
        (self.most)(limit) - self.used[limit as usize].get()
    }

    pub(super) fn check(&self, limit: Limit, amount: u64) -> Result<()> {
        if amount > self.left(limit) {
            return Err(Fault::Over(limit, (self.most)(limit)));
        }
        Ok(())
    }

    pub(super) fn spend(&self, limit: Limit, amount: u64) -> Result<()> {
        self.check(limit, amount)?;
        self.used[limit as usize].update(|used| used + amount);
        Ok(())
    }

    /// The most that an archive's index may take.
    pub(super) fn index_bytes(&self) -> u64 {
        (self.most)(Limit::Entries) * BYTES_PER_ENTRY
    }

    /// Reads to the end. It counts the bytes that really arrive, since a header may lie.
    pub(super) fn read(&self, limit: Limit, source: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let outcome = source.take(self.left(limit) + 1).read_to_end(&mut bytes);
        // A damaged file took time too, so it is counted before its error is returned.
        self.spend(limit, bytes.len() as u64)?;
        outcome?;
        Ok(bytes)
    }
}
