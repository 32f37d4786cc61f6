//! A program as the hashes of its k-grams, which are its runs of k tokens.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Passage;
use super::tokens::{Token, code_of, tokens};
use crate::runner::SourceFile;

/// The k of a k-gram, which is about one statement. Short k-grams match by chance, and one edit
/// spoils many long ones. These shares come from 88 published programs and 74 disguised copies:
///
/// | k | highest of independent programs | lowest of copies |
/// | --- | --- | --- |
/// | 8 | 0.41 | 0.49 |
/// | 10 | 0.32 | 0.43 |
/// | 12 | 0.26 | 0.37 |
/// | 14 | 0.23 | 0.32 |
const GRAM_TOKENS: usize = 10;

/// No more k-grams of a program are kept. The longest published solution has 791 different ones.
pub(super) const MAX_GRAMS: usize = 10_000;

/// A k-gram is kept in at most this many places, so that a table written as thousands of
/// statements leaves room for the code after it. Three moves of eight tiles take 24.
const MAX_REPEATS: usize = 24;

pub(super) type Fingerprint = u64;

/// The fingerprints of one program, and where they are.
#[derive(Default)]
pub(super) struct Fingerprints {
    /// How often each is in `places`.
    counts: HashMap<Fingerprint, usize>,
    /// In the order of the files and their lines.
    places: Vec<(Fingerprint, Passage)>,
}

impl Fingerprints {
    pub(super) fn of(files: &[SourceFile]) -> Self {
        let mut found = Self::default();
        for (file, source) in files.iter().enumerate() {
            let code = code_of(&source.text(), source.family());
            for gram in tokens(&code, source.family()).windows(GRAM_TOKENS) {
                if found.places.len() == MAX_GRAMS {
                    return found;
                }
                let ((_, first_line), (_, last_line)) = (gram[0], gram[GRAM_TOKENS - 1]);
                let lines = first_line..=last_line;
                found.add(fingerprint(gram), Passage { file, lines });
            }
        }
        found
    }

    fn add(&mut self, fingerprint: Fingerprint, place: Passage) {
        let count = self.counts.entry(fingerprint).or_default();
        if *count < MAX_REPEATS {
            *count += 1;
            self.places.push((fingerprint, place));
        }
    }

    /// Each comes once, in no fixed order.
    pub(super) fn distinct(&self) -> impl Iterator<Item = Fingerprint> {
        self.counts.keys().copied()
    }

    pub(super) fn contains(&self, fingerprint: Fingerprint) -> bool {
        self.counts.contains_key(&fingerprint)
    }

    /// The lines of the wanted fingerprints. Passages that overlap or touch are joined.
    pub(super) fn passages(&self, is_wanted: impl Fn(Fingerprint) -> bool) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        for (_, next) in self.places.iter().filter(|(it, _)| is_wanted(*it)) {
            match passages.last_mut() {
                Some(last)
                    if last.file == next.file && *next.lines.start() <= last.lines.end() + 1 =>
                {
                    last.lines = *last.lines.start()..=*next.lines.end();
                }
                _ => passages.push(next.clone()),
            }
        }
        passages
    }
}

/// A name is hashed as the place where it first stands in the k-gram. So `a = a + b` matches
/// `x = x + y`, but not `x = y + z`.
fn fingerprint(gram: &[(Token, usize)]) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    for (token, _) in gram {
        match token {
            Token::Name(_) => {
                let first = gram.iter().position(|(other, _)| other == token);
                ("name", first).hash(&mut hasher);
            }
            _ => token.hash(&mut hasher),
        }
    }
    hasher.finish()
}
