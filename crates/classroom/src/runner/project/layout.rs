//! The copies of a program's files that a compiler is given. Every line keeps its number.

use bstr::ByteSlice;
use magicboard_core::internal::text::{decode, visible};

use super::includes::{MOST_INCLUDES, included_by, resolve};
use super::{Project, visual_studio};
use crate::runner::java::JavaNames;
use crate::runner::language::Family;
use crate::runner::source_file::SourceFile;

/// What is changed in a program that a judge would refuse, so that it can be marked on its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adaptation {
    /// Its files are converted to UTF-8.
    Encoding,
    /// That, and Visual Studio's spellings are given their meaning.
    VisualStudio,
}

#[derive(Debug)]
pub(in crate::runner) struct Layout {
    /// The entry's comes first.
    pub(in crate::runner) copies: Vec<FileCopy>,
    /// What the compiler is given after its flags.
    pub(in crate::runner) arguments: Vec<String>,
    /// The entry, with the student's own words on each line.
    pub(in crate::runner) text: Vec<u8>,
    /// With its package. It is empty unless the language is Java.
    pub(in crate::runner) main_class: String,
}

#[derive(Debug)]
pub(in crate::runner) struct FileCopy {
    /// Relative to the build's folder.
    pub(in crate::runner) path: String,
    /// The name that the student knows the file by.
    pub(in crate::runner) own_name: String,
    pub(in crate::runner) bytes: Vec<u8>,
}

impl Project {
    /// The adaptation that could help, if the program does not build as it is.
    pub(in crate::runner) fn adaptation(&self) -> Option<Adaptation> {
        let is_c_or_cpp = matches!(self.language.family, Family::C | Family::Cpp);
        let has_spellings = || self.files.iter().any(visual_studio::is_used_in);
        if is_c_or_cpp && (self.is_from_visual_studio || has_spellings()) {
            return Some(Adaptation::VisualStudio);
        }
        let is_utf8 = self.files.iter().all(|file| file.bytes.is_utf8());
        (!is_utf8).then_some(Adaptation::Encoding)
    }

    pub(in crate::runner) fn layout(&self, adaptation: Option<Adaptation>) -> Layout {
        let family = self.language.family;
        // javac must be told the encoding, and refuses the byte-order mark that Notepad writes.
        let is_converted = adaptation.is_some() || family == Family::Java;
        let contents_of = |file: &SourceFile| match is_converted {
            true => file.text().as_bytes().to_vec(),
            false => file.bytes.to_vec(),
        };
        let mut layout = Layout {
            copies: Vec::new(),
            arguments: self.flags.iter().map(ToString::to_string).collect(),
            text: contents_of(&self.files[0]),
            main_class: String::new(),
        };
        for (index, file) in self.files.iter().enumerate() {
            let Some(path) = self.path_of_copy(index) else {
                continue;
            };
            let bytes = match family {
                Family::C | Family::Cpp => self.with_includes_renamed(file, &contents_of(file)),
                Family::Java => JavaNames::of(&file.text()).fit_to_file(&file.text()).into(),
                _ => contents_of(file),
            };
            if index < self.compiled {
                let arguments = match file.family() == family {
                    true => vec![&*path],
                    // A C++ project may have a source in C.
                    false => vec!["-x", "c", &path, "-x", "none"],
                };
                layout
                    .arguments
                    .extend(arguments.into_iter().map(String::from));
            }
            layout.copies.push(FileCopy {
                path,
                own_name: visible(file.name()),
                bytes,
            });
        }
        if family == Family::Java {
            layout.main_class = JavaNames::of(&decode(&layout.text)).main_class;
        }
        if adaptation == Some(Adaptation::VisualStudio) {
            visual_studio::adapt(&mut layout);
        }
        layout
    }

    fn with_includes_renamed(&self, file: &SourceFile, bytes: &[u8]) -> Vec<u8> {
        let mut renamed = Vec::new();
        let mut includes = 0;
        for line in bytes.lines_with_terminator() {
            let included = included_by(line).filter(|_| includes < MOST_INCLUDES);
            includes += usize::from(included.is_some());
            let index = included.and_then(|path| resolve(&path, file, &self.files));
            match index.and_then(|index| self.path_of_copy(index)) {
                Some(path) => renamed.extend(with_include_replaced(line, &path)),
                None => renamed.extend(line),
            }
        }
        renamed
    }
}

/// The rest of the line stays, since a comment may begin there.
pub(super) fn with_include_replaced(line: &[u8], path: &str) -> Vec<u8> {
    let mut parts = line.splitn(3, |byte| b"\"<>".contains(byte));
    let rest = parts.nth(2).unwrap_or(b"\n");
    [format!("#include \"{path}\"").as_bytes(), rest].concat()
}
