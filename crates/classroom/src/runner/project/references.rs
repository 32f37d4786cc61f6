//! Which of a student's files refer to which, and which of them can begin a program.

use std::collections::{BTreeSet, HashSet};

use super::includes::{MOST_INCLUDES, included_by, resolve};
use crate::runner::code::{Code, has_tokens, tokens};
use crate::runner::language::Family;
use crate::runner::source_file::SourceFile;

/// A file with one of these names stands for its folder.
const FOLDER_MODULES: [&str; 2] = ["__init__", "mod"];

const TEST_WORDS: [&str; 2] = ["test", "测试"];

/// A graph on the indices of the files.
pub(super) struct References<'a> {
    files: &'a [SourceFile],
    targets: Vec<Vec<usize>>,
}

impl<'a> References<'a> {
    pub(super) fn among(files: &'a [SourceFile]) -> Self {
        let targets_of = |file: &SourceFile| match file.family() {
            Family::C | Family::Cpp => included_files(file, files),
            _ => named_modules(file, files),
        };
        Self {
            files,
            targets: files.iter().map(targets_of).collect(),
        }
    }

    pub(super) fn is_entry(&self, index: usize) -> bool {
        let file = &self.files[index];
        let text = file.text();
        let code = Code::of(&text, file.family());
        let has = |wanted: &[&str]| has_tokens(code.text(), wanted);
        match file.family() {
            Family::C | Family::Cpp => {
                let code = without_optional_parts(code.text());
                has_tokens(&code, &["main", "("]) || has_tokens(&code, &["_tmain", "("])
            }
            Family::Java => has(&["void", "main"]),
            Family::Rust => has(&["fn", "main"]),
            Family::Go => has(&["func", "main"]),
            Family::Pascal => {
                !(tokens(code.text()).first()).is_some_and(|it| it.eq_ignore_ascii_case("unit"))
            }
            Family::Python => {
                // A test imports the very program that it tests.
                let is_a_test =
                    |it: &SourceFile| TEST_WORDS.iter().any(|word| it.stem().contains(word));
                let mut importers = self.files.iter().zip(&self.targets);
                let is_a_module =
                    importers.any(|(it, targets)| targets.contains(&index) && !is_a_test(it));
                !is_a_module || file.stem() == "main" || text.contains("__main__")
            }
        }
    }

    /// The files that these refer to, directly or not, in order.
    pub(super) fn reached_from(&self, starts: &[usize]) -> Vec<usize> {
        let mut reached = BTreeSet::new();
        let mut waiting = starts.to_vec();
        while let Some(file) = waiting.pop() {
            waiting.extend(self.targets[file].iter().filter(|&&it| reached.insert(it)));
        }
        reached.into_iter().collect()
    }
}

/// C without what follows an `#ifdef` or `#if 0`, where a helper keeps a `main` for testing itself.
fn without_optional_parts(code: &str) -> String {
    // Whether each conditional that is open is in an optional part.
    let mut open: Vec<bool> = Vec::new();
    let mut kept = String::new();
    for line in code.lines() {
        match tokens(line)[..] {
            ["#", "ifdef", ..] | ["#", "if", "0" | "defined", ..] => open.push(true),
            ["#", "if" | "ifndef", ..] => open.push(false),
            ["#", "else" | "elif", ..] => {
                open.pop();
                open.push(false);
            }
            ["#", "endif", ..] => _ = open.pop(),
            _ if open.last() != Some(&true) => kept.extend([line, "\n"]),
            _ => {}
        }
    }
    kept
}

fn included_files(file: &SourceFile, files: &[SourceFile]) -> Vec<usize> {
    let text = file.text();
    let paths = text.lines().filter_map(|line| included_by(line.as_bytes()));
    paths
        .take(MOST_INCLUDES)
        .filter_map(|path| resolve(&path, file, files))
        .collect()
}

/// In the other languages, a module or a class has its file's name.
fn named_modules(file: &SourceFile, files: &[SourceFile]) -> Vec<usize> {
    let family = file.family();
    let fold = |name: &str| match family {
        Family::Pascal => name.to_lowercase(),
        _ => name.into(),
    };
    let code = Code::of(&file.text(), family);
    let may_name_one = |line: &&str| match family {
        Family::Python => has_tokens(line, &["import"]),
        Family::Rust => has_tokens(line, &["mod"]),
        Family::Go => false,
        _ => true,
    };
    let lines = code.text().lines().filter(may_name_one);
    let mut words: HashSet<String> = lines.flat_map(tokens).map(fold).collect();
    words.remove(&fold(file.stem()));

    let nearest_named = |word: &String| {
        let is_named =
            |other: &SourceFile| other.family() == family && fold(module_name(other)) == *word;
        (0..files.len())
            .filter(|&index| is_named(&files[index]))
            .max_by_key(|&index| file.nearness(&files[index]))
    };
    let names: BTreeSet<String> = files.iter().map(|it| fold(module_name(it))).collect();
    names
        .iter()
        .filter(|&name| words.contains(name))
        .filter_map(nearest_named)
        .collect()
}

fn module_name(file: &SourceFile) -> &str {
    match FOLDER_MODULES.contains(&file.stem()) {
        true => file.folder().rsplit('/').next().unwrap_or_default(),
        false => file.stem(),
    }
}
