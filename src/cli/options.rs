//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::builder::{
    PathBufValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser,
    StringValueParser, TypedValueParser,
};
use clap::{Args, ValueEnum};
use magicboard::stress::Files;
use magicboard::{Budget, Format, Judge, Locale};

use crate::failure::{Failure, Result};
use crate::interrupt;
use crate::puzzle_options::load_puzzle;
use crate::streams::STANDARD;
use crate::units::{parse_bytes, parse_seconds};

#[derive(Args, Default)]
#[command(next_help_heading = "Budget")]
pub(crate) struct BudgetArgs {
    /// How many threads to use [default: all]
    #[arg(long, value_name = "N", value_parser = from_one())]
    pub(crate) threads: Option<usize>,
    /// Stop after this long, and report what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) timeout: Option<Duration>,
    /// Memory to keep within, such as 512M or 4G [default: three quarters of what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub(crate) memory: Option<u64>,
}

impl BudgetArgs {
    /// The budget for the next piece of work. One timeout covers them all.
    pub(crate) fn budget(&self) -> Budget {
        let mut budget = Budget::default().cancel_on(interrupt::cancel_flag());
        if let Some(threads) = self.threads {
            budget = budget.threads(threads);
        }
        if let Some(time_left) = self.time_left() {
            budget = budget.timeout(time_left);
        }
        if let Some(memory) = self.memory {
            budget = budget.memory(memory);
        }
        budget
    }

    /// The same for work that should end promptly: it gets this long, unless there is a `--timeout`.
    pub(crate) fn budget_or_within(&self, time: Duration) -> Budget {
        self.budget().timeout(self.time_left().unwrap_or(time))
    }

    pub(crate) fn is_time_up(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        Some(self.timeout?.saturating_sub(FIRST_ASKED.elapsed()))
    }
}

/// A file for a picture or a spreadsheet, which cannot share stdout with the result.
pub(crate) fn second_output() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path == Path::new(STANDARD) {
            Err("stdout has the result: name a file")
        } else {
            Ok(path)
        }
    })
}

pub(crate) fn from_one() -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::<usize>::new().try_map(|number| {
        if number == 0 {
            Err("it must be at least 1")
        } else {
            Ok(number)
        }
    })
}

/// The most cases in a test.
pub(crate) fn case_count() -> impl TypedValueParser<Value = NonZeroUsize> {
    StringValueParser::new().try_map(|text| match text.eq_ignore_ascii_case("all") {
        true => Ok(NonZeroUsize::MAX),
        false => text
            .parse()
            .map_err(|_| "it must be `all`, or a number that is at least 1"),
    })
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LocaleName {
    /// English
    En,
    /// 中文
    Zh,
}

/// The language that was asked for. Otherwise scripts get English, and people their system's.
pub(crate) fn locale(asked_for: Option<LocaleName>, is_for_a_script: bool) -> Locale {
    let is_system_chinese = || sys_locale::get_locale().is_some_and(|tag| tag.starts_with("zh"));
    match asked_for {
        Some(LocaleName::Zh) => Locale::Chinese,
        None if !is_for_a_script && is_system_chinese() => Locale::Chinese,
        Some(LocaleName::En) | None => Locale::English,
    }
}

// How to run someone's program. Clap would take a doc comment here for the command's own.
#[derive(Args)]
pub(crate) struct RunArgs {
    /// The time allowed for one run of a program [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) run_limit: Option<Duration>,
    /// The memory allowed for one run, such as 64M [default: the judge's]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub(crate) memory_limit: Option<u64>,
    /// Use the judge's files, or these two, in a scratch folder, in place of stdin and stdout
    #[arg(long, value_name = "IN,OUT", value_parser = parse_files)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    files: Option<Files>,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = from_one())]
    threads: Option<usize>,
    /// The language of the report [default: your locale's, or en with --json]
    #[arg(long, ignore_case = true)]
    lang: Option<LocaleName>,
    /// Print a JSON object for each program
    #[arg(long)]
    pub(crate) json: bool,
}

/// No names stand for the judge's own.
fn parse_files(names: &str) -> std::result::Result<Files, &'static str> {
    match names.split([',', '，']).collect::<Vec<_>>()[..] {
        [""] => Ok(Files::Judges),
        [input, output] => Ok(Files::Named {
            input: input.trim().into(),
            output: output.trim().into(),
        }),
        _ => Err("give two names with a comma between them, as in --files=magic.in,magic.out"),
    }
}

impl RunArgs {
    pub(crate) fn files(&self) -> Files {
        self.files.clone().unwrap_or_default()
    }

    pub(crate) fn locale(&self) -> Locale {
        locale(self.lang, self.json)
    }

    pub(crate) fn budget(&self) -> Budget {
        let only_threads = BudgetArgs {
            threads: self.threads,
            ..BudgetArgs::default()
        };
        only_threads.budget()
    }
}

#[derive(Args)]
pub(crate) struct JudgeArgs {
    /// The online judge whose version of the problem this is
    #[arg(value_parser = format_parser(), ignore_case = true)]
    pub(crate) format: Format,
    /// Another 2×4 puzzle on the tiles 1–8, by name or as a file, in place of the judge's own
    #[arg(long)]
    pub(crate) puzzle: Option<PathBuf>,
}

impl JudgeArgs {
    pub(crate) fn load(&self) -> Result<Judge> {
        let Some(path) = &self.puzzle else {
            return Ok(Judge::new(self.format));
        };
        Judge::with_puzzle(self.format, &load_puzzle(path, None)?)
            .map_err(|error| Failure::about(path.display(), error))
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::all().map(|format| {
        PossibleValue::new(format.name())
            .aliases(format.aliases())
            .help(format.about())
    });
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}
