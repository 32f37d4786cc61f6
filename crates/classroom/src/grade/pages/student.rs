//! A student's page. It is given only their own marks, and leaves out the two fields that may name
//! others: `Student::note` and `Mark::similar_to`.

use std::cmp::Reverse;

use super::html::Html;
use super::{failure, listing, verdict};
use crate::catalogue::Locale;
use crate::grade::results::{Feedback, Mark, Student};
use crate::grade::similarity::Passage;

pub(super) fn page(student: &Student, format: &str, locale: Locale) -> String {
    let mut marks: Vec<&Mark> = student.marks.iter().collect();
    marks.sort_by_key(|mark| Reverse(mark.score));
    Html::page(&student.name, locale, |html| {
        html.leaf("p class=aside", locale.page_format(format));
        if let [best, _, ..] = marks[..] {
            let best_counts = locale.page_best_counts(marks.len(), best.score);
            html.leaf("p class=advice", best_counts);
        }
        for mark in marks {
            html.element("section", |html| {
                write_result(html, mark);
                write_feedback(html, mark);
                write_source(html, mark);
            });
        }
    })
}

fn write_result(html: &mut Html, mark: &Mark) {
    let locale = html.locale;
    if !mark.submission.is_empty() {
        html.leaf("h2", &mark.submission);
    }
    html.element("p class=result", |html| {
        html.leaf("strong", mark.score);
        html.leaf("span class=aside", "/ 100");
        verdict::write(html, mark.verdict);
    });
    if mark.tests > 0 && !mark.files.is_empty() {
        html.leaf("p", locale.page_tests_passed(mark.passed, mark.tests));
    }
    html.leaf("p", &mark.reason);
    for warning in &mark.warnings {
        html.leaf("p class=note", warning);
    }
}

fn write_feedback(html: &mut Html, mark: &Mark) {
    let locale = html.locale;
    let advice = mark
        .mistake
        .map(|it| locale.likely_mistake(it.advice(locale)));
    let write_advice = |html: &mut Html, advice: Option<String>| {
        if let Some(advice) = advice {
            html.leaf("p class=advice", advice);
        }
    };
    // The mark's reason is about a whole test, and the feedback's may say more.
    let write_reason = |html: &mut Html, reason: &str| {
        if reason != mark.reason {
            html.leaf("p", reason);
        }
    };
    match &mark.feedback {
        Feedback::Nothing => write_advice(html, advice),
        Feedback::CompileError(error) => {
            write_reason(html, &error.reason);
            failure::write_compilers_words(html, error);
        }
        Feedback::Failure(found) => {
            html.leaf("h3", locale.page_smallest_failure());
            write_reason(html, &found.reason);
            failure::write_case(html, found);
            write_advice(html, advice.or_else(|| found.advice()));
            failure::write_clues(html, found);
        }
    }
}

/// The line at fault is marked, and so are the lines that the warnings are about.
fn write_source(html: &mut Html, mark: &Mark) {
    if mark.files.is_empty() {
        return;
    }
    let locale = html.locale;
    let at_fault = match &mark.feedback {
        Feedback::Nothing => None,
        Feedback::Failure(failure) => failure.line,
        Feedback::CompileError(error) => error.line,
    };
    let warned = mark.warnings.iter().filter_map(|warning| warning.line);
    let passage = |line| Passage {
        file: 0,
        lines: line..=line,
    };
    let marked: Vec<Passage> = at_fault.into_iter().chain(warned).map(passage).collect();
    html.leaf("h3", locale.page_your_source());
    if let Some(line) = at_fault {
        html.leaf("p", locale.page_line_is_marked(line));
    }
    listing::write(html, &mark.files, &marked);
}
