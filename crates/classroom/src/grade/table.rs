//! The marks for a terminal: a table, and then what the teacher should look into.

use std::fmt::{self, Display, Formatter};

use comfy_table::{Table, presets};
use magicboard_core::internal::text::{shortened, visible};

use super::columns::Column;
use super::results::{Mark, Marks, Student};
use crate::stress::Verdict;

const MOST_REASON_CHARS: usize = 160;
const MOST_COMMON_MISTAKES: usize = 5;
const COLUMNS: [Column; 6] = [
    Column::Submission,
    Column::Verdict,
    Column::Passed,
    Column::Seconds,
    Column::Score,
    Column::Reason,
];

impl Display for Marks {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let locale = self.locale;
        writeln!(f, "{}", self.table().trim_fmt())?;

        let handed_in = || self.all().filter(|mark| mark.verdict != Verdict::Absent);
        let passes = handed_in().filter(|mark| mark.verdict == Verdict::Pass);
        writeln!(
            f,
            "\n{}",
            locale.class_summary(passes.count(), handed_in().count())
        )?;
        self.write_list(f, locale.commonest_mistakes(), self.mistake_lines())?;
        self.write_list(f, locale.notes_heading(), self.note_lines())?;
        self.write_list(f, locale.alike_heading(), self.similarity_lines())?;
        self.write_list(f, locale.unmarked_heading(), self.unmarked_lines())?;
        match self.unfinished() {
            0 => Ok(()),
            count => writeln!(
                f,
                "\n{}",
                locale.marks_incomplete(count, self.students.len())
            ),
        }
    }
}

impl Marks {
    fn all(&self) -> impl Iterator<Item = &Mark> {
        self.students.iter().flat_map(|student| &student.marks)
    }

    fn table(&self) -> Table {
        let has_roster = self.has_roster();
        let columns = has_roster
            .then_some(Column::Student)
            .into_iter()
            .chain(COLUMNS);
        let mut table = Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(columns.map(|it| it.heading(self.locale)));
        for student in &self.students {
            for mark in &student.marks {
                let name = has_roster.then(|| visible(&student.name));
                table.add_row(name.into_iter().chain(self.cells(mark)));
            }
        }
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        table
    }

    /// A mistake's name says more than the reason does. Warnings are shown by their ids.
    fn cells(&self, mark: &Mark) -> [String; COLUMNS.len()] {
        let mut reason = match mark.mistake {
            Some(mistake) => mistake.title(self.locale).into(),
            None => shortened(&mark.reason, MOST_REASON_CHARS),
        };
        for warning in &mark.warnings {
            reason += &format!(" [{}]", warning.id);
        }
        [
            visible(&mark.submission),
            mark.verdict.to_string(),
            format!("{}/{}", mark.passed, mark.tests),
            format!("{:.2}", mark.slowest.as_secs_f64()),
            mark.score.to_string(),
            reason,
        ]
    }

    fn mistake_lines(&self) -> Vec<String> {
        let commonest = self.tally().into_iter().take(MOST_COMMON_MISTAKES);
        commonest
            .map(|(mistake, count)| format!("{count:>4}  {}", mistake.advice(self.locale)))
            .collect()
    }

    fn note_lines(&self) -> Vec<String> {
        let line = |student: &Student| {
            let note = student.best_row().note(self.locale)?;
            Some(format!("      {}: {note}", visible(&student.name)))
        };
        let marked = self.students.iter().filter(|it| !it.marks.is_empty());
        marked.filter_map(line).collect()
    }

    fn unmarked_lines(&self) -> Vec<String> {
        let unmarked = self.students.iter().filter(|it| it.marks.is_empty());
        unmarked
            .map(|it| format!("      {}", visible(&it.name)))
            .collect()
    }

    fn similarity_lines(&self) -> Vec<String> {
        let name_at = |(student, mark): (usize, usize)| {
            visible(&self.students[student].marks[mark].submission)
        };
        let mut lines = Vec::new();
        for pair in &self.similar_pairs {
            let [first, second] = pair.places.map(name_at);
            let percent = pair.likeness.percent();
            lines.push(format!("{percent:>4}%  {first}  {second}"));
        }
        lines
    }

    fn write_list(&self, f: &mut Formatter, title: String, lines: Vec<String>) -> fmt::Result {
        if lines.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n{}\n{}", self.locale.heading(title), lines.join("\n"))
    }
}
