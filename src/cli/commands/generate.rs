//! `gen`: a set of tests in a folder.

use std::fs;
use std::path::PathBuf;

use magicboard::Error;

use crate::failure::{BAD_INPUT, DONE, Failure, Result, tell};
use crate::options::JudgeArgs;
use crate::streams::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    judge: JudgeArgs,
    /// The folder to write to, which is made if it is missing
    dir: PathBuf,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Overwrite files that are already there
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let tests = self.judge.load()?.generate(self.seed);
        let digits = tests.len().to_string().len().max(2);
        let files = (1..).zip(&tests).flat_map(|(number, test)| {
            [("in", &test.input), ("out", &test.output)]
                .map(|(kind, text)| (self.dir.join(format!("{number:0digits$}.{kind}")), text))
        });
        let files: Vec<_> = files.collect();
        let shown = |path: &PathBuf| magicboard::visible(path.as_os_str().as_encoded_bytes());
        if let Some((path, _)) = files
            .iter()
            .find(|(path, _)| !self.force && path.symlink_metadata().is_ok())
        {
            return Err(Failure::new(
                BAD_INPUT,
                format!(
                    "{} exists, so nothing was written; --force overwrites it",
                    shown(path)
                ),
            ));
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
        let next = self.dir.join(format!("{:0digits$}.in", tests.len() + 1));
        if next.exists() {
            tell(format!(
                "warning: {} and any later tests are from an older set, and were left as they are",
                shown(&next)
            ));
        }
        Ok(DONE)
    }
}
