//! Building homework, which ran on the student's own computer though a judge might refuse it.

use magicboard_core::Result;
use magicboard_core::internal::Clock;

use super::builder::{Builder, Built};
use super::compile_error::CompileError;
use super::project::{Adaptation, Project, line_of_void_main};
use crate::platform::Platform;

/// Why a judge would have refused a program that was adapted.
pub(crate) struct Objection {
    pub(crate) adaptation: Adaptation,
    /// One line, safe to print.
    pub(crate) reason: String,
    pub(crate) line: Option<usize>,
}

impl Builder {
    /// Tries the project whole, and then its fallbacks. A failure is that of the whole.
    pub(crate) fn build_leniently(
        &self,
        project: &Project,
        platform: &Platform,
        clock: &Clock,
    ) -> Result<(Built, Option<Objection>)> {
        let whole = self.build_or_adapt(project, platform, clock)?;
        if matches!(&whole.0, Built::Failed(error) if !error.was_cut_off) {
            for fallback in project.fallbacks() {
                if let built @ (Built::Program(_), _) =
                    self.build_or_adapt(&fallback, platform, clock)?
                {
                    return Ok(built);
                }
            }
        }
        Ok(whole)
    }

    fn build_or_adapt(
        &self,
        project: &Project,
        platform: &Platform,
        clock: &Clock,
    ) -> Result<(Built, Option<Objection>)> {
        let Some(adaptation) = project.adaptation() else {
            return Ok((self.build(project, platform, clock)?, None));
        };
        let void_main = line_of_void_main(&project.files[0].text())
            .filter(|_| adaptation == Adaptation::VisualStudio);
        let objection = match void_main {
            Some(line) => Objection {
                adaptation,
                reason: self
                    .locale
                    .visual_studio_name(line, "void main", "int main"),
                line: Some(line),
            },
            None => match self.build(project, platform, clock)? {
                Built::Failed(error) if !error.was_cut_off => Objection::of(&error, adaptation),
                built => return Ok((built, None)),
            },
        };
        let built = self.build_layout(project.layout(Some(adaptation)), platform, clock)?;
        let is_adapted = matches!(built, Built::Program(_));
        Ok((built, is_adapted.then_some(objection)))
    }
}

impl Objection {
    fn of(error: &CompileError, adaptation: Adaptation) -> Self {
        Self {
            adaptation,
            reason: error
                .explanation
                .clone()
                .unwrap_or_else(|| error.first_error()),
            line: error.line,
        }
    }
}
