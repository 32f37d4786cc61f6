//! Turning projects in one language into programs.

use std::io;
use std::sync::Arc;

use magicboard_core::internal::Clock;
use magicboard_core::internal::text::{quoted, shortened};
use magicboard_core::{Error, Result};

use super::attempt::FailedAttempt;
use super::build::Build;
use super::compile_error::CompileError;
use super::compiler::Compiler;
use super::confine::Confinement;
use super::language::Language;
use super::process::Limits;
use super::program::{Program, Setting};
use super::project::{Layout, Project};
use super::scratch::Streams;
use super::source_file::SourceFile;
use crate::catalogue::Locale;
use crate::platform::Platform;

const MAX_CAUSE_CHARS: usize = 300;

/// A language's compiler, and the rights with which it and its programs run.
#[derive(Clone, Debug)]
pub(crate) struct Builder {
    pub(super) language: &'static Language,
    pub(super) compiler: Compiler,
    pub(super) confinement: Option<Arc<Confinement>>,
    /// A build whose folder has precompiled headers.
    pub(super) precompiled: Option<Arc<Build>>,
    pub(super) locale: Locale,
}

/// What came of building a source.
#[derive(Clone, Debug)]
pub enum Built {
    /// It can be run.
    Program(Program),
    /// The compiler refused it.
    Failed(CompileError),
}

/// What came of trying to confine a builder.
pub(crate) enum Confined {
    Yes(Builder),
    /// Why not, safe to print.
    No(#[cfg_attr(not(feature = "teachers"), allow(dead_code))] String),
}

impl Builder {
    /// It is not confined yet. It fails if there is no compiler, and then names the file that needs one.
    pub(crate) fn new(
        language: &'static Language,
        needed_by: &[u8],
        locale: Locale,
    ) -> Result<Self> {
        let Some(compiler) = Compiler::of(language) else {
            let [compiler, source] = [language.compilers[0], language.installed_by];
            let message = locale.missing_compiler(quoted(needed_by), compiler, source);
            return Err(Error::invalid(message));
        };
        Ok(Self {
            language,
            compiler,
            confinement: None,
            precompiled: None,
            locale,
        })
    }

    /// Confinement counts as working only once a program that is known to be right has been built
    /// and run under it. Otherwise a student would be blamed for a compiler that it had broken.
    pub(crate) fn confined(&self, clock: &Clock) -> Result<Confined> {
        super::disk::ensure_room(self.locale)?;
        let tried = Confinement::new(self.language, &self.compiler).and_then(|confinement| {
            let builder = Self {
                compiler: confinement.compiler().clone(),
                confinement: Some(Arc::new(confinement)),
                ..self.clone()
            };
            builder.try_empty_program(clock)?;
            Ok(builder)
        });
        clock.check()?;
        Ok(match tried {
            Ok(builder) => Confined::Yes(builder),
            Err(cause) => {
                let cause = cause.to_string().trim().replace('\n', " ");
                Confined::No(shortened(cause, MAX_CAUSE_CHARS))
            }
        })
    }

    /// Builds a project as this judge would.
    pub(crate) fn build(
        &self,
        project: &Project,
        platform: &Platform,
        clock: &Clock,
    ) -> Result<Built> {
        self.build_layout(project.layout(None), platform, clock)
    }

    /// Builds it in the first of the judge's dialects that accepts it.
    pub(super) fn build_layout(
        &self,
        layout: Layout,
        platform: &Platform,
        clock: &Clock,
    ) -> Result<Built> {
        let mut build = Build::new(self.clone(), layout, platform)?;
        let mut attempts = Vec::new();
        for dialect in self.language.dialects_on(platform) {
            build.dialect = dialect;
            let compiled = build.compile(clock)?;
            if compiled.ending.is_success() && build.has_made_a_program() {
                return Ok(Built::Program(Program {
                    words: build.command(),
                    build: Some(Arc::new(build)),
                    is_sanitized: false,
                }));
            }
            attempts.push(FailedAttempt::new(&build, compiled));
            if attempts.last().is_some_and(FailedAttempt::is_final) {
                break;
            }
        }
        let attempt = FailedAttempt::most_telling(&attempts).expect("every language has a dialect");
        Ok(Built::Failed(CompileError::new(
            attempt,
            &build,
            self.locale,
        )))
    }

    fn try_empty_program(&self, clock: &Clock) -> io::Result<()> {
        let platform = &Platform::GENEROUS;
        let file = SourceFile {
            path: format!("empty.{}", self.language.extensions[0]),
            bytes: self.language.empty_program.as_bytes().into(),
        };
        let built = self.build(&Project::of_one(file, self.language), platform, clock);
        let program = match built.map_err(io::Error::other)? {
            Built::Program(program) => program,
            Built::Failed(error) => {
                return Err(io::Error::other(String::from_utf8_lossy(&error.words)));
            }
        };
        let setting = Setting {
            streams: &Streams::Standard,
            limits: Limits::OF_A_BUILD,
            platform,
            locale: self.locale,
        };
        let run = program.run("", setting, clock).map_err(io::Error::other)?;
        // A runtime that complains on stdout would spoil every answer.
        let printed = run.output.unwrap_or_default();
        match run.ending.is_success() && printed.is_empty() {
            true => Ok(()),
            false => Err(io::Error::other(String::from_utf8_lossy(
                &[printed, run.stderr].concat(),
            ))),
        }
    }
}
