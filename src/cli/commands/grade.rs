//! `grade`: mark a class from its export.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use magicboard::Error;
use magicboard::grade::{Class, Grading, Marks, Roster};
use magicboard::stress::leaving_no_process;

use crate::atomic_write::write_all;
use crate::failure::{BAD_INPUT, DONE, Failure, Result, after_printing, tell};
use crate::interrupt;
use crate::options::{JudgeArgs, RunArgs, case_count, second_output};
use crate::progress::Bar;
use crate::streams::{Output, shown};

const CONFINEMENT: &str = "\
Each submission is built and run confined: it can reach no other file, process or network.
That needs Linux 5.13 or later, which on Windows is WSL 2.";
const TEACHERS_PAGE: &str = "index.html";
/// Incomplete marks go under this name when older ones are in their place.
const INCOMPLETE: &str = "incomplete";

#[derive(clap::Args)]
#[command(after_help = CONFINEMENT)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// A folder or an archive, with a file, a folder or an archive in it for each student
    path: PathBuf,
    /// The class's student numbers and names, as CSV or .xlsx
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Also write the marks to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", value_parser = second_output())]
    csv: Option<PathBuf>,
    /// Write a page for the teacher, and a page of feedback for each student, in this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// The same seed gives the same tests, which are those of `gen`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of cases in the largest test, or `all` for every board [default: as on the judge]
    #[arg(long, value_name = "K|all", value_parser = case_count())]
    cases: Option<NonZeroUsize>,
    /// Run submissions with your own rights, so that they can read, change or send your files
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let locale = self.run.locale();
        let mut judge = self.judge.load()?;
        let class = self.read_class()?;
        // An output that cannot be written is refused now, and not after minutes of marking.
        let csv = self
            .csv
            .as_deref()
            .map(|path| self.open_csv(path))
            .transpose()?;
        self.report
            .as_deref()
            .map(|folder| self.make_report_folder(folder))
            .transpose()?;
        class.skipped.iter().for_each(tell);

        let bar = Bar::default();
        let budget = bar.watch(self.run.budget(), move |count| {
            locale.submissions_graded(count)
        });
        interrupt::listen_for_children();
        let grade = || {
            self.grading()
                .run_as_far_as_possible(&class, &mut judge, &budget)
        };
        let (marks, cause) = bar.during(|| leaving_no_process(grade))?;

        // Each of the three is tried, so that the marks are not lost with one that fails.
        let saved = self.write_csv(&marks, csv);
        let reported = self.write_report(&marks);
        let printed = self.print(&marks);
        saved.and(reported)?;
        match cause {
            Some(cause) => Err(cause.into()),
            None => after_printing(printed, DONE),
        }
    }

    fn read_class(&self) -> Result<Class> {
        let locale = self.run.locale();
        let own_files = [&self.roster, &self.csv, &self.report, &self.judge.puzzle];
        let mut own_files: Vec<PathBuf> = own_files.into_iter().flatten().cloned().collect();
        own_files.extend(self.csv.as_deref().map(incomplete_csv));
        if let Some(csv) = self.csv.as_deref().filter(|it| self.is_homework(it)) {
            return Err(is_an_input(csv));
        }
        if let Some(report) = self.report.as_deref().filter(|it| self.is_homework(it)) {
            return Err(is_an_input(report));
        }
        let class = Class::read_without(&self.path, &own_files, locale)?;
        Ok(match &self.roster {
            Some(path) => class.with_roster(&Roster::read(path, locale)?),
            None => class,
        })
    }

    /// Whether an output's path is that of something in the export, other than earlier marks.
    fn is_homework(&self, output: &Path) -> bool {
        let [Ok(output), Ok(export)] = [output, &self.path].map(fs::canonicalize) else {
            return false;
        };
        let is_ours = match fs::read_dir(&output) {
            Ok(mut entries) => entries.next().is_none() || output.join(TEACHERS_PAGE).exists(),
            Err(_) => output.extension() == Some(OsStr::new("csv")),
        };
        output == export || (output.starts_with(export) && !is_ours)
    }

    fn open_csv(&self, path: &Path) -> Result<Output> {
        Output::create(
            path,
            [&self.roster, &self.judge.puzzle].into_iter().flatten(),
        )
    }

    fn make_report_folder(&self, folder: &Path) -> Result<()> {
        let made = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        made.map_err(|error| Failure::about(folder.display(), Error::Write(error)))?;
        Ok(())
    }

    fn grading(&self) -> Grading {
        let mut grading = Grading::default().seed(self.seed).files(self.run.files());
        if let Some(most) = self.cases {
            grading = grading.cases(most);
        }
        if let Some(time) = self.run.run_limit {
            grading = grading.run_limit(time);
        }
        if let Some(bytes) = self.run.memory_limit {
            grading = grading.memory_limit(bytes);
        }
        grading.unconfined(self.unconfined)
    }

    fn write_csv(&self, marks: &Marks, output: Option<Output>) -> Result<()> {
        let Some((mut output, path)) = output.zip(self.csv.as_deref()) else {
            return Ok(());
        };
        let beside = (marks.unfinished() > 0 && path.is_file()).then(|| incomplete_csv(path));
        if let Some(beside) = &beside {
            output = self.open_csv(beside)?;
        }
        output.finish_by(|file| marks.write_csv(file).map_err(Error::Write))?;
        self.tell_if_beside(beside);
        Ok(())
    }

    fn write_report(&self, marks: &Marks) -> Result<()> {
        let Some(folder) = &self.report else {
            return Ok(());
        };
        let would_replace = marks.unfinished() > 0 && folder.join(TEACHERS_PAGE).exists();
        let beside = would_replace.then(|| folder.join(INCOMPLETE));
        let folder = beside.as_ref().unwrap_or(folder);
        let file = |(name, html): (String, String)| (folder.join(name), html.into_bytes());
        write_all(&marks.pages().into_iter().map(file).collect::<Vec<_>>())?;
        self.tell_if_beside(beside);
        Ok(())
    }

    fn tell_if_beside(&self, beside: Option<PathBuf>) {
        if let Some(path) = beside {
            tell(self.run.locale().written_beside(shown(&path)));
        }
    }

    fn print(&self, marks: &Marks) -> io::Result<()> {
        match self.run.json {
            true => marks.write_json(io::stdout()),
            false => write!(io::stdout(), "{marks}"),
        }
    }
}

fn incomplete_csv(path: &Path) -> PathBuf {
    path.with_extension(format!("{INCOMPLETE}.csv"))
}

fn is_an_input(path: &Path) -> Failure {
    Failure::new(
        BAD_INPUT,
        format!("{}: the output is also an input", shown(path)),
    )
}
