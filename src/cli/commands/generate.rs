//! `gen`: a set of tests in a folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::atomic_write::write_all;
use crate::failure::{DONE, Result, tell};
use crate::options::{JudgeArgs, case_count};
use crate::streams::{refuse_existing, refuse_overwriting, shown};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The folder to write to, which is made if it is missing
    dir: PathBuf,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of cases in the largest test, or `all` for every board [default: as on the judge]
    #[arg(long, value_name = "K|all", value_parser = case_count())]
    cases: Option<NonZeroUsize>,
    /// Overwrite files that are already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let mut judge = self.judge.load()?;
        let tests = match self.cases {
            Some(most) => judge.generate_rising(self.seed, most),
            None => judge.generate(self.seed),
        };
        let digits = tests.len().to_string().len().max(2);
        let path_of =
            |number: usize, kind: &str| self.dir.join(format!("{number:0digits$}.{kind}"));
        let mut files = Vec::new();
        for (number, test) in (1..).zip(&tests) {
            files.push((path_of(number, "in"), test.input.clone().into_bytes()));
            files.push((path_of(number, "out"), test.output.clone().into_bytes()));
        }

        if !self.force {
            refuse_existing(files.iter().map(|(path, _)| path))?;
        }
        refuse_overwriting(&self.judge.puzzle, files.iter().map(|(path, _)| path))?;
        write_all(&files)?;

        tell(format!(
            "wrote {} tests to {}",
            tests.len(),
            shown(&self.dir)
        ));
        let next = path_of(tests.len() + 1, "in");
        if next.exists() {
            tell(format!(
                "warning: {} and any later tests are from an older set, and were left as they are",
                shown(&next)
            ));
        }
        Ok(DONE)
    }
}
