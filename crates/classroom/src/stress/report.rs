//! A finding in words, for a terminal. Whatever a program printed is made safe to print.
//!
//! The pages of `grade` lay out the same parts.

use std::fmt::{self, Display, Formatter};

use bstr::ByteSlice;
use magicboard_core::internal::text::{bytes_text, decode, grouped, shortened};
use magicboard_core::{Board, Order};
use unicode_width::UnicodeWidthStr;

use super::finding::{Failure, Finding, Pass};
use super::verdict::Verdict;
use crate::catalogue::Locale;
use crate::runner::CompileError;

const SHOWN_LINES: usize = 24;
const SHOWN_CHARS_PER_LINE: usize = 200;
/// The columns before a board, which is enough for a caption of four Chinese characters.
const CAPTION_COLUMNS: usize = 9;
/// The chance of a miss that the report allows for.
const MISS_PROBABILITY: f64 = 0.01;
/// A bound above this share of the boards is not worth stating.
const WEAKEST_BOUND: f64 = 0.5;

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Pass(pass) => pass.fmt(f),
            Self::Failure(failure) => failure.fmt(f),
            Self::CompileError(error) => error.fmt(f),
        }
    }
}

impl Pass {
    /// Whether every board was covered.
    pub fn is_complete(&self) -> bool {
        self.boards == self.all_boards
    }

    /// One line on the program's time and memory.
    pub fn cost(&self) -> String {
        let time = format!("{:.1?}", self.time_per_case);
        match self.peak_memory {
            // Some systems, such as Wine, do not tell.
            0 => self.locale.cost_in_time(time),
            bytes => self.locale.cost(time, bytes_text(bytes as f64)),
        }
    }

    /// A program that is wrong on a share p of the boards passes n random ones with a chance of at
    /// most (1 − p)ⁿ. This gives the p at which that chance is [`MISS_PROBABILITY`].
    fn what_is_ruled_out(&self) -> String {
        let share = 1.0 - MISS_PROBABILITY.powf(1.0 / self.random_boards as f64);
        if share > WEAKEST_BOUND {
            return self.locale.rules_out_little();
        }
        let percent = (share * 10_000.0).ceil() / 100.0;
        self.locale.rules_out(percent)
    }
}

/// The whole report but the warnings.
impl Display for Pass {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let locale = self.locale;
        let [boards, all_boards, cases] = [self.boards, self.all_boards, self.cases].map(grouped);
        let summary = match self.is_complete() {
            true => locale.right_on_all(boards, cases),
            false => locale.right_on_some(boards, all_boards, cases),
        };
        writeln!(f, "{}: {summary}\n{}\n", Verdict::Pass, self.cost())?;
        if !self.is_complete() {
            writeln!(f, "{}", locale.covered(grouped(self.random_boards)))?;
            writeln!(f, "{}", self.what_is_ruled_out())?;
        }
        if let Some(command) = &self.built_with {
            writeln!(f, "{}", locale.built_with(command))?;
        }
        match self.sanitized_cases {
            None => {}
            Some(0) => writeln!(f, "{}", locale.sanitizers_unavailable())?,
            Some(cases) => writeln!(f, "{}", locale.sanitizers_found_nothing(grouped(cases)))?,
        }
        let memory = self.limits.memory.expect("a test has a limit on memory");
        let time = format!("{:?}", self.limits.time);
        writeln!(f, "{}", locale.limits_were(time, bytes_text(memory as f64)))
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}: {}\n", self.verdict, self.reason)?;
        for excerpt in self.excerpts() {
            excerpt.fmt(f)?;
        }
        for board in self.boards() {
            write_boards(f, &[board])?;
        }
        self.write_cause(f)
    }
}

impl Failure {
    /// The input, the right answer, and what the program printed.
    pub(crate) fn excerpts(&self) -> Vec<Excerpt> {
        let locale = self.locale;
        let input_title = match self.order {
            Order::Clockwise => locale.clockwise_input(),
            _ => locale.input(),
        };
        let excerpt = |title, text: &str| Excerpt::new(title, text.as_bytes(), locale);
        let mut excerpts = vec![
            excerpt(input_title, &self.input),
            excerpt(locale.right_answer(), &self.expected),
            excerpt(locale.programs_answer(), &decode(&self.output)),
        ];
        if !self.stderr.is_empty() {
            excerpts.push(excerpt(locale.its_stderr(), &decode(&self.stderr)));
        }
        excerpts
    }

    /// The start, the target, and what the program made if that differs, each with its caption.
    pub(crate) fn boards(&self) -> Vec<(String, &Board)> {
        let locale = self.locale;
        let mut boards = vec![
            (locale.caption_from(), &self.from),
            (locale.caption_target(), &self.to),
        ];
        let made = self.made.as_ref().filter(|made| **made != self.to);
        boards.extend(made.map(|made| (locale.caption_made(), made)));
        boards
    }

    /// The advice on its mistake. With no known mistake, a line of the source says enough.
    pub(crate) fn advice(&self) -> Option<String> {
        let locale = self.locale;
        match self.mistake {
            Some(mistake) => Some(locale.likely_mistake(mistake.advice(locale))),
            None => self.line.is_none().then(|| locale.no_known_mistake()),
        }
    }

    fn write_cause(&self, f: &mut Formatter) -> fmt::Result {
        let locale = self.locale;
        if let Some(advice) = self.advice() {
            writeln!(f, "{advice}")?;
        }
        if !self.clues.is_empty() {
            writeln!(f, "{}", locale.heading(locale.what_is_known()))?;
        }
        for clue in &self.clues {
            writeln!(f, "  - {clue}")?;
        }
        if !self.wrong_moves.is_empty() {
            writeln!(f)?;
        }
        for wrong in &self.wrong_moves {
            let right = (locale.caption_right_move(&wrong.name), &wrong.right);
            let taken = (locale.caption_taken_move(&wrong.name), &wrong.taken);
            write_boards(f, &[right, taken])?;
        }
        Ok(())
    }
}

impl CompileError {
    /// What the compiler printed.
    pub(crate) fn excerpt(&self) -> Excerpt {
        Excerpt::new(self.locale.compiler_output(), &self.words, self.locale)
    }
}

impl Display for CompileError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}: {}\n", Verdict::CompileError, self.reason)?;
        self.excerpt().fmt(f)
    }
}

/// The beginning of some text, with invisible bytes shown.
pub(crate) struct Excerpt {
    /// It says so if there is no text.
    pub(crate) heading: String,
    pub(crate) lines: Vec<String>,
}

impl Excerpt {
    fn new(title: String, text: &[u8], locale: Locale) -> Self {
        let heading = match text {
            [] => locale.empty_heading(title),
            _ => locale.heading(title),
        };
        let shown = |line: &[u8]| match line.trim_ascii_end() {
            [] => locale.empty_line(),
            line => shortened(line.replace("\t", "    "), SHOWN_CHARS_PER_LINE),
        };
        let mut all = text.split_inclusive(|&byte| byte == b'\n');
        let mut lines: Vec<String> = all.by_ref().take(SHOWN_LINES).map(shown).collect();
        lines.extend(all.next().map(|_| "…".into()));
        Self { heading, lines }
    }
}

/// The lines are indented, with a blank line below.
impl Display for Excerpt {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        for line in &self.lines {
            writeln!(f, "    {line}")?;
        }
        writeln!(f)
    }
}

/// Boards side by side, each with a caption to its left, and a blank line below.
fn write_boards(f: &mut Formatter, boards: &[(String, &Board)]) -> fmt::Result {
    let mut lines = [String::new(), String::new()];
    for (caption, board) in boards {
        let columns = CAPTION_COLUMNS.max(caption.width() + 1);
        let caption = caption.clone() + &" ".repeat(columns - caption.width());
        let margin = " ".repeat(columns);
        for ((line, left), tiles) in lines.iter_mut().zip([caption, margin]).zip(board.rows()) {
            *line += &format!("{left} {}      ", tiles.join("  "));
        }
    }
    writeln!(f, "{}\n{}\n", lines[0].trim_end(), lines[1].trim_end())
}
