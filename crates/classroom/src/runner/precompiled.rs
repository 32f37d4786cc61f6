//! Compiling `<bits/stdc++.h>` once for a whole class.
//!
//! It includes the whole library, which takes two thirds of the time that a solution's build does.
//! GCC uses a precompiled header only where the result would be the same, and otherwise goes on to
//! the real one.

use std::fs;

use bstr::ByteSlice;
use magicboard_core::Result;
use magicboard_core::internal::Clock;

use super::builder::{Builder, Built};
use super::disk;
use super::language::Family;
use super::project::{FileCopy, Layout, Project};
use crate::platform::{MEBIBYTE, Platform};

const HEADER: &str = "bits/stdc++.h";
/// Precompiling takes as long as it saves on six builds, and the other cores wait meanwhile.
const FEWEST_USERS: usize = 16;
/// The header takes 100 MiB, and must not be what fills the disk.
const AMPLE_ROOM: u64 = 1024 * MEBIBYTE;

impl Builder {
    /// The same builder, but faster on these projects if enough of them include the header.
    pub(crate) fn sped_up_for<'a>(
        self,
        projects: impl Iterator<Item = &'a Project>,
        platform: &Platform,
        clock: &Clock,
    ) -> Result<Self> {
        let users = projects.filter(|project| project.files[0].bytes.contains_str(HEADER));
        // MinGW cannot be given the folder's path, which may have Chinese in it.
        let is_worthwhile = cfg!(unix)
            && self.language.family == Family::Cpp
            && users.count() >= FEWEST_USERS
            && disk::has_room_for(AMPLE_ROOM);
        match is_worthwhile {
            true => self.with_precompiled(&format!("#include <{HEADER}>"), platform, clock),
            false => Ok(self),
        }
    }

    /// If `text` cannot be precompiled, builds go on without it.
    fn with_precompiled(mut self, text: &str, platform: &Platform, clock: &Clock) -> Result<Self> {
        let name = "library.h";
        let layout = Layout {
            copies: vec![FileCopy {
                path: name.into(),
                own_name: name.into(),
                bytes: text.into(),
            }],
            arguments: ["-c", "-x", "c++-header", name].map(String::from).into(),
            text: Vec::new(),
            main_class: String::new(),
        };
        if let Built::Program(output) = self.build_layout(layout, platform, clock)? {
            let build = output.build.expect("it was built");
            let place = build.folder().join(HEADER).with_added_extension("gch");
            let moved = fs::create_dir(place.parent().expect("it is in `bits`"))
                .and_then(|()| fs::rename(&output.words[0], &place));
            self.precompiled = moved.is_ok().then_some(build);
        }
        Ok(self)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::path::Path;

    use magicboard_core::Budget;

    use super::*;
    use crate::catalogue::Locale;
    use crate::runner::{Confined, Language, SourceFile};

    #[test]
    #[ignore = "needs g++"]
    fn a_confined_build_uses_the_header_only_where_it_means_the_same() {
        let platform = &Platform {
            cpp_standards: &["17"],
            ..Platform::GENEROUS
        };
        let clock = &Clock::start(&Budget::default());
        let language = Language::of(Path::new("a.cpp")).unwrap();
        let builder = Builder::new(language, b"", Locale::English).unwrap();
        let Confined::Yes(plain) = builder.confined(clock).unwrap() else {
            panic!("it cannot be confined");
        };
        let marked = "#include <cassert>\n#define IS_PRECOMPILED";
        let fast = plain
            .clone()
            .with_precompiled(marked, platform, clock)
            .unwrap();
        let uses_it = |builder: &Builder, first_line: &str| {
            let text = format!(
                "{first_line}\n#include <{HEADER}>\n#ifdef IS_PRECOMPILED\n#error\n#endif\nint main() {{}}"
            );
            let file = SourceFile {
                path: "a.cpp".into(),
                bytes: text.as_bytes().into(),
            };
            let built = builder.build(&Project::of_one(file, language), platform, clock);
            matches!(built.unwrap(), Built::Failed(error) if error.line == Some(4))
        };
        assert!(uses_it(&fast, "// A comment."));
        assert!(!uses_it(&fast, "#define NDEBUG"));
        assert!(!uses_it(&plain, ""));
    }
}
