//! DOMjudge: a zip in the ICPC's legacy package format, which Kattis's tools read too.

use super::entries::{Entries, yaml_string};
use crate::judge::Answers;
use crate::package::limits::{MEBIBYTES, SECONDS};
use crate::package::problem::Problem;
use crate::package::programs::Protocol;

pub(in crate::package) fn domjudge(problem: &Problem) -> Vec<u8> {
    let programs = &problem.programs;
    let title = &problem.statement().title;
    // The usual comparison goes word by word, and so would miss an answer that is an empty line.
    let has_checker = problem.needs_checker() || problem.format.answers == Answers::Moves;
    let validation = match has_checker {
        true => "validation: custom",
        false => "validator_flags: case_sensitive",
    };
    let name = yaml_string(title);
    // PHP expands nothing between single quotes, but has no way to write one there.
    let ini_name = title.replace('\'', "’");

    let mut entries = Entries::default();
    entries.add(
        "problem.yaml",
        format!("name: {name}\n{validation}\nlimits:\n  memory: {MEBIBYTES}\n"),
    );
    entries.add(
        "domjudge-problem.ini",
        format!("name = '{ini_name}'\ntimelimit = {SECONDS}\n"),
    );
    entries.add("problem.html", problem.statement().html());
    entries.add("problem_statement/problem.en.tex", problem.english.latex());
    entries.add(
        "input_validators/validator/validator.cpp",
        programs.validator(Protocol::Kattis),
    );
    if has_checker {
        entries.add(
            "output_validators/checker/checker.cpp",
            programs.checker(Protocol::Kattis),
        );
    }
    entries.add("submissions/accepted/solution.cpp", programs.solution());
    for (place, (name, test)) in problem.named_tests().enumerate() {
        let group = if place == 0 { "sample" } else { "secret" };
        entries.add(format!("data/{group}/{name}.in"), &test.input);
        entries.add(format!("data/{group}/{name}.ans"), &test.output);
    }
    entries.into_zip()
}
