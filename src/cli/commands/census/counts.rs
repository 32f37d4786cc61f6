//! Counting the boards at each distance, and printing the counts.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use magicboard::{Census, CensusOptions, Puzzle, Stop, StoredCensus, render};
use magicboard_core::internal::text::grouped;
use serde::Serialize;

use super::args::Args;
use crate::draw::{self, ACCENT};
use crate::failure::{DONE, Result, STOPPED, after_printing, tell};
use crate::json::{self, AsText, Streamed};
use crate::progress::Bar;
use crate::streams::Output;

/// The longest bar of the table, in characters.
const BAR_WIDTH: u64 = 40;
const EIGHTHS_OF_A_BLOCK: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

impl Args {
    pub(super) fn print_counts(&self, puzzle: &Puzzle) -> Result {
        let create = |path: &PathBuf| Output::create(path, &self.puzzle.files());
        let svg = self.svg.as_ref().map(create).transpose()?;
        let mut options = CensusOptions::default().farthest(self.farthest.unwrap_or(0));
        if let Some(max_moves) = self.max_moves {
            options = options.max_moves(max_moves);
        }
        let bar = Bar::default();
        let describe = |distance| format!("counting distance {distance}");
        let budget = bar.watch(self.budget.budget(), describe);
        let census = bar.during(|| match &self.store {
            Some(folder) => StoredCensus::open(puzzle, folder, options, &budget)?.finish(),
            None => Census::take(puzzle, options, &budget),
        });
        let census = census.map_err(|error| self.failure(error))?;

        // A long count should be lost neither to a closed pipe nor to a failed picture.
        let printed = self.print(&census);
        if let Some(svg) = svg {
            let budget = self.budget.budget();
            svg.finish_by(|file| render::histogram(puzzle, &census, file, &budget))?;
        }
        let Some(stop) = census.stopped else {
            return after_printing(printed, DONE);
        };
        self.explain(&census, stop);
        after_printing(printed, STOPPED)
    }

    fn explain(&self, census: &Census, stop: Stop) {
        let last = census.counts.len() - 1;
        let cause = self.advice(stop);
        let has_every_count = census.complete || self.max_moves == Some(last);
        if !has_every_count {
            tell(format!("note: incomplete after distance {last}: {cause}"));
        }
        let wanted = census.counts[last].min(self.farthest.unwrap_or(0) as u64);
        if (census.farthest.len() as u64) < wanted {
            let listed = grouped(census.farthest.len());
            tell(format!("note: only {listed} boards are listed: {cause}"));
        }
    }

    fn print(&self, census: &Census) -> io::Result<()> {
        let mut out = BufWriter::new(draw::stdout());
        if self.json {
            let farthest = Streamed(|| census.farthest.iter().map(AsText));
            let object = CensusObject {
                counts: &census.counts,
                complete: census.complete,
                farthest: self.farthest.map(|_| farthest),
            };
            json::write_line(&mut out, &object)?;
        } else if self.csv {
            writeln!(out, "distance,boards")?;
            for (distance, count) in census.counts.iter().enumerate() {
                writeln!(out, "{distance},{count}")?;
            }
        } else {
            print_table(&mut out, &census.counts)?;
            print_summary(&mut out, census)?;
        }
        out.flush()
    }
}

#[derive(Serialize)]
struct CensusObject<'a, Boards> {
    counts: &'a [u64],
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest: Option<Boards>,
}

fn print_table(out: &mut impl Write, counts: &[u64]) -> io::Result<()> {
    let most = *counts.iter().max().expect("the start is always counted");
    let width = grouped(most).len().max("boards".len());
    writeln!(out, "distance  {:>width$}", "boards")?;
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS_OF_A_BLOCK[eighths % 8];
        let count = grouped(count);
        writeln!(
            out,
            "{distance:>8}  {count:>width$}  {ACCENT}{bar}{ACCENT:#}"
        )?;
    }
    Ok(())
}

fn print_summary(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let boards = grouped(census.boards());
    let last = census.counts.len() - 1;
    let reach = match census.complete {
        true => format!("{boards} boards, maximum {last}"),
        false => format!("incomplete: {boards} boards up to distance {last}"),
    };
    writeln!(out, "\n{reach}, mean {:.3}", census.mean())?;
    if !census.farthest.is_empty() {
        writeln!(out, "\nat distance {last}:")?;
    }
    for board in &census.farthest {
        writeln!(out, "{board}")?;
    }
    Ok(())
}
