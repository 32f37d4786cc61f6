//! Where the copy of each file goes.
//!
//! Wherever the language allows it a copy has a plain name, such as `main.cpp` or `part2.h`. So no
//! compiler meets a name with spaces or Chinese in it, or one that looks like a flag. A module must
//! keep the path by which it is imported.

use bstr::ByteSlice;

use super::Project;
use crate::runner::code::is_in_word;
use crate::runner::java::JavaNames;
use crate::runner::language::Family;
use crate::runner::source_file::SourceFile;

/// No module has a longer path, and a longer one might not fit the file system.
const MAX_MODULE_PATH_BYTES: usize = 200;

impl Project {
    /// A file whose path could not be a module's has none.
    pub(super) fn path_of_copy(&self, index: usize) -> Option<String> {
        let extension = self.language.extensions[0];
        match self.language.family {
            Family::Java => {
                let stem = JavaNames::of(&self.files[index].text()).file_stem;
                Some(match index {
                    0 => format!("{stem}.{extension}"),
                    _ => format!("part{index}/{stem}.{extension}"),
                })
            }
            // A script may import a module that is called `main`.
            Family::Python
                if index == 0 && self.files[1..].iter().any(|it| it.stem() == "main") =>
            {
                Some(format!("main-script.{extension}"))
            }
            _ if index == 0 => Some(format!("main.{extension}")),
            Family::Python | Family::Rust => self.path_of_module(index),
            Family::Pascal => self.path_of_module(index).map(|path| path.to_lowercase()),
            _ if index < self.compiled => Some(format!("part{index}.{extension}")),
            _ => Some(format!("part{index}.h")),
        }
    }

    /// Its path as the program names it, if that is made of identifiers.
    fn path_of_module(&self, index: usize) -> Option<String> {
        let module = &self.files[index];
        let folders: Vec<&str> = module.path.split('/').rev().skip(1).collect();
        let depth = self
            .depth_below_entry(module)
            .max(self.imported_depth(&folders));
        let mut parts = vec![module.stem()];
        parts.extend(&folders[..depth]);
        parts.reverse();
        let is_word = |part: &&str| !part.is_empty() && part.chars().all(is_in_word);
        let path = format!("{}.{}", parts.join("/"), self.language.extensions[0]);
        (parts.iter().all(is_word) && path.len() <= MAX_MODULE_PATH_BYTES).then_some(path)
    }

    /// It is 0 for a module beside the entry, or outside its folder.
    fn depth_below_entry(&self, module: &SourceFile) -> usize {
        let entry = &self.files[0];
        let top = entry.path.strip_suffix(entry.name()).unwrap_or_default();
        let below = module.path.strip_prefix(top);
        below.map_or(0, |path| path.matches('/').count())
    }

    /// How many of a module's folders, from the innermost, are named as packages. PyCharm lets an
    /// import begin at the top of the project, wherever the entry is.
    fn imported_depth(&self, folders: &[&str]) -> usize {
        let lines = self.files.iter().flat_map(|file| file.bytes.lines());
        let imports: Vec<&[u8]> = lines.filter(|line| line.contains_str("import ")).collect();
        let is_a_package = |folder: &&&str| {
            let forms = [
                format!(" {folder}."),
                format!(".{folder}."),
                format!("{folder} import"),
            ];
            forms
                .iter()
                .any(|form| imports.iter().any(|line| line.contains_str(form)))
        };
        folders.iter().take_while(is_a_package).count()
    }
}
