//! Marking every program of a class, each on a thread of its own.

use std::collections::hash_map::{Entry, HashMap};
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use magicboard_core::internal::text::visible;
use magicboard_core::internal::{Clock, Resources};
use magicboard_core::{Budget, Error, Result};

use super::class::{Class, Member};
use super::exam::Exam;
use super::homework::Homework;
use super::results::{Mark, Marks, Student};
use super::score::Scheme;
use crate::catalogue::Locale;
use crate::judge::Judge;
use crate::platform::Platform;
use crate::runner::{Builder, Confined, Family, Project};
use crate::stress::{Files, Plan, Rules, Verdict};

/// How a class is to be marked. By default that is confined, as on the judge, with seed 0.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Grading {
    rules: Rules,
    seed: u64,
    most_cases: Option<NonZeroUsize>,
    is_unconfined: bool,
}

/// One program to mark.
type Job<'a> = (&'a Homework, &'a Project);

impl Grading {
    /// Chooses the tests, as for [`Judge::generate`].
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Bounds a test's size, as for [`Judge::generate_rising`].
    pub fn cases(mut self, most_cases: NonZeroUsize) -> Self {
        self.most_cases = Some(most_cases);
        self
    }

    /// Bounds one run of a submission, not counting its wait for a core.
    pub fn run_limit(mut self, run_limit: Duration) -> Self {
        self.rules.time = Some(run_limit);
        self
    }

    /// Bounds the memory of one run, in bytes.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.rules.memory = Some(bytes);
        self
    }

    /// Whether submissions use files, and not stdin and stdout.
    pub fn files(mut self, files: impl Into<Files>) -> Self {
        self.rules.files = files.into();
        self
    }

    /// Whether submissions are built and run with the caller's own rights.
    pub fn unconfined(mut self, is_unconfined: bool) -> Self {
        self.is_unconfined = is_unconfined;
        self
    }

    /// Marks the class on the budget's threads. Progress is the number of submissions marked. It
    /// fails before anything is run if a compiler is missing, or cannot be confined.
    pub fn run(&self, class: &Class, judge: &mut Judge, budget: &Budget) -> Result<Marks> {
        match self.run_as_far_as_possible(class, judge, budget)? {
            (marks, None) => Ok(marks),
            (_, Some(cause)) => Err(cause),
        }
    }

    /// The same, but the finished marks are kept if the budget ends or the disk fills. The cause
    /// then comes with them.
    pub fn run_as_far_as_possible(
        &self,
        class: &Class,
        judge: &mut Judge,
        budget: &Budget,
    ) -> Result<(Marks, Option<Error>)> {
        let rules = Rules {
            locale: class.locale,
            ..self.rules.clone()
        };
        rules.streams(judge.format)?;
        let resources = Resources::new(budget);
        let jobs: Vec<Job> = class.members.iter().flat_map(jobs_of).collect();
        let tests = judge.test_inputs(self.seed, self.most_cases);
        let platform = &judge.format.platform;
        let builders = self.builders_for(&jobs, platform, class.locale, &resources.clock)?;
        let exam = Exam {
            rules,
            builders,
            scheme: Scheme::new(&tests, judge),
            tests,
            plan: Plan::new(judge, self.seed, 0),
            judge,
        };
        let (marks, cause) = exam.mark_all(&jobs, &resources, budget);
        let mut marks = marks.into_iter();
        let student = |member| exam.student(member, &mut marks);
        let students = class.members.iter().map(student).collect();
        let marks = Marks::new(students, judge.format.name(), class.locale);
        Ok((marks, cause))
    }

    /// A builder for each language that the class uses.
    fn builders_for(
        &self,
        jobs: &[Job],
        platform: &Platform,
        locale: Locale,
        clock: &Clock,
    ) -> Result<HashMap<Family, Builder>> {
        let projects = || jobs.iter().map(|&(_, project)| project);
        let mut builders = HashMap::new();
        for project in projects() {
            if let Entry::Vacant(place) = builders.entry(project.language.family) {
                let builder = self.builder_for(project, locale, clock)?;
                place.insert(builder.sped_up_for(projects(), platform, clock)?);
            }
        }
        Ok(builders)
    }

    fn builder_for(&self, project: &Project, locale: Locale, clock: &Clock) -> Result<Builder> {
        let path = &project.files[0].path;
        let builder = Builder::new(project.language, path.as_bytes(), locale)?;
        if self.is_unconfined {
            return Ok(builder);
        }
        match builder.confined(clock)? {
            Confined::Yes(confined) => Ok(confined),
            Confined::No(cause) => Err(Error::invalid(locale.cannot_confine(visible(path), cause))),
        }
    }
}

fn jobs_of(member: &Member) -> impl Iterator<Item = Job<'_>> {
    let homework = member.homework.iter();
    homework.flat_map(|homework| {
        homework
            .projects
            .iter()
            .map(move |project| (homework, project))
    })
}

impl Exam<'_> {
    /// The mark of each job that was finished, and why the first of the others was not.
    fn mark_all(
        &self,
        jobs: &[Job],
        resources: &Resources,
        budget: &Budget,
    ) -> (Vec<Option<Mark>>, Option<Error>) {
        let marks: Vec<OnceLock<Mark>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let marked = AtomicUsize::new(0);
        let mark = |alone: &Resources, index: usize| -> Result<()> {
            resources.clock.check()?;
            let (homework, project) = jobs[index];
            let mark = self.mark(homework, project, alone)?;
            marks[index].get_or_init(|| mark);
            let marked = marked.fetch_add(1, Relaxed) + 1;
            resources.report(marked, Some(marked as f64 / jobs.len() as f64));
            Ok(())
        };
        let one_thread = || Resources::new(&budget.clone().threads(1));
        resources.report(0, Some(0.0));
        let mark_if_possible = |alone: &mut Resources, index| {
            mark(alone, index).ok();
            // No submission ends the work early.
            Ok::<_, Infallible>(false)
        };
        let Ok(_) = resources
            .workers
            .run_until(jobs.len(), one_thread, mark_if_possible);

        // Another program may have caused the trouble, by filling a small disk for a moment. So
        // what is left is tried once more, alone.
        let mut cause = None;
        let alone = one_thread();
        for index in (0..jobs.len()).filter(|&index| marks[index].get().is_none()) {
            cause = cause.or(mark(&alone, index).err());
        }
        (marks.into_iter().map(OnceLock::into_inner).collect(), cause)
    }

    /// Takes this member's marks from the front of `finished`, which has an item for each job.
    fn student(
        &self,
        member: &Member,
        finished: &mut impl Iterator<Item = Option<Mark>>,
    ) -> Student {
        let locale = self.rules.locale;
        let mut marks: Vec<Option<Mark>> = finished.take(jobs_of(member).count()).collect();
        for empty in member.homework.iter().filter(|it| it.projects.is_empty()) {
            let mark = self.no_marks(&empty.name, Verdict::NoProgram, empty.lack(locale));
            marks.push(Some(mark));
        }
        if member.homework.is_empty() {
            marks.push(Some(Mark {
                submission: String::new(),
                ..self.no_marks(&member.name, Verdict::Absent, locale.handed_in_nothing())
            }));
        }
        Student {
            name: member.name.clone(),
            enrolled: member.enrolled.clone(),
            // The best of only some of their programs could be too low a mark.
            marks: marks.into_iter().collect::<Option<_>>().unwrap_or_default(),
            note: member.note.clone(),
        }
    }
}
