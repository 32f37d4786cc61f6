//! HUSTOJ: one file of FPS XML.

use html_escape::encode_double_quoted_attribute as escaped;

use crate::package::limits::MEBIBYTES;
use crate::package::markup::HTML;
use crate::package::problem::{Problem, scores};
use crate::package::programs::Protocol;

/// HUSTOJ makes the sample a test of its own, and gives it this many of the 100 points.
const SAMPLE_SCORE: usize = 10;
/// By default HUSTOJ holds all the tests together to one limit. The model solution takes about a
/// tenth of each: it searches once in each of nearly fifty single-board tests, or of eleven others.
const SECONDS_FOR_SINGLE_BOARDS: u32 = 10;
const SECONDS_FOR_MANY_CASES: u32 = 3;

pub(in crate::package) fn hustoj(problem: &Problem) -> Vec<u8> {
    let statement = problem.statement();
    let seconds = match problem.format.cases.most() {
        1 => SECONDS_FOR_SINGLE_BOARDS,
        _ => SECONDS_FOR_MANY_CASES,
    };
    let mut item = [
        // HUSTOJ puts the title into its pages as it is, so it is HTML too.
        element("title", "", &escaped(&statement.title)),
        element("time_limit", r#" unit="s""#, &seconds.to_string()),
        element("memory_limit", r#" unit="mb""#, &MEBIBYTES.to_string()),
        element("description", "", &HTML.blocks(&statement.description)),
        element("input", "", &HTML.blocks(&statement.input)),
        element("output", "", &HTML.blocks(&statement.output)),
        element("sample_input", "", &statement.sample.input),
        element("sample_output", "", &statement.sample.output),
    ]
    .concat();
    let scores = scores(100 - SAMPLE_SCORE, problem.tests.len() - 1);
    for ((name, test), score) in problem.named_tests().skip(1).zip(scores) {
        // A test's score is in brackets in its name.
        let name = format!(r#" name="{name}[{score}]""#);
        item += &element("test_input", &name, &test.input);
        item += &element("test_output", &name, &test.output);
    }
    item += &element("hint", "", &HTML.blocks(&statement.worked));
    item += &element("source", "", "");
    item += &element(
        "solution",
        r#" language="C++""#,
        &problem.programs.solution(),
    );
    if problem.needs_checker() {
        item += &element(
            "spj",
            r#" language="C++""#,
            &problem.programs.checker(Protocol::Hustoj),
        );
    }
    let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    format!("{declaration}\n<fps version=\"1.6\">\n<item>\n{item}</item>\n</fps>\n").into()
}

fn element(name: &str, attributes: &str, text: &str) -> String {
    format!("<{name}{attributes}>{}</{name}>\n", escaped(text))
}
