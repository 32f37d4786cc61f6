//! The similar pairs on the teacher's page.

use std::collections::HashSet;

use magicboard_core::internal::text::grouped;

use super::html::Html;
use super::listing;
use crate::grade::results::{Marks, SimilarPair};

/// Two sources are about 20 kB of HTML, so these keep the page to a few megabytes.
const MAX_PAIRS_WITH_SOURCES: usize = 100;
const MAX_OTHER_PAIRS: usize = 5000;

pub(super) fn write(html: &mut Html, marks: &Marks) {
    let locale = html.locale;
    let pairs = &marks.similar_pairs;
    html.leaf("h2 id=pairs", locale.page_pairs(grouped(pairs.len())));
    if pairs.is_empty() {
        return;
    }
    let (with_sources, others) = choose(pairs);
    html.leaf("p", locale.page_pairs_are_leads());
    if !others.is_empty() {
        html.leaf("p", locale.page_pairs_are_chosen(MAX_PAIRS_WITH_SOURCES));
    }
    for pair in with_sources {
        write_side_by_side(html, marks, pair);
    }
    if !others.is_empty() {
        write_briefly(html, marks, &others);
    }
}

/// The pairs whose sources are shown, and the others. One program that 20 students share makes 190
/// pairs, which would crowd out the rest, so among many a pair must bring in a new student.
fn choose(pairs: &[SimilarPair]) -> (Vec<&SimilarPair>, Vec<&SimilarPair>) {
    let all_fit = pairs.len() <= MAX_PAIRS_WITH_SOURCES;
    let mut seen = HashSet::new();
    let mut chosen = 0;
    pairs.iter().partition(|pair| {
        let is_new = pair.places.map(|(student, _)| seen.insert(student));
        let is_chosen = all_fit || (is_new.contains(&true) && chosen < MAX_PAIRS_WITH_SOURCES);
        chosen += usize::from(is_chosen);
        is_chosen
    })
}

fn write_side_by_side(html: &mut Html, marks: &Marks, pair: &SimilarPair) {
    html.element("details", |html| {
        html.leaf("summary", title(marks, pair));
        html.element("div class=pair", |html| {
            for (&(student, mark), passages) in pair.places.iter().zip(&pair.likeness.passages) {
                let student = &marks.students[student];
                html.element("div", |html| {
                    html.leaf("h3", &student.name);
                    listing::write(html, &student.marks[mark].files, passages);
                });
            }
        });
    });
}

fn write_briefly(html: &mut Html, marks: &Marks, pairs: &[&SimilarPair]) {
    let locale = html.locale;
    let (listed, left_out) = pairs.split_at(pairs.len().min(MAX_OTHER_PAIRS));
    html.element("details", |html| {
        html.leaf("summary", locale.page_other_pairs(grouped(pairs.len())));
        html.element("ul", |html| {
            for pair in listed {
                html.leaf("li", title(marks, pair));
            }
        });
        if !left_out.is_empty() {
            html.leaf("p", locale.page_pairs_left_out(grouped(left_out.len())));
        }
    });
}

fn title(marks: &Marks, pair: &SimilarPair) -> String {
    let [first, second] = pair
        .places
        .map(|(student, _)| &marks.students[student].name);
    let percent = pair.likeness.percent();
    format!("{percent}% · {first} ↔ {second}")
}
