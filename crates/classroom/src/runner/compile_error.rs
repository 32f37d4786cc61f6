//! What a student is told about a source that did not build.

use magicboard_core::internal::text::visible;

use super::attempt::FailedAttempt;
use super::build::Build;
use super::slip::Slip;
use crate::catalogue::Locale;

/// The first errors are the useful ones, and later ones often only follow from them.
const KEPT_MESSAGE_BYTES: usize = 8000;

/// A source that did not build. It prints as a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileError {
    /// One line on what happened, with the explanation if there is one. It is safe to print.
    pub reason: String,
    /// The line of the compiler's first error, from 1. A linker's error has one only if it is
    /// explained.
    pub line: Option<usize>,
    /// The everyday slip behind that error, where it is certain. It is safe to print, and names the
    /// line to change, which may come before [`line`](Self::line).
    pub explanation: Option<String>,
    /// The beginning of what the compiler printed, as UTF-8.
    pub words: Vec<u8>,
    /// The line of that which states the first error.
    heading: Option<String>,
    #[cfg_attr(not(feature = "teachers"), allow(dead_code))]
    pub(super) was_cut_off: bool,
    pub(crate) locale: Locale,
}

impl CompileError {
    pub(super) fn new(attempt: &FailedAttempt, build: &Build, locale: Locale) -> Self {
        let name = &build.layout.copies[0].own_name;
        let slip = attempt.slip.as_ref();
        let explanation = slip.map(|slip| slip.explanation(locale));
        let reason = match &explanation {
            Some(explanation) => locale.did_not_build_because(name, explanation),
            None if attempt.was_cut_off => locale.build_cut_off(name),
            None => locale.did_not_build(name),
        };
        let messages = &attempt.messages;
        let kept = &messages[..messages.floor_char_boundary(KEPT_MESSAGE_BYTES)];
        let first_error = attempt.errors.first();
        Self {
            reason,
            line: attempt.first_line().or(slip.and_then(Slip::line)),
            explanation,
            words: build.with_own_names(kept.as_bytes()),
            heading: first_error
                .map(|error| visible(build.with_own_names(error.heading.as_bytes()))),
            was_cut_off: attempt.was_cut_off,
            locale,
        }
    }

    /// The most useful single line: the reason if it explains the error, or else the compiler's own
    /// statement of its first error, if it made one. It is safe to print.
    pub fn first_error(&self) -> String {
        match (&self.explanation, &self.heading) {
            (None, Some(heading)) => heading.clone(),
            _ => self.reason.clone(),
        }
    }
}
