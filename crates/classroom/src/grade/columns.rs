//! The columns of the marks, which the table, the JSON and the CSV share.

use serde_json::{Value, json};

use super::results::{Mark, Marks, Student};
use crate::catalogue::Locale;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Number,
    Name,
    Submission,
    Verdict,
    Passed,
    Tests,
    Seconds,
    Mistake,
    Student,
    Score,
    MistakeId,
    Reason,
    Warnings,
    SimilarTo,
    Note,
}

/// Each column with its key and its Chinese heading. Scripts may count on their order.
const COLUMNS: [(Column, &str, &str); 15] = [
    (Column::Number, "number", "学号"),
    (Column::Name, "name", "姓名"),
    (Column::Submission, "submission", "提交"),
    (Column::Verdict, "verdict", "结果"),
    (Column::Passed, "passed", "通过"),
    (Column::Tests, "tests", "测试点数"),
    (Column::Seconds, "seconds", "秒"),
    (Column::Mistake, "mistake", "错误"),
    (Column::Student, "student", "学生"),
    (Column::Score, "score", "分数"),
    (Column::MistakeId, "mistake_id", "错误代码"),
    (Column::Reason, "reason", "原因"),
    (Column::Warnings, "warnings", "警告"),
    (Column::SimilarTo, "similar_to", "相似提交"),
    (Column::Note, "note", "备注"),
];

/// A student, and one of their marks unless marking stopped before them.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) student: &'a Student,
    pub(super) mark: Option<&'a Mark>,
    /// The marks that it stands for, which are all the student's if it is their only row.
    covered: &'a [Mark],
}

impl Column {
    /// In English it is the key of the JSON.
    pub(super) fn heading(self, locale: Locale) -> &'static str {
        let found = COLUMNS.iter().find(|(column, ..)| *column == self);
        let (_, key, chinese) = found.expect("every column is listed");
        match locale {
            Locale::English => key,
            Locale::Chinese => chinese,
        }
    }
}

impl Marks {
    pub(super) fn has_roster(&self) -> bool {
        self.students.iter().any(|it| it.enrolled.is_some())
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let is_from_roster = |column: &Column| matches!(column, Column::Number | Column::Name);
        let all = COLUMNS.iter().map(|&(column, ..)| column);
        all.filter(|it| self.has_roster() || !is_from_roster(it))
            .collect()
    }
}

impl Student {
    /// A row for each mark.
    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.marks.iter().map(|mark| Row {
            student: self,
            mark: Some(mark),
            covered: std::slice::from_ref(mark),
        })
    }

    /// One row for all, with the mark that counts.
    pub(super) fn best_row(&self) -> Row<'_> {
        Row {
            student: self,
            mark: self.best(),
            covered: &self.marks,
        }
    }
}

impl Row<'_> {
    pub(super) fn value(self, column: Column, locale: Locale) -> Value {
        let enrolled = self.student.enrolled.as_ref();
        match (column, self.mark) {
            (Column::Number, _) => json!(enrolled.map(|it| &it.number)),
            (Column::Name, _) => json!(enrolled.map(|it| &it.name)),
            (Column::Note, _) => json!(self.note(locale)),
            (Column::Student, None) => json!(self.student.name),
            (_, None) => Value::Null,
            (Column::Submission, Some(mark)) => json!(mark.submission),
            (Column::Verdict, Some(mark)) => json!(mark.verdict.to_string()),
            (Column::Passed, Some(mark)) => json!(mark.passed),
            (Column::Tests, Some(mark)) => json!(mark.tests),
            (Column::Seconds, Some(mark)) => json!(mark.slowest.as_millis() as f64 / 1000.0),
            (Column::Mistake, Some(mark)) => json!(mark.mistake.map(|it| it.advice(locale))),
            (Column::Student, Some(mark)) => json!(mark.student),
            (Column::Score, Some(mark)) => json!(mark.score),
            (Column::MistakeId, Some(mark)) => json!(mark.mistake.map(|it| it.id())),
            (Column::Reason, Some(mark)) => json!(mark.reason),
            (Column::Warnings, Some(mark)) => json!(mark.warnings),
            (Column::SimilarTo, Some(_)) => {
                let others = self.covered.iter().flat_map(|it| it.similar_to.clone());
                others.collect()
            }
        }
    }

    /// What the teacher should know about the student. It stands on the row that counts.
    pub(super) fn note(self, locale: Locale) -> Option<String> {
        let Some((mark, best)) = self.mark.zip(self.student.best()) else {
            return Some(locale.left_unmarked());
        };
        let count = self.student.marks.len();
        let mut notes = Vec::from_iter(self.student.note.clone());
        notes.extend((count > 1).then(|| locale.best_of(count)));
        (std::ptr::eq(mark, best) && !notes.is_empty()).then(|| notes.join("; "))
    }
}
