//! What is known where no mistake is named: which cases fail, and what their answers share.

use magicboard_core::internal::text::grouped;
use magicboard_core::internal::{MoveIndex, Unchecked};

use super::evidence::{Evidence, Observation};
use super::flaws::Flaw;
use crate::catalogue::{Locale, Mistake};
use crate::judge::{Judge, NO_LIMIT};
use crate::runner::{Ending, Streams};

/// Fewer wrong cases than this could share anything by chance.
const FEWEST_TO_GENERALISE: usize = 3;
/// No board on the Magic Board is a quarter as far as this.
const HIGH_LIMIT: u64 = 100;

/// Whether a case has some feature.
type Feature<'a> = &'a dyn Fn(&Tried) -> bool;

/// `fitting` is the mistakes that the evidence could not tell apart, if any. The first observation
/// is the failure that the report shows.
pub(super) fn clues(evidence: &mut Evidence, fitting: &[Mistake]) -> Vec<String> {
    let Evidence { judge, seen, .. } = evidence;
    let locale = judge.locale;
    let cases: Vec<Tried> = seen.iter().map(|one| Tried::of(one, judge)).collect();
    if seen[0]
        .alone
        .as_ref()
        .is_some_and(|run| matches!(run.ending, Ending::TooMuchOutput | Ending::TooManyFiles))
    {
        return vec![locale.prints_without_end()];
    }
    // Too few runs are made past a limit to say more than this.
    if seen[0].was_cut_off() {
        let suspect = suspect_move(&cases, judge);
        return Vec::from_iter(fails_before_reading(evidence).or(suspect));
    }
    let wrong_count = cases.iter().filter(|case| !case.is_right).count();
    let mut clues = vec![locale.wrong_on(grouped(wrong_count), grouped(cases.len()))];
    if !fitting.is_empty() {
        let titles: Vec<&str> = fitting.iter().map(|it| it.title(locale)).collect();
        clues.push(locale.fits_several(titles.join(", ")));
        return clues;
    }
    if has_one_output(seen) {
        clues.push(locale.always_the_same());
    }
    let flaw = Flaw::of(&seen[0], judge);
    let stage = first_stage_that_fails(evidence, &cases, flaw);
    let Evidence { judge, seen, .. } = evidence;
    // A search that gets nowhere is better placed by its stage than by its answers.
    let is_placed = stage.is_some() && flaw == Some(Flaw::FindsNothing);
    clues.extend(stage.or_else(|| shared_feature(&cases, locale)));
    if let Some(flaw) = flaw.filter(|_| !is_placed) {
        let wrong = seen.iter().filter(|one| !one.is_right);
        let count = wrong
            .filter(|one| Flaw::of(one, judge) == Some(flaw))
            .count();
        clues.push(match count == wrong_count {
            true => locale.flaw_in_all(flaw.in_words(locale)),
            false => locale.flaw_in(grouped(count), flaw.in_words(locale)),
        });
    }
    clues
}

/// A program prepares, reads a board, tests the start, and then makes each move. The nearest boards
/// use only the first of those stages, so they show how far it gets.
fn first_stage_that_fails(
    evidence: &Evidence,
    cases: &[Tried],
    flaw: Option<Flaw>,
) -> Option<String> {
    let locale = evidence.judge.locale;
    let wrong = cases.iter().filter(|case| !case.is_right);
    let nearest = wrong.map(Tried::distance).min()?;
    let is_as_near = |case: &&Tried| case.distance() == nearest && case.has_solution();
    let as_near: Vec<&Tried> = cases.iter().filter(is_as_near).collect();
    let are_all_wrong = !as_near.is_empty() && as_near.iter().all(|case| !case.is_right);
    let is_in_search = are_all_wrong && !flaw.is_some_and(Flaw::is_in_printing);
    fails_before_reading(evidence).or_else(|| match nearest {
        0 if is_in_search => Some(locale.fails_at_the_start()),
        1 if is_in_search => Some(locale.fails_at_the_first_step()),
        2 if is_in_search => Some(locale.fails_at_the_second_step()),
        _ => suspect_move(cases, evidence.judge),
    })
}

fn fails_before_reading(evidence: &Evidence) -> Option<String> {
    let shows_it = |one: &Observation| {
        let run = one.alone.as_ref();
        run.is_some_and(|run| !run.has_read_stdin)
    };
    let holds = *evidence.streams == Streams::Standard && evidence.seen.iter().all(shows_it);
    holds.then(|| evidence.judge.locale.fails_before_reading())
}

/// A case that was tried, by its features.
struct Tried {
    is_right: bool,
    /// Whatever the limit. `None` if the board cannot be reached.
    shortest: Option<Vec<MoveIndex>>,
    limit: u64,
    has_other_start: bool,
}

impl Tried {
    fn of(one: &Observation, judge: &mut Judge) -> Self {
        Self {
            is_right: one.is_right,
            shortest: judge.shortest(&one.case),
            limit: one.case.limit,
            has_other_start: one.case.start.is_some_and(|it| it != judge.listed_start()),
        }
    }

    fn distance(&self) -> u64 {
        let shortest = self.shortest.as_ref();
        shortest.map_or(u64::MAX, |moves| moves.len() as u64)
    }

    fn has_solution(&self) -> bool {
        self.shortest.is_some() && self.distance() <= self.limit
    }
}

fn has_one_output(seen: &[Observation]) -> bool {
    let first = &seen[0].reply;
    seen.len() >= FEWEST_TO_GENERALISE
        && first.is_some()
        && seen.iter().all(|it| it.reply == *first)
}

/// A move whose own board is answered wrongly, while those of all other moves are right.
fn suspect_move(cases: &[Tried], judge: &Judge) -> Option<String> {
    let one_move_away = || {
        cases
            .iter()
            .filter(|it| it.distance() == 1 && it.has_solution())
    };
    let suspect = &one_move_away().find(|case| !case.is_right)?.shortest;
    let is_only_suspect = one_move_away().all(|case| case.is_right || case.shortest == *suspect);
    let has_another = one_move_away().any(|case| case.shortest != *suspect);
    let name = judge.puzzle.sequence(suspect.clone()?);
    (is_only_suspect && has_another).then(|| judge.locale.suspect_move(name))
}

/// Of the features that every wrong case has, the one that the fewest right cases have.
fn shared_feature(cases: &[Tried], locale: Locale) -> Option<String> {
    let (right, wrong): (Vec<&Tried>, Vec<&Tried>) = cases.iter().partition(|it| it.is_right);
    if wrong.len() < FEWEST_TO_GENERALISE {
        return None;
    }
    let nearest = wrong.iter().map(|case| case.distance()).min()?;
    let farthest = wrong.iter().map(|case| case.distance()).max()?;
    let by_distance = match nearest == farthest {
        true => locale.all_at_distance(nearest),
        false => locale.all_from_distance(nearest),
    };
    let is_at_such_a_distance = |case: &Tried| match nearest == farthest {
        true => case.distance() == nearest,
        false => case.distance() >= nearest,
    };
    let features: [(Feature, String); 7] = [
        (&|case| !case.has_solution(), locale.all_beyond_limit()),
        (&|case| case.has_other_start, locale.all_from_other_start()),
        (&|case| case.limit == 0, locale.all_with_limit_zero()),
        (&|case| case.distance() == case.limit, locale.all_at_limit()),
        (
            &|case| (HIGH_LIMIT..NO_LIMIT).contains(&case.limit),
            locale.all_with_high_limit(),
        ),
        (
            &|case| case.distance() < case.limit,
            locale.all_below_limit(),
        ),
        (&is_at_such_a_distance, by_distance),
    ];
    // A right -1 says nothing about a search whose answers are wrong.
    let are_all_solvable = wrong.iter().all(|case| case.has_solution());
    let telling = right
        .iter()
        .filter(|case| case.has_solution() || !are_all_solvable);
    let telling: Vec<&Tried> = telling.copied().collect();
    let right_with = |has: Feature| telling.iter().filter(|it| has(it)).count();
    let shared = features
        .into_iter()
        .filter(|(has, _)| wrong.iter().all(|case| has(case)));
    let (has, clue) = shared.min_by_key(|(has, _)| right_with(has))?;
    // A feature that most right cases have too explains nothing.
    (2 * right_with(has) < telling.len()).then_some(clue)
}
