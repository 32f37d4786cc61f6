//! A file or a folder for each command. `help.rs` says under which heading each is listed.

mod apply;
mod census;
pub(crate) mod check;
mod generate;
mod grade;
mod info;
mod judge;
mod manual;
mod package;
mod page;
mod rank;
mod solve;
mod stress;
mod validate;

use crate::failure::Result;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Answer an online judge's input, as an accepted submission would
    Judge(judge::Args),
    /// Find the shortest, alphabetically first moves to a board
    Solve(solve::Args),
    /// Print the board that some moves make, or mark them against a target
    Apply(apply::Args),
    /// Print a board's Cantor rank, from 0
    Rank(rank::RankArgs),
    /// Print the board that has a Cantor rank
    Unrank(rank::UnrankArgs),
    /// Draw a puzzle's start and moves, and count its boards
    Info(info::Args),
    /// Count the boards at each distance from the start
    Census(census::Args),
    /// Check one output of a program, as the online judge would
    Check(check::CheckArgs),
    /// Check strictly that a file is a legal test input
    Validate(validate::ValidateArgs),
    /// Test a program or a source file, and explain its smallest failure
    Stress(stress::Args),
    /// Build and mark every program in a folder or an archive
    Grade(grade::Args),
    /// Write a set of tests, as NN.in and NN.out
    Gen(generate::Args),
    /// Write a whole problem, for a judge system to import
    Package(package::Args),
    /// Write a web page on which to play the puzzle, or a handout for homework
    Page(page::Args),
    /// Print a shell's completion script
    Completions(manual::CompletionArgs),
    /// Print the man page
    Man,
}

impl Command {
    /// `describe` gives the whole command line, for the commands that document it.
    pub(crate) fn run(self, describe: fn() -> clap::Command) -> Result {
        match self {
            Self::Judge(args) => args.run(),
            Self::Solve(args) => args.run(),
            Self::Apply(args) => args.run(),
            Self::Rank(args) => args.run(),
            Self::Unrank(args) => args.run(),
            Self::Info(args) => args.run(),
            Self::Census(args) => args.run(),
            Self::Check(args) => Ok(args.run()),
            Self::Validate(args) => Ok(args.run()),
            Self::Stress(args) => args.run(),
            Self::Grade(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Package(args) => args.run(),
            Self::Page(args) => args.run(),
            Self::Completions(args) => args.run(describe()),
            Self::Man => manual::print_man_page(describe()),
        }
    }
}
