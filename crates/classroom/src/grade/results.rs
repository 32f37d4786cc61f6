//! What marking a class gives.

use std::cmp::Reverse;
use std::time::Duration;

use super::roster::Enrolled;
use super::similarity::{Likeness, Work, similar_pairs};
use crate::catalogue::{Locale, Mistake};
use crate::runner::SourceFile;
use crate::stress::{CompileError, Failure, Verdict, Warning};

/// The marks of a class. They print as a table, and then the commonest mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marks {
    /// In the roster's order, and then by name.
    pub students: Vec<Student>,
    /// The most alike come first.
    pub(super) similar_pairs: Vec<SimilarPair>,
    /// The name of the judge's format.
    pub(super) format: &'static str,
    pub(super) locale: Locale,
}

/// One student's marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Student {
    /// The number and name on the roster, or else the name of what they handed in.
    pub name: String,
    /// Their row of the roster.
    pub enrolled: Option<Enrolled>,
    /// One for each program, or one that says why there is none. It is empty only if marking
    /// stopped before this student was finished.
    pub marks: Vec<Mark>,
    /// Any doubt about their match with the roster. It may name others, so it is for the teacher alone.
    pub note: Option<String>,
}

/// How one submission did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The top-level file, folder or archive that it came in.
    pub student: String,
    /// The path of the file that has `main`, from the top of the export.
    pub submission: String,
    /// That of its first failed test.
    pub verdict: Verdict,
    /// From 0 to 100.
    pub score: u8,
    /// The tests that it passed.
    pub passed: usize,
    /// The tests that there are.
    pub tests: usize,
    /// The time of its slowest test.
    pub slowest: Duration,
    /// The known mistake that fits its answers, if one does.
    pub mistake: Option<Mistake>,
    /// One line on why it has this verdict, safe to print.
    pub reason: String,
    /// What may fail elsewhere, though it changes no mark here.
    pub warnings: Vec<Warning>,
    /// Other students' submissions that look copied from or to this one.
    pub similar_to: Vec<String>,
    pub(super) feedback: Feedback,
    /// The file that has `main` comes first. A line's number always refers to that file.
    pub(super) files: Vec<SourceFile>,
}

/// What a student is shown beyond the reason.
#[derive(Clone, Debug)]
pub(super) enum Feedback {
    Nothing,
    Failure(Box<Failure>),
    CompileError(CompileError),
}

/// Two students' programs that are alike.
#[derive(Clone, Debug)]
pub(super) struct SimilarPair {
    /// For each, the index of the student and that of their mark.
    pub(super) places: [(usize, usize); 2],
    pub(super) likeness: Likeness,
}

impl Student {
    /// The mark that counts: the highest, and of equals the first.
    pub fn best(&self) -> Option<&Mark> {
        self.marks.iter().min_by_key(|mark| Reverse(mark.score))
    }
}

impl Marks {
    /// Compares the programs, and notes in each mark which others it is like.
    pub(super) fn new(mut students: Vec<Student>, format: &'static str, locale: Locale) -> Self {
        let places_of =
            |student: usize| (0..students[student].marks.len()).map(move |mark| (student, mark));
        let places: Vec<(usize, usize)> = (0..students.len()).flat_map(places_of).collect();
        let work_at = |&(author, mark): &(usize, usize)| Work {
            author,
            files: &students[author].marks[mark].files,
        };
        let works: Vec<Work> = places.iter().map(work_at).collect();
        let pair = |(indices, likeness): ([usize; 2], Likeness)| SimilarPair {
            places: indices.map(|index| places[index]),
            likeness,
        };
        let similar_pairs: Vec<SimilarPair> = similar_pairs(&works).into_iter().map(pair).collect();

        for &SimilarPair {
            places: [first, second],
            ..
        } in &similar_pairs
        {
            for [(student, mark), (other_student, other_mark)] in [[first, second], [second, first]]
            {
                let other = students[other_student].marks[other_mark].submission.clone();
                students[student].marks[mark].similar_to.push(other);
            }
        }
        Self {
            students,
            similar_pairs,
            format,
            locale,
        }
    }

    /// How many students were not finished when marking stopped.
    pub fn unfinished(&self) -> usize {
        let students = self.students.iter();
        students.filter(|student| student.marks.is_empty()).count()
    }

    /// Each mistake in the marks that count, with how many students made it, the commonest first.
    pub(super) fn tally(&self) -> Vec<(Mistake, usize)> {
        let mut tally: Vec<(Mistake, usize)> = Vec::new();
        for mistake in self.students.iter().filter_map(|it| it.best()?.mistake) {
            match tally.iter_mut().find(|(known, _)| *known == mistake) {
                Some((_, count)) => *count += 1,
                None => tally.push((mistake, 1)),
            }
        }
        tally.sort_by_key(|&(_, count)| Reverse(count));
        tally
    }
}
