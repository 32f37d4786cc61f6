//! The command line: the only code that prints. Each command has a file in `commands/`.
//!
//! `docs/architecture.md` lists the files that `judge` and `census` go through.

mod allocator;
mod atomic_write;
mod commands;
mod draw;
mod failure;
mod help;
mod interrupt;
mod json;
mod list;
mod options;
mod progress;
mod puzzle_options;
mod shell;
mod streams;
mod units;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use commands::{Command, check};

/// The shortest, alphabetically first solution to the Magic Board (IOI 1996) and any permutation puzzle.
#[derive(Parser)]
#[command(name = "magicboard", version, max_term_width = 110)]
#[command(help_template = help::template(), after_help = help::AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    interrupt::listen();
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(Cli::command),
        // A checker reports bad usage as FAIL, so that a judge does not blame the contestant.
        Err(usage) if usage.use_stderr() && check::is_invoked() => Ok(check::fail(usage.render())),
        Err(usage) => usage.exit(),
    };
    let status = outcome.unwrap_or_else(failure::Failure::report);
    ExitCode::from(interrupt::final_status(status))
}
