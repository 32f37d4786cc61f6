//! Running a compiler on copies of a program's files, in a scratch folder.
//!
//! The scratch folder's own path may have a Chinese user name in it, which MinGW's linker cannot
//! open. So the compiler runs inside that folder, and is given only relative paths.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, Stdio};

use bstr::ByteSlice;
use magicboard_core::internal::Clock;
use magicboard_core::{Error, Result};
use tempfile::TempDir;

use super::builder::Builder;
use super::compiler::executable;
use super::diagnostic::decode_messages;
use super::language::{BYTECODE, CLASS, COMPILER, FOLDER, JAVA, Language, PROGRAM, Runtime};
use super::process::{Ending, Limits, Running};
use super::project::Layout;
use super::scratch::{
    MAX_FILE_BYTES, MAX_OUTPUT_BYTES, is_overfull, new_stream, read_from, size_of_file,
};
use super::{disk, sanitizer};
use crate::platform::Platform;

/// Enough to see past the long notes that follow one error in a template.
const READ_MESSAGE_BYTES: u64 = 256 << 10;
const ENVIRONMENT: [(&str, &str); 4] = [
    // Temporary files then have relative paths, and go with the folder even if the compiler is cut off.
    ("TMPDIR", "."),
    ("TMP", "."),
    ("TEMP", "."),
    // GCC's errors are recognised by their English words.
    ("LANGUAGE", "en"),
];
/// The stem of the built program. Free Pascal names a program after its source, so the entry's
/// copy has this stem too.
const STEM: &str = "main";
const ARCHIVE_SIGNATURE: &[u8] = b"!<arch>";

#[derive(Debug)]
pub(super) struct Build {
    builder: Builder,
    pub(super) layout: Layout,
    /// The flags that choose a version of the language, such as `-std=gnu++17`.
    pub(super) dialect: Vec<String>,
    /// The flags that this operating system needs.
    system_flags: Vec<String>,
    folder: TempDir,
}

/// What a compiler did.
pub(super) struct Compiled {
    pub(super) ending: Ending,
    /// They call the source by the name of the copy.
    pub(super) messages: String,
}

impl Build {
    /// Writes the copies.
    pub(super) fn new(builder: Builder, layout: Layout, platform: &Platform) -> Result<Self> {
        let write = || {
            let folder = tempfile::tempdir()?;
            for copy in &layout.copies {
                let path = folder.path().join(&copy.path);
                fs::create_dir_all(path.parent().expect("it is in the folder"))?;
                fs::write(path, &copy.bytes)?;
            }
            Ok(folder)
        };
        Ok(Self {
            folder: write().map_err(|cause| disk::trouble(cause, builder.locale))?,
            dialect: Vec::new(),
            system_flags: match cfg!(windows) {
                true => builder.language.windows_flags(platform),
                false => Vec::new(),
            },
            builder,
            layout,
        })
    }

    pub(super) fn language(&self) -> &'static Language {
        self.builder.language
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The name of the entry's copy.
    pub(super) fn copy_name(&self) -> &str {
        &self.layout.copies[0].path
    }

    pub(super) fn is_confined(&self) -> bool {
        self.builder.confinement.is_some()
    }

    /// Gives a run of the program the same confinement as its build had, in its own folder.
    pub(super) fn confine_run(&self, command: &mut Command, folder: &Path) -> io::Result<()> {
        match &self.builder.confinement {
            Some(confinement) => confinement.run_in(command, folder, self.folder()),
            None => Ok(()),
        }
    }

    pub(super) fn compile(&self, clock: &Clock) -> Result<Compiled> {
        self.run_compiler(STEM, &[], clock)
    }

    /// The command that runs what was compiled.
    pub(super) fn command(&self) -> Vec<OsString> {
        self.command_to_run(STEM)
    }

    /// Compiles again with sanitizers, and gives the command that runs that.
    pub(super) fn with_sanitizers(&self, clock: &Clock) -> Result<Option<Vec<OsString>>> {
        let stem = "sanitized";
        let compiled = self.run_compiler(stem, &sanitizer::FLAGS, clock)?;
        Ok(compiled
            .ending
            .is_success()
            .then(|| self.command_to_run(stem)))
    }

    /// The compiler and its flags, without those that only say where things go.
    pub(super) fn summary(&self) -> String {
        let compiler = self
            .builder
            .compiler
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let dialect = self.dialect.iter().map(String::as_str);
        let flags = self.language().flags.iter().copied().chain(dialect);
        let shown = flags.filter(|flag| !["-o", PROGRAM, "-d", ".", "-I"].contains(flag));
        let words: Vec<&str> = [&*compiler].into_iter().chain(shown).collect();
        words.join(" ")
    }

    /// A compiler's or a program's messages, with the student's names for the files in place of ours.
    pub(super) fn with_own_names(&self, messages: &[u8]) -> Vec<u8> {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder().display());
        let messages = messages.replace(folder, "");
        // One pass, since a student's name for one file may hold ours for another.
        let mut renamed = Vec::new();
        let mut rest = &messages[..];
        while let Some(&byte) = rest.first() {
            let mut copies = self.layout.copies.iter();
            let (new, old_length) = match copies.find(|it| rest.starts_with(it.path.as_bytes())) {
                Some(copy) => (copy.own_name.as_bytes(), copy.path.len()),
                None => (&[byte][..], 1),
            };
            renamed.extend(new);
            rest = &rest[old_length..];
        }
        renamed
    }

    /// A compiler also succeeds on a library, of which it makes an archive, or no such file at all.
    pub(super) fn has_made_a_program(&self) -> bool {
        if self.language().runtime != Runtime::MachineCode {
            return true;
        }
        let program = fs::File::open(self.folder().join(executable(STEM)));
        let opening = program.and_then(|file| read_from(file, 0, ARCHIVE_SIGNATURE.len() as u64));
        opening.is_ok_and(|bytes| bytes != ARCHIVE_SIGNATURE)
    }

    fn run_compiler(&self, stem: &str, more_flags: &[&str], clock: &Clock) -> Result<Compiled> {
        let locale = self.builder.locale;
        let compiled = self
            .compiler_command(stem, more_flags)
            .and_then(|command| self.watch(command, clock))
            .map_err(Error::Read)?;
        clock.check()?;
        match compiled.ending {
            Ending::Exited(status) if status.success() => self.make_executable(stem),
            Ending::Exited(_) => {
                disk::ensure_build_had_room(&compiled.messages, &self.layout, locale)?
            }
            _ => {}
        }
        Ok(compiled)
    }

    fn compiler_command(&self, stem: &str, more_flags: &[&str]) -> io::Result<Command> {
        let compiler = &self.builder.compiler;
        let mut command = Command::new(&compiler.path);
        let headers = self.builder.precompiled.as_deref().map(Self::folder);
        if let Some(confinement) = &self.builder.confinement {
            confinement.build_in(&mut command, self.folder(), headers)?;
        }
        if let Some(headers) = headers {
            command.arg("-I").arg(headers);
        }
        let program = executable(stem);
        let flags = self.language().flags.iter().map(|&flag| match flag {
            PROGRAM => program.as_str(),
            _ => flag,
        });
        command
            .args(flags)
            .args(&self.dialect)
            .args(&self.system_flags)
            .args(more_flags)
            .args(&self.layout.arguments)
            .args(self.language().libraries)
            .current_dir(&self.folder)
            .envs(ENVIRONMENT);
        if let Some(search_path) = compiler.search_path() {
            command.env("PATH", search_path);
        }
        Ok(command)
    }

    fn watch(&self, mut command: Command, clock: &Clock) -> io::Result<Compiled> {
        let messages = new_stream()?;
        command
            .stdin(Stdio::null())
            .stdout(messages.try_clone()?)
            .stderr(messages.try_clone()?);
        let excess = |_process| {
            let is_too_much = size_of_file(&messages) > MAX_OUTPUT_BYTES
                || is_overfull(self.folder(), MAX_FILE_BYTES);
            is_too_much.then_some(Ending::TooMuchOutput)
        };
        let ended = Running::start(command)?.wait(Limits::OF_A_BUILD, clock, excess)?;
        Ok(Compiled {
            ending: ended.ending,
            messages: decode_messages(&read_from(&messages, 0, READ_MESSAGE_BYTES)?),
        })
    }

    /// A confined linker may not change any file's mode, not even its own output's.
    fn make_executable(&self, stem: &str) {
        if !self.is_confined() {
            return;
        }
        let program = self.folder().join(executable(stem));
        // The folder's mode has the bits that are needed. Python and Java make no such file.
        let folder = self.folder().metadata();
        folder
            .and_then(|it| fs::set_permissions(program, it.permissions()))
            .ok();
    }

    fn command_to_run(&self, stem: &str) -> Vec<OsString> {
        let folder = self.folder();
        let compiler = &self.builder.compiler;
        let fill = |&word: &&str| match word {
            PROGRAM => folder.join(executable(stem)).into(),
            BYTECODE => folder.join(self.copy_name()).with_extension("pyc").into(),
            FOLDER => folder.into(),
            COMPILER => compiler.path.clone().into(),
            JAVA => compiler.companion("java").into(),
            CLASS => self.layout.main_class.clone().into(),
            _ => word.into(),
        };
        self.language().run.iter().map(fill).collect()
    }
}
