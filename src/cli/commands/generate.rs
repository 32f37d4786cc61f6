//! `gen`: a set of tests in a folder.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use magicboard::Error;

use crate::failure::{DONE, Failure, Result, tell};
use crate::options::{JudgeArgs, case_count};
use crate::streams::{Output, refuse_existing, shown};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The folder to write to, which is made if it is missing
    dir: PathBuf,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// At most this many cases to a file, in files of rising size
    #[arg(long, value_name = "K", value_parser = case_count())]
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
            files.push((path_of(number, "in"), &test.input));
            files.push((path_of(number, "out"), &test.output));
        }

        if !self.force {
            refuse_existing(files.iter().map(|(path, _)| path))?;
        }
        fs::create_dir_all(&self.dir)
            .map_err(|error| Failure::about(self.dir.display(), Error::Write(error)))?;
        for (path, text) in files {
            Output::create(&path, &self.judge.puzzle)?.finish_with(text)?;
        }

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
