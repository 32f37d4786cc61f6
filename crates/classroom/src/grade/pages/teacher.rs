//! The teacher's page: a summary, the commonest mistakes, every mark, and the similar pairs.

use std::ptr;

use magicboard_core::internal::text::shortened;

use super::html::Html;
use super::{pairs, verdict};
use crate::grade::results::{Mark, Marks, Student};
use crate::stress::Verdict;

/// The student's own page has the whole reason.
const MAX_REASON_CHARS: usize = 120;

/// `file_names` has that of each student's page.
pub(super) fn page(marks: &Marks, file_names: &[String]) -> String {
    let locale = marks.locale;
    Html::page(&locale.page_format(marks.format), locale, |html| {
        if marks.unfinished() > 0 {
            let incomplete = locale.page_incomplete(marks.unfinished(), marks.students.len());
            html.leaf("p class=alert", incomplete);
        }
        html.leaf("p class=aside", locale.page_is_for_teacher());
        write_summary(html, marks);
        write_mistakes(html, marks);
        write_table(html, marks, file_names);
        pairs::write(html, marks);
    })
}

/// It is of the marks that count, so each student is in it once.
fn write_summary(html: &mut Html, marks: &Marks) {
    let locale = html.locale;
    let best: Vec<&Mark> = marks.students.iter().filter_map(Student::best).collect();
    let handed_in = best.iter().filter(|mark| mark.verdict != Verdict::Absent);
    let scores: Vec<f64> = handed_in.map(|mark| mark.score.into()).collect();
    let mut verdicts: Vec<Verdict> = best.iter().map(|mark| mark.verdict).collect();
    verdicts.sort_by_key(|&verdict| verdict as u8);
    html.element("ul class=summary", |html| {
        html.element("li", |html| {
            html.leaf("strong", marks.students.len());
            html.text(locale.page_students());
        });
        if !scores.is_empty() {
            let mean = scores.iter().sum::<f64>() / scores.len() as f64;
            html.element("li", |html| {
                html.leaf("strong", format!("{mean:.1}"));
                html.text(locale.page_mean_score());
            });
        }
        for same in verdicts.chunk_by(Verdict::eq) {
            html.element("li", |html| {
                html.leaf("strong", same.len());
                verdict::write(html, same[0]);
            });
        }
    });
    if !marks.similar_pairs.is_empty() {
        html.element("p", |html| {
            html.leaf(
                "a href=#pairs",
                locale.page_pairs(marks.similar_pairs.len()),
            );
        });
    }
}

fn write_mistakes(html: &mut Html, marks: &Marks) {
    let locale = html.locale;
    let tally = marks.tally();
    if !tally.is_empty() {
        html.leaf("h2", locale.commonest_mistakes());
    }
    for (mistake, count) in tally {
        html.element("p", |html| {
            html.leaf("strong", format!("{count} × {}", mistake.title(locale)));
            html.leaf("small", mistake.advice(locale));
        });
    }
}

fn write_table(html: &mut Html, marks: &Marks, file_names: &[String]) {
    let locale = html.locale;
    let headings = [
        locale.page_students(),
        locale.page_score(),
        locale.page_verdict(),
        locale.page_tests(),
        locale.page_details(),
    ];
    html.leaf("h2", locale.page_marks());
    html.element("table", |html| {
        html.element("thead", |html| {
            html.element("tr", |html| {
                for heading in headings {
                    html.leaf("th", heading);
                }
            });
        });
        for (student, file_name) in marks.students.iter().zip(file_names) {
            if student.marks.is_empty() {
                write_unmarked_row(html, student);
            }
            for mark in &student.marks {
                write_row(html, student, mark, file_name);
            }
        }
    });
}

fn write_unmarked_row(html: &mut Html, student: &Student) {
    html.element("tr", |html| {
        html.leaf("td", &student.name);
        html.leaf("td colspan=3 class=unmarked", html.locale.page_not_marked());
        html.element("td", |html| write_note(html, student));
    });
}

fn write_row(html: &mut Html, student: &Student, mark: &Mark, file_name: &str) {
    let locale = html.locale;
    let counts = student.best().is_some_and(|best| ptr::eq(best, mark));
    html.element(if counts { "tr" } else { "tr class=aside" }, |html| {
        html.element("td", |html| {
            html.link(file_name, &student.name);
            if mark.submission != student.name {
                html.leaf("small", &mark.submission);
            }
        });
        html.leaf("td class=score", mark.score);
        html.element("td", |html| verdict::write(html, mark.verdict));
        html.leaf("td", format!("{}/{}", mark.passed, mark.tests));
        html.element("td", |html| {
            write_details(html, mark);
            match counts {
                true => write_note(html, student),
                false => html.leaf("small", locale.page_does_not_count()),
            }
        });
    });
}

/// Where no mistake is named, the reason says what went wrong.
fn write_details(html: &mut Html, mark: &Mark) {
    let locale = html.locale;
    match mark.mistake {
        Some(mistake) => html.text(mistake.title(locale)),
        None if mark.verdict == Verdict::Pass => {}
        None => html.text(shortened(&mark.reason, MAX_REASON_CHARS)),
    }
    for warning in &mark.warnings {
        html.leaf("small", shortened(warning.to_string(), MAX_REASON_CHARS));
    }
    if !mark.similar_to.is_empty() {
        html.element("small", |html| {
            html.leaf(
                "a href=#pairs",
                locale.page_similar_programs(mark.similar_to.len()),
            );
        });
    }
}

fn write_note(html: &mut Html, student: &Student) {
    if let Some(note) = &student.note {
        html.leaf("p class=note", note);
    }
}
