//! Whose work a hand-in is: by student number, then by name, and never by a guess.
//!
//! ```text
//! find the roster's numbers and names in the top-level name
//! if there are numbers, and no name disagrees: the candidates are those with the numbers
//! otherwise: they are all who are mentioned
//! if there is no candidate: do the same with the names of the files inside
//! if there are several: a number inside may choose one of them
//! ```

use std::collections::BTreeSet;

use super::boundaries::begins_with_common_word;
use super::index::{Mention, Students};
use super::words::{LEAST_LONG_NUMBER_CHARS, Word, folded, joined, words};
use super::{Match, Roster};
use crate::grade::export::moodle;

/// They are listed, since the end of a folder's name such as `san.li` is not one.
const EXTENSIONS: &str = "c cc cpp cxx h hpp go java pas py rs txt zip rar 7z tar gz tgz";

/// Who is mentioned in the names of some files.
#[derive(Default)]
struct Evidence {
    by_number: Students,
    /// For each name, everyone who has it.
    by_name: Vec<Students>,
}

impl Evidence {
    fn candidates(&self) -> Students {
        let others = self.by_name.iter();
        let others = others.filter(|namesakes| namesakes.is_disjoint(&self.by_number));
        others.flatten().chain(&self.by_number).copied().collect()
    }
}

impl Roster {
    /// `student` is the top-level name of a hand-in. `paths` are the files inside it, and begin
    /// with that name.
    pub(in crate::grade) fn find(&self, student: &str, paths: &[&str]) -> Match {
        let (own_name, file_name) = split_moodle_name(student);
        let mut candidates = self.evidence_at_top(own_name).candidates();
        if candidates.len() != 1 {
            let below = paths
                .iter()
                .map(|it| it.strip_prefix(student).unwrap_or(it));
            let parts = below.flat_map(|path| path.split('/')).chain([file_name]);
            let inside = self.evidence_inside(parts.collect());
            let named_inside = inside.candidates();
            let chooses = !inside.by_number.is_empty() && named_inside.is_subset(&candidates);
            if candidates.is_empty() || chooses {
                candidates = named_inside;
            }
        }
        match Vec::from_iter(candidates) {
            none if none.is_empty() => Match::Nobody,
            one if one.len() == 1 => Match::One(one[0]),
            several => Match::Several(several),
        }
    }

    fn evidence_at_top(&self, name: &str) -> Evidence {
        let words = words(&stem(name));
        let names = self.index.names_in(&words);
        let mut numbers = self.index.numbers_in(&words);
        numbers.retain(|it| is_long(it, &words) || is_placed_as_student_number(it, &names, &words));
        Evidence {
            by_number: numbers.into_iter().flat_map(|it| it.students).collect(),
            by_name: names.into_iter().map(|it| it.students).collect(),
        }
    }

    /// Short numbers never count here, since anyone may have a `1.cpp`.
    fn evidence_inside(&self, names: BTreeSet<&str>) -> Evidence {
        let mut evidence = Evidence::default();
        for words in names.into_iter().map(|name| words(&stem(name))) {
            let numbers = self.index.numbers_in(&words).into_iter();
            let numbers = numbers.filter(|number| is_long(number, &words));
            evidence
                .by_number
                .extend(numbers.flat_map(|it| it.students));
            let names = self.index.names_in(&words).into_iter();
            evidence.by_name.extend(names.map(|it| it.students));
        }
        evidence
    }
}

fn is_long(number: &Mention, words: &[Word]) -> bool {
    joined(&words[number.span.clone()]).len() >= LEAST_LONG_NUMBER_CHARS
}

/// A short number counts where it begins the name, as in `7`, `7号`, `7_作业` and `7张三`, or where
/// it follows its owner's name, as in `张三_7`.
fn is_placed_as_student_number(number: &Mention, names: &[Mention], words: &[Word]) -> bool {
    let rest = &words[number.span.end..];
    let precedes_name = names.iter().any(|name| name.span.start == number.span.end);
    // As in `1班`, the first class.
    let is_unit = |next: &Word| next.is_joined && next.text != "号";
    let counts_something_else = rest.first().is_some_and(is_unit) && !precedes_name;
    let leads = number.span.start == 0
        && (rest.is_empty() || precedes_name || begins_with_common_word(rest));
    let follows_owner = names.iter().any(|name| {
        name.span.end == number.span.start && !name.students.is_disjoint(&number.students)
    });
    !counts_something_else && (leads || follows_owner)
}

/// The student's name and the file's. Moodle's own id is dropped, as it is no student number.
fn split_moodle_name(name: &str) -> (&str, &str) {
    match name.split_once(moodle::MARK) {
        Some((front, file)) => (front.rsplit_once('_').map_or("", |(name, _)| name), file),
        None => (name, ""),
    }
}

/// A file's name without its extension, and without the `(1)` that marks a second download.
fn stem(name: &str) -> String {
    let mut name = folded(name);
    while let Some((stem, extension)) = name.rsplit_once('.')
        && is_extension(extension)
    {
        name.truncate(stem.len());
    }
    let is_copy_number = |it: &str| it.len() < LEAST_LONG_NUMBER_CHARS && it.parse::<u16>().is_ok();
    let mut parts = name.split('(');
    let mut stem = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let copy = part.split_once(')').filter(|(it, _)| is_copy_number(it));
        stem += " ";
        stem += copy.map_or(part, |(_, rest)| rest);
    }
    stem
}

fn is_extension(text: &str) -> bool {
    EXTENSIONS
        .split(' ')
        .any(|it| text.eq_ignore_ascii_case(it))
}
