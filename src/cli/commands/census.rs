//! `census`: the boards at each distance.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use magicboard::{Census, CensusOptions, render};
use serde_json::json;

use crate::draw::{self, ACCENT};
use crate::failure::{DONE, Result, STOPPED, advice, tell};
use crate::interrupt;
use crate::options::{BudgetArgs, PuzzleArgs, picture_file};
use crate::progress::Bar;
use crate::streams::Output;
use crate::units::grouped;

const BAR_WIDTH: u64 = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Count no further than this distance
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// List the K lowest boards at the last distance counted
    #[arg(long, value_name = "K", conflicts_with = "csv")]
    farthest: Option<usize>,
    /// Print CSV, with the columns distance,boards
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw the histogram in this SVG file
    #[arg(long, value_name = "FILE", value_parser = picture_file())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result {
        let (puzzle, bar) = (self.puzzle.load()?, Bar::default());
        let svg = self
            .svg
            .as_ref()
            .map(|path| Output::create(path, [&self.puzzle.puzzle]))
            .transpose()?;
        let options = CensusOptions::default().farthest(self.farthest.unwrap_or(0));
        let options = self
            .max_moves
            .into_iter()
            .fold(options, CensusOptions::max_moves);
        let budget = bar.watch(self.budget.budget(), |distance| {
            format!("counting distance {distance}")
        });
        let census =
            interrupt::deferred(|| bar.during(|| Census::take(&puzzle, options, &budget)))?;

        // A long count should be lost neither to a closed pipe nor to a failed picture.
        let printed = self.print(&census);
        if let Some(svg) = svg {
            svg.finish_with(&render::histogram(&puzzle, &census))?;
        }
        printed?;
        let Some(stop) = census.stopped else {
            return Ok(DONE);
        };
        tell(format!(
            "note: incomplete after distance {}: {}",
            census.counts.len() - 1,
            advice(stop)
        ));
        Ok(STOPPED)
    }

    fn print(&self, census: &Census) -> io::Result<()> {
        let mut out = BufWriter::new(draw::stdout());
        if self.json {
            let mut object = json!({ "counts": census.counts, "complete": census.complete });
            if self.farthest.is_some() {
                object["farthest"] = census.farthest.iter().map(ToString::to_string).collect();
            }
            writeln!(out, "{object}")?;
        } else if self.csv {
            writeln!(out, "distance,boards")?;
            census
                .counts
                .iter()
                .enumerate()
                .try_for_each(|(distance, count)| writeln!(out, "{distance},{count}"))?;
        } else {
            print_table(&mut out, census)?;
        }
        out.flush()
    }
}

fn print_table(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("boards".len());
    writeln!(out, "distance  {:>width$}", "boards")?;
    for (distance, &count) in census.counts.iter().enumerate() {
        let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(
            out,
            "{distance:>8}  {:>width$}  {ACCENT}{bar}{ACCENT:#}",
            grouped(count)
        )?;
    }
    let (boards, last, mean) = (
        grouped(census.boards()),
        census.counts.len() - 1,
        census.mean(),
    );
    if census.complete {
        writeln!(out, "\n{boards} boards, maximum {last}, mean {mean:.3}")?;
    } else {
        writeln!(
            out,
            "\nincomplete: {boards} boards up to distance {last}, mean {mean:.3}"
        )?;
    }
    if !census.farthest.is_empty() {
        writeln!(out, "\nat distance {last}:")?;
    }
    census
        .farthest
        .iter()
        .try_for_each(|board| writeln!(out, "{board}"))
}
