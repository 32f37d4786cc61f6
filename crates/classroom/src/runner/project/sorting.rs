//! Sorting one student's files into programs.
//!
//! Each source that has a `main` is the entry of a program. That program also gets the sources
//! with no `main` that lie nearest to it, and every file that any of those refers to.

use super::Project;
use super::references::References;
use crate::runner::language::Family;
use crate::runner::source_file::SourceFile;

/// IDEs write these sources themselves, and they are never a program.
const GENERATED: [&str; 5] = ["pch", "stdafx", "__init__", "module-info", "package-info"];

impl Project {
    pub(crate) fn all_in(files: &[SourceFile]) -> Vec<Self> {
        let references = References::among(files);
        let is_own_source = |&index: &usize| {
            let file = &files[index];
            file.language().is_some() && !GENERATED.contains(&&*file.stem().to_lowercase())
        };
        let sources: Vec<usize> = (0..files.len()).filter(is_own_source).collect();
        let entries = entries_among(&sources, files, &references);

        let mut parts: Vec<Vec<usize>> = entries.iter().map(|&entry| vec![entry]).collect();
        for source in sources.into_iter().filter(|it| !entries.contains(it)) {
            let nearness = |parts: &Vec<usize>| {
                let entry = &files[parts[0]];
                is_linked_with(&files[source], entry).then(|| entry.nearness(&files[source]))
            };
            let nearest = parts.iter().filter_map(nearness).max();
            for parts in parts
                .iter_mut()
                .filter(|it| nearest.is_some() && nearness(it) == nearest)
            {
                parts.push(source);
            }
        }
        let project = |parts| Self::around(parts, files, &references);
        parts.into_iter().map(project).collect()
    }

    /// `sources` begins with the entry.
    fn around(mut sources: Vec<usize>, files: &[SourceFile], references: &References) -> Self {
        let entry = sources[0];
        let language = files[entry].language().expect("an entry is a source");
        let mut referred = references.reached_from(&sources);
        referred.retain(|&file| file != entry);
        // A source that another includes would otherwise be compiled twice.
        sources.retain(|source| !referred.contains(source));
        // `board.cpp` then comes before its draft `board - Copy.cpp`.
        sources[1..].sort_by_key(|&source| files[source].path.len());
        let compiled = match language.family {
            // Python would not read a module until it was imported, when it is too late to adapt it.
            Family::Java | Family::Python => sources.len() + referred.len(),
            _ => sources.len(),
        };
        let all = sources.into_iter().chain(referred);
        Self {
            language,
            files: all.map(|index| files[index].clone()).collect(),
            compiled,
            flags: &[],
            is_from_visual_studio: false,
        }
    }
}

/// In a language with no entry, every source counts as one, and the compiler will say what it lacks.
fn entries_among(sources: &[usize], files: &[SourceFile], references: &References) -> Vec<usize> {
    let mut with_main = sources.to_vec();
    with_main.retain(|&source| references.is_entry(source));
    let may_be_part_of_another = |source: &SourceFile| {
        let mut entries = with_main.iter().map(|&entry| &files[entry]);
        entries.any(|entry| entry.family() == source.family() || is_linked_with(source, entry))
    };
    let mut entries = sources.to_vec();
    entries.retain(|it| with_main.contains(it) || !may_be_part_of_another(&files[*it]));
    entries
}

/// Whether a source can be part of the entry's program though no file names it.
fn is_linked_with(source: &SourceFile, entry: &SourceFile) -> bool {
    match (source.family(), entry.family()) {
        (Family::C, Family::C) | (Family::C | Family::Cpp, Family::Cpp) => true,
        (Family::Java, Family::Java) => true,
        (Family::Go, Family::Go) => {
            source.folder() == entry.folder() && !source.stem().ends_with("_test")
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each program as its paths, with `|` after those that are given to the compiler.
    fn programs(files: &[(&str, &str)]) -> Vec<String> {
        let file = |&(path, text): &(&str, &str)| SourceFile {
            path: path.into(),
            bytes: text.as_bytes().into(),
        };
        let files: Vec<SourceFile> = files.iter().map(file).collect();
        let describe = |project: Project| {
            let mut paths: Vec<&str> = project.files.iter().map(|it| &*it.path).collect();
            paths.insert(project.compiled, "|");
            paths.join(" ")
        };
        Project::all_in(&files).into_iter().map(describe).collect()
    }

    #[test]
    fn each_entry_gets_its_nearest_sources_and_their_headers() {
        let main = "#include \"..\\inc\\Board.H\"\n#include <string.h>\nint main() {}";
        let found = programs(&[
            ("a/inc/board.h", "#include \"impl.cpp\""),
            ("a/inc/impl.cpp", ""),
            ("a/inc/string.h", ""),
            ("a/src/board.cpp", "// int main() {}"),
            ("a/src/main.cpp.txt", main),
            ("a/src/pch.cpp", ""),
            ("b/board.c", "#include \"board.h\""),
            ("b/board.h", ""),
            ("b/main.c", "void main(void) {}"),
        ]);
        let expected = [
            "a/src/main.cpp.txt a/src/board.cpp | a/inc/board.h a/inc/impl.cpp",
            "b/main.c b/board.c | b/board.h",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_module_is_no_program_unless_it_can_be_run() {
        let found = programs(&[
            ("bfs.py", "print(1)"),
            ("both.py", "if __name__ == '__main__': pass"),
            (
                "run.py",
                "import both\nfrom util.moves import a\ndef bfs(): pass",
            ),
            ("util/__init__.py", ""),
            ("util/moves.py", ""),
        ]);
        let expected = [
            "bfs.py |",
            "both.py |",
            "run.py both.py util/__init__.py util/moves.py |",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_test_takes_no_program_away() {
        let found = programs(&[
            ("a/board.c", "#ifdef TEST\nint main() {}\n#endif"),
            ("a/run.c", "#if 0\n#else\nint main() {}\n#endif"),
            ("b/solve.py", "print(1)"),
            ("b/test_solve.py", "import solve"),
        ]);
        let expected = [
            "a/run.c a/board.c |",
            "b/solve.py |",
            "b/test_solve.py b/solve.py |",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn a_java_class_with_its_own_main_is_still_a_part() {
        let found = programs(&[
            ("Board.java", "class Board { void main() {} }"),
            ("Main.java", "class Main { Board b; void main() {} }"),
            ("module-info.java", ""),
        ]);
        assert_eq!(found, ["Board.java |", "Main.java Board.java |"]);
    }

    #[test]
    fn with_no_main_each_source_is_tried() {
        let found = programs(&[
            ("a.c", "int mian() {}"),
            ("a.h", ""),
            ("b.py", ""),
            ("pch.cpp", ""),
        ]);
        assert_eq!(found, ["a.c |", "b.py |"]);
    }
}
