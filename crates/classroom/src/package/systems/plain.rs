//! For any system: a folder of everything, with testlib's protocol.

use std::path::{Path, PathBuf};

use super::entries::Entries;
use crate::package::problem::Problem;
use crate::package::programs::Protocol;

pub(in crate::package) fn plain(problem: &Problem, folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut entries = Entries::default();
    entries.add("statement.md", problem.english.markdown());
    entries.add("statement.zh-CN.md", problem.chinese.markdown());
    entries.add("checker.cpp", problem.programs.checker(Protocol::Testlib));
    entries.add(
        "validator.cpp",
        problem.programs.validator(Protocol::Testlib),
    );
    entries.add("solution.cpp", problem.programs.solution());
    entries.add_tests("tests/", problem);
    entries.into_folder(folder)
}
