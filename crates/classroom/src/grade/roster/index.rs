//! Finding the roster's numbers and names among some words.
//!
//! Each short span of words is looked up in a hash table, so the cost does not grow with the class.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::Enrolled;
use super::boundaries::is_whole_name;
use super::words::{Script, Word, joined, words};

/// Enough for a long Uyghur name in Chinese characters, each of which is a word.
const MAX_SPAN_WORDS: usize = 16;

/// Places in the roster.
pub(super) type Students = BTreeSet<usize>;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    by_number: HashMap<String, Students>,
    by_name: HashMap<String, Students>,
}

/// A number or a name that was found, and everyone who has it.
#[derive(Clone)]
pub(super) struct Mention {
    pub(super) span: Range<usize>,
    pub(super) students: Students,
}

impl Index {
    pub(super) fn new(students: &[Enrolled]) -> Self {
        let mut index = Self::default();
        for (place, student) in students.iter().enumerate() {
            let key = number_key(&words(&student.number));
            index.by_number.entry(key).or_default().insert(place);
            for key in name_keys(&student.name) {
                index.by_name.entry(key).or_default().insert(place);
            }
        }
        index
    }

    pub(super) fn numbers_in(&self, words: &[Word]) -> Vec<Mention> {
        mentions(words, |span| {
            let students = self.by_number.get(&number_key(&words[span.clone()]));
            students.cloned().unwrap_or_default()
        })
    }

    pub(super) fn names_in(&self, words: &[Word]) -> Vec<Mention> {
        let mut names = mentions(words, |span| {
            let name = &words[span.clone()];
            if name.iter().any(|word| word.script != name[0].script) {
                return Students::new();
            }
            let found = spellings(name).filter_map(|key| self.by_name.get(&key));
            found.flatten().copied().collect()
        });
        names.retain(|name| is_whole_name(words, &name.span));
        names
    }
}

/// The spans that belong to someone, but for those inside a longer one.
fn mentions(words: &[Word], owners: impl Fn(&Range<usize>) -> Students) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for start in 0..words.len() {
        let covered = found.last().map_or(0, |last| last.span.end).max(start);
        let ends = covered + 1..=words.len().min(start + MAX_SPAN_WORDS);
        found.extend(ends.rev().find_map(|end| {
            let span = start..end;
            let students = owners(&span);
            (!students.is_empty()).then_some(Mention { span, students })
        }));
    }
    found
}

/// Leading zeros are left out, since a spreadsheet often loses them.
fn number_key(words: &[Word]) -> String {
    let parts = words.iter().map(|word| word.text.trim_start_matches('0'));
    parts.map(|part| format!("{part} ")).collect()
}

/// `张三 Zhang San (重修)` is found by its Chinese or by its letters, and without its remark.
fn name_keys(name: &str) -> Vec<String> {
    let words = words(name.split(['(', '（']).next().unwrap_or_default());
    let parts = words.chunk_by(|one, next| one.script == next.script);
    let parts = parts.filter(|part| part[0].script != Script::Digits);
    // The A of 张伟A is not a name.
    let keys = parts.flat_map(spellings);
    keys.filter(|key| key.chars().count() > 1).collect()
}

/// The name as it is, and with its two sides swapped at each gap, since a surname may come last.
fn spellings(name: &[Word]) -> impl Iterator<Item = String> {
    let is_gap = |word: &Word| !word.is_joined || word.script == Script::Letters;
    let cuts = (0..name.len()).filter(move |&cut| cut == 0 || is_gap(&name[cut]));
    cuts.map(|cut| joined(&name[cut..]) + &joined(&name[..cut]))
}
