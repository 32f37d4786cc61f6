//! The marks of a class: as a table, as JSON and as CSV.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::time::Duration;

use comfy_table::{Table, presets};
use magicboard_core::internal::text::{shortened, visible};
use serde::Serialize;

use crate::catalogue::{Locale, Mistake};
use crate::stress::Verdict;

const MOST_REASON_CHARS: usize = 70;
const MOST_COMMON_MISTAKES: usize = 5;
/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Every submission's mark. It prints as a table, and then the commonest mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marks {
    /// Sorted by name.
    pub marks: Vec<Mark>,
    pub(super) locale: Locale,
}

/// How one submission did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// Its path from the class's folder.
    pub submission: String,
    /// The verdict, which is that of its first failed test.
    pub verdict: Verdict,
    /// The tests that it passed.
    pub passed: usize,
    /// The tests that there are.
    pub tests: usize,
    /// The time of its slowest test.
    pub slowest: Duration,
    /// The known mistake that fits its answers, if one does.
    pub mistake: Option<Mistake>,
    /// One line on what went wrong first, safe to print.
    pub reason: Option<String>,
}

/// The keys of the JSON, and the columns of the CSV.
#[derive(Serialize)]
struct Record {
    submission: String,
    verdict: String,
    passed: usize,
    tests: usize,
    seconds: f64,
    mistake: Option<&'static str>,
}

impl Marks {
    /// Writes an object for each submission, a line each.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        for record in self.records() {
            serde_json::to_writer(&mut out, &record)?;
            writeln!(out)?;
        }
        out.flush()
    }

    /// Writes a file that Excel opens with its Chinese intact, and in which no cell is a formula.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        // Without a byte-order mark, Excel reads the file in the system's old code page.
        write!(out, "\u{feff}")?;
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(out);
        for mut record in self.records() {
            record.submission = visible(record.submission);
            if record.submission.trim_start().starts_with(FORMULA_SIGNS) {
                record.submission.insert(0, '\'');
            }
            csv.serialize(record)?;
        }
        csv.flush()
    }

    fn records(&self) -> impl Iterator<Item = Record> {
        self.marks.iter().map(|mark| Record {
            submission: mark.submission.clone(),
            verdict: mark.verdict.to_string(),
            passed: mark.passed,
            tests: mark.tests,
            seconds: mark.slowest.as_millis() as f64 / 1000.0,
            mistake: mark.mistake.map(|mistake| mistake.advice(self.locale)),
        })
    }

    /// Each mistake that was named, with how often, the commonest first.
    fn tally(&self) -> Vec<(Mistake, usize)> {
        let mut tally: Vec<(Mistake, usize)> = Vec::new();
        for mistake in self.marks.iter().filter_map(|mark| mark.mistake) {
            match tally.iter_mut().find(|(known, _)| *known == mistake) {
                Some((_, count)) => *count += 1,
                None => tally.push((mistake, 1)),
            }
        }
        tally.sort_by_key(|&(_, count)| Reverse(count));
        tally
    }

    fn table(&self) -> Table {
        let locale = self.locale;
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header([
            locale.column_submission(),
            locale.column_verdict(),
            locale.column_passed(),
            locale.column_seconds(),
            locale.column_mistake(),
        ]);
        table.add_rows(self.marks.iter().map(|mark| self.table_row(mark)));
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        table
    }

    /// Where no mistake is named, the last column says what went wrong.
    fn table_row(&self, mark: &Mark) -> [String; 5] {
        let title = mark.mistake.map(|mistake| mistake.title(self.locale));
        let reason = mark
            .reason
            .as_ref()
            .map(|reason| shortened(reason, MOST_REASON_CHARS));
        [
            visible(&mark.submission),
            mark.verdict.to_string(),
            format!("{}/{}", mark.passed, mark.tests),
            format!("{:.2}", mark.slowest.as_secs_f64()),
            title.map(String::from).or(reason).unwrap_or_default(),
        ]
    }
}

impl Display for Marks {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let locale = self.locale;
        writeln!(f, "{}", self.table().trim_fmt())?;

        let passes = self
            .marks
            .iter()
            .filter(|mark| mark.verdict == Verdict::Pass);
        writeln!(
            f,
            "\n{}",
            locale.class_summary(passes.count(), self.marks.len())
        )?;
        let tally = self.tally();
        if !tally.is_empty() {
            writeln!(f, "\n{}", locale.heading(locale.commonest_mistakes()))?;
        }
        for (mistake, count) in tally.into_iter().take(MOST_COMMON_MISTAKES) {
            writeln!(f, "{count:>4}  {}", mistake.advice(locale))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_with_chinese_names() {
        let mark = |name: &str, verdict, passed, mistake| Mark {
            submission: name.into(),
            verdict,
            passed,
            tests: 4,
            slowest: Duration::from_millis(250),
            mistake,
            reason: None,
        };
        let marks = Marks {
            marks: vec![
                mark("a.c", Verdict::Pass, 4, None),
                mark("王小五.c", Verdict::Wrong, 1, Some(Mistake::Ties)),
            ],
            locale: Locale::Chinese,
        };
        let table = "\
提交      结果   通过  秒    原因
a.c       pass   4/4   0.25
王小五.c  wrong  1/4   0.25  字典序

";
        assert!(marks.to_string().starts_with(table), "{marks}");
    }
}
