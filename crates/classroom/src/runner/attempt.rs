//! A dialect in which a source did not build, and choosing which of several to report.

use std::cmp::Reverse;

use super::build::{Build, Compiled};
use super::diagnostic::Diagnostic;
use super::slip::Slip;

pub(super) struct FailedAttempt {
    pub(super) messages: String,
    pub(super) errors: Vec<Diagnostic>,
    pub(super) slip: Option<Slip>,
    pub(super) was_cut_off: bool,
    /// Whether the compiler refused the dialect's flag, and so never read the source.
    lacks_dialect: bool,
}

impl FailedAttempt {
    pub(super) fn new(build: &Build, compiled: Compiled) -> Self {
        let family = build.language().family;
        let mut errors = Diagnostic::all(&compiled.messages, build.copy_name(), family);
        // A line's number always refers to the entry.
        let other_files = &build.layout.copies[1..];
        for error in &mut errors {
            if other_files
                .iter()
                .any(|it| error.heading.contains(&it.path))
            {
                error.line = None;
            }
        }
        let has_line = errors.iter().any(|error| error.line.is_some());
        let names_flag = build.dialect.iter().any(|flag| {
            // rustc writes `--edition` without its value.
            let name = flag.split('=').next().unwrap_or(flag);
            compiled.messages.contains(name)
        });
        Self {
            slip: Slip::behind(errors.first(), &build.layout.text, family),
            was_cut_off: compiled.ending.is_cut_off(),
            lacks_dialect: names_flag && !has_line,
            messages: compiled.messages,
            errors,
        }
    }

    /// Whether it is a waste of time to try another dialect.
    pub(super) fn is_final(&self) -> bool {
        self.was_cut_off || self.slip.as_ref().is_some_and(Slip::breaks_every_dialect)
    }

    pub(super) fn first_line(&self) -> Option<usize> {
        self.errors.first()?.line
    }

    /// The attempt whose first error is likeliest to be the student's own slip.
    ///
    /// Such a slip is an error in every dialect, while an array named `hash` is one only in some.
    /// So the first error that the most dialects share wins, and of equals the earliest attempt.
    pub(super) fn most_telling(attempts: &[Self]) -> Option<&Self> {
        attempts.iter().min_by_key(|attempt| {
            let line = attempt.first_line();
            let sharing = attempts.iter().filter(|other| other.has_error_at(line));
            Reverse((
                !attempt.lacks_dialect,
                attempt.is_final() && !attempt.was_cut_off,
                attempt.has_reached_linker(),
                sharing.count(),
            ))
        })
    }

    fn has_error_at(&self, line: Option<usize>) -> bool {
        line.is_some() && self.errors.iter().any(|error| error.line == line)
    }

    /// Then the whole source was right in this dialect, but for something that it never defines.
    fn has_reached_linker(&self) -> bool {
        let first = self.errors.first();
        first.is_some_and(|error| error.says("undefined reference"))
    }
}
