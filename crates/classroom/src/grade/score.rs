//! A score from 0 to 100, which rises with the cases that a program gets right.
//!
//! A plain count of cases would mislead. Most of Sicily's cases test the move limit, so an
//! off-by-one would lose nearly all, and a program that only prints -1 would gain. So:
//!
//! ```text
//! score = search × (70% + 15% × at the limit + 15% × no answer)
//! ```
//!
//! Each name is the share that was right of one [`Kind`] of case.

use crate::judge::{Case, Judge, Reply};

pub(super) const FULL_MARKS: u8 = 100;
/// What each of the two kinds about limits is worth.
const SHARE_OF_A_LIMIT: f64 = 0.15;
/// What a right answer earns in a test that fails, so that a crash or a bad layout has its price.
const CREDIT_IN_A_FAILED_TEST: f64 = 0.9;
/// A longer test counts as this many cases, or one that is there for speed would outweigh the rest.
const MOST_CASES_COUNTED: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// There is an answer, and any limit leaves room to spare.
    Search,
    /// The answer needs every move that the limit allows.
    AtTheLimit,
    /// The answer is -1.
    NoAnswer,
    /// One of the sample's answers is right for it, so it shows nothing.
    GivenAway,
}

/// The kind of each case of each test.
pub(super) struct Scheme(Vec<Vec<Kind>>);

/// How a program did on one test.
pub(super) enum Outcome {
    Passed,
    /// Whether each case was right.
    Failed(Vec<bool>),
}

impl Scheme {
    /// The first test is the sample.
    pub(super) fn new(tests: &[Vec<Case>], judge: &mut Judge) -> Self {
        let sample_output = judge.right_output(&tests[0]);
        let given: Vec<Reply> = (judge.replies(sample_output.as_bytes()))
            .take(tests[0].len())
            .collect();
        let mut kind_of = |case: &Case| match judge.solution(case) {
            None => Kind::NoAnswer,
            Some(_) if given.iter().any(|it| judge.flaw(case, it).is_none()) => Kind::GivenAway,
            Some(moves) if moves.len() as u64 == case.limit => Kind::AtTheLimit,
            Some(_) => Kind::Search,
        };
        let kinds = tests
            .iter()
            .map(|cases| cases.iter().map(&mut kind_of).collect());
        Self(kinds.collect())
    }

    /// Tests with no outcome were not run, and earn nothing.
    pub(super) fn score(&self, outcomes: &[Outcome]) -> u8 {
        let passes = outcomes.iter().filter(|it| matches!(it, Outcome::Passed));
        if passes.count() == self.0.len() {
            return FULL_MARKS;
        }
        let lost_on = |kind| SHARE_OF_A_LIMIT * (1.0 - self.share(kind, outcomes).unwrap_or(1.0));
        let search = self.share(Kind::Search, outcomes).unwrap_or(0.0);
        let earned = search * (1.0 - lost_on(Kind::AtTheLimit) - lost_on(Kind::NoAnswer));
        let score = (earned * f64::from(FULL_MARKS)).round() as u8;
        score.min(FULL_MARKS - 1)
    }

    /// `None` if the tests have no case of this kind.
    fn share(&self, kind: Kind, outcomes: &[Outcome]) -> Option<f64> {
        let mut earned = 0.0;
        let mut possible = 0.0;
        for (test, kinds) in self.0.iter().enumerate() {
            let weight = (MOST_CASES_COUNTED / kinds.len() as f64).min(1.0);
            for case in (0..kinds.len()).filter(|&case| kinds[case] == kind) {
                possible += weight;
                earned += match outcomes.get(test) {
                    Some(Outcome::Passed) => weight,
                    Some(Outcome::Failed(right)) if right[case] => weight * CREDIT_IN_A_FAILED_TEST,
                    _ => 0.0,
                };
            }
        }
        (possible > 0.0).then(|| earned / possible)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Format;

    /// The score of a program that is right on the cases for which `is_right` holds.
    fn score_of(format: Format, mut is_right: impl FnMut(&mut Judge, &Case) -> bool) -> u8 {
        let mut judge = Judge::new(format);
        let tests = judge.test_inputs(0, None);
        let scheme = Scheme::new(&tests, &mut judge);
        let outcome = |cases: &Vec<Case>| {
            let right: Vec<bool> = cases.iter().map(|it| is_right(&mut judge, it)).collect();
            match right.contains(&false) {
                true => Outcome::Failed(right),
                false => Outcome::Passed,
            }
        };
        scheme.score(&tests.iter().map(outcome).collect::<Vec<_>>())
    }

    #[test]
    fn the_samples_answers_and_minus_one_earn_nothing_in_any_format() {
        for format in Format::all() {
            let mut judge = Judge::new(format);
            let sample = judge.test_inputs(0, None).swap_remove(0);
            let given: Vec<String> = sample.iter().map(|it| judge.right_answer(it)).collect();
            let score = score_of(format, |judge, case| {
                judge.solution(case).is_none() || given.contains(&judge.right_answer(case))
            });
            assert_eq!(score, 0, "{format}");
        }
    }

    #[test]
    fn the_score_rises_with_the_depth_that_a_search_reaches() {
        for name in ["sicily1151", "usaco", "hdu1430"] {
            let scores = [2, 8, 16, 21, 22].map(|depth| {
                score_of(name.parse().unwrap(), |judge, case| {
                    judge
                        .solution(case)
                        .is_none_or(|moves| moves.len() <= depth)
                })
            });
            assert!(scores.is_sorted() && scores[0] < 35, "{name}: {scores:?}");
            assert!(scores[3] < 100 && scores[4] == 100, "{name}: {scores:?}");
        }
    }

    #[test]
    fn an_off_by_one_in_either_direction_keeps_most_marks() {
        for name in ["sicily1150", "sicily1151"] {
            for surplus in [0, 1] {
                let score = score_of(name.parse().unwrap(), |judge, case| {
                    judge.shortest(case).unwrap().len() as u64 != case.limit + surplus
                });
                assert!((70..90).contains(&score), "{name} {surplus}: {score}");
            }
        }
    }
}
