//! The flags of `census`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use clap::builder::{PathBufValueParser, TypedValueParser};
use magicboard::{Error, Stop};

use crate::failure::{BAD_INPUT, Failure, Result, STOPPED, advice};
use crate::list::HeaderArgs;
use crate::options::{BudgetArgs, second_output};
use crate::puzzle_options::PuzzleArgs;
use crate::streams::STANDARD;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("list").args(["input"]))]
pub(crate) struct Args {
    /// Count no further than this distance
    #[arg(long, value_name = "N")]
    pub(super) max_moves: Option<usize>,
    /// List K boards at the greatest distance counted: the first in lexicographic order
    #[arg(long, value_name = "K", conflicts_with = "csv")]
    pub(super) farthest: Option<usize>,
    /// Keep the work in this folder, so that it need not fit --memory. The same command again
    /// resumes it
    #[arg(long, value_name = "DIR", value_parser = folder())]
    pub(super) store: Option<PathBuf>,
    /// In place of the counts, print the distance from the start of each board in this list or
    /// table, where - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["farthest", "svg"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    pub(super) header: HeaderArgs,
    /// Print CSV, with the columns distance,boards; or with --input, id,board,distance,status
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,
    /// Print one JSON object; or with --input, one for each board
    #[arg(long)]
    pub(super) json: bool,
    /// Draw the histogram in this SVG file
    #[arg(long, value_name = "FILE", value_parser = second_output())]
    pub(super) svg: Option<PathBuf>,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(super) budget: BudgetArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let puzzle = self.puzzle.load()?;
        match &self.input {
            Some(path) => self.print_distances(&puzzle, path),
            None => self.print_counts(&puzzle),
        }
    }

    /// Why the work stopped, and how to go on with it.
    pub(super) fn advice(&self, stop: Stop) -> String {
        match (&self.store, stop) {
            (Some(_), Stop::Timeout | Stop::Cancelled) => {
                format!("{stop}; the same command goes on from the store")
            }
            (None, Stop::Memory) => format!(
                "{}, as does --store DIR with up to 16 distinct tiles",
                advice(stop)
            ),
            _ => advice(stop),
        }
    }

    /// An error of the census, with the advice that suits these flags.
    pub(super) fn failure(&self, error: Error) -> Failure {
        match error {
            // A shard is as large however near the boards are, so --max-moves would not help.
            Error::TooLarge { .. } if self.store.is_some() => {
                Failure::new(STOPPED, format!("{error}: raise --memory"))
            }
            Error::Store {
                source: Some(ref cause),
                ..
            } if matches!(
                cause.kind(),
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded
            ) =>
            {
                let advice = "once there is room, the same command goes on from the store";
                Failure::new(BAD_INPUT, format!("{error}; {advice}"))
            }
            Error::Stopped(stop) => Failure::new(STOPPED, self.advice(stop)),
            error => error.into(),
        }
    }
}

fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path == Path::new(STANDARD) {
        true => Err("a store cannot be a stream: name a folder"),
        false => Ok(path),
    })
}
